"""Where the user corrects what a table's columns do, and renames or merges its names."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem, QWidget

from core.statistics.layout import Layout
from core.tables.table import Kind, Reading, Role
from widgets.forms.controls import Choice
from widgets.parts import clear, column, label, row
from widgets.spreadsheet_keys import finish_editing

KINDS = {
    Kind.SHARES: "Shares of each answer",
    Kind.GROUPED_SHARES: "Shares within groups",
    Kind.SURVEY: "A survey's results",
    Kind.BREAKDOWN: "A breakdown of cases",
    Kind.GROUP_SUMMARY: "A summary of groups",
    Kind.RATES: "Rates of an event",
    Kind.CROSS_TAB: "A pivot table of counts",
    Kind.RECORDS: "Records, one to a row",
    Kind.LISTS: "Lists of items, with no headings",
}
_ROLES = {
    Role.QUESTION: "the question",
    Role.ANSWER: "the answer",
    Role.GROUP: "a group",
    Role.SHARE: "the share",
    Role.COUNT: "the count",
    Role.YES_SHARE: "a share saying yes",
    Role.RATE: "a rate",
    Role.SAMPLE_SIZE: "the sample size",
    Role.TOPIC: "the question's topic",
    Role.GROUPED_BY: "what it is grouped by",
    Role.GROUP_NAME: "that group's name",
    Role.IGNORED: "not used",
}
_WRITTEN = Qt.ItemDataRole.UserRole


class ColumnRoles(QWidget):
    corrected = Signal(object, str)

    def __init__(self) -> None:
        super().__init__()
        self.reading = Reading()
        self._choices: dict[str, Choice] = {}
        self.setLayout(layout := column(spacing=4))
        self._rows = layout

    def show_layout(self, layout: Layout) -> None:
        roles = {each.name: role for each, role in layout.roles.items()}
        if list(roles) != list(self._choices):
            clear(self._rows)
            self._choices = {name: Choice(_ROLES.items()) for name in roles}
            for name, choice in self._choices.items():
                choice.setAccessibleName(f"What the column {name} holds")
                choice.changed.connect(partial(self._correct, name))
                line = row(label(name), choice)
                line.setStretch(0, 2)
                line.setStretch(1, 3)
                self._rows.addLayout(line)
        for name, role in roles.items():
            self._choices[name].show_value(role)

    def _correct(self, name: str, role: Role) -> None:
        roles = tuple({**dict(self.reading.roles), name: role}.items())
        self.corrected.emit(replace(self.reading, roles=roles), "change what a column holds")


class Names(QWidget):
    corrected = Signal(object, str)

    def __init__(self) -> None:
        super().__init__()
        self.reading = Reading()
        self._attributes: dict[str, list[str]] = {}
        self._latest = self._attributes
        self.tree = QTreeWidget()
        self.tree.setHeaderHidden(True)
        self.tree.setAccessibleName("Names in this table")
        self.tree.setFixedHeight(220)
        self.tree.itemChanged.connect(self._rename)
        self.tree.itemDelegate().closeEditor.connect(
            lambda: QTimer.singleShot(0, self, self._catch_up)
        )
        hint = "Double-click a name to change it. Give two values the same name to merge them."
        self.setLayout(column(label(hint, "quiet"), self.tree))

    def show_names(self, attributes: dict[str, list[str]]) -> None:
        self._latest, reading = attributes, self.reading
        if self.tree.state() is QTreeWidget.State.EditingState:
            return  # They are shown once the name is typed.
        entries: list[tuple[str, ...]] = [*reading.attribute_names, *reading.value_names]
        new_names = {entry[:-1]: entry[-1] for entry in entries}
        self.tree.blockSignals(True)
        if attributes != self._attributes:
            self._attributes = attributes
            self.tree.clear()
            for name, values in attributes.items():
                item = _item(name)
                item.addChildren([_item(name, value) for value in values])
                self.tree.addTopLevelItem(item)
        for item in self.tree.findItems(
            "", Qt.MatchFlag.MatchContains | Qt.MatchFlag.MatchRecursive
        ):
            key = tuple(item.data(0, _WRITTEN))
            item.setText(0, new_names.get(key, key[-1]))
        self.tree.blockSignals(False)

    def finish_typing(self) -> None:
        finish_editing(self.tree)

    def _catch_up(self) -> None:
        self.show_names(self._latest)

    def _rename(self, item: QTreeWidgetItem) -> None:
        key, name = tuple(item.data(0, _WRITTEN)), item.text(0).strip()
        field = "attribute_names" if len(key) == 1 else "value_names"
        kept = [entry for entry in getattr(self.reading, field) if entry[:-1] != key]
        entries = tuple([*kept, (*key, name)] if name and name != key[-1] else kept)
        self.corrected.emit(replace(self.reading, **{field: entries}), "rename")  # type: ignore[arg-type]


def _item(*written: str) -> QTreeWidgetItem:
    item = QTreeWidgetItem([written[-1]])
    item.setData(0, _WRITTEN, list(written))
    item.setFlags(item.flags() | Qt.ItemFlag.ItemIsEditable)
    return item
