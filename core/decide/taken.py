"""The option that a tree takes and the figures that it has, to tell later what has changed."""

from dataclasses import replace

from core.answer.advice import Advice
from core.answer.estimate import Course
from core.answer.tree_chart import Shape
from core.decide.analysis.levers import Lever
from core.decide.analysis.study import Study
from core.decide.analysis.turning import Turn
from core.names import listed, quoted
from core.project.question import Link

_MOST_GIVEN = 40


def course_taken(study: Study) -> Course | None:
    """Where the best option is one that a linked question has put forward."""
    best, estimates = (study.ranked or [0])[0], study.figures.estimates
    below = slice(best, study.outline.ends[best])
    if Shape.DECISION in study.outline.shapes[below]:  # The course depends on what comes first.
        return None
    chances = {node.chance for node in study.outline.nodes[below]}
    courses = [each.course for link, each in estimates.items() if each.course and link in chances]
    return courses[0] if len(courses) == 1 else None


def advice_given(study: Study, is_close: bool, turn: Turn | None) -> Advice:
    label, nodes = study.outline.label, study.question.nodes
    if course := course_taken(study):  # Its label moves with its figure.
        options = sorted(nodes[at].label for at in study.ranked)
        return replace(course.advice, among=tuple(options), is_close=is_close)
    among = tuple(sorted(map(label, study.ranked)))
    if turn and turn.point.is_level:
        level = (turn.point.below, turn.point.above)
        return Advice(" or ".join(level), among=among, is_close=is_close, level=level)
    return Advice(label(study.rollback.picks[0][0]), among=among, is_close=is_close)


def given_figures(study: Study) -> dict[str, str]:
    def shown(lever: Lever) -> str:
        value = lever.show(-lever.base if lever.as_a_cost else lever.base, study.style)
        if not lever.span or isinstance(lever.targets[0], Link):
            return value
        ends = sorted(-end if lever.as_a_cost else end for end in lever.span)
        return f"{value} ({' to '.join(lever.show(end, study.style) for end in ends)})"

    data = {each.sources[0].table for each in study.figures.estimates.values() if each.sources}
    given = {"the data behind it": listed(map(quoted, sorted(data)))} if data else {}
    if course_taken(study) and len(study.ranked) == 2:  # Its label moves with its figure.
        given["the other option"] = study.named(study.ranked[1])
    following = {link for link, each in study.figures.estimates.items() if not each.moves_alone}
    levers = (each for each in study.levers[:_MOST_GIVEN] if each.targets[0] not in following)
    return given | {each.as_a_cost or each.phrase: shown(each) for each in levers}
