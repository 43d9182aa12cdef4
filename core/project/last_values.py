"""What a project keeps of each linked estimate, and the estimate that stands in from that."""

from collections.abc import Iterable

from core.answer.estimate import Estimate
from core.project.model import LastValue
from core.project.question import Link


def kept_of(link: Link, estimate: Estimate) -> LastValue:
    return LastValue(link, estimate.label, estimate.value, estimate.unit, estimate.words)


def stand_ins(last_values: Iterable[LastValue], lost: bool = False) -> dict[Link, Estimate]:
    return {
        each.link: Estimate(
            each.link.key, each.label, each.value, each.unit, words=each.words, lost=lost
        )
        for each in last_values
    }
