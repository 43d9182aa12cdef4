"""The option that a tree takes and the figures that it has, to tell later what has changed."""

from core.answer.advice import Advice
from core.answer.estimate import Course
from core.decide.analysis.study import Study
from core.project.question import Link

_MOST_GIVEN = 200


def course_taken(study: Study, best: int) -> Course | None:
    """Where the best option is one that a linked question has put forward."""
    estimates = study.figures.estimates
    chances = {node.chance for node in study.outline.nodes[best : study.outline.ends[best]]}
    courses = [each.course for link, each in estimates.items() if each.course and link in chances]
    return courses[0] if len(courses) == 1 else None


def advice_given(study: Study, best: int) -> Advice:
    label, nodes = study.outline.label, study.question.nodes
    if course := course_taken(study, best):  # Its label moves with its figure.
        options = sorted(nodes[at].label for at in study.ranked)
        return Advice(course.advice.what, course.advice.figure, tuple(options))
    return Advice(label(best), among=tuple(sorted(map(label, study.ranked))))


def given_figures(study: Study) -> dict[str, str]:
    typed = (each for each in study.levers[:_MOST_GIVEN] if not isinstance(each.targets[0], Link))
    said = (each.cost if each.as_a_cost else each for each in typed)
    return {each.phrase: each.show(each.base, study.style) for each in said}
