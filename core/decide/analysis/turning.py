"""Where a linked chance turns the advice, for its source to set its groups against."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from core.answer.advice import TurningPoint
from core.decide.analysis.study import Study
from core.decide.analysis.switches import Switch
from core.decide.question import Rule
from core.decide.variation import Variation
from core.project.question import Link

_STEPS = 101


def turning_points(study: Study, turns: list[Switch]) -> Iterator[tuple[Link, TurningPoint]]:
    """For each question's only linked chance, where it turns the first choice, if it does once."""
    chances = {node.chance for node in study.outline.nodes}
    rollback = study.rollback
    is_plain = rollback.rule is Rule.AVERAGE and not (rollback.tolerance or rollback.rate)
    sources = Counter(link.question for link in study.figures.estimates)
    for each in turns:
        link, is_alone = each.lever.targets[0], sum(e.lever is each.lever for e in turns) == 1
        if isinstance(link, Link) and link in chances and is_alone and sources[link.question] == 1:
            below, above = (study.ranked[0], each.instead)[:: 1 if each.rises else -1]
            rates = each.lever.moved_to(np.linspace(0, 1, _STEPS))
            worth = Variation(study.rollback, rates, study.progress).run(rates).worth
            gains = np.broadcast_to(worth[above] - worth[below], _STEPS)
            gains = gains if is_plain else gains[:0]
            names = map(study.outline.label, (below, above))
            yield link, TurningPoint(each.at, *names, gains=tuple(gains.tolist()))
