"""The rows of a table of records that fit the findings."""

from collections.abc import Sequence

import numpy as np

from core.names import name_key
from core.narrow.question import Finding
from core.narrow.records import Records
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


def counts_among(records: Records, name: str, rows: Positions) -> Positions:
    labels = records.columns[name]
    return np.bincount(labels.codes[rows] + 1, minlength=len(labels.categories) + 1)[1:]
