"""Weighing tables that speak of the same thing, and saying so where they disagree."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from core.answer.estimate import Source
from core.names import listed, name_key, quoted
from core.narrow.filling import is_complete
from core.numbers.style import NumberStyle
from core.statistics.statement import Group, Labels, Statement

AGREEMENT = 0.015
"""Rounded shares of the same thing can differ by this much."""


class Sourced(NamedTuple):
    """A statement, with every table behind it and what merging them needs saying."""

    statement: Statement
    sources: tuple[Source, ...]
    disagreements: tuple[str, ...] = ()


class Voice(NamedTuple):
    table: str
    cases: float | None
    is_capped: bool = False


def cases_behind(statement: Statement) -> float | None:
    sizes = [group.size for group in statement.groups.values()]
    known = [size for size in sizes if size is not None and not math.isnan(size)]
    return math.fsum(known) if len(known) == len(sizes) else statement.cases


def capped(statement: Statement, most: float) -> Statement:
    """The table counts as so many cases at most, and as just that many if its size is unknown."""
    whole = statement.source.sample_size or cases_behind(statement)
    scale = min(1.0, most / whole) if whole else 1.0
    groups = {
        key: replace(group, size=None if group.size is None else group.size * scale)
        for key, group in statement.groups.items()
    }
    return replace(statement, cap=most, groups=groups) if scale < 1 or not whole else statement


def weights(voices: Sequence[Voice], trusted: str) -> list[float]:
    """By sample size, equally where any is unknown, or all to a trusted table."""
    if any(voice.table == trusted for voice in voices):
        raw = [float(voice.table == trusted) for voice in voices]
    else:
        sizes = [voice.cases for voice in voices if voice.cases is not None]
        raw = sizes if len(sizes) == len(voices) and sum(sizes) > 0 else [1.0] * len(voices)
    return [each / sum(raw) for each in raw]


def disagreement(
    subject: str,
    voices: Sequence[Voice],
    figures: Sequence[float],
    stated: Sequence[float | None],
    trusted: str,
) -> list[str]:
    """`figures` are what is pooled. Each is quoted as its table `stated` it, if it did."""
    shown = [f if own is None else own for f, own in zip(figures, stated, strict=True)]
    if min(max(each) - min(each) for each in (figures, shown)) <= AGREEMENT:
        return []
    chance = NumberStyle().chance
    result = math.fsum(
        w * figure for w, figure in zip(weights(voices, trusted), figures, strict=True)
    )
    tables = [voice.table for voice in voices]
    if len(set(tables)) == 1:
        said = f"{quoted(tables[0])} implies {listed(map(chance, shown))} in different places"
    else:
        said = listed(
            f"{quoted(table)} {'implies' if own is None else 'gives'} {chance(figure)}"
            for table, figure, own in zip(tables, shown, stated, strict=True)
        )
    if trusted in tables and len(set(tables)) > 1:
        how = f"You chose to trust {quoted(trusted)}"
    elif any(voice.cases is None for voice in voices):
        how = f"A sample size is unknown, so they count equally: {chance(result)}"
    elif any(voice.is_capped for voice in voices):
        how = f"Weighed together, that is {chance(result)}"
    else:
        how = f"Pooled by sample size, that is {chance(result)}"
    return [f"The tables disagree on {subject}: {said}. {how}."]


def pooled_alike(statements: list[Sourced], trusted: str) -> list[Sourced]:
    """Tables that give the same attribute within the same groups become one, group by group."""
    alike: dict[object, list[Sourced]] = defaultdict(list)
    for at, each in enumerate(statements):
        said = each.statement
        blank = any(math.isnan(s) for group in said.groups.values() for s in group.shares.values())
        whole = all(map(is_complete, said.groups.values()))
        values = None if whole else frozenset(said.values(said.about[0]))
        alike[at if blank or said.implied else (said.about, frozenset(said.given), values)].append(
            each
        )
    return [same[0] if len(same) == 1 else _pooled(same, trusted) for same in alike.values()]


def _pooled(same: list[Sourced], trusted: str) -> Sourced:
    first = same[0].statement
    by_group: dict[Labels, list[tuple[Statement, Group]]] = defaultdict(list)
    stated: dict[Labels, list[Mapping[str, float]]] = defaultdict(list)
    for statement in (each.statement for each in same):
        order = [statement.given.index(name) for name in first.given]
        for key, group in statement.groups.items():
            by_group[tuple(key[at] for at in order)].append((statement, group))
            stated[tuple(key[at] for at in order)].append(statement.figures(key))
    groups, widest, notes = {}, 0.0, []
    for key, parts in by_group.items():
        voices = [Voice(s.source.table, _size(s, group), bool(s.cap)) for s, group in parts]
        shares, counts = {}, weights(voices, trusted)
        for names in dict.fromkeys(names for _, group in parts for names in group.shares):
            figures = [group.shares.get(names, 0.0) for _, group in parts]
            shares[names] = math.fsum(w * figure for w, figure in zip(counts, figures, strict=True))
            own = [each.get(name_key(names[0])) for each in stated[key]]
            is_quotable = any(own) and not _is_added(names, parts, own)
            if is_quotable and max(figures) - min(figures) > widest + 1e-9:
                widest = max(figures) - min(figures)
                within = f" among {quoted(', '.join(key))}" if key else ""
                subject = f"{quoted(f'{first.about[0]}: {names[0]}')}{within}"
                notes = disagreement(subject, voices, figures, own, trusted)
        groups[key] = Group(shares, cases_counted(voices, counts))
    source = replace(first.source, sample_size=None)
    if any(each.statement.source.table == trusted for each in same):
        source = replace(source, table=trusted)
    sources = tuple(dict.fromkeys(s for each in same for s in each.sources))
    pooled = replace(first, source=source, groups=groups, cap=None, stated={}, is_counted=False)
    return Sourced(pooled, sources, tuple(notes))


def _is_added(
    names: Labels, parts: list[tuple[Statement, Group]], stated: list[float | None]
) -> bool:
    """A share that some table was lent, and cannot be said to disagree on."""
    return any(
        own is None and names in group.shares for (_, group), own in zip(parts, stated, strict=True)
    )


def cases_counted(voices: Sequence[Voice], counts: Sequence[float]) -> float | None:
    """A table that speaks twice still has only its one set of cases."""
    by_table: dict[str, float] = {}
    for voice in (voice for voice, weight in zip(voices, counts, strict=True) if weight):
        if voice.cases is None:
            return None
        by_table[voice.table] = max(by_table.get(voice.table, 0.0), voice.cases)
    return sum(by_table.values())


def _size(statement: Statement, group: Group) -> float | None:
    """A size for the whole table is taken to be spread evenly over its groups."""
    whole = statement.cases
    return group.size if group.size is not None else whole and whole / len(statement.groups)
