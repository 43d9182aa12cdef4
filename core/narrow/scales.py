"""Putting the figures and bands of records on a published table's scale."""

import math
import re
from collections.abc import Collection, Iterator, Mapping

import numpy as np
import pandas as pd

from core.bands import Bands
from core.names import name_key
from core.narrow.records import renamed_column
from core.spelling import span_of
from core.statistics.statement import OTHER
from core.tables.column import Column
from core.tables.sheet import read_sheet
from core.tables.table import Table

_LEAVES_OUT_ITS_END = r"[<>](?!=)|than|^(over|above|under|below)"


def published_bands(table: Table, published: Mapping[str, Collection[str]]) -> Iterator[Bands]:
    """For whole numbers, such as ages, that a published table gives in bands."""
    by_key = {name_key(name): values for name, values in published.items()}
    has_own_names = {name_key(of) for of, _, _ in table.reading.value_names}
    for column in read_sheet(table).columns:
        values = by_key.get(name_key(renamed_column(table, column)))
        if values and name_key(column.name) not in has_own_names:
            yield from filter(None, [on_the_scale(column, values)])


def on_the_scale(column: Column, values: Collection[str]) -> Bands | None:
    """None unless the values are bands, and some of the column's figures lie in them."""
    spans = _spans(values)
    if not (spans and column.is_whole):
        return None
    gap = OTHER if len(spans) == 1 else ""
    tops: list[float] = []
    names: list[str] = []
    for low, high, name in (*spans, (math.inf, math.inf, "")):
        if low - 1 > (tops[-1] if tops else -math.inf):
            tops.append(low - 1)
            names.append(gap)
        if name:
            tops.append(high)
            names.append(name)
    is_rising = all(np.diff(tops) > 0)
    figures = column.numbers
    is_used = any(((low <= figures) & (figures <= high)).any() for low, high, _ in spans)
    return Bands(column.name, tuple(tops[:-1]), tuple(names)) if is_rising and is_used else None


def _spans(values: Collection[str]) -> list[tuple[float, float, str]]:
    """In order, each with its least and greatest whole number. Bare figures need no bands."""
    named = [value for value in values if value != OTHER]
    found = [span_of(v) or ((float(v), float(v)) if v.isdecimal() else None) for v in named]
    if None in found or not any(map(span_of, named)):
        return []
    spans = sorted((*span, name) for span, name in zip(found, named, strict=True) if span)
    if len(spans) == 1:  # Among others, ">4" after "3" is the only home for a 4.
        (low, high, name), step = spans[0], bool(re.search(_LEAVES_OUT_ITS_END, name_key(named[0])))
        return [(low + step, high - step, name)]
    for at, (low, high, name) in enumerate(spans[:-1]):
        following = spans[at + 1]
        if following[0] == high and following[1] == math.inf and "+" not in following[2]:
            spans[at + 1] = (high + 1, *following[1:])
        elif following[0] == high:
            spans[at] = (low, high - 1, name)
    return spans


def spread_out(
    labels: pd.Categorical, shares: dict[str, float]
) -> tuple[pd.Categorical, list[str]]:
    """A wide band such as "55+" is shared among the published bands inside it, in proportion."""
    known = set(map(name_key, shares))
    own = {name_key(value) for value in labels.categories}
    cells, spread = np.array(labels, dtype=object), []
    for value in labels.categories:
        if name_key(value) in known or not (span := span_of(value)):
            continue
        inside = {
            name: share
            for name, share in shares.items()
            if name_key(name) not in own
            and (each := span_of(name))
            and span[0] <= each[0]
            and each[1] <= span[1]
        }
        if len(inside) > 1 and sum(inside.values()) > 0:
            rows = np.flatnonzero(cells == value)
            tops = np.cumsum(list(inside.values())) / sum(inside.values()) * len(rows)
            cells[rows] = np.array(list(inside), dtype=object)[
                np.searchsorted(tops, np.arange(len(rows)) + 0.5)
            ]
            spread.append(value)
    if not spread:
        return labels, []
    return pd.Categorical(cells, pd.Index(pd.unique(cells[pd.notna(cells)]), dtype=object)), spread
