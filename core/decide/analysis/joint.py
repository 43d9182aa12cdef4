"""How a tree's uncertainties go together, as far as the tree says.

One with the same chances everywhere is taken to be unrelated to the rest. One whose chances differ
is related to the outcomes before it, which is enough only if those outcomes explain the difference.
"""

import math
from dataclasses import dataclass
from itertools import product

import numpy as np

from core.answer.estimate import Floats
from core.decide.outline import Outline
from core.decide.uncertainties import Uncertainty
from core.names import quoted

Known = dict[Uncertainty, int]

_ROUNDING = 0.006
_MOST_STATES, _MOST_STEPS = 4096, 300_000


class UndeterminedError(Exception):
    """The tree does not say. The message says why."""


@dataclass(frozen=True)
class Family:
    """Uncertainties that bear on each other, with the chance of each combination of outcomes."""

    members: list[Uncertainty]
    joint: Floats

    def chances(self, of: Uncertainty, known: Known) -> Floats | None:
        """None if what is known is impossible."""
        cells = self.joint
        for axis, member in enumerate(self.members):
            if member in known:
                mask = np.arange(cells.shape[axis]) == known[member]
                cells = cells * mask.reshape([-1 if at == axis else 1 for at in range(cells.ndim)])
        own = self.members.index(of)
        weights = cells.sum(axis=tuple(at for at in range(cells.ndim) if at != own))
        return weights / weights.sum() if weights.sum() > 0 else None


class Relations:
    def __init__(self, outline: Outline, uncertainties: list[Uncertainty]) -> None:
        self._outline = outline
        self._outcome_of = {
            branch: (each, outcome)
            for each in uncertainties
            for branches in each.branches.values()
            for outcome, branch in enumerate(branches)
        }
        self._first_lookalike = next((u.name for u in uncertainties if u.has_lookalike), "")
        self._steps = 0
        self._doubts: dict[Uncertainty, str] = {}
        self._families = {each: Family([each], each.chances[0]) for each in uncertainties}
        causes: dict[Uncertainty, list[Uncertainty]] = {}
        for each in uncertainties:
            try:
                causes[each] = self._causes(each)
            except UndeterminedError as doubt:
                self._doubts[each] = str(doubt)
        for members in _related(causes):
            try:
                self._families |= dict.fromkeys(members, self._family(members, causes))
            except UndeterminedError as doubt:
                self._doubts |= dict.fromkeys(members, str(doubt))

    def family_of(self, uncertainty: Uncertainty) -> Family:
        if uncertainty in self._doubts:
            raise UndeterminedError(self._doubts[uncertainty])
        return self._families[uncertainty]

    def before(self, at: int) -> Known:
        """The outcomes on the way to a node."""
        self._steps += self._outline.nodes[at].depth
        return dict(
            self._outcome_of[each] for each in self._outline.above(at) if each in self._outcome_of
        )

    def _causes(self, each: Uncertainty) -> list[Uncertainty]:
        """The fewest earlier uncertainties that account for its differing chances."""
        if each.has_lookalike:
            raise UndeterminedError(
                "This has no figure yet, because the tree does not say whether the uncertainty "
                f"after {quoted(self._first_lookalike)} is the same as another that looks like it. "
                "Circles with the same title are taken to be the same, and others separate."
            )
        if each.is_steady:
            return []
        places = self._places(each)
        causes = list(dict.fromkeys(cause for known, _ in places for cause in known))
        self._steps += len(places) * len(causes) ** 2
        if self._steps > _MOST_STEPS:
            raise UndeterminedError(f"{quoted(each.name)} is tied to too much else to work out.")
        if _table(places, causes) is None:
            raise UndeterminedError(
                f"The chances of {quoted(each.name)} depend on what you choose, so the tree does "
                "not say what knowing it first would mean. If these are separate things, give them "
                "different names."
            )
        for cause in list(causes):
            fewer = [other for other in causes if other is not cause]
            if _table(places, fewer) is not None:
                causes = fewer
        return causes

    def _places(self, each: Uncertainty) -> list[tuple[Known, Floats]]:
        if self._steps > _MOST_STEPS:
            raise UndeterminedError(f"{quoted(each.name)} is tied to too much else to work out.")
        return [
            (self.before(at), chances)
            for at, chances in zip(each.branches, each.chances, strict=True)
        ]

    def _family(
        self, members: list[Uncertainty], causes: dict[Uncertainty, list[Uncertainty]]
    ) -> Family:
        unsettled = UndeterminedError(
            f"The tree does not say enough about how {quoted(members[0].name)} and "
            f"{quoted(members[1].name)} go together, or its chances for them disagree."
        )
        shape = [len(each.outcomes) for each in members]
        if math.prod(shape) > _MOST_STATES or any(each not in causes for each in members):
            raise unsettled
        places = {each: self._places(each) for each in members}
        tables = {each: _table(places[each], causes[each]) or {} for each in members}
        joint = np.ones(shape)
        for state in product(*map(range, shape)):
            known = dict(zip(members, state, strict=True))
            rows = (tables[each].get(tuple(known[c] for c in causes[each])) for each in members)
            factors = [
                math.nan if row is None else row[at] for row, at in zip(rows, state, strict=True)
            ]
            joint[state] = 0 if 0 in factors else math.prod(factors)
        family = Family(members, joint)
        if not abs(joint.sum() - 1) <= _ROUNDING:
            raise unsettled
        for each in members:
            for known, stated in places[each]:
                implied = family.chances(each, known)
                if implied is not None and np.abs(implied - stated).max() > _ROUNDING:
                    raise unsettled
        return family


def _table(
    places: list[tuple[Known, Floats]], causes: list[Uncertainty]
) -> dict[tuple[int | None, ...], Floats] | None:
    """Its chances for each combination of these causes, or None if they leave a difference."""
    table: dict[tuple[int | None, ...], Floats] = {}
    for known, chances in places:
        first = table.setdefault(tuple(map(known.get, causes)), chances)
        if np.abs(first - chances).max() > 1e-9:
            return None
    return table


def _related(causes: dict[Uncertainty, list[Uncertainty]]) -> list[list[Uncertainty]]:
    groups: list[list[Uncertainty]] = []
    for each, its_causes in causes.items():
        if its_causes:
            members = [*its_causes, each]
            joined = [group for group in groups if not set(group).isdisjoint(members)]
            groups = [group for group in groups if group not in joined]
            groups.append(list(dict.fromkeys([*(m for group in joined for m in group), *members])))
    return groups
