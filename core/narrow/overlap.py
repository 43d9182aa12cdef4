"""Reconciling tables that describe one attribute in different ways.

Each becomes a joint table. Their overall shares are pooled, and each is raked to those, which keeps
its odds ratios. The result is the distribution of most entropy that reproduces them all.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import combinations

import numpy as np

from core.answer.estimate import Floats
from core.answer.half_cases import HALF_A_CASE
from core.names import name_key, quoted
from core.narrow.elimination import Factor, conditionals, eliminate, logarithm, plan
from core.narrow.inference import Inference
from core.narrow.network import Attribute, Network, joined_to
from core.narrow.pooling import AGREEMENT, Voice, cases_counted, disagreement, weights
from core.narrow.raking import SETTLED, Names, margin, raked

_MOST_SWEEPS, _MOST_GUESSES = 200, 3000


@dataclass(frozen=True, eq=False)
class Claim:
    """One table's shares for one attribute."""

    attribute: Attribute
    voice: Voice
    groups: Floats
    """How common its groups are, as far as the other tables say."""
    has_own_groups: bool = False
    """The table counts its groups itself, and so implies overall shares by itself."""
    stated: Mapping[str, float] = field(default_factory=dict)
    """The overall shares that a reader would find in the table, by `name_key`."""
    is_counted: bool = False

    @property
    def names(self) -> Names:
        return (*self.attribute.parents, self.attribute.name)

    def joint(self, targets: dict[Names, Floats]) -> Floats:
        return (
            raked(self.groups, self.attribute.parents, targets)[..., None] * self.attribute.shares
        )

    def overall(self, targets: dict[Names, Floats], contested: bool) -> Floats:
        if contested and self.is_counted and self.stated:
            return np.array([self.stated.get(name_key(v), 0.0) for v in self.attribute.values])
        sizes = self.attribute.sizes
        own = contested and self.has_own_groups and sizes.sum() > 0
        joint = (
            (sizes / sizes.sum())[..., None] * self.attribute.shares if own else self.joint(targets)
        )
        return margin(joint, self.names, self.names[-1:])

    def figure(self, value: str) -> float | None:
        """The value's overall share, if the table states it. Records state even a zero."""
        return self.stated.get(name_key(value), 0.0 if self.is_counted and self.stated else None)


def reconciled(
    draft: Network, claims: list[Claim], contested: set[str], trusted: str, first: str
) -> dict[str, Attribute]:
    """`draft` follows one claim for each attribute. What nothing contests stays as it is.

    The attribute `first` gets no parents, so that its range comes straight from its sample sizes.
    """
    involved, waiting = set(), list(contested)
    while waiting:
        if (name := waiting.pop()) not in involved:
            involved.add(name)
            waiting += [
                p for claim in claims if claim.names[-1] == name for p in claim.attribute.parents
            ]
    left = [claim for claim in claims if claim.names[-1] in involved]
    fitted: dict[str, Attribute] = {}
    while left:
        together = joined_to(left[0].names, [claim.names for claim in left])
        fitted |= _Fit(draft, [left[at] for at in together], trusted).attributes(first)
        left = [claim for at, claim in enumerate(left) if at not in together]
    return fitted | {name: each for name, each in draft.attributes.items() if name not in fitted}


def _with_half_cases(shares: Floats, claims: list[Claim]) -> Floats:
    """Plain counts can leave a value at zero, which makes it rare and not impossible."""
    cases = sum(claim.voice.cases or 0 for claim in claims if claim.is_counted)
    if not cases or shares.all():
        return shares
    shares = np.where(shares > 0, shares, HALF_A_CASE / cases)
    return np.asarray(shares / shares.sum())


class _Fit:
    def __init__(self, draft: Network, claims: list[Claim], trusted: str) -> None:
        self._claims, self._trusted = claims, trusted
        names = {name for claim in claims for name in claim.names}
        self._drafts = {name: each for name, each in draft.attributes.items() if name in names}
        self._about = {name: [c for c in claims if c.names[-1] == name] for name in self._drafts}
        inference = Inference(draft, {})
        self._targets: dict[Names, Floats] = {
            (name,): inference.chances(name) for name in self._drafts
        }
        self._notes = [note for claim in claims for note in claim.attribute.disagreements]
        self._guessed = [name for name, said in self._about.items() if not said]
        self._worked_out = [name for name in self._guessed if self._work_out(name)]
        self._pool_overall_shares()
        self._pool_shared_tables()

    def attributes(self, first: str) -> dict[str, Attribute]:
        parts = [claim.attribute for claim in self._claims]
        unknown = [name for name in self._guessed if name not in self._worked_out]
        guesses = [
            guess
            for each in (*parts, *map(self._drafts.get, unknown))
            if each
            for guess in each.guesses
        ]
        assumptions = [said for each in parts for said in each.assumptions]
        assumptions += [
            f"The shares of {quoted(name)} are those that make the tables agree."
            for name in self._worked_out
        ]
        assumptions.append(
            "Where tables overlap, each keeps its odds ratios, and nothing more is assumed."
        )
        fitted: dict[str, Attribute] = {}
        for name, parents, shares in conditionals(self._most_entropy(), first):
            cases = None if unknown else self._cases(name, parents)
            groups = Inference(Network(fitted), {}).chances(*parents)
            fitted[name] = replace(
                self._drafts[name],
                parents=parents,
                is_derived=bool(parents),
                shares=shares,
                sizes=np.array(groups * (math.nan if cases is None else cases)),
                sources=tuple(dict.fromkeys(source for each in parts for source in each.sources)),
                guesses=tuple(dict.fromkeys(guesses)),
                assumptions=tuple(dict.fromkeys(assumptions)),
                disagreements=tuple(dict.fromkeys(self._notes)),
            )
            if not parents:
                fitted[name] = self._on_its_own_grounds(fitted[name])
        return fitted

    def _on_its_own_grounds(self, attribute: Attribute) -> Attribute:
        """Overall shares that tables give outright owe nothing to the rest of the fit."""
        parts = [claim.attribute for claim in self._about[attribute.name]]
        if not parts or any(each.parents for each in parts):
            return attribute
        return replace(
            attribute,
            sources=tuple(dict.fromkeys(source for each in parts for source in each.sources)),
            guesses=tuple(guess for each in parts for guess in each.guesses),
            assumptions=tuple(said for each in parts for said in each.assumptions),
            disagreements=tuple(
                said for said in attribute.disagreements if f"on “{attribute.name}: " in said
            ),
        )

    def _work_out(self, name: str) -> bool:
        """Groups with no shares of their own take those that reproduce another table's total."""
        for claim in (each for each in self._claims if each.attribute.parents == (name,)):
            others = [
                c
                for c in self._about[claim.names[-1]]
                if not set(c.attribute.parents) & set(self._guessed)
            ]
            if not others:
                continue
            total = self._pool(others, [each.overall(self._targets, True) for each in others])
            table, shares = claim.attribute.shares, self._targets[(name,)]
            for _ in range(_MOST_GUESSES):
                shares = shares * (table @ (total / (shares @ table).clip(min=1e-300)))
            if np.abs(shares @ table - total).max() <= AGREEMENT and shares.min() > 1e-6:
                self._targets[(name,)] = shares / shares.sum()
                return bool(np.linalg.matrix_rank(table, tol=AGREEMENT) == len(shares))
        return False

    def _pool_overall_shares(self) -> None:
        """Repeats until settled, since tables can each be grouped by the other's attribute."""
        stated: dict[str, list[Floats]] = {}
        for _ in range(_MOST_SWEEPS):
            largest = 0.0
            for name, said in self._about.items():
                if said:
                    stated[name] = [claim.overall(self._targets, len(said) > 1) for claim in said]
                    shares = _with_half_cases(self._pool(said, stated[name]), said)
                    largest = max(largest, float(np.abs(shares - self._targets[(name,)]).max()))
                    self._targets[(name,)] = shares
            if largest < SETTLED:
                break
        for name, figures in stated.items():
            self._note((name,), self._about[name], figures)

    def _pool_shared_tables(self) -> None:
        shared = {
            tuple(sorted(set(a.names) & set(b.names))) for a, b in combinations(self._claims, 2)
        }
        for names in sorted(
            (each for each in shared if len(each) > 1), key=lambda each: (len(each), each)
        ):
            holders = [claim for claim in self._claims if set(names) <= set(claim.names)]
            speakers = [claim for claim in holders if claim.names[-1] in names] or holders
            figures = [margin(self._raked(claim), claim.names, names) for claim in speakers]
            self._note(names, speakers, figures)
            self._targets[names] = self._pool(speakers, figures)

    def _raked(self, claim: Claim) -> Floats:
        return raked(claim.joint(self._targets), claim.names, self._targets)

    def _pool(self, claims: list[Claim], figures: list[Floats]) -> Floats:
        return np.tensordot(weights([claim.voice for claim in claims], self._trusted), figures, 1)

    def _note(self, names: Names, claims: list[Claim], figures: list[Floats]) -> None:
        cell = np.unravel_index(np.ptp(figures, axis=0).round(9).argmax(), figures[0].shape)
        subject = " with ".join(
            quoted(f"{n}: {self._drafts[n].values[at]}") for n, at in zip(names, cell, strict=True)
        )
        voices = [claim.voice for claim in claims]
        value = self._drafts[names[0]].values[cell[0]]
        stated = [claim.figure(value) if len(names) == 1 else None for claim in claims]
        self._notes += disagreement(
            subject, voices, [float(each[cell]) for each in figures], stated, self._trusted
        )

    def _most_entropy(self) -> list[Factor]:
        tables = [(claim.names, self._raked(claim)) for claim in self._claims]
        factors = [Factor(names, np.zeros(table.shape)) for names, table in tables]
        orders = [plan(factors, names)[0] for names, _ in tables]
        for _ in range(_MOST_SWEEPS):
            largest = 0.0
            for at, (names, table) in enumerate(tables):
                now = eliminate(factors, names, orders[at])
                now = now / now.sum()
                largest = max(largest, float(np.abs(now - table).max()))
                step = logarithm(
                    names, np.divide(table, now, out=np.zeros_like(now), where=now > 0)
                )
                factors[at] = Factor(names, factors[at].figures + step.figures)
            if largest < 100 * SETTLED:
                break
        return factors

    def _cases(self, name: str, parents: Names) -> float | None:
        family = {name, *parents}
        voices = [c.voice for c in self._claims if family <= set(c.names) and c.names[-1] in family]
        if voices:
            return cases_counted(voices, weights(voices, self._trusted))
        sizes = [claim.voice.cases for claim in self._claims if name in claim.names]
        return None if None in sizes else min(filter(None, sizes), default=None)
