"""Totals and chances that a decision can link to."""

import json
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from core.answer.counted import counted_share
from core.answer.estimate import Estimate, Floats, Outcome, Source, Spread
from core.answer.half_cases import with_half_cases
from core.fill.filling import Filling, Totals
from core.names import name_key
from core.numbers.style import Unit


def of_totals(totals: Totals, sources: tuple[Source, ...]) -> Iterator[Estimate]:
    about, (lows, highs) = totals.about, totals.range
    everyone = len(about.codes)

    def draw(at: int, out_of: int, count: int) -> Floats:
        return totals.draws(count)[:, at] / out_of

    for kind, unit, out_of in (("Number", Unit.COUNT, 1), ("Share", Unit.CHANCE, everyone)):
        for at, value in enumerate(about.values):
            expected, low, high = (
                float(each[at] / out_of) for each in (totals.expected, lows, highs)
            )
            key, label = _key(kind, about.name, value), f"{kind} with {about.name}: {value}"
            figures = expected, unit, low, high, sources, partial(draw, at, out_of)
            yield Estimate(key, label, *figures, is_share=unit is Unit.CHANCE)


def spread_of(totals: Totals) -> Spread:
    about = totals.about
    outcomes = (Outcome(value, _key("Share", about.name, value)) for value in about.values)
    return Spread(about.name, tuple(outcomes))


def of_groups(
    filling: Filling, target: int, source: Source, wanted: frozenset[str]
) -> Iterator[Estimate]:
    """The target's chance for each value of the best clue, and any other that is linked to."""
    about = filling.about
    for clue in filling.used if wanted else filling.used[:1]:
        groups = zip(clue.values, filling.overlap.table(clue), strict=True)
        for group, counts in sorted(
            groups, key=lambda each: -each[1][target] / (each[1].sum() + 1)
        ):
            for at, value in enumerate(about.values if counts.any() else ()):
                key = _key("Chance", about.name, value, clue.name, group)
                if key in wanted or (at == target and clue is filling.used[0]):
                    label = f"{about.name}: {value}, for {clue.name}: {group}"
                    share = counted_share(key, label, counts, at, source, f"{about.name} {group}")
                    yield replace(share, value=float(with_half_cases(counts)[at]))


def _key(*names: str) -> str:
    return json.dumps([name_key(name) for name in names], ensure_ascii=False)
