"""Paints a bar for each name."""

from itertools import accumulate, pairwise

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QPolygonF

from core.answer.charts import Bar, Bars
from core.numbers.style import Unit
from widgets.charts.ink import CENTRE, LEFT, LINE_HEIGHT, RIGHT, Face, Ink, pen, stroke, write
from widgets.charts.scale import Scale

_ROW, _BAR, _GAP, _AXIS, _KEY = 30, 16, 10, 22, 20
_LABEL_SHARE, _NARROW = 0.38, 450
_LABEL_LINES = 3
_TEXT_ROOM = 21
"""How much of a row's height a label may fill."""
_KEY_WIDTH = 230


class BarsPicture:
    def __init__(self, chart: Bars, ink: Ink, width: float, row: float = _ROW) -> None:
        self._chart, self._ink = chart, ink
        bars = chart.bars
        self._texts = [bar.text or ink.style.show(bar.value, chart.unit) for bar in bars]
        widest = max((ink.bold.width(bar.label) for bar in bars), default=0)
        self._label_width = min(widest, width * _LABEL_SHARE)
        self._are_labels_above = width < _NARROW and widest > 1.5 * self._label_width
        if self._are_labels_above:
            self._label_width = width
        longest = max(
            (self._face(b).width(t) for b, t in zip(bars, self._texts, strict=True)), default=0
        )
        self._text_width = min(longest, width * (0.6 if self._are_labels_above else 0.3))
        lines = [len(self._face(b).lines(b.label, self._label_width, _LABEL_LINES)) for b in bars]
        self._row = row
        self._heights = [
            row + count * LINE_HEIGHT
            if self._are_labels_above
            else row + (count > 1) * (count * LINE_HEIGHT - _TEXT_ROOM)
            for count in lines
        ]
        # A row of words would come between a line and its name above.
        self._marks_below = LINE_HEIGHT * (bool(chart.marks) and self._are_labels_above)
        self._top = LINE_HEIGHT + 3 if chart.marks and not self._marks_below else 2
        self._has_ranges = any(bar.low is not None and bar.high is not None for bar in bars)
        self._bottom = self._top + sum(self._heights)
        self._key_top = self._bottom + _AXIS + self._marks_below
        self.size = QSizeF(width, self._key_top + self._has_ranges * LINE_HEIGHT)
        ends = [
            x
            for bar in bars
            for x in (bar.start, bar.value, bar.low, bar.high, bar.usual)
            if x is not None
        ]
        ends += [mark.at for mark in chart.marks]
        self._has_gains = chart.unit is Unit.MONEY and any(bar.value > 0 for bar in bars)
        low, high = chart.span or (min(ends, default=0), max(ends, default=1))
        self._scale = Scale(low, high, chart.unit, ink.style)
        half_a_tick = ink.small.width(ink.style.show(0, chart.unit)) / 2
        self._scale.start = max(
            half_a_tick, _GAP + self._label_width * (not self._are_labels_above)
        )
        self._scale.end = width - self._text_width - _GAP

    def paint(self, painter: QPainter) -> None:
        ink, scale = self._ink, self._scale
        bottom = self._bottom
        if self._has_ranges:
            self._key(painter, self._key_top)
        for value, text in scale.ticks(int((scale.end - scale.start) / 62)):
            x = scale.place(value)
            colour = ink.colours.edge if value == 0 else ink.colours.line
            stroke(painter, pen(colour), x, self._top, x, bottom)
            middle = max(x, ink.small.width(text) / 2)
            write(
                painter,
                QRectF(middle - 40, bottom, 80, _AXIS),
                text,
                ink.small,
                ink.colours.quiet,
                CENTRE,
            )
        places = list(accumulate(self._heights, initial=float(self._top)))
        for bar, text, (top, end) in zip(
            self._chart.bars, self._texts, pairwise(places), strict=True
        ):
            top = end - self._row if self._are_labels_above else top
            figure = QRectF(scale.end + _GAP, top, self._text_width, end - top)
            write(painter, figure, text, self._face(bar), ink.colours.text, RIGHT)
            self._bar(painter, bar, (top + end) / 2 - 2 * self._are_labels_above)
        for mark in self._chart.marks:
            x = scale.place(mark.at)
            stroke(
                painter, pen(ink.colours.quiet, 1, Qt.PenStyle.DashLine), x, self._top, x, bottom
            )
            room = min(ink.small.width(mark.label), self.size.width())
            left = min(max(x - room / 2, 0), self.size.width() - room)
            write(
                painter,
                QRectF(left, bottom + _AXIS - 3 if self._marks_below else 0, room, LINE_HEIGHT),
                mark.label,
                ink.small,
                ink.colours.quiet,
            )
        for bar, (top, end) in zip(self._chart.bars, pairwise(places), strict=True):
            self._label(painter, bar, top, end)

    def _label(self, painter: QPainter, bar: Bar, top: float, end: float) -> None:
        colours = self._ink.colours
        place = QRectF(0, top, self._label_width, end - top)
        if self._are_labels_above:
            place.setHeight(end - top - self._row + 2)
            painter.fillRect(place, QColor(colours.surface))
        write(painter, place, bar.label, self._face(bar), colours.text, LEFT, _LABEL_LINES)

    def _key(self, painter: QPainter, top: float) -> None:
        ink, left = self._ink, max(0.0, min(self._scale.start, self.size.width() - _KEY_WIDTH))
        self._range(painter, left, left + _KEY, top + LINE_HEIGHT / 2 - 1)
        words = QRectF(left + _KEY + 6, top - 1, self.size.width() - left - _KEY - 6, LINE_HEIGHT)
        said = f"Likely range: right {self._chart.in_ten} times in 10"
        write(painter, words, said, ink.small, ink.colours.quiet)

    def _range(self, painter: QPainter, low: float, high: float, y: float) -> None:
        colours = self._ink.colours
        for line_pen in (pen(colours.surface, 3.2), pen(colours.text, 1.3)):
            stroke(painter, line_pen, low, y, high, y)
            for x in (low, high):
                stroke(painter, line_pen, x, y - 4, x, y + 4)

    def _face(self, bar: Bar) -> Face:
        return self._ink.bold if bar.strong else self._ink.plain

    def _bar(self, painter: QPainter, bar: Bar, y: float) -> None:
        colours, place = self._ink.colours, self._scale.place
        left, right = sorted((place(bar.start), place(bar.value)))
        shape = QRectF(left, y - _BAR / 2, max(right - left, 1), _BAR)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(colours.accent if bar.strong else colours.soft))
        painter.drawRoundedRect(shape, 2, 2)
        if self._has_gains and min(bar.start, bar.value) < 0:
            shape.setRight(min(shape.right(), place(0)))
            painter.setBrush(QColor(self._ink.tone(1) if bar.strong else colours.soft_loss))
            painter.drawRoundedRect(shape, 2, 2)
        if bar.low is not None and bar.high is not None:
            self._range(painter, place(bar.low), place(bar.high), y)
        if bar.usual is not None:
            x, reach = place(bar.usual), _BAR / 2 - 2
            corners = ((x - reach, y), (x, y - reach), (x + reach, y), (x, y + reach))
            painter.setPen(pen(colours.surface, 1.2))
            painter.setBrush(QColor(colours.text))
            painter.drawPolygon(QPolygonF([QPointF(*corner) for corner in corners]))
