"""Lining a user's own records up with published tables that word things differently."""

import re
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from core.names import name_key
from core.spelling import span_of, words_of
from core.tables.column import Column
from core.tables.sheet import Sheet, read_sheet
from core.tables.table import Table
from core.tables.values import ColumnType

_FILLER = frozenset({"to", "and", "or", "a", "the", "i", "of", "year", "old"})
_MOST_VALUES = 30
_THINGS = r"(race|meet|event|page|url|article|product|item|sku)([ _]?(id|name|title))?"


@dataclass(frozen=True)
class Match:
    """A column that seems to be a published attribute, with the values that seem the same."""

    column: str
    attribute: str
    values: tuple[tuple[str, str], ...]


def matches(table: Table, published: dict[str, list[str]]) -> list[Match]:
    """Only what the user has not renamed already."""
    renamed = {name_key(old): new for old, new in table.reading.attribute_names}
    done = {(name_key(of), name_key(old)) for of, old, _ in table.reading.value_names}
    by_key = {name_key(name): name for name in published}
    found: list[Match] = []
    sheet = read_sheet(table)
    for column in () if table.kept_from or _lists_things(sheet) else sheet.columns:
        if column.type is not ColumnType.TEXT or len(column.cells.spellings) > 2 * _MOST_VALUES:
            continue
        key = name_key(column.name)
        named = by_key.get(name_key(renamed.get(key, key)))
        attribute = named or (None if key in renamed else _likeliest(column, published))
        if attribute and attribute not in (each.attribute for each in found):
            pairs = _pairs(list(column.labels.categories), published[attribute]).items()
            new = tuple(
                (a, b)
                for a, b in pairs
                if name_key(a) != name_key(b) and (key, name_key(a)) not in done
            )
            if new or not named:
                found.append(Match(column.name, attribute, new))
    return found


def with_matches(table: Table, found: list[Match]) -> Table:
    reading = table.reading
    names = dict(reading.attribute_names) | {
        m.column: m.attribute for m in found if name_key(m.column) != name_key(m.attribute)
    }
    values = (*reading.value_names, *((m.column, *pair) for m in found for pair in m.values))
    return replace(
        table, reading=replace(reading, attribute_names=tuple(names.items()), value_names=values)
    )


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


def _lists_things(sheet: Sheet) -> bool:
    """A list of races has "men" and "women" too, but its rows are not people."""
    return any(
        re.fullmatch(_THINGS, name_key(first.name)) and len(first.labels.categories) == len(sheet)
        for first in sheet.columns[:1]
    )


def _likeliest(column: Column, published: dict[str, list[str]]) -> str | None:
    values, heading = list(column.labels.categories), words_of(column.name)
    fits = {}
    for name, theirs in published.items():
        pairs = _pairs(values, theirs)
        is_named = words_of(re.sub(r"\(.*\)", "", name)) <= heading
        # "yes" and "2" mean nothing without their question.
        telling = [value for value in pairs if not _is_vague(value)]
        if len(values) <= _MOST_VALUES and (
            (is_named and pairs) or len(telling) >= max(2, len(values) / 2)
        ):
            fits[name] = len(pairs), is_named
    best = [name for name, fit in fits.items() if fit == max(fits.values())]
    return best[0] if len(best) == 1 else None


def _pairs(ours: list[str], theirs: list[str]) -> dict[str, str]:
    """The same words first; then, among what is left, one that holds all the words of the other."""
    words = {value: words_of(value) - _FILLER for value in (*ours, *theirs)}
    pairs = {
        a: b
        for a in ours
        for b in theirs
        if words[a] and words[a] == words[b] and span_of(a) == span_of(b)
    }
    for value in (each for each in ours if each not in pairs and words[each] and not span_of(each)):
        free = (
            each
            for each in theirs
            if each not in pairs.values() and words[each] and not _is_vague(each)
        )
        holding = [
            each for each in free if words[value] < words[each] or words[each] < words[value]
        ]
        if len(holding) == 1 and not words[value] & {"no", "not", "non", "never"}:
            pairs[value] = holding[0]
    return pairs


def _is_vague(value: str) -> bool:
    return name_key(value) in ("yes", "no", "other") or value.isdigit()
