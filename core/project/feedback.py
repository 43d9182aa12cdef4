"""A question's answer, with what the questions that it feeds have to say back."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from core.answer.model import Answer
from core.progress import Progress
from core.project.answers import Answers
from core.project.model import Project
from core.project.question import Question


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
    answers: Answers, project: Project, question: Question, progress: Progress | None
) -> Answer:
    """Advice follows a decision that has gone against it, or a report would give two orders."""
    answer = answers.answer(project, question, progress)
    against = [e.course.advice for e in answer.estimates if e.course and e.course.objection]
    for decision in _fed(answers, project, question, progress) if against else ():
        if decision.advice and replace(decision.advice, among=()) in against:
            settled: dict[str, Any] = {question.decided_field: decision.advice.figure}
            return answers.answer(project, replace(question, **settled), progress)
    return answer


def _fed(
    answers: Answers, project: Project, question: Question, progress: Progress | None
) -> Iterator[Answer]:
    for each in project.questions:
        if each.is_fed_by(question.id):
            yield answers.answer(project, each, progress)
