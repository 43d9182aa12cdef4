"""Where pages end. As in typesetting, every way to break the whole report is weighed at once."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum
from math import inf

_A_PAGE, _BLANK, _SQUEEZE, _STRETCH, _STRAGGLER = 10, 800, 4, 2, 240
"""Costs. `_BLANK` is for a whole page and goes by the square, so a fifth of a page costs 32."""
_FEW_LINES = 0.3
"""A last page with less on it costs up to `_STRAGGLER`."""
_SPACE_GIVEN_UP = 0.35


class Break(Enum):
    """What it costs to start a page just before a band."""

    ALWAYS = -1
    WELCOME = 0
    FINE = 2
    AWKWARD = 20
    POOR = 70
    UGLY = 2000


@dataclass(frozen=True, kw_only=True)
class Band:
    """A paragraph, a table's row or a chart: something that stays in one piece."""

    height: float
    before: Break = Break.FINE
    space: float = 0
    """Above it, unless it starts a page."""
    header: float = 0
    """The height of the table's headings, which go above it if it starts a page."""
    shrink: float = 0
    stretch: float = 0

    def space_at(self, fit: float) -> float:
        return self.space * (1 + _SPACE_GIVEN_UP * min(fit, 0))

    def height_at(self, fit: float) -> float:
        return self.height + fit * (self.stretch if fit > 0 else self.shrink)


@dataclass(frozen=True)
class Leaf:
    """One page."""

    bands: range
    fit: float
    """From -1, with its charts and spaces at their lowest, to 1, at their tallest."""


def paginate(bands: Sequence[Band], height: float) -> list[Leaf]:
    costs = [inf] * len(bands) + [0.0]
    best: dict[int, Leaf] = {}
    for start in reversed(range(len(bands))):
        for cost, leaf in _pages_from(start, bands, height):
            if (total := cost + costs[leaf.bands.stop]) < costs[start]:
                costs[start], best[start] = total, leaf
    leaves, start = [], 0
    while start < len(bands):
        leaves.append(best[start])
        start = best[start].bands.stop
    return leaves


def _pages_from(start: int, bands: Sequence[Band], height: float) -> Iterator[tuple[float, Leaf]]:
    room = height - bands[start].header + bands[start].space
    shrink = stretch = 0.0
    for stop in range(start + 1, len(bands) + 1):
        band = bands[stop - 1]
        room -= band.space + band.height
        shrink += band.shrink + _SPACE_GIVEN_UP * band.space * (stop > start + 1)
        stretch += band.stretch
        if room + shrink < 0 and stop > start + 1:
            return
        following = bands[stop].before if stop < len(bands) else Break.ALWAYS
        fit, cost = 0.0, float(_A_PAGE)
        if room < 0:
            fit = max(-1, room / shrink) if shrink else 0
            cost += _SQUEEZE * fit**2
        if following is Break.ALWAYS:
            cost += _STRAGGLER * (start > 0) * max(0, 1 - (1 - room / height) / _FEW_LINES)
            yield cost, Leaf(range(start, stop), fit)
            return
        if room > 0:
            fit = min(1, room / stretch) if stretch else 0
            cost += _STRETCH * fit**2 + _BLANK * ((room - fit * stretch) / height) ** 2
        yield cost + following.value, Leaf(range(start, stop), fit)
