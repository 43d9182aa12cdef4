"""The parts of a total, and which of them move together."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import combinations

from PySide6.QtWidgets import QWidget

from core.odds.question import Amount, OddsQuestion, Pair
from core.odds.total import part_name
from widgets.forms.controls import Choice
from widgets.forms.field import Field
from widgets.forms.text_fields import NumberField
from widgets.odds.amount import AmountCard
from widgets.parts import button, clear, column, framed, icon_button, row
from widgets.workspace import Workspace

Change = Callable[..., None]
"""A panel's `change`: a description, whether it was typed, and the fields."""


class PartList(QWidget):
    def __init__(self, workspace: Workspace, change: Change) -> None:
        super().__init__()
        self._workspace, self._change = workspace, change
        self._question = OddsQuestion()
        self.cards: list[AmountCard] = []
        self._list = column(spacing=6)
        self._adder = button("Add a part", self._add, "flat", "plus")
        self.setLayout(column(self._list, self._adder, spacing=6))

    def show_question(self, question: OddsQuestion) -> None:
        self._question = question
        if len(self.cards) != len(question.parts):
            clear(self._list)
            self.cards = [self._add_card(at) for at in range(len(question.parts))]
        for card, part in zip(self.cards, question.parts, strict=True):
            card.show_amount(part)

    def _add_card(self, at: int) -> AmountCard:
        card = AmountCard(self._workspace, part_name(Amount(), at), partial(self._remove, at))
        card.changed.connect(partial(self._replace, at))
        self._list.addWidget(card)
        return card

    def _add(self) -> None:
        self._change("add a part", parts=(*self._question.parts, Amount()))
        self.cards[-1].controls["name"].setFocus()

    def _replace(self, at: int, part: Amount, typing: bool) -> None:
        parts = self._question.parts
        self._change(f"change part {at + 1}", typing, parts=(*parts[:at], part, *parts[at + 1 :]))

    def _remove(self, at: int) -> None:
        parts = self._question.parts
        pairs = tuple(
            Pair(pair.one - (pair.one > at), pair.other - (pair.other > at), pair.correlation)
            for pair in self._question.pairs
            if at not in (pair.one, pair.other)
        )
        self._adder.setFocus()
        self._change("remove a part", parts=parts[:at] + parts[at + 1 :], pairs=pairs)


class PairList(QWidget):
    def __init__(self, workspace: Workspace, change: Change) -> None:
        super().__init__()
        self._workspace, self._change = workspace, change
        self._pairs: tuple[Pair, ...] = ()
        self._captions: list[str] = []
        self.correlations: list[NumberField] = []
        self._list = column(spacing=6)
        self.adder = Choice(placeholder="Add a pair")
        self.adder.setAccessibleName("Add a pair that moves together")
        self.adder.changed.connect(self._add)
        self.setLayout(column(self._list, self.adder, spacing=6))

    def show_question(self, question: OddsQuestion) -> None:
        self._pairs = question.pairs
        names = [part_name(part, at) for at, part in enumerate(question.parts)]
        free = {(a, b): f"{names[a]} and {names[b]}" for a, b in combinations(range(len(names)), 2)}
        captions = [free.pop((pair.one, pair.other), "A part that is gone") for pair in self._pairs]
        self.adder.offer((Pair(*key), caption) for key, caption in free.items())
        self.adder.setVisible(bool(free))
        if captions != self._captions:
            clear(self._list)
            self._captions = captions
            self.correlations = [self._add_row(*each) for each in enumerate(captions)]
        for field, pair in zip(self.correlations, self._pairs, strict=True):
            field.show_value(pair.correlation)

    def _add_row(self, at: int, caption: str) -> NumberField:
        number = NumberField(lambda: self._workspace.number_style)
        number.changed.connect(partial(self._set, at))
        remove = icon_button("close", f"Remove the pair {caption}", partial(self._remove, at))
        self._list.addWidget(framed(row(Field(caption, number), remove, margins=(10, 8)), "box"))
        return number

    def _add(self, pair: Pair) -> None:
        self.adder.show_value(None)
        self._change("add a pair", pairs=(*self._pairs, pair))

    def _set(self, at: int, correlation: float) -> None:
        pairs = list(self._pairs)
        pairs[at] = replace(pairs[at], correlation=correlation)
        self._change("change a pair", True, pairs=tuple(pairs))

    def _remove(self, at: int) -> None:
        self._change("remove a pair", pairs=self._pairs[:at] + self._pairs[at + 1 :])
