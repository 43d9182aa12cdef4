"""What tills and web shops record beside the items: returns, voids, prices and dates."""

import re
from collections.abc import Callable, Iterator

import numpy as np

from core.answer.estimate import Floats
from core.baskets.sales import Numbers
from core.baskets.words import QUANTITY, YES, headed
from core.names import name_key
from core.tables.grid import Flags
from core.tables.sheet import Column, ColumnType, Sheet

RETURNS = "for returns or refunds"
VOIDS = "voided"
CANCELLED = "from cancelled orders"
EMPTY = "with no item"

_STATUSES = {
    RETURNS: r"(fully[ _])?refund(ed)?|return(ed)?",
    VOIDS: r"void(ed)?",
    CANCELLED: r"cancell?ed|cancellation|failed",
}
_OF_THE_ORDER = r"(financial|order|payment) status"
_OF_THE_LINE = r"(line |item )?(status|state)|((event|transaction|sale|line) )?type"
_UNIT_PRICE = r"(lineitem |item |unit |product )?price( each)?|unitprice|item cost"
_LINE_TOTAL = r"gross (sales|price)|(line|item) total|net (sales|price)|amount"
_NOT_GOODS = re.compile(
    r"(.* )?(postage|shipping|delivery|carriage|tip|gratuity|fee|charges?|surcharge|deposit"
    r"|discount|adjustment|gift ?wrap(ping)?|(carrier|paper|plastic|shopping) bags?)"
    r"|tips|bags?|custom amount|manual|rounding|tax|vat|(postage|shipping|delivery) .*"
)


def may_not_be_goods(name: str) -> bool:
    return bool(_NOT_GOODS.fullmatch(name_key(name)))


def unsold_rows(sheet: Sheet, baskets: Numbers) -> Iterator[tuple[str, Flags]]:
    """Rows that are no sale, and why. Shopify gives an order's status on its first row alone."""

    def whole_orders(rows: Flags) -> Flags:
        return np.isin(baskets, baskets[rows])

    for column in headed(sheet, r"cancell?ed (at|on|date)"):
        yield CANCELLED, whole_orders(~column.blank[column.cells.codes])
    for what, words in _STATUSES.items():
        is_status = re.compile(f"(wc-)?({words})").fullmatch
        for column in headed(sheet, _OF_THE_ORDER):
            yield what, whole_orders(_where(column, is_status))
        for column in headed(sheet, _OF_THE_LINE):
            yield what, _where(column, is_status)
        for column in headed(sheet, f"(is )?({words})"):
            yield what, _where(column, YES.__contains__)
    if quantity := _figures(sheet, QUANTITY):
        yield RETURNS, quantity.likely_numbers <= 0
    for column in filter(None, (_figures(sheet, _UNIT_PRICE), _figures(sheet, _LINE_TOTAL))):
        yield RETURNS, column.likely_numbers < 0


def unit_prices(sheet: Sheet) -> Floats | None:
    """None also where the figures could be read two ways, since the user can type them."""
    if price := _figures(sheet, _UNIT_PRICE):
        return None if price.doubt else price.numbers
    total, quantity = _figures(sheet, _LINE_TOTAL), _figures(sheet, QUANTITY)
    if not total or total.doubt or (quantity and quantity.doubt):
        return None
    return (
        total.numbers / np.where(quantity.numbers > 0, quantity.numbers, np.nan)
        if quantity
        else total.numbers
    )


def row_days(sheet: Sheet) -> Floats | None:
    """From the fullest column of dates that can be read only one way."""
    dated = (
        each.numbers for each in sheet.columns if each.type is ColumnType.DATE and not each.doubt
    )
    days = min(dated, key=lambda each: int(np.isnan(each).sum()), default=None)
    return None if days is None or np.isnan(days).all() else np.floor(days)


def _figures(sheet: Sheet, heading: str) -> Column | None:
    return next(
        (c for c in headed(sheet, heading) if ColumnType.NUMBER in (c.type, c.resembles)), None
    )


def _where(column: Column, test: Callable[[str], object]) -> Flags:
    return np.array([bool(test(name_key(each))) for each in column.cells.spellings])[
        column.cells.codes
    ]
