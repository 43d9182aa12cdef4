"""What to ask of the sales, and how to read them."""

import datetime
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTabBar, QWidget

from core.answer.model import Answer
from core.baskets.layout import suits
from core.baskets.question import TAKE_UP, Aim, BasketsQuestion, Pricing
from core.names import name_key, unused_name
from core.numbers.style import Unit
from widgets.baskets.columns import ColumnsForm
from widgets.baskets.deal import DealItem, DealPrice
from widgets.baskets.deal_tree import deal_title, deal_tree, with_deal
from widgets.baskets.take_up import TakeUpFields
from widgets.forms.controls import Search, Tick
from widgets.forms.panel import FormPanel
from widgets.forms.text_fields import DateField, NumberField
from widgets.forms.tick_list import TickList, toggled
from widgets.parts import button, column, framed, row, tip
from widgets.workspace import Workspace

if TYPE_CHECKING:  # It brings in SciPy, which is left to the worker to load.
    from core.baskets.answer import BasketsAnswer

_TABS = {Aim.PATTERNS: "Patterns", Aim.SUGGEST: "Suggest", Aim.DEAL: "Would a deal pay?"}
_TAKE_UP = "Take-up to assume"
_RULES_ON_SCREEN = 30_000
_ANY_GOODS = "Are all the items real goods?"
_THESE_GOODS = "Your sales list these as items. Untick any that are not real goods"
_GOODS_HINT = "Leave out tips, postage and the like. Every other item counts."


class BasketsPanel(FormPanel[BasketsQuestion]):
    def __init__(self, workspace: Workspace, question: BasketsQuestion) -> None:
        super().__init__(workspace, question)
        self._answer: BasketsAnswer | None = None
        self.table = self.add_table(self._use_table)
        self.tabs = QTabBar(drawBase=False, usesScrollButtons=False)
        self.tabs.setAccessibleName("What to find out")
        for title in _TABS.values():
            self.tabs.addTab(title)
        self.tabs.currentChanged.connect(self._aim_at)
        self.form.addWidget(self.tabs)
        self._parts = {
            Aim.PATTERNS: self._add_patterns(),
            Aim.SUGGEST: self._add_suggestions(),
            Aim.DEAL: self._add_deal(),
        }
        self.begin_at(self.tabs)

    def _add_patterns(self) -> list[QWidget]:
        self.every = Tick("List every pattern")
        self.goods, self.columns = TickList(), ColumnsForm()
        self.dropper = Search("Choose an item to leave out")
        self.dropper.setAccessibleName("Leave out an item")
        self.every.changed.connect(
            lambda every: self.change("change the list", listed=_RULES_ON_SCREEN * every)
        )
        self.goods.ticked.connect(self._count)
        self.dropper.changed.connect(lambda name: self._count(name, False))
        self.columns.changed.connect(
            lambda layout: self.change("change the columns", layout=layout)
        )
        parts: list[QWidget] = [
            self.add("listed", "", self.every),
            self.add("left_out", _ANY_GOODS, framed(column(self.goods, self.dropper)), _GOODS_HINT),
        ]
        self.support, self.confidence = (
            self.bind(name, caption, NumberField(self.number_style, Unit.CHANCE, optional=True))
            for name, caption in (
                ("support", "A pattern is in at least this share of sales"),
                ("confidence", "And holds at least this often"),
            )
        )
        self.support.setToolTip(tip("Minimum support"))
        self.confidence.setToolTip(tip("Minimum confidence"))
        self.add("layout", "", self.columns)
        return [
            *parts,
            self.add_fold("How the table is read", "layout"),
            self.add_fold("Thresholds", "support", "confidence"),
        ]

    def _add_suggestions(self) -> list[QWidget]:
        self.held, self.adder = TickList(), Search("Add an item: search or choose")
        self.adder.setAccessibleName("Add an item")
        self.held.ticked.connect(self._hold)
        self.adder.changed.connect(lambda name: self._hold(name, True))
        return [self.add("has", "A customer has these", framed(column(self.held, self.adder)))]

    def _add_deal(self) -> list[QWidget]:
        self.pair = [DealItem(which, self.number_style) for which in ("first", "second")]
        for at, each in enumerate(self.pair):
            each.item.changed.connect(partial(self._pair_with, at))
            each.priced.connect(self._price)
        hint = "A cost is an amount, or a percentage of the price."
        self.add("pair", "The two items", framed(column(*self.pair, spacing=6)), hint)
        self.deal_price = DealPrice(self.number_style)
        self.deal_price.changed.connect(
            lambda discount: self.change("change the discount", True, discount=discount)
        )
        self.discount = self.deal_price.discount
        self.add("discount", "", self.deal_price)
        self._add_deal_dates()
        self.take_ups = TakeUpFields(self.number_style)
        self.take_ups.changed.connect(
            lambda name, share: self.change("change the take-up", True, **{name: share})
        )
        self.take_up = self.take_ups.share
        hint = "A guess: put in your own. Past sales cannot tell."
        self.add("take_up", _TAKE_UP, self.take_ups, hint)
        self.tree_button = button("Make this a decision tree", self._make_tree, glyph="decide")
        self.form.addWidget(self.tree_button)
        return [*(self.fields[name] for name in ("pair", "discount", "take_up")), self.tree_button]

    def _add_deal_dates(self) -> None:
        self.began_button = button("", self._take_the_jump, "primary")
        self.no_deal = Tick("No deal has run: count every sale")
        self.no_deal.changed.connect(self._deny_a_deal)
        self.deal_from, self.deal_until = (DateField(self.number_style) for _ in range(2))
        dates = row()
        for name, caption, field in (
            ("deal_from", "Already running since", self.deal_from),
            ("deal_until", "Until, if it ended", self.deal_until),
        ):
            field.setPlaceholderText("Optional")
            field.changed.connect(partial(self._date_the_deal, name))
            self.form.removeWidget(self.add(name, caption, field))
            dates.addWidget(self.fields[name], 1, Qt.AlignmentFlag.AlignTop)
        self._dates = framed(column(dates, self.began_button, self.no_deal, spacing=6))
        self.form.addWidget(self._dates)

    def refresh(self) -> None:
        question = self.question
        self.tabs.setCurrentIndex(list(_TABS).index(question.aim))
        for aim, parts in self._parts.items():
            for part in parts:
                part.setVisible(aim is question.aim)
        table = self.table_in_use(question.table, suits)
        self.table.offer_tables(self.tables_that(suits, question.table))
        self.table.show_value(table.id if table else None)
        if table:
            self.columns.show_layout(table, question.layout)
        self.every.show_value(question.listed)
        self.held.show_ticks(dict.fromkeys(question.has, True))
        self._show_items()
        self._show_deal()
        super().refresh()

    def show_answer(self, answer: Answer) -> None:
        from core.baskets.answer import BasketsAnswer

        super().show_answer(answer)
        named = (each.label for each in answer.estimates if each.key == TAKE_UP)
        self.fields["take_up"].show_caption(next(named, _TAKE_UP))
        self.tree_button.setEnabled("given_away" in answer.values)
        if isinstance(answer, BasketsAnswer):
            if not self._answer or self._answer.study.takings is not answer.study.takings:
                for search in (self.dropper, self.adder, *(each.item for each in self.pair)):
                    search.offer_names(answer.study.takings.sales.names)
            self._answer = answer
            percent = self.number_style().number
            for name, field in (("support", self.support), ("confidence", self.confidence)):
                field.setPlaceholderText(f"{percent(100 * answer.values[name])}%, chosen for you")
            self._show_items()
            self._show_deal()

    def _show_deal(self) -> None:
        question, answer = self.question, self._answer
        values = answer.values if answer else {}
        jump, is_deal = values.get("jumped_on"), question.aim is Aim.DEAL
        is_dated = bool(answer and answer.study.takings.days is not None)
        self.take_ups.show_question(question)
        self.deal_from.show_value(question.deal_from)
        self.deal_until.show_value(question.deal_until)
        self.no_deal.show_value(question.no_deal_until and not jump)
        self.began_button.setText(f"The deal began on {self.number_style().show(jump, Unit.DATE)}")
        self.began_button.setVisible(bool(jump))
        self.no_deal.setVisible(bool(jump or question.no_deal_until) and not question.deal_from)
        self._dates.setVisible(is_deal and (is_dated or bool(question.deal_from)))
        self.fields["take_up"].setVisible(is_deal and not values.get("take_up_measured"))

    def _show_items(self) -> None:
        question, answer = self.question, self._answer
        out = set(map(name_key, question.left_out))
        extras = answer.study.takings.extras if answer else []
        names = {name_key(name): name for name in (*extras, *question.left_out)}
        self.goods.show_ticks({name: key not in out for key, name in names.items()})
        self.fields["left_out"].show_caption(_THESE_GOODS if names else _ANY_GOODS)
        prices = answer.study.takings.prices if answer else {}
        both = []
        for each, name in zip(self.pair, self._pair(), strict=True):
            each.show_pricing(pricing := question.pricing_of(name), prices.get(name))
            both.append(pricing.price_among(prices, name))
        full = None if None in both else sum(filter(None, both))
        self.deal_price.show_discount(question.discount, full)

    def _pair(self) -> tuple[str, str]:
        return self.question.pair or (self._answer and self._answer.pair) or ("", "")

    def _aim_at(self, at: int) -> None:
        if (aim := list(_TABS)[at]) is not self.question.aim:
            self.change("change the question", aim=aim)

    def _use_table(self, table_id: str) -> None:
        if table_id != self.question.table:
            fresh = BasketsQuestion(id=self.question.id, title=self.question.title, table=table_id)
            self.propose(fresh, "change the table")

    def _count(self, name: str, counted: bool) -> None:
        self.dropper.show_value(None)
        self.change(
            "change the items counted", left_out=toggled(self.question.left_out, name, not counted)
        )

    def _hold(self, name: str, held: bool) -> None:
        self.adder.show_value(None)
        self.adder.setFocus()
        self.change("change the basket", has=toggled(self.question.has, name, held))

    def _pair_with(self, at: int, name: str) -> None:
        first, second = self._pair()
        pair = (first, name) if at else (name, second)
        deal = replace(self.question, pair=pair)
        if set(pair) != {first, second}:  # The dates were those of another deal.
            deal = replace(deal, deal_from=None, deal_until=None, no_deal_until=None)
        project = with_deal(self.workspace.project, self.question, deal)
        self.workspace.edit(project, "change the deal")

    def _date_the_deal(self, name: str, date: datetime.date | None) -> None:
        self.change("change the deal’s dates", True, pair=self._pair(), **{name: date})

    def _take_the_jump(self) -> None:
        if self._answer:
            start = self._answer.values.get("jumped_on")
            self.change("date the deal", pair=self._pair(), deal_from=start, deal_until=None)

    def _deny_a_deal(self, denied: bool) -> None:
        last = self._answer.study.takings.last_day if self._answer and denied else None
        self.change("change which sales count", pair=self._pair(), no_deal_until=last)

    def _price(self, pricing: Pricing) -> None:
        others = (p for p in self.question.pricings if name_key(p.item) != name_key(pricing.item))
        self.change("change a price", True, pricings=(*others, pricing), pair=self._pair())

    def _make_tree(self) -> None:
        """The pair is fixed now, or new sales could turn the tree into one about another deal."""
        project, deal = self.workspace.project, replace(self.question, pair=self._pair())
        taken = (each.title for each in project.questions)
        tree = deal_tree(deal, unused_name(deal_title(deal), taken))
        self.workspace.edit(project.with_question(deal).with_question(tree), "make a tree")
        self.workspace.go_to(tree.id)


PANEL = BasketsPanel
