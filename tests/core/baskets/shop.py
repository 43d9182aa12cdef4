"""Sales made in a test, and Sold together's answer about them."""

import datetime

import numpy as np

from core.baskets.question import BasketsQuestion
from core.baskets.sales import Sales
from core.project.answers import ask
from core.project.context import Context
from core.tables.grid import Grid
from core.tables.table import Kind, Reading, Table

USUAL = (60, {"Coffee+Toast": 2, "Coffee": 20, "Toast": 3, "Tea+Bun": 15})
WITH_DEAL = (20, {"Coffee+Toast": 12, "Coffee": 10, "Toast": 3, "Tea+Bun": 15})


def till(*spells):
    """An export from 1 January 2026. A spell is so many days, and each day's baskets."""
    days = [baskets for count, baskets in spells for _ in range(count)]
    sales = [
        (datetime.date(2026, 1, 1) + datetime.timedelta(day), basket)
        for day, baskets in enumerate(days)
        for basket, count in baskets.items()
        for _ in range(count)
    ]
    rows = (
        f"{date},{at},{item}\n"
        for at, (date, basket) in enumerate(sales)
        for item in basket.split("+")
    )
    return "Date,Transaction,Item\n" + "".join(rows)


def sales_of(baskets):
    """From baskets of item numbers, which become the items' names."""
    items = np.concatenate([list(each) for each in baskets]).astype(int)
    owners = np.repeat(np.arange(len(baskets)), [len(each) for each in baskets])
    return Sales(owners, items, [str(at) for at in range(items.max() + 1)])


def baskets_in(sales):
    return [{sales.names[at] for at in each} for each in np.split(sales.items, sales.starts[1:])]


def lists(baskets):
    grid = Grid.from_rows([str(item) for item in each] for each in baskets)
    return Table(name="sales", grid=grid, reading=Reading(kind=Kind.LISTS))


def asked(table, wanted=(), **fields):
    return ask(
        BasketsQuestion(table=table.id, **fields), Context((table,), wanted=frozenset(wanted))
    )


def shuffled(sales, random):
    """Trades items between random baskets, keeping every basket's size and every item's count."""
    baskets = [set(each.tolist()) for each in np.split(sales.items, sales.starts[1:])]
    for one, other in random.integers(0, len(baskets), (8 * len(baskets), 2)).tolist():
        shared = baskets[one] & baskets[other]
        pool = sorted(baskets[one] ^ baskets[other])
        random.shuffle(pool)
        keeps = len(baskets[one]) - len(shared)
        baskets[one], baskets[other] = shared.union(pool[:keeps]), shared.union(pool[keeps:])
    return sales_of(baskets)
