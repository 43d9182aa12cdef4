"""Lists the gains and costs that make up one branch's amount."""

from PySide6.QtWidgets import QTableWidgetItem, QWidget

from core.decide.figures import Figures
from core.decide.item import Item, former_rate, with_its_rate
from core.decide.listing import Listing
from core.decide.period import period_of, unit_of
from core.decide.question import DecideQuestion
from core.decide.recurring import counted_once, linked_units
from core.errors import InputError
from core.names import listed, quoted, some_of
from core.project.question import Link
from widgets.decide.grid_dialog import GridDialog
from widgets.decide.tree_state import TreeState
from widgets.forms.field import Field
from widgets.forms.text_fields import TextField

_HEADINGS, _SPARE_ROWS = ("What it is", "Gain", "Cost"), 6
_INTRODUCTION = (
    "Give each one a row, such as takings and rent. An amount can be a range, such as 70k to 90k, "
    "a rate, such as 2,500 a month, or a share of another row, such as 30% of takings. With no "
    "rate, it counts once."
)


def can_itemise(state: TreeState) -> bool:
    return state.selected > 0 and not isinstance(state.node.payoff, Link)


class ItemsDialog(GridDialog):
    def __init__(self, parent: QWidget, state: TreeState) -> None:
        title = f"Gains and costs of {quoted(state.outline.label(state.selected))}"
        super().__init__(parent, title, _INTRODUCTION, "Add them up")
        self._state, self._listing = state, Listing(state.figures, state.selected)
        items = [with_its_rate(each) for each in self._listing.items]
        rows = items or self._listing.rows_beside()
        self._suggested = [] if items else [each.what for each in rows]
        self._columns = {at: 1 + item.is_cost for at, item in enumerate(rows)}
        self.add_grid("Gains and costs", _HEADINGS, len(rows) + _SPARE_ROWS)
        for at, item in enumerate(rows):
            self.table.setItem(at, 0, QTableWidgetItem(item.what))
            if items or item.of:  # A neighbour's share probably holds here too.
                amount = QTableWidgetItem(item.typed(state.figures.style))
                self.table.setItem(at, 1 + item.is_cost, amount)
        self.table.setCurrentCell(0, self._columns[0] if self._suggested else 0)
        self._rows, self._doubt_told = rows, ""
        self._rates_kept: set[tuple[int, int]] = set()
        self.period = TextField("Such as: a year, or 3 years")
        linked = (f"a {unit}" for unit in linked_units(state.figures))
        self.period.setText(
            period_of(state.question) or next(linked, "a year" * state.holds_a_rate)
        )
        self.form.addWidget(Field("All the tree’s amounts are for", self.period))

    def column_for(self, at: int, column: int) -> int:
        return self._columns.get(at, column) if column else column

    def accept(self) -> None:
        try:
            question = self._listing.with_items(self._items(), self.period.text().strip(" ."))
        except InputError as error:
            self._point_at(error.place)
            self.show_problem(str(error))
            return
        if kept := self._keep_rates(period_of(question)):
            self.show_query(kept)
        elif (doubt := self._left_behind(question)) not in ("", self._doubt_told):
            self._doubt_told = doubt
            self.show_query(doubt)
        elif self._state.propose(question, "list gains and costs"):
            super().accept()

    def _items(self) -> list[Item]:
        style, items = self._state.figures.style, []
        for at, (what, *texts) in enumerate(self.typed_rows()):
            if what and not any(texts) and what not in self._suggested:
                raise InputError(f"Give {quoted(what)} a gain or a cost.")
            for is_cost, text in enumerate(texts):
                try:
                    items += [Item.read(what, text, bool(is_cost), style)] if text else []
                except InputError:
                    self.table.setCurrentCell(at, 1 + is_cost)
                    raise
        return items

    def _point_at(self, row: str) -> None:
        for at, (what, gain, _) in enumerate(self.typed_rows()):
            if row and what == row:
                self.table.setCurrentCell(at, 1 if gain else 2)

    def _keep_rates(self, period: str) -> str:
        """Where a row had a rate and now has a plain figure, puts that rate back, once."""
        kept, once = [], ""
        for at, (what, *texts) in enumerate(self.typed_rows()) if period else ():
            for column, text in enumerate(texts, 1):
                per = former_rate(self._rows, at, what, is_cost=column == 2)
                if per in ("", unit_of(period)) or (at, column) in self._rates_kept:
                    continue
                if whole := Item.at_the_rate(text, per, self._state.figures.style):
                    self.table.setItem(at, column, QTableWidgetItem(whole))
                    self._rates_kept.add((at, column))
                    kept.append(f"{quoted(what)} as {whole}")
                    once = once or f"{text} once"
        said = f"This takes {listed(kept)}. If that is right, {self._again}."
        return f"{said} For a one-off, type {quoted(once)}." * bool(kept)

    def _left_behind(self, made: DecideQuestion) -> str:
        """A figure with no rate may be a year's wages or a single fit-out."""
        old, new, figures = period_of(self._state.question), period_of(made), self._state.figures
        if not old or new in ("", old):
            return ""
        names = counted_once(Figures(made, figures.estimates, figures.style))
        return bool(names) * (
            f"{some_of(names)} will count just once in {new}. To count a figure again and again, "
            f"type it like 900 a month. If once is right, {self._again}."
        )

    @property
    def _again(self) -> str:
        return f"choose {quoted(self.go_button.text())} again"
