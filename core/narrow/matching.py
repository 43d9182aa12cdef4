"""Lining a user's own records up with published tables that word things differently."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from core.names import name_key
from core.narrow.scales import on_the_scale
from core.spelling import is_bare, span_of, words_of
from core.statistics.statement import NO, YES
from core.tables.column import Column
from core.tables.sheet import Sheet, read_sheet
from core.tables.table import Table
from core.tables.values import ColumnType

_FILLER = frozenset({"to", "and", "or", "a", "the", "i", "of", "year", "old"})
_ASKING = _FILLER | words_of(
    "are you your do does did have has is how what which many much in on at per each usually "
    "member belong"
)
_MOST_VALUES = 30
_THINGS = r"(race|meet|event|page|url|article|product|item|sku)([ _]?(id|name|title))?"


@dataclass(frozen=True)
class Match:
    """A column that seems to be a published attribute, with the values that seem the same."""

    column: str
    attribute: str
    values: tuple[tuple[str, str], ...] = ()
    is_guess: bool = False
    """Only the heading suggests it, as a yes, a no or a figure could answer anything."""


def matches(table: Table, published: dict[str, list[str]]) -> list[Match]:
    """Only what the user has not renamed or declined already."""
    renamed = {name_key(old): new for old, new in table.reading.attribute_names}
    by_key = {name_key(name): name for name in published}
    sheet = read_sheet(table)
    found, in_use = [], set()
    for column in () if table.kept_from or _lists_things(sheet) else sheet.columns:
        key = name_key(column.name)
        if named := by_key.get(name_key(renamed.get(key, key))):
            in_use.add(named)
            is_declined = name_key(renamed.get(key, "")) == key
            if not is_declined and (new := _new_pairs(table, column, published[named])):
                found.append(Match(column.name, named, new))
        elif key in renamed:
            continue
        elif likely := _likeliest(column, published):
            found.append(Match(column.name, likely, _new_pairs(table, column, published[likely])))
        elif guess := _by_heading(column, published):
            found.append(Match(column.name, guess, is_guess=True))
    firsts: dict[str, Match] = {}
    for each in sorted(found, key=lambda each: each.is_guess):
        if not (each.is_guess and each.attribute in in_use):
            firsts.setdefault(each.attribute, each)
    return list(firsts.values())


def with_matches(table: Table, found: list[Match], declined: Sequence[Match] = ()) -> Table:
    """A column that is declined is renamed to itself, so that it is not offered again."""
    reading = table.reading
    names = (
        {m.column: m.column for m in declined}
        | dict(reading.attribute_names)
        | {m.column: m.attribute for m in found if name_key(m.column) != name_key(m.attribute)}
    )
    values = (*reading.value_names, *((m.column, *pair) for m in found for pair in m.values))
    return replace(
        table, reading=replace(reading, attribute_names=tuple(names.items()), value_names=values)
    )


def _lists_things(sheet: Sheet) -> bool:
    """A list of races has "men" and "women" too, but its rows are not people."""
    return any(
        re.fullmatch(_THINGS, name_key(first.name)) and len(first.labels.categories) == len(sheet)
        for first in sheet.columns[:1]
    )


def _names_in(column: Column) -> list[str]:
    """Empty for figures, and for free text."""
    is_text = column.type is ColumnType.TEXT and len(column.cells.spellings) <= 2 * _MOST_VALUES
    return list(column.labels.categories) if is_text else []


def _new_pairs(table: Table, column: Column, theirs: list[str]) -> tuple[tuple[str, str], ...]:
    done = {(name_key(of), name_key(old)) for of, old, _ in table.reading.value_names}
    return tuple(
        (a, b)
        for a, b in _pairs(_names_in(column), theirs).items()
        if name_key(a) != name_key(b) and (name_key(column.name), name_key(a)) not in done
    )


def _likeliest(column: Column, published: dict[str, list[str]]) -> str | None:
    values, heading = _names_in(column), words_of(column.name)
    fits = {}
    for name, theirs in published.items():
        pairs = _pairs(values, theirs)
        is_named = words_of(re.sub(r"\(.*\)", "", name)) <= heading
        telling = [value for value in pairs if not is_bare(value)]
        if len(values) <= _MOST_VALUES and (
            (is_named and pairs) or len(telling) >= max(2, len(values) / 2)
        ):
            fits[name] = len(pairs), is_named
    best = [name for name, fit in fits.items() if fit == max(fits.values())]
    return best[0] if len(best) == 1 else None


def _by_heading(column: Column, published: dict[str, list[str]]) -> str | None:
    """The attribute with such answers that holds all the heading's words, and fewest others."""
    heading = words_of(re.sub(r"(?i)how old", "age", column.name)) - _ASKING
    is_yes_or_no, sizes = _is_yes_or_no(_names_in(column)), {}
    for name, theirs in published.items() if heading else ():
        words = words_of(name.rpartition(": ")[2]) - _ASKING
        if is_yes_or_no:
            fits = heading <= words and len(words) <= 3 * len(heading) and _is_yes_or_no(theirs)
        else:
            fits = bool(heading & words) and heading <= words.union(*map(words_of, theirs))
            fits = fits and on_the_scale(column, theirs) is not None
        if fits:
            sizes[name] = len(words)
    best = [name for name, size in sizes.items() if size == min(sizes.values())]
    return best[0] if len(best) == 1 else None


def _is_yes_or_no(values: Iterable[str]) -> bool:
    return set(map(name_key, values)) == {YES, NO}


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
            if each not in pairs.values() and words[each] and not is_bare(each)
        )
        holding = [
            each for each in free if words[value] < words[each] or words[each] < words[value]
        ]
        if len(holding) == 1 and not words[value] & {"no", "not", "non", "never"}:
            pairs[value] = holding[0]
    return pairs
