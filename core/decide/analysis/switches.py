"""How far each figure can move, alone, before the best plan changes."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import reduce

import numpy as np

from core.answer.estimate import Floats
from core.answer.tree_chart import Shape
from core.decide.analysis.boundary import first_crossing
from core.decide.analysis.levers import Lever
from core.decide.analysis.study import Study
from core.decide.rollback import TIE
from core.decide.variation import Spot, Variation
from core.numbers.style import Unit
from core.project.question import Link

_MOST_LEVERS, _MOST_WORK = 300, 25_000
_MOST_DECISIONS, _LEAST_REACH = 12, 0.01
_MOST_IN_A_ROW = 3
_SLIGHT, _SLIGHT_IN_A_CHANCE = 0.03, 0.09
_STEPS = np.r_[0, np.geomspace(1e-3, 1e7, 240)]


@dataclass(frozen=True)
class Switch:
    lever: Lever
    at: float
    rises: bool
    decision: int
    instead: int
    """The branch that becomes best."""

    @property
    def distance(self) -> float:
        return abs(self.at - self.lever.base) / self.lever.size + self.lever.is_nothing

    @property
    def is_of_a_guess(self) -> bool:
        return self.lever.unit is Unit.CHANCE and not isinstance(self.lever.targets[0], Link)

    @property
    def is_slight(self) -> bool:
        """One in 1,000 is far from one in 500, and so is 99.9% from 99.8%."""
        base, is_chance = self.lever.base, self.lever.unit is Unit.CHANCE
        slight = _SLIGHT_IN_A_CHANCE * min(base, 1 - base) if is_chance else _SLIGHT * abs(base)
        return abs(self.at - base) < slight


class Search:
    def __init__(self, study: Study) -> None:
        self.tried = _affordable(study)
        found = _switches(study, self.tried)
        self.found = [each for each in found if each.at >= 0 or not each.lever.is_a_size]
        self.turns = [each for each in self.found if not each.decision]
        """Those that change the first choice."""
        self.nearest_guess = next((each for each in self.turns if each.is_of_a_guess), None)


def _affordable(study: Study) -> list[tuple[Lever, Variation]]:
    """Every lever of an ordinary tree. Of a large one, those likely to matter most."""
    chosen: list[tuple[Lever, Variation]] = []
    work = 0
    for lever in (each for each in study.levers[:_MOST_LEVERS] if _is_free(study, each)):
        variation = Variation(study.rollback, lever.targets, study.progress)
        if work + variation.cost <= _MOST_WORK or (not chosen and variation.cost <= 2 * _MOST_WORK):
            work += variation.cost
            if variation.cost:
                chosen.append((lever, variation))
        elif work > _MOST_WORK / 2:
            break
    else:
        if len(study.levers) <= _MOST_LEVERS and (chosen or not study.levers):
            return chosen
    study.notes.append(
        f"The tree is large, so switch points were sought for only {len(chosen)} of its "
        f"{study.style.fixed(len(study.levers))} figures: those most likely to matter."
    )
    return chosen


def _is_free(study: Study, lever: Lever) -> bool:
    """In a tree of points that another question draws up, the top score only sets the scale."""
    target, estimates = lever.targets[0], study.figures.estimates
    if isinstance(target, Link):
        return estimates[target].moves_alone
    is_drawn_up = study.is_scored and any(each.is_private for each in estimates.values())
    return not (is_drawn_up and isinstance(target, Spot) and lever.unit is Unit.MONEY)


def _switches(study: Study, tried: list[tuple[Lever, Variation]]) -> list[Switch]:
    """Nearest first. Where a later choice gives way before the first one does, both are listed."""
    reached = [
        (chance, at)
        for at, chance in study.rollback.follow()
        if study.outline.shapes[at] is Shape.DECISION
        and len(study.rollback.picks[at]) < len(study.outline.children[at])
    ]
    likeliest = sorted(reached, key=lambda pair: -pair[0])[:_MOST_DECISIONS]
    decisions = [
        at for chance, at in likeliest if chance >= _LEAST_REACH or len(reached) <= _MOST_DECISIONS
    ]
    found: list[Switch] = []
    for lever, variation in tried:
        if watched := [at for at in decisions if at in variation.affected]:
            found += _of_lever(study, lever, variation, watched)
    return sorted(found, key=lambda switch: switch.distance)


def _of_lever(
    study: Study, lever: Lever, variation: Variation, watched: list[int]
) -> Iterator[Switch]:
    picks = study.rollback.picks
    for rises in (False, True):
        if lever.unit is Unit.CHANCE:
            path = np.linspace(lever.base, float(rises), len(_STEPS))
        else:
            path = lever.base + _STEPS * lever.size * (1 if rises else -1)
        found = _Watch(study, lever, variation, {at: picks[at] for at in watched}).along(path)
        if found and found[0].decision:
            yield found[0]
            found = (
                _Watch(study, lever, variation, {0: picks[0]}).along(path) if 0 in watched else None
            )
        for _ in range(_MOST_IN_A_ROW):
            if found:
                switch, beyond = found
                yield switch
                found = _Watch(study, lever, variation, {0: [switch.instead]}).along(beyond)


@dataclass
class _Watch:
    study: Study
    lever: Lever
    variation: Variation
    picks: dict[int, list[int]]
    """The decisions to watch, and what is best at each to begin with."""

    def along(self, path: Floats) -> tuple[Switch, Floats] | None:
        """The first switch, and the path beyond it."""
        crossing = first_crossing(path, self._margin(path), self._margin)
        if crossing is None:
            return None
        at, past = crossing
        worth = self.variation.run(self.lever.moved_to(np.array([past])), self.picks).worth
        decision = min(self.picks, key=lambda each: self._lead(each, worth)[0])
        rivals = (c for c in self.study.outline.children[decision] if c not in self.picks[decision])
        instead = max(rivals, key=lambda child: worth[child][0])
        rises = bool(path[-1] > path[0])
        switch = Switch(
            self.lever, at if abs(at) > 1e-9 * self.lever.size else 0.0, rises, decision, instead
        )
        return switch, np.r_[past, path[path > past if rises else path < past]]

    def _margin(self, values: Floats) -> Floats:
        worth, valid = self.variation.run(self.lever.moved_to(values), self.picks)
        lead = reduce(np.minimum, (self._lead(each, worth) for each in self.picks))
        return np.where(valid, lead, np.nan)

    def _lead(self, decision: int, worth: Mapping[int, Floats]) -> Floats:
        """How far the present choice is ahead of its rivals, allowing for rounding."""
        picks, children = self.picks[decision], self.study.outline.children[decision]
        ours = reduce(np.maximum, (worth[each] for each in picks))
        theirs = reduce(np.maximum, (worth[each] for each in children if each not in picks))
        return np.asarray(ours - theirs + TIE * np.abs(ours))
