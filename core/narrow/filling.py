"""From a statement, with its rounding and gaps, to an attribute's full table of shares."""

import math
from collections.abc import Mapping
from itertools import product

import numpy as np

from core.answer.estimate import Floats
from core.errors import InputError
from core.names import listed, name_key, quoted, some_of
from core.narrow.network import Attribute, Guess
from core.statistics.statement import NO, OTHER, ROUNDING, YES, Group, Statement

MOST_SHARES = 2_000_000
_WORTH_TELLING = 0.0075


def remainder_name(statement: Statement) -> str | None:
    """The value that takes what the statement's shares leave over, if any needs to."""
    values = statement.values(statement.about[0])
    exhaustive = any(is_complete(group) for group in statement.groups.values())
    for group in statement.groups.values():
        known = known_shares(group)
        open_values = len(known) < (len(values) if exhaustive else len(group.shares))
        if known and not is_complete(group) and not open_values:
            return {YES: NO, NO: YES}.get(name_key(values[0]), OTHER) if len(values) == 1 else OTHER
    lists_some = any(0 < len(group.shares) < len(values) for group in statement.groups.values())
    return OTHER if lists_some and not exhaustive else None


def refuse_too_many_groups(statement: Statement, values: Mapping[str, tuple[str, ...]]) -> None:
    """Before anything is worked out for them, as every combination of their values is a group."""
    if math.prod(len(values[each]) for each in (*statement.given, *statement.about)) > MOST_SHARES:
        raise InputError(
            f"{statement.source.table}: {quoted(statement.about[0])} is split into too many groups "
            f"(over {MOST_SHARES:,} shares). If each of its rows is one case, say so on its page."
        )


def filled(
    statement: Statement,
    values: Mapping[str, tuple[str, ...]],
    weights: Floats,
    usual: Floats | None = None,
) -> Attribute:
    """`weights` are the groups' own shares, an axis for each attribute that groups them.

    `usual` are the attribute's shares by another table, to divide what this one leaves open.
    """
    (name,) = statement.about
    filler = _Filler(statement, values[name], usual)
    shares = np.full((*weights.shape, len(values[name])), np.nan)
    sizes = np.array(weights * (statement.cases or np.nan))
    positions = [{value: at for at, value in enumerate(values[by])} for by in statement.given]
    for key, group in statement.groups.items():
        at = tuple(position[label] for position, label in zip(positions, key, strict=True))
        if group.size is not None:
            sizes[at] = group.size
        if known_shares(group):
            shares[at] = filler.row(group, float(sizes[at]))
    guesses = [Guess(words, name) for words in filler.guesses()]
    assumptions = filler.assumptions()
    missing = np.isnan(shares[..., 0])
    if missing.any():
        sized = np.isfinite(sizes[~missing]).any()
        shares[missing] = _average(shares[~missing], weights[~missing], len(values[name]))
        sizes[missing] = 0 if sized else np.nan
        if statement.is_counted:
            table = quoted(statement.source.table)
            assumptions.append(f"Groups that {table} has no case of are taken to be like the rest.")
        else:
            guesses += _missing_groups(statement, values, missing & (weights > 0))
    return Attribute(
        name,
        values[name],
        statement.given,
        shares,
        sizes,
        sources=(statement.source,),
        guesses=tuple(guesses),
        assumptions=tuple(assumptions),
        unlisted=frozenset(filler.unlisted),
        is_scaled=filler.is_scaled,
        is_derived=statement.cases != statement.source.sample_size,
    )


class _Filler:
    """Completes a statement's groups one by one, and remembers what that took."""

    def __init__(self, statement: Statement, values: tuple[str, ...], usual: Floats | None) -> None:
        self._usual = {} if usual is None else dict(zip(values, usual.tolist(), strict=True))
        self._statement = statement
        self._values = values
        self._own = set(statement.values(statement.about[0]))
        self._exhaustive = any(is_complete(group) for group in statement.groups.values())
        rest = remainder_name(statement)
        self._rest = next((value for value in values if name_key(value) == rest), None)
        self._shared_out: set[str] = set()
        self._half_cases = False
        self._worst_total = 1.0
        self.unlisted: set[str] = set()

    @property
    def is_scaled(self) -> bool:
        return abs(self._worst_total - 1) > _WORTH_TELLING

    def row(self, group: Group, size: float) -> Floats:
        shares = known_shares(group)
        if not is_complete(group):
            takers = self._takers(group, shares)
            left = 1 - math.fsum(shares.values())
            guide = math.fsum(self._usual.get(value, 0.0) for value in takers)
            for value in takers:
                part = self._usual[value] / guide if guide else 1 / len(takers)
                shares[value] = shares.get(value, 0.0) + left * part
            if len(takers) > 1 and not guide:
                self._shared_out.update(takers)
        total = math.fsum(shares.values())
        self._worst_total = max(self._worst_total, total, key=lambda each: abs(each - 1))
        absent = {value for value in self._values if value not in shares}
        if self._statement.partial or not is_complete(group):
            hidden = absent if OTHER in map(name_key, self._values) else set()
            self.unlisted |= {value for value in hidden if OTHER in shares} - {OTHER}
        else:
            hidden = set()
        row = np.array([shares.get(value, 0.0) for value in self._values])
        zeros = (row == 0) & np.array([value not in hidden for value in self._values])
        if self._statement.cap and (whole := self._statement.source.sample_size):
            size *= whole / self._statement.cap  # The zero was found in the whole sample.
        if size >= 1 and zeros.any():
            row[zeros] = 0.5 / size
            self._half_cases = True
        if self._statement.is_counted and (cases := self._statement.source.sample_size):
            # A value with no case in any group is no likelier in a small group than in a large one.
            unseen = zeros & np.array([value not in self._own for value in self._values])
            row[unseen] = 0
            row = np.where(unseen, 0.5 / cases, row / row.sum())
        return np.asarray(row / row.sum())

    def _takers(self, group: Group, known: dict[str, float]) -> list[str]:
        """The values that share what an incomplete group leaves over."""
        blank = [value for (value,) in group.shares if value not in known]
        if self._exhaustive:
            blank = [value for value in self._values if value in self._own and value not in known]
        foreign = [v for v in self._values if v not in self._own and v != self._rest]
        return blank or [*foreign, *filter(None, [self._rest])]

    def guesses(self) -> list[str]:
        if not self._shared_out:
            return []
        values = listed(quoted(value) for value in self._values if value in self._shared_out)
        return [
            f"{quoted(self._statement.source.table)} leaves some shares of "
            f"{quoted(self._statement.about[0])} open, so {values} split the rest evenly. "
            "Fill them in for a better answer."
        ]

    def assumptions(self) -> list[str]:
        name, said = quoted(self._statement.about[0]), []
        if self._rest and self._rest not in self._own:
            said.append(f"What the shares of {name} leave over counts as {quoted(self._rest)}.")
        if self.is_scaled:
            total = f"{self._worst_total:.0%}"
            said.append(f"The shares of {name} add up to {total}, and are scaled to make 100%.")
        if self._half_cases:
            said.append(
                f"Where the sample had no case of a value of {name}, half a case is counted."
            )
        if self._statement.implied:
            said.append(f"The shares of {name} are worked out from the table's totals.")
        return said


def _missing_groups(
    statement: Statement, values: Mapping[str, tuple[str, ...]], missing: np.ndarray
) -> list[Guess]:
    keys = product(*(values[by] for by in statement.given))
    gaps = [key for key, gone in zip(keys, missing.flat, strict=True) if gone]
    if not gaps:
        return []
    named = [quoted(", ".join(key)) for key in gaps if key]
    table, about = quoted(statement.source.table), quoted(statement.about[0])
    if not named:
        words = f"{table} has no figures for {about}, so its values are taken as equally common."
        return [Guess(words, statement.about[0])]
    words = (
        f"{table} has no figures on {about} for {some_of(named)}, so the other groups' average "
        "stands in. If a group is only spelled differently there, rename it on the table's page."
    )
    return [Guess(words, statement.about[0], statement.given, tuple(gaps))]


def _average(rows: Floats, weights: Floats, width: int) -> Floats:
    if not len(rows):
        return np.full(width, 1 / width)
    return np.asarray(np.average(rows, axis=0, weights=weights if weights.sum() else None))


def known_shares(group: Group) -> dict[str, float]:
    return {value: share for (value,), share in group.shares.items() if not math.isnan(share)}


def is_complete(group: Group) -> bool:
    known = known_shares(group)
    total = math.fsum(known.values())
    return total >= 1 - (ROUNDING if len(known) == len(group.shares) > 1 else 1e-9)
