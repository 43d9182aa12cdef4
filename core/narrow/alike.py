"""The rows of a table of records that fit the findings."""

from collections.abc import Sequence

import numpy as np

from core.bands import ENOUGH_IN_A_BAND
from core.names import counted, name_key, quoted
from core.narrow.gathering import Library
from core.narrow.question import Finding
from core.narrow.records import Records
from core.numbers.style import NumberStyle
from core.tables.grid import Positions


def can_pick_by(records: Records, finding: Finding) -> bool:
    """A report that may be wrong picks out no rows."""
    return finding.trust == 1 and name_key(finding.attribute) in map(name_key, records.columns)


def rows_like(records: Records, findings: Sequence[Finding]) -> Positions:
    """A blank fits no finding."""
    columns = {name_key(name): labels for name, labels in records.columns.items()}
    fits = np.ones(len(next(iter(columns.values()))), dtype=bool)
    for finding in findings:
        labels, wanted = columns[name_key(finding.attribute)], set(map(name_key, finding.values))
        fitting = [(name_key(each) in wanted) != finding.ruled_out for each in labels.categories]
        fits &= np.array([*fitting, False])[labels.codes]
    return np.flatnonzero(fits)


def in_the_records(
    library: Library,
    about: str,
    value: str,
    chance: float,
    used: Sequence[Finding],
    style: NumberStyle,
) -> str:
    """What a spreadsheet's filter would show, for the user to check the answer against."""
    hits, cases, is_counted = 0, 0, False
    for records in library.records.values():
        names = [name for name in records.columns if name_key(name) == name_key(about)]
        if used and names and all(can_pick_by(records, each) for each in used):
            counts = counts_among(records, names[0], rows_like(records, used))
            values = map(name_key, records.columns[names[0]].categories)
            hits += dict(zip(values, counts.tolist(), strict=True)).get(name_key(value), 0)
            cases, is_counted = cases + int(counts.sum()), True
    if not cases:
        return "Your records have no such case, so this goes by each fact apart." * is_counted
    such = f"{style.fixed(cases)} such {counted(cases, 'case')}"
    said = f"Your records have {such}, with {quoted(value)} in {style.fixed(hits)}."
    is_steadied = cases < ENOUGH_IN_A_BAND and style.chance(hits / cases) != style.chance(chance)
    return said + " That is too few to go by alone, so similar cases count too." * is_steadied


def counts_among(records: Records, name: str, rows: Positions) -> Positions:
    labels = records.columns[name]
    return np.bincount(labels.codes[rows] + 1, minlength=len(labels.categories) + 1)[1:]
