"""What a question's page shows until there is a table that it can use."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from core.names import quoted
from core.project.examples import Example, examples
from core.tables.table import Table
from core.tools import Tool
from widgets.pages.card import Card
from widgets.parts import STRETCH, clear, column, framed, label, row
from widgets.workspace import Workspace

_TABLES_OFFERED = 2


class NeedsTable(QFrame):
    table_chosen = Signal(object)

    def __init__(
        self, tool: Tool, workspace: Workspace, open_example: Callable[[Example], object]
    ) -> None:
        super().__init__()
        self._needs, self._why, self._anyway = tool.needs, label(look="quiet"), column(spacing=10)
        cards = [
            Card(
                "open", "Add a file", "Or drop one anywhere in this window.", workspace.choose_files
            ),
            Card(
                "table",
                "Type or paste a table",
                "Starts with the headings that this question needs.",
                partial(workspace.add_blank_table, tool.blank_table),
            ),
        ]
        cards += [
            Card(
                tool.key, f"See an example: {each.title}", each.summary, partial(open_example, each)
            )
            for each in examples()
            if each.tool == tool.key
        ][:1]
        words = (label(tool.asks, "headline"), self._why)
        middle = framed(column(STRETCH, *words, *cards, self._anyway, STRETCH, STRETCH, spacing=10))
        middle.setFixedWidth(480)
        self.setLayout(row(STRETCH, middle, STRETCH))

    def show_tables(self, tables: Sequence[Table], can_insist: bool) -> None:
        """Those that are loaded, none of which suits the tool."""
        why = "None of your tables looks right for this." if tables else "This needs a table."
        if len(tables) == 1:
            why = f"{quoted(tables[0].name)} does not look right for this."
        self._why.setText(f"{why} {self._needs}")
        clear(self._anyway)
        for table in tables[-_TABLES_OFFERED:] if can_insist else ():
            title, use = f"Use {quoted(table.name)} anyway", partial(self.table_chosen.emit, table)
            self._anyway.addWidget(Card("table", title, "You choose the columns yourself.", use))
