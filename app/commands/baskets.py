"""Finds what is sold together, what to suggest, or whether a deal would pay."""

import argparse
import datetime
from dataclasses import replace
from pathlib import Path

from app.output import answered
from app.table_options import add_table_options, read_table
from app.typed_options import chance, date, number, one_of
from core.baskets.layout import layout_for, rows_layout
from core.baskets.question import Aim, BasketsQuestion, Layout, Pricing, Shape, read_portion
from core.baskets.rules import MOST_RULES
from core.baskets.top_rows import sheet_of
from core.errors import InputError
from core.numbers.style import NumberStyle
from core.project.answers import ask
from core.project.context import Context
from core.report.model import Report
from core.tables.table import Table


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", type=Path, metavar="FILE")
    add("--support", type=chance, metavar="S", help="the least share of sales with a pattern")
    add("--confidence", type=chance, metavar="C", help="how often, at least, a rule holds")
    add("--all", action="store_true", help="list every rule, not just those worth acting on")
    add("--layout", type=one_of(Shape), choices=list(Shape), help="how the file holds its sales")
    add("--basket", action="append", metavar="COL", help="the column that numbers the sales")
    add("--item", metavar="COL", help="the column that names the items")
    add("--without", action="append", default=[], metavar="ITEM", help="an item to leave out")
    aims = parser.add_mutually_exclusive_group().add_argument
    aims("--has", action="append", default=[], metavar="ITEM", help="suggest what goes with it")
    aims("--deal", nargs=2, metavar="ITEM", help="would a discount on this pair pay?")
    add = parser.add_argument_group("with --deal").add_argument
    add("--prices", type=number, nargs=2, metavar="P", help="the two prices, if the file has none")
    add("--margins", type=chance, nargs=2, default=[0.5, 0.5], metavar="M", help="on each (50%%)")
    add("--discount", default="10%", metavar="D", help="a percentage or an amount (10%%)")
    add("--take-up", type=chance, default=0.05, metavar="T", help="how many add the other (5%%)")
    add("--deal-from", type=date, metavar="DATE", help="its first day, to measure the take-up")
    add("--deal-until", type=date, metavar="DATE", help="its last day, if it has ended")
    add("--no-deal", action="store_true", help="none has run, so count a jump in the pair as usual")
    add_table_options(parser)


def run(arguments: argparse.Namespace) -> Report:
    table, style = read_table(arguments.file, arguments), NumberStyle()
    question = BasketsQuestion(
        table=table.id,
        layout=_layout(table, arguments),
        left_out=tuple(arguments.without),
        support=arguments.support,
        confidence=arguments.confidence,
        listed=MOST_RULES if arguments.all else 0,
        aim=Aim.SUGGEST if arguments.has else Aim.PATTERNS,
        has=tuple(arguments.has),
    )
    if arguments.deal:
        prices = arguments.prices or (None, None)
        question = replace(
            question,
            aim=Aim.DEAL,
            pair=tuple(arguments.deal),
            pricings=tuple(map(Pricing, arguments.deal, prices, arguments.margins)),
            discount=read_portion(arguments.discount, style),
            take_up=arguments.take_up,
            deal_from=arguments.deal_from,
            deal_until=arguments.deal_until,
            no_deal_until=datetime.date.max if arguments.no_deal else None,
        )
    return answered("Sold together", ask(question, Context((table,))), arguments.file)


def _layout(table: Table, arguments: argparse.Namespace) -> Layout:
    if arguments.layout not in (None, Shape.ROWS):
        return Layout(arguments.layout)
    if not (arguments.layout or arguments.basket or arguments.item):
        return layout_for(table)
    try:
        return rows_layout(sheet_of(table), tuple(arguments.basket or ()), arguments.item or "")
    except InputError as error:
        raise InputError(f"{arguments.file.name}: {error}") from error
