"""Answers in the user's records that no published table offered, such as "Under 18".

Nobody could give such an answer there, so the table says nothing of how common it is. Its shares
describe everyone else.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple

from core.names import name_key
from core.narrow.filling import is_complete
from core.narrow.own_counts import OwnCounts, keys_of
from core.statistics.statement import Group, Labels, Statement

_IMAGINED_CASES = 2.0
"""In each group, leaning towards the records' overall shares."""


class Unoffered(NamedTuple):
    values: tuple[str, ...]
    cases: int
    """The records' answers in all, which is all that these values' shares rest on."""


def unoffered_in(statements: Iterable[Statement], own: OwnCounts) -> dict[str, Unoffered]:
    """By each attribute's `name_key`. A table with shares left over has room for any answer."""
    offered: dict[str, set[str]] = {}
    has_room = set()
    for each in statements:
        for name in (name for name in each.about if own.overall(name)):
            offered.setdefault(name_key(name), set()).update(map(name_key, each.values(name)))
            if (
                each.partial
                or len(each.about) > 1
                or not all(map(is_complete, each.groups.values()))
            ):
                has_room.add(name_key(name))
    found = {}
    for name in offered.keys() - has_room:
        counts = own.overall(name)
        values = tuple(own.spelling(name, each) for each in counts if each not in offered[name])
        # With no value in common, the two are worded differently throughout.
        if 0 < len(values) < len(counts):
            found[name] = Unoffered(values, counts.total())
    return found


def with_room_for(
    statement: Statement, unoffered: Mapping[str, Unoffered], own: OwnCounts
) -> Statement:
    """Those values take the records' own shares, and the table's shares divide the rest."""
    name = statement.about[0]
    if name_key(name) not in unoffered:
        return statement
    overall, within = own.overall(name), own.within(name, statement.given)
    groups, stated = {}, {}
    for key, group in statement.groups.items():
        counts = within.get(keys_of(key), Counter())
        added: dict[Labels, float] = {
            (value,): (
                counts[name_key(value)]
                + _IMAGINED_CASES * overall[name_key(value)] / overall.total()
            )
            / (counts.total() + _IMAGINED_CASES)
            for value in unoffered[name_key(name)].values
        }
        scale = (1 - sum(added.values())) / sum(s for s in group.shares.values() if s > 0)
        shares = {
            names: share * scale if share > 0 else 0.0 for names, share in group.shares.items()
        }
        groups[key] = Group({**shares, **added}, group.size)
        stated[keys_of(key)] = statement.figures(key)
    return replace(statement, groups=groups, stated=stated)
