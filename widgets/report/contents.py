"""Which questions and sections the report holds, in what order, and the user's note on each."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem, QWidget

from core.project.model import ReportSettings
from widgets.forms.field import Field
from widgets.forms.text_fields import ProseField
from widgets.parts import STRETCH, button, column, row, tip

Listing = list[tuple[str, str, list[str]]]
"""In order, each question's id, title and sections."""

_KEY = Qt.ItemDataRole.UserRole


class Contents(QWidget):
    changed = Signal(object, str, bool)
    """The new settings, what was done, and whether it was typing."""

    def __init__(self) -> None:
        super().__init__()
        self._settings = ReportSettings()
        self._listing: Listing = []
        self.tree = QTreeWidget()
        self.tree.setHeaderHidden(True)
        self.tree.setAccessibleName("What the report includes")
        self.tree.setFixedHeight(170)
        self.tree.itemChanged.connect(self._tick)
        self.tree.currentItemChanged.connect(self._show_note)
        self.note = ProseField("Your own words on this answer")
        self.note.changed.connect(self._type_note)
        moves = (
            button(text, partial(self._move, by), "flat")
            for text, by in (("Move up", -1), ("Move down", 1))
        )
        self.setLayout(
            column(
                self.tree,
                row(*moves, STRETCH),
                Field("Note on the chosen question", self.note),
                spacing=4,
            )
        )

    def show_listing(self, settings: ReportSettings, listing: Listing | None = None) -> None:
        """The settings come with every edit. The listing follows once the answers are known."""
        self._settings, chosen = settings, self._chosen()
        listing = self._listing if listing is None else listing
        self.tree.blockSignals(True)
        if listing != self._listing:
            self._listing = listing
            self.tree.clear()
            for question_id, title, sections in listing:
                item = _item(title, question_id, "")
                item.addChildren([_item(section, question_id, section) for section in sections])
                self.tree.addTopLevelItem(item)
                if question_id == chosen or not self.tree.currentItem():
                    self.tree.setCurrentItem(item)
        for item in self.tree.findItems(
            "", Qt.MatchFlag.MatchContains | Qt.MatchFlag.MatchRecursive
        ):
            question_id, section = item.data(0, _KEY)
            out = (
                (question_id, section) in settings.skipped
                if section
                else question_id in settings.left_out
            )
            item.setCheckState(0, Qt.CheckState.Unchecked if out else Qt.CheckState.Checked)
        self.tree.blockSignals(False)
        self._show_note()

    def _chosen(self) -> str:
        item = self.tree.currentItem()
        return str(item.data(0, _KEY)[0]) if item else ""

    def _show_note(self) -> None:
        self.note.setEnabled(bool(self._chosen()))
        self.note.show_value(dict(self._settings.notes).get(self._chosen(), ""))

    def _type_note(self, text: str) -> None:
        notes = {**dict(self._settings.notes), self._chosen(): text}
        kept = tuple((question, note) for question, note in notes.items() if note)
        self.changed.emit(replace(self._settings, notes=kept), "write a note", True)

    def _tick(self, item: QTreeWidgetItem) -> None:
        (question_id, section), settings = item.data(0, _KEY), self._settings
        out = item.checkState(0) is Qt.CheckState.Unchecked
        if section:
            skipped = set(settings.skipped) - {(question_id, section)} | (
                {(question_id, section)} if out else set()
            )
            settings = replace(settings, skipped=tuple(sorted(skipped)))
        else:
            left_out = set(settings.left_out) - {question_id} | ({question_id} if out else set())
            settings = replace(settings, left_out=tuple(sorted(left_out)))
        # Later, since the list must not be refilled from inside its own signal.
        QTimer.singleShot(
            0, self, lambda: self.changed.emit(settings, "change what the report includes", False)
        )

    def _move(self, by: int) -> None:
        order = [question_id for question_id, _, _ in self._listing]
        if set(order) == set(self._settings.order):  # The listing may not have caught up.
            order = list(self._settings.order)
        if (chosen := self._chosen()) and 0 <= (place := order.index(chosen) + by) < len(order):
            order.remove(chosen)
            order.insert(place, chosen)
            self.changed.emit(
                replace(self._settings, order=tuple(order)), "reorder the report", False
            )


def _item(text: str, question_id: str, section: str) -> QTreeWidgetItem:
    item = QTreeWidgetItem([text])
    item.setData(0, _KEY, [question_id, section])
    item.setToolTip(0, tip(text))
    return item
