"""The sentence, the charts, the tables, and what it all rests on."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QCoreApplication, QEvent, Qt, QTimer, Signal
from PySide6.QtWidgets import QFrame, QScrollArea, QWidget

from core.answer.charts import Chart
from core.answer.model import Answer, AnswerTable, Basis, Section, Standing
from core.answer.tree_chart import TreeChart
from core.numbers.style import NumberStyle, unbroken
from core.report.model import BASIS_TITLE, cite
from widgets.answer.headline import Headline
from widgets.answer.table import table_widget
from widgets.charts.tree_canvas import TreeCanvas
from widgets.charts.view import ChartView
from widgets.parts import (
    STRETCH,
    Fold,
    button,
    clear,
    column,
    framed,
    label,
    notice,
    readable,
    row,
    say,
)
from widgets.tab_order import keeping_focus

_TREE_HEIGHT, _MARGIN = 380, 22
_LONG, _LONG_BESIDE_A_TREE = 210, 130
"""Characters past which a headline's opening is set smaller."""
_PINNED_LINES = 3.5
"""Four, less what wrapping wastes."""
_UNDER_THE_PINNED = 80


class AnswerView(QFrame):
    chart_menu_wanted = Signal(object)
    retry_wanted = Signal()

    def __init__(self, with_trees: bool) -> None:
        super().__init__()
        self.setProperty("look", "surface")
        self._with_trees = with_trees
        self._opened: dict[str, bool] = {}
        self.headline = Headline(_LONG if with_trees else _LONG_BESIDE_A_TREE)
        self.detail = label(look="quiet")
        self._body = column(spacing=10)
        self._news = column()
        top = column(self.headline, self._news, self.detail, spacing=4)
        self._scroll = readable(
            framed(column(top, self._body, STRETCH, spacing=12, margins=(_MARGIN, 18))),
            "The answer",
        )
        self.setLayout(column(self._scroll))
        self.pinned = _Pinned(self._scroll, self.headline)

    def show_answer(self, answer: Answer) -> None:
        refused = answer.standing is Standing.BAD_INPUT and not answer.sections
        parts: list[QWidget] = [notice(answer.headline, glyph="warning")] if refused else []
        sections = iter(answer.sections)
        if first := next(sections, None):
            parts += self._section(first, answer.style)
        parts += [notice(*answer.notes)] if answer.notes else []
        for section in sections:
            parts += self._section(section, answer.style)
        if answer.basis != Basis():
            parts.append(
                self._fold(BASIS_TITLE, partial(_basis, answer.basis, answer.style), False)
            )
        self._show(
            "Something needs mending first." if refused else answer.headline,
            answer.detail,
            parts,
            answer.reversal,
        )

    def show_stopped(self) -> None:
        again = framed(row(button("Work it out", self.retry_wanted.emit, "primary"), STRETCH))
        self._show("This was not worked out.", "", [again])

    def _show(self, headline: str, detail: str, parts: list[QWidget], news: str = "") -> None:
        page, position = self._scroll.widget(), self._scroll.verticalScrollBar().value()
        self.headline.show_text(headline)
        say(self.detail, unbroken(detail).replace("\n", "\n\n"))
        clear(self._news)
        if news:
            self._news.addWidget(notice(news))
        with keeping_focus(self._scroll, self._scroll):
            clear(self._body)
            for part in parts:
                self._body.addWidget(part)
                part.show()
        if page and (layout := page.layout()):
            layout.activate()
        self._scroll.verticalScrollBar().setValue(position)
        self.pinned.follow()

    def _section(self, section: Section, style: NumberStyle) -> list[QWidget]:
        contents = partial(self._contents, section, style)
        if section.title:
            return [self._fold(section.title, contents, not section.folded)]
        return list(contents())

    def _contents(self, section: Section, style: NumberStyle) -> Iterator[QWidget]:
        if section.text:
            yield label(unbroken(section.text))
        for each in section.shown:
            if isinstance(each, AnswerTable):
                yield table_widget(each, style)
            elif self._with_trees or not isinstance(each, TreeChart):
                yield framed(
                    column(label(each.title, "quiet"), self._chart(each, style), spacing=4)
                )
        if section.hint:
            yield label(section.hint, "quiet")

    def _chart(self, chart: Chart, style: NumberStyle) -> QWidget:
        view: QWidget
        if isinstance(chart, TreeChart):
            view = canvas = TreeCanvas(chart, style)
            canvas.setFixedHeight(min(_TREE_HEIGHT, round(canvas.tree.size.height()) + 20))
        else:
            view = ChartView(chart, style)
        view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        view.customContextMenuRequested.connect(lambda: self.chart_menu_wanted.emit(chart))
        return view

    def _fold(self, title: str, contents: "partial[Iterator[QWidget]]", is_open: bool) -> Fold:
        """Stays as the user left it from one answer to the next."""
        fold = Fold(
            title,
            lambda: framed(column(*contents(), spacing=10, margins=(0, 2))),
            self._opened.get(title, is_open),
        )
        fold.header.toggled.connect(partial(self._opened.__setitem__, title))
        fold.header.clicked.connect(lambda: QTimer.singleShot(0, fold, partial(self._reveal, fold)))
        return fold

    def _reveal(self, fold: Fold) -> None:
        """As much of what was opened as will fit with its title in view."""
        QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        bar, place = self._scroll.verticalScrollBar(), fold.geometry()
        whole = place.bottom() - self._scroll.viewport().height()
        bar.setValue(max(bar.value(), min(whole, place.top() - _UNDER_THE_PINNED)))


class _Pinned(QFrame):
    """Repeats the headline once it has scrolled away, so that a change to it is never missed."""

    def __init__(self, area: QScrollArea, headline: Headline) -> None:
        super().__init__(area.viewport())
        self.setProperty("look", "header")
        self._area, self._headline, self.words = area, headline, label(look="strong")
        self.setLayout(row(self.words, margins=(_MARGIN, 6)))
        self.hide()
        area.verticalScrollBar().valueChanged.connect(self.follow)
        area.verticalScrollBar().rangeChanged.connect(self.follow)

    def follow(self) -> None:
        width, text = self._area.viewport().width(), self._headline.text()
        elide = self.words.fontMetrics().elidedText
        cut = elide(text, Qt.TextElideMode.ElideRight, round(_PINNED_LINES * (width - 2 * _MARGIN)))
        self.words.setText(text if cut == text else f"{cut.rsplit(' ', 1)[0].rstrip('…,')}…")
        self.setGeometry(0, 0, width, self.heightForWidth(width))
        self.setVisible(self._area.verticalScrollBar().value() > self._headline.geometry().bottom())
        self.raise_()


def _basis(basis: Basis, style: NumberStyle) -> Iterator[QWidget]:
    for source in basis.sources:
        yield framed(column(label(source.table, "strong"), label(cite(source, style)), spacing=1))
    if basis.assumptions:
        yield label("Assumptions", "strong")
        yield from map(label, basis.assumptions)
    yield from (table_widget(table, style) for table in basis.figures)
    if basis.arithmetic:
        yield label("The arithmetic", "strong")
    for step in basis.arithmetic:
        yield label(step) if isinstance(step, str) else table_widget(step, style)
    if basis.method:
        yield label(f"Method: {basis.method}", "quiet")
