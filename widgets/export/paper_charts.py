"""Charts sized for paper. Each can give or take some height, so that pages come out full."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
from PySide6.QtGui import QPainter

from core.answer.charts import Bars, Chart, Plot
from core.answer.tree_chart import TreeChart, pieces
from core.progress import Progress
from widgets.charts.bars import BarsPicture
from widgets.charts.ink import Ink
from widgets.charts.picture import Picture, picture_of
from widgets.charts.plot import PlotPicture

Sizes = tuple[float, float, float]
"""The least, the usual and the most."""

_USUAL_SCALE, _LEAST_SCALE = 0.88, 0.76
_LEAST_TREE_SCALE = 0.62
"""Keeps a tree's smallest type at about 6 points."""
_DEEPEST_PIECE, _TALLEST_PIECE = 4, 17
_PLOT_HEIGHTS, _BAR_ROWS = (140, 210, 290), (23, 28, 34)
_ROOM_FOR_TITLES = 100


@dataclass(frozen=True)
class PaperChart:
    title: str
    height: float
    scale: float
    """Of its size on screen."""
    at_height: Callable[[float], Picture]
    shrink: float = 0
    stretch: float = 0

    def paint(self, painter: QPainter, height: float) -> None:
        picture = self.at_height(height)
        scale = height / picture.size.height()
        painter.scale(scale, scale)
        picture.paint(painter)


def on_paper(
    chart: Chart, ink: Ink, width: float, height: float, progress: Progress
) -> list[PaperChart]:
    """A tree that would be too small to read is cut into parts, as few as will do."""
    across = width / _USUAL_SCALE
    if isinstance(chart, Plot):
        return [_elastic(chart.title, partial(PlotPicture, chart, ink, across), _PLOT_HEIGHTS)]
    fitted = [_scaled(chart, ink, width, height)]
    if isinstance(chart, Bars) and fitted[0].scale == _USUAL_SCALE:
        return [_elastic(chart.title, partial(BarsPicture, chart, ink, across), _BAR_ROWS)]
    if isinstance(chart, TreeChart):
        for levels in range(_DEEPEST_PIECE, 0, -1):
            if all(each.scale >= _LEAST_TREE_SCALE for each in fitted):
                break
            progress.report()
            parts = pieces(chart, levels, _TALLEST_PIECE - _DEEPEST_PIECE + levels)
            fitted = [_scaled(part, ink, width, height) for part in parts]
    return fitted


def _elastic(title: str, drawn: Callable[[float], Picture], sizes: Sizes) -> PaperChart:
    """`drawn` gives a picture whose height follows the size, in a straight line."""
    least, usual, most = (drawn(size).size.height() * _USUAL_SCALE for size in sizes)
    return PaperChart(
        title,
        usual,
        _USUAL_SCALE,
        lambda height: drawn(float(np.interp(height, (least, usual, most), sizes))),
        usual - least,
        most - usual,
    )


def _scaled(chart: Chart, ink: Ink, width: float, height: float) -> PaperChart:
    picture = picture_of(chart, ink, width / _USUAL_SCALE)
    size = picture.size
    scale = min(_USUAL_SCALE, width / size.width(), (height - _ROOM_FOR_TITLES) / size.height())
    shrink = max(0, scale - _LEAST_SCALE) * size.height()
    return PaperChart(chart.title, size.height() * scale, scale, lambda _: picture, shrink)
