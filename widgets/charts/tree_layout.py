"""Where each node of a tree and each of its texts goes, from left to right."""

from collections.abc import Mapping
from functools import cache

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF

from core.answer.tree_chart import Caption, Slot, TreeChart
from widgets.charts.ink import LINE_HEIGHT, Ink

RADIUS, FORK, GAP, LINK_ICON = 10, 26, 7, 15
LABEL_LINES = 3

_MARGIN = 14
_LEAST_BRANCH, _MOST_BRANCH, _LEAST_STEM, _MOST_STEM = 84, 200, 52, 150
_MEASURED_IN_FULL, _SAMPLE = 300, 80


class TreeLayout:
    """Each level has a column: the fork, the branch with its texts, the node, and its stem."""

    def __init__(
        self, chart: TreeChart, ink: Ink, prompts: Mapping[Slot, str] | None = None
    ) -> None:
        self.chart = chart
        self.ink = ink
        self.prompts = prompts or {}
        self.caption = cache(chart.caption)
        depths, rows = _depths_and_rows(chart)
        self._depths = np.array(depths)
        branches, stems, lines = self._measure(depths)
        self._branches, self._stems = branches.tolist(), stems.tolist()
        self._above = lines * LINE_HEIGHT + 3
        self.row_height = self._above + 2 * LINE_HEIGHT - 2
        rights = _MARGIN + np.cumsum(branches + 2 * RADIUS + stems + FORK)
        self.x = (rights - FORK - stems - RADIUS)[self._depths]
        self.y = _MARGIN + self._above + np.array(rows) * self.row_height
        self.size = QSizeF(rights[-1] + _MARGIN, self.y.max() + 2 * LINE_HEIGHT + _MARGIN)
        parents = np.maximum(np.array(chart.parents), 0)
        self._left = (rights - FORK)[np.maximum(self._depths - 1, 0)] * (self._depths > 0)
        self._right = rights[self._depths]
        self._top = np.minimum(self.y, self.y[parents]) - self._above
        self._bottom = np.maximum(self.y, self.y[parents]) + 2 * LINE_HEIGHT

    def within(self, rect: QRectF) -> list[int]:
        """The nodes that have anything to draw there, their branches included."""
        across = (self._left <= rect.right()) & (self._right >= rect.left())
        down = (self._top <= rect.bottom()) & (self._bottom >= rect.top())
        return list(np.flatnonzero(across & down).tolist())

    def centre(self, at: int) -> QPointF:
        return QPointF(self.x[at], self.y[at])

    def stem_end(self, at: int) -> QPointF:
        return QPointF(self.x[at] + RADIUS + self._stems[self._depths[at]], self.y[at])

    def outline(self, at: int) -> QRectF:
        """The node with its branch and all its texts."""
        left = self.x[at] - RADIUS - self._branches[self._depths[at]] - GAP / 2
        top = self.y[at] - self._above - 1
        frame = QRectF(left, top, self.stem_end(at).x() - left, self._above + LINE_HEIGHT + 6)
        return frame.united(self.rect(at, Slot.DETAIL)) if self.text(at, Slot.DETAIL) else frame

    def text(self, at: int, slot: Slot) -> str:
        """What is drawn in a slot: its text, or while editing a prompt to fill it."""
        texts = self.caption(at).texts
        return texts[slot] or self.prompts.get(slot, "") if slot in texts else ""

    def rect(self, at: int, slot: Slot) -> QRectF:
        x, y, depth = self.x[at], self.y[at], self._depths[at]
        branch, stem = self._branches[depth] - GAP, self._stems[depth] - GAP
        left, after = x - RADIUS - GAP - branch, x + RADIUS + GAP
        if slot is Slot.LABEL:
            return QRectF(left, y - self._above, branch, self._above - 3)
        if slot is Slot.NAME:
            return QRectF(after, y - self._above, stem, self._above - 3)
        if slot in (Slot.CHANCE, Slot.AMOUNT):
            chance = self._width(at, Slot.CHANCE)
            spare = branch - chance - self._width(at, Slot.AMOUNT)
            split = max(chance + spare / 2, min(branch * 0.3, chance + spare)) if chance else 0
            split = max(split, min(chance, branch / 2))
            start, end = (0, split) if slot is Slot.CHANCE else (split, branch)
            return QRectF(left + start, y + 3, end - start, LINE_HEIGHT)
        is_tip = not self.chart.children[at] and not self.text(at, Slot.NAME)
        top = y - LINE_HEIGHT / 2 if is_tip else y + 3
        return QRectF(after, top + (slot is Slot.DETAIL) * (LINE_HEIGHT - 2), stem, LINE_HEIGHT)

    def _width(self, at: int, slot: Slot) -> float:
        face = self.ink.bold if slot in (Slot.LABEL, Slot.VALUE) else self.ink.small
        caption: Caption = self.caption(at)
        return face.width(self.text(at, slot)) + LINK_ICON * (slot in caption.linked)

    def _measure(self, depths: list[int]) -> tuple[np.ndarray, np.ndarray, int]:
        """Each level's branch and stem widths. A large tree is judged by a sample."""
        levels = max(depths) + 1
        branches, stems = np.zeros(levels), np.zeros(levels)
        step = 1 if len(depths) <= _MEASURED_IN_FULL else len(depths) // _SAMPLE
        lines = 1
        for at in {*range(0, len(depths), step), *self.chart.children[0][:9], self.chart.wordiest}:
            depth = depths[at]
            width = {slot: self._width(at, slot) for slot in Slot}
            figures = width[Slot.CHANCE] + GAP + width[Slot.AMOUNT]
            branch = max(min(width[Slot.LABEL], _MOST_BRANCH), min(figures, 1.4 * _MOST_BRANCH))
            stem = max(min(width[Slot.NAME], _MOST_STEM), width[Slot.VALUE], width[Slot.DETAIL])
            branches[depth] = max(branches[depth], branch + GAP + 1, _LEAST_BRANCH)
            stems[depth] = max(stems[depth], stem + GAP + 1, _LEAST_STEM)
            for slot, face, most in (
                (Slot.LABEL, self.ink.bold, _MOST_BRANCH),
                (Slot.NAME, self.ink.small, _MOST_STEM),
            ):
                if width[slot] > most:
                    lines = max(lines, len(face.lines(self.text(at, slot), most, LABEL_LINES)))
        if step > 1:
            branches[:], stems[:] = branches.max() + GAP, stems.max() + GAP
        branches[0] = 0
        return branches, stems, lines


def _depths_and_rows(chart: TreeChart) -> tuple[list[int], list[float]]:
    """Each tip has a row of its own, and a parent lies midway between its outer children."""
    children = chart.children
    depths, rows, tips = [0] * len(children), [0.0] * len(children), 0
    for at, parent in enumerate(chart.parents):
        depths[at] = depths[parent] + 1 if parent >= 0 else 0
        if not children[at]:
            rows[at] = tips
            tips += 1
    for at in reversed(range(len(children))):
        if below := children[at]:
            rows[at] = (rows[below[0]] + rows[below[-1]]) / 2
    return depths, rows
