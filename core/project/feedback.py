"""A question's answer, with what the questions that it feeds have to say back."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from core.answer.model import Answer, Heading, Section
from core.answer.turning import TurningPoint
from core.numbers.style import NumberStyle
from core.progress import Progress
from core.project.answers import Answers
from core.project.model import Project
from core.project.question import Link, Question


def answer_in_use(
    answers: Answers, project: Project, question: Question, progress: Progress
) -> Answer:
    answer = as_decided(answers, project, question, progress)
    if not any(estimate.inquiries for estimate in answer.estimates):
        return answer
    said = (each.feedback.get(question.id) for each in _fed(answers, project, question, progress))
    first, *rest = answer.sections
    back = tuple(filter(None, said))
    # Worth in money outranks other guides to what to ask, so the rest wait behind their titles.
    return (
        replace(answer, sections=(first, *back, *(replace(each, folded=True) for each in rest)))
        if back
        else answer
    )


def as_decided(
    answers: Answers,
    project: Project,
    question: Question,
    progress: Progress | None,
    shown: Question | None = None,
) -> Answer:
    """Advice follows a decision that has settled it, or a report would give two orders.

    `shown` is another view of the question, to answer in its place.
    """
    answer = answers.answer(project, question, progress)
    if grouped := {Link(question.id, each.key): each for each in answer.estimates if each.groups}:
        fed = [each for each in project.questions if each.is_fed_by(question.id)]
        for each in fed:
            for link, turn in answers.answer(project, each, progress).turning_points.items():
                if link in grouped:
                    title = each.title if len(fed) > 1 else "Best choice"
                    answer = _with_choices(answer, replace(turn, rate=grouped[link]), title)
    open_to = [e.course.advice for e in answer.estimates if e.course and e.course.settles]
    for decision in _fed(answers, project, question, progress) if open_to else ():
        is_clear = not decision.values.get("tied_with")
        if is_clear and decision.advice and replace(decision.advice, among=()) in open_to:
            settled: dict[str, Any] = {question.decided_field: decision.advice.figure}
            answer = answers.answer(project, replace(shown or question, **settled), progress)
            odds = decision.odds if shown else ""  # Elsewhere the decision speaks for itself.
            return replace(answer, detail=f"{answer.detail}\n{odds}".strip())
    return answers.answer(project, shown, progress) if shown else answer


def _with_choices(answer: Answer, turn: TurningPoint, title: str) -> Answer:
    """Or a list of groups to target would seem to overrule the decision."""
    sections = (
        _with_a_column(each, turn, title, answer.style)
        if each.title == turn.rate.groups_title
        else each
        for each in answer.sections
    )
    choices = ((each.name, turn.best_for(each)) for each in turn.rate.groups)
    return replace(answer, sections=tuple(sections), choices=(*answer.choices, *choices))


def _with_a_column(section: Section, turn: TurningPoint, title: str, style: NumberStyle) -> Section:
    (table,) = section.tables
    rows = [
        (*row, turn.best_for(group) + " (close call)" * turn.is_close_for(group))
        for row, group in zip(table.rows, turn.rate.groups, strict=True)
    ]
    table = replace(table, headings=(*table.headings, Heading("", title)), rows=rows)
    said = (section.text, turn.rule(style), turn.unlike_the_groups(style))
    return replace(section, text=" ".join(filter(None, said)), tables=(table,))


def _fed(
    answers: Answers, project: Project, question: Question, progress: Progress | None
) -> Iterator[Answer]:
    for each in project.questions:
        if each.is_fed_by(question.id):
            yield answers.answer(project, each, progress)
