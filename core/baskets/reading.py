"""From a table to its sales, with what was left out on the way."""

import datetime
from dataclasses import dataclass

import numpy as np
import pandas as pd

from core.answer.estimate import Floats
from core.baskets.lines import read_lines
from core.baskets.question import Layout
from core.baskets.sales import Sales
from core.baskets.till import EMPTY, may_not_be_goods
from core.errors import InputError
from core.names import listed, name_key
from core.numbers.days import date_of
from core.tables.column import tidy
from core.tables.table import Table

_NO_ITEM = {"", "none", "n/a", "na", "nan", "null", "-", "--", "(blank)", "#n/a"}


@dataclass(frozen=True, eq=False)
class Takings:
    sales: Sales
    prices: dict[str, float]
    """The middle price that each item sold at, where the table gives prices."""
    skipped: dict[str, int]
    """How many lines were left out, by what they were."""
    extras: list[str]
    """Items that may not be goods, whether or not they have been left out."""
    absent: list[str]
    """Items to be left out that were never sold."""
    days: Floats | None
    """The day of each sale, where the table has dates."""

    @property
    def first_day(self) -> datetime.date | None:
        return date_of(np.nanmin(self.days)) if self.last_day and self.days is not None else None

    @property
    def last_day(self) -> datetime.date | None:
        days = self.days
        return None if days is None or np.isnan(days).all() else date_of(np.nanmax(days))


def read_takings(table: Table, layout: Layout, left_out: tuple[str, ...] = ()) -> Takings:
    lines = read_lines(table, layout)
    uses = np.bincount(lines.items, minlength=len(lines.spellings))
    keys = [name_key(tidy(spelling)) for spelling in lines.spellings]
    spelt: dict[str, str] = {}
    for at in np.argsort(-uses, kind="stable")[: np.count_nonzero(uses)].tolist():
        spelt.setdefault(keys[at], tidy(lines.spellings[at]))
    unwanted = _NO_ITEM | set(map(name_key, left_out))
    numbering = {key: at for at, key in enumerate(sorted(spelt.keys() - unwanted))}
    items = np.array([numbering.get(key, -1) for key in keys], np.int32)[lines.items]
    kept = items >= 0
    skipped = dict(lines.skipped)
    empty = int(uses[np.array([key in _NO_ITEM for key in keys], bool)].sum())
    skipped[EMPTY] = skipped.get(EMPTY, 0) + empty
    skipped["that you unticked"] = len(kept) - int(kept.sum()) - empty
    skipped = {what: count for what, count in skipped.items() if count}
    if not kept.any():
        cause = f"Its only lines are those {listed(skipped)}." if skipped else "It has no rows."
        raise InputError(f"{table.name}: it holds no sales. {cause}")
    names = [spelt[key] for key in numbering]
    prices = {}
    if lines.prices is not None:
        priced = kept & (lines.prices > 0)
        middles = pd.Series(lines.prices[priced]).groupby(items[priced]).median()
        prices = {names[at]: price for at, price in zip(middles.index, middles, strict=True)}
    baskets = lines.baskets[kept]
    return Takings(
        Sales(baskets, items[kept], names),
        prices,
        skipped,
        list(filter(may_not_be_goods, spelt.values())),
        [name for name in left_out if name_key(name) not in spelt],
        None if lines.days is None else lines.days[np.flatnonzero(np.bincount(baskets))],
    )
