"""A question's answer, with what the questions that it feeds have to say back."""

from collections.abc import Iterator
from dataclasses import replace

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
    """Advice that a decision has gone against says so, or a report would give two instructions."""
    answer = answers.answer(project, question, progress)
    courses = [each.course for each in answer.estimates if each.course]
    for decision in _fed(answers, project, question, progress) if courses else ():
        for course in courses:
            taken = decision.advice and replace(decision.advice, among=()) == course.advice
            if taken and course.objection:
                return replace(answer, headline=f"{answer.headline} {course.if_taken}")
    return answer


def _fed(
    answers: Answers, project: Project, question: Question, progress: Progress | None
) -> Iterator[Answer]:
    for each in project.questions:
        if each.is_fed_by(question.id):
            yield answers.answer(project, each, progress)
