"""The overview: each question's present answer, and what feeds what."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QGridLayout, QLayout, QWidget

from core.names import clipped
from core.project.contrast import Contrast
from core.project.overview import Entry, overview
from core.tools import TOOLS
from widgets.forms.text_fields import TextField
from widgets.help import REPORT_PAGE
from widgets.pages.page import Page, header
from widgets.parts import STRETCH, button, clear, column, framed, label, notice, readable, row
from widgets.workspace import PAGE_WORK, Workspace

_LINKS_SHOWN, _LONGEST_NAME = 4, 36


class OverviewPage(Page):
    manual_page = REPORT_PAGE

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.currency = TextField()
        self.currency.setAccessibleName("The project's currency")
        self.currency.setMaxLength(4)
        self.currency.setFixedWidth(64)
        self.currency.changed.connect(self._change_currency)
        self._entries = column(spacing=10)
        self._money = framed(row(label("Money is in", "quiet", wrap=False), self.currency))
        top = header("overview", label("Overview", "heading"), self._money)
        self._body = readable(
            framed(column(self._entries, STRETCH, margins=(28, 20))), "Every answer"
        )
        self.setLayout(layout := column(top, self._body, spacing=0))
        layout.setStretch(1, 1)

    def first_control(self) -> QWidget:
        return self._body

    def refresh(self) -> None:
        space = self.workspace
        self.currency.show_value(space.project.currency)
        work = partial(overview, space.project, space.as_opened, space.answers)
        space.run(PAGE_WORK, "Working out every answer", work, self._show)

    def offer_the_currency(self) -> None:
        self._money.show()
        self.currency.setFocus()
        self.currency.selectAll()

    def _show(self, entries: list[Entry]) -> None:
        clear(self._entries)
        sign = self.workspace.project.currency
        is_in_use = any(sign in f"{each.answer.headline}{each.answer.detail}" for each in entries)
        self._money.setVisible(is_in_use or not entries or self.currency.hasFocus())
        if not entries:
            self._entries.addWidget(
                label("Ask a question, and its answer will appear here.", "quiet")
            )
        for entry in sorted(entries, key=lambda each: not each.has_turned):
            self._entries.addWidget(self._card(entry))

    def _card(self, entry: Entry) -> QFrame:
        question = entry.question
        title = question.title or TOOLS[question.tool].title
        name = button(title, partial(self.workspace.go_to, question.id), "flat", question.tool)
        card = column(
            row(name, STRETCH), label(entry.answer.headline, "heading"), spacing=5, margins=(14, 10)
        )
        if news := entry.news or entry.own_changes:
            card.addWidget(_then_and_now(news))
        for words, glyph, items in (
            ("Rests on", "table", entry.tables),
            ("Takes figures from", "link", entry.fed_by),
            ("Feeds", "link", entry.feeds),
        ):
            if items:
                card.addLayout(self._links(words, glyph, items))
        return framed(card, "box")

    def _links(self, words: str, glyph: str, items: list[tuple[str, str]]) -> QLayout:
        line = row(label(words, "quiet", wrap=False), spacing=6)
        for item_id, name in items[:_LINKS_SHOWN]:
            short = clipped(name, _LONGEST_NAME)
            line.addWidget(button(short, partial(self.workspace.go_to, item_id), "flat", glyph))
        if len(items) > _LINKS_SHOWN:
            line.addWidget(label(f"and {len(items) - _LINKS_SHOWN} more", "quiet", wrap=False))
        line.addStretch(1)
        return line

    def _change_currency(self, sign: str) -> None:
        self.workspace.edit(
            replace(self.workspace.project, currency=sign.strip()), "change the currency", True
        )


def _then_and_now(news: Contrast) -> QFrame:
    grid = QGridLayout()
    grid.setHorizontalSpacing(18)
    grid.setVerticalSpacing(4)
    for at, texts in enumerate(news.grid):
        for place, text in enumerate(texts):
            is_heading = not at or place < len(texts) - 2
            cell = label(text, "quiet" if is_heading else "")
            cell.setTextFormat(Qt.TextFormat.RichText)
            cell.setAlignment(Qt.AlignmentFlag.AlignTop)
            grid.addWidget(cell, at, place)
            grid.setColumnStretch(place, 1)
    notes = (f"New: {each}" for each in news.new_notes)
    return notice(label(news.verdict, "strong"), grid, *news.remarks, *notes, glyph="recent")
