"""Where a linked chance turns the advice, for its source to set its groups against."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from core.answer.advice import TurningPoint
from core.decide.analysis.levers import Lever
from core.decide.analysis.study import Study
from core.decide.analysis.switches import Switch
from core.decide.variation import Variation
from core.project.question import Link

_STEPS = 101


def turning_points(study: Study, turns: list[Switch]) -> Iterator[tuple[Link, TurningPoint]]:
    """For each question's only linked chance, where it turns the first choice, if it does once."""
    sources = Counter(link.question for link in study.figures.estimates)
    for each in turns:
        link, is_alone = each.lever.targets[0], sum(e.lever is each.lever for e in turns) == 1
        if not (isinstance(link, Link) and link in study.gambled_on):
            continue
        if is_alone and sources[link.question] == 1:
            below, above = (study.ranked[0], each.instead)[:: 1 if each.rises else -1]
            gains = _gains(study, each.lever, above, below) if study.is_plain_average else ()
            yield (
                link,
                TurningPoint(each.at, *map(study.outline.label, (below, above)), gains=gains),
            )


def _gains(study: Study, lever: Lever, above: int, below: int) -> tuple[float, ...]:
    rates = lever.moved_to(np.linspace(0, 1, _STEPS))
    worth = Variation(study.rollback, rates, study.progress).run(rates).worth
    return tuple(np.broadcast_to(worth[above] - worth[below], _STEPS).tolist())
