"""Paints two columns of names and the lines between them."""

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath

from core.answer.connections import Connections
from widgets.charts.ink import CENTRE, Face, Ink, pen, write

_ROW, _BOX, _PADDING, _WIDEST = 30, 24, 10, 680
_MOST_LETTERS = 80


class ConnectionsPicture:
    def __init__(self, chart: Connections, ink: Ink, width: float) -> None:
        self._chart, self._ink = chart, ink
        sides = [list(dict.fromkeys(line[side] for line in chart.lines)) for side in (0, 1)]
        height = _ROW * max(map(len, sides))
        self.size = QSizeF(width, height)
        used = min(width, _WIDEST)
        self._boxes: list[dict[str, QRectF]] = []
        for side, names in enumerate(sides):
            most = used * (0.52 if side else 0.34)
            wide = min(max(map(ink.bold.width, names), default=0) + 2 * _PADDING, most)
            left, step = (used - wide - 1 if side else 1), height / max(len(names), 1)
            tops = ((at + 0.5) * step - _BOX / 2 for at in range(len(names)))
            self._boxes.append(
                {n: QRectF(left, top, wide, _BOX) for n, top in zip(names, tops, strict=True)}
            )

    def paint(self, painter: QPainter) -> None:
        ink, colours = self._ink, self._ink.colours
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for holder, held in self._chart.lines:
            start, end = self._boxes[0][holder], self._boxes[1][held]
            middle, y1, y2 = (start.right() + end.left()) / 2, start.center().y(), end.center().y()
            path = QPainterPath()
            path.moveTo(start.right(), y1)
            path.cubicTo(middle, y1, middle, y2, end.left(), y2)
            painter.setPen(
                pen(colours.accent, 2) if held == self._chart.strong else pen(colours.edge, 1.3)
            )
            painter.drawPath(path)
        for side, boxes in enumerate(self._boxes):
            for name, box in boxes.items():
                strong = bool(side) and name == self._chart.strong
                painter.setPen(pen(colours.accent if strong else colours.edge))
                painter.setBrush(
                    QColor(colours.wash if strong else colours.surface if side else colours.window)
                )
                painter.drawRoundedRect(box, *((_BOX / 2, _BOX / 2) if side else (3, 3)))
                inside = box.adjusted(_PADDING - 1, 0, 1 - _PADDING, 0)
                face = ink.bold if strong else ink.plain
                write(
                    painter, inside, fitted(name, face, inside.width()), face, colours.text, CENTRE
                )


def fitted(name: str, face: Face, width: float) -> str:
    """Cut in the middle, since the answers to one long question differ only at the end."""
    if face.width(name) <= width:
        return name
    answer = name.rpartition(": ")[2] if ": " in name else ""
    for kept in range(min(len(name), _MOST_LETTERS), 0, -1):
        end = min(len(answer), kept * 3 // 4) or kept // 2
        short = f"{name[: kept - end].rstrip()}… {name[len(name) - end :].lstrip()}"
        if face.width(short) <= width:
            return short
    return "…"
