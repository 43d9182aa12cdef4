"""A question's answer, with what the questions that it feeds have to say back."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from core.answer.model import Answer
from core.progress import Progress
from core.project.answers import Answers
from core.project.groups import with_choices, with_groups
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
    answer = _with_groups(answers, project, answer, progress)
    if compared := {
        Link(question.id, e.key): e.compared_in for e in answer.estimates if e.compared_in
    }:
        fed = [each for each in project.questions if each.is_fed_by(question.id)]
        for each in fed:
            title = each.title if len(fed) > 1 else "Best choice"
            answer = _with_choices(answer, compared, answers.answer(project, each, progress), title)
    open_to = [e.course.advice for e in answer.estimates if e.course and e.course.settles]
    for decision in _fed(answers, project, question, progress) if open_to else ():
        is_clear = not decision.values.get("tied_with")
        if is_clear and decision.advice and replace(decision.advice, among=()) in open_to:
            settled: dict[str, Any] = {question.decided_field: decision.advice.figure}
            answer = answers.answer(project, replace(shown or question, **settled), progress)
            odds = decision.odds if shown else ""  # Elsewhere the decision speaks for itself.
            return replace(answer, detail=f"{answer.detail}\n{odds}".strip())
    return answers.answer(project, shown, progress) if shown else answer


def _with_choices(
    answer: Answer, compared: dict[Link, str], decision: Answer, title: str
) -> Answer:
    turns = {
        compared[link]: (turn, decision.linked[link])
        for link, turn in decision.turning_points.items()
        if link in compared
    }
    sections = (
        with_choices(each, *turns[each.title], title, answer.style) if each.title in turns else each
        for each in answer.sections
    )
    return replace(answer, sections=tuple(sections)) if turns else answer


def _with_groups(
    answers: Answers, project: Project, decision: Answer, progress: Progress | None
) -> Answer:
    groups = [
        (section, turn, decision.linked[link])
        for link, turn in decision.turning_points.items()
        if (title := decision.linked[link].compared_in)
        and (source := project.question(link.question))
        for section in answers.answer(project, source, progress).sections
        if section.title == title
    ]
    return with_groups(decision, *groups[0]) if groups else decision


def _fed(
    answers: Answers, project: Project, question: Question, progress: Progress | None
) -> Iterator[Answer]:
    for each in project.questions:
        if each.is_fed_by(question.id):
            yield answers.answer(project, each, progress)
