"""An offer to line the user's own records up with a published table's wording."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QFrame

from core.bands import is_figures
from core.names import quoted, some_of
from core.narrow.gathering import Library
from core.narrow.matching import Match, with_matches
from core.tables.sheet import read_sheet
from core.tables.table import Table
from widgets.parts import STRETCH, button, clear, column, label, row
from widgets.workspace import Workspace

_VALUES_NAMED = 2
_MOVED = "Best estimates now draw on these too. Undo takes this back."
_OTHERS = (
    "Tick a pair if both ask the same thing. Each true match improves all the estimates. Columns "
    "of the same name match already, and you can rename others on the table’s page."
)


class MatchOffer(QFrame):
    declined = Signal(str)
    """The table's id."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.setProperty("look", "notice")
        self._workspace = workspace
        self._offer: tuple[Table, list[Match]] | None = None
        self.words = label()
        self.ticks: dict[Match, QCheckBox] = {}
        self._list = column(spacing=6)
        self._go = button("", self._accept, "primary")
        decline = button("Use the published figures alone", self._decline, "flat")
        buttons = row(self._go, STRETCH), row(decline, STRETCH)
        self.setLayout(
            column(self.words, self._list, label(_OTHERS, "quiet"), *buttons, margins=(10, 10))
        )
        self.hide()

    def show_library(self, library: Library) -> None:
        offer = next(iter(library.matches.items()), None)
        self.setVisible(offer is not None)
        if offer and offer != self._offer:
            table, found = offer
            self.words.setText(
                f"{quoted(table.name)} seems to ask what a published table asks, under other names:"
            )
            clear(self._list)
            self.ticks = {match: self._tick(match, table, library) for match in found}
            self._name_the_button()
        self._offer = offer

    def _name_the_button(self) -> None:
        is_any = any(tick.isChecked() for tick in self.ticks.values())
        self._go.setText("Treat ticked ones as the same" if is_any else "These are different")

    def _tick(self, match: Match, table: Table, library: Library) -> QCheckBox:
        tick, words = QCheckBox(), label(_in_words(match, table, library))
        tick.setChecked(not match.is_guess)
        tick.toggled.connect(self._name_the_button)
        tick.setAccessibleName(words.text())
        line = row(tick, words, spacing=2)
        line.setAlignment(tick, Qt.AlignmentFlag.AlignTop)
        line.setStretch(1, 1)
        self._list.addLayout(line)
        return tick

    def _accept(self) -> None:
        if self._offer:
            ticked = [match for match, tick in self.ticks.items() if tick.isChecked()]
            declined = [match for match in self.ticks if match not in ticked]
            table = with_matches(self._offer[0], ticked, declined)
            self._workspace.edit(self._workspace.project.with_table(table), "match names")
            pairs = some_of(
                f"{quoted(each.column)} with {quoted(each.attribute)}" for each in ticked
            )
            if ticked:
                self._workspace.explain(f"Matched {pairs}. {_MOVED}")

    def _decline(self) -> None:
        if self._offer:
            self.declined.emit(self._offer[0].id)


def _in_words(match: Match, table: Table, library: Library) -> str:
    pairs = [f"{ours} = {theirs}" for ours, theirs in match.values]
    if match.is_guess:
        answers = some_of(map(quoted, library.published[match.attribute]), _VALUES_NAMED)
        is_regrouped = is_figures(read_sheet(table).column(match.column))
        regrouped = f" Yours would be regrouped into {answers}." * is_regrouped
        asked = f"Is {quoted(match.column)} the same as {quoted(match.attribute)}?"
        return f"{asked} Tick for yes.{regrouped}"
    pairs = pairs[:_VALUES_NAMED] + ["…"] * (len(pairs) > _VALUES_NAMED)
    return f"{match.column} = {match.attribute}" + (f" ({', '.join(pairs)})" if pairs else "")
