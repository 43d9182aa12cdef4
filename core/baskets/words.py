"""The words that tables of sales use, in their headings and their cells."""

import re
from collections.abc import Iterator

from core.names import name_key
from core.tables.sheet import Column, Sheet

_TOP_ROWS = 200

YES = {"1", "true", "t", "yes", "y", "x", "✓", "✔"}
QUANTITY = r"(lineitem |item )?(quantity|qty)( refund| sold)?|units"
NUMBERED_ITEM = r"(item|product|article) ?\d+"
OPENS_A_LIST = re.compile(r"\s*[\[{]")
CLOSES_A_LIST = re.compile(r"[\]}]\s*$")

NO = {"", "0", "false", "f", "no", "n", "?", "-"}
BETWEEN_ITEMS = re.compile(r"\s*[,;|]\s*")
_NUMBERED = r"( ?(id|number|no|nr|num|ref|reference|code))?"
# In order of trust. Etsy has a transaction for each row of an order; Square has no orders.
BASKETS = (
    f"order{_NUMBERED}",
    f"(basket|cart|receipt|invoice|sale|ticket|bill|check|purchase){_NUMBERED}",
    f"(transaction|trans|txn){_NUMBERED}|tid",
)
CUSTOMERS = f"(customer|member|client|user|visitor|buyer){_NUMBERED}"
PERIODS = "year|season|quarter|month|week"
ITEMS = (
    r"(line ?item|item|product|article) ?(name|title|description)|menu item",
    r"(item|product|article)( ?s)?( (bought|purchased|sold))?|goods",
    r"description",
    r"(item|product|article|stock) ?(id|code|number|no)|sku",
)


def headed(sheet: Sheet, *patterns: str) -> Iterator[Column]:
    """The columns whose headings, less any punctuation, match each pattern in turn."""
    headings = [" ".join(re.findall(r"[^\W_]+", name_key(name))) for name in sheet.names]
    for pattern in patterns:
        yield from (
            c for c, h in zip(sheet.columns, headings, strict=True) if re.fullmatch(pattern, h)
        )


def top_cells(column: Column) -> list[str]:
    """As written, a row each."""
    return list(column.cells.spellings[column.cells.codes[:_TOP_ROWS]])


def first_cells(column: Column) -> set[str]:
    return {name_key(each) for each in set(top_cells(column))} - {""}
