"""A named number with its range and source, which other questions can link to."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.answer.advice import Advice, Quoted, finding
from core.names import quoted, without_a_long_aside
from core.numbers.style import Unit

Floats = NDArray[np.float64]

RANGE_LEVEL = 0.9
RANGE_DRAWS = 4000
EACH_CASE = "case"


@dataclass(frozen=True)
class Source:
    """A table that an answer rests on, as a reader would cite it."""

    table: str
    citation: str = ""
    date: str = ""
    population: str = ""
    sample_size: float | None = None
    counts: str = ""
    """What that is a number of, such as `row`, where it is no sample of people."""


class Inquiry(NamedTuple):
    """The chance of each reply to a question, and what an estimate would be after each."""

    chances: Floats
    values: Floats
    could_be_chance: bool = False
    """The data do not show that the reply makes any difference."""


class Group(NamedTuple):
    """Some of the cases, with their rate and its range."""

    name: str
    cases: int
    rate: float
    low: float
    high: float


@dataclass(frozen=True)
class Course:
    """What it amounts to, in its own question's terms, when a tree gambles on an estimate."""

    advice: Advice
    aim: str
    """To follow the option's name in a headline, such as `for a 50% chance of beating 3:45`."""
    settles: bool
    """A tree that takes it has reasons of its own, which that question should then give."""


@dataclass(frozen=True)
class Estimate:
    key: str
    """Identifies it within its question from one answer to the next. Links save it."""
    label: str
    value: float
    unit: Unit
    low: float | None = None
    high: float | None = None
    sources: tuple[Source, ...] = ()
    draw: Callable[[int], Floats] | None = None
    """So many plausible values. Draw number i of every estimate from one table belongs together."""
    inquiries: Callable[[], Mapping[str, Inquiry]] | None = None
    """By name, what could still be asked that would change it."""
    caution: str = ""
    """What must follow the headline of any advice that rests on it, such as whom it is for."""
    per: str = ""
    """The amounts of a tree that rests on it are for one of these, such as `month`."""
    terms: str = ""
    """The rest of what that advice's reader must know, to go just below its headline."""
    footnote: str = ""
    """How it was set, to go last under that headline."""
    groups: tuple[Group, ...] = ()
    """The same rate for others, whom a decision that rests on it can advise on too."""
    groups_title: str = ""
    """Of the section that lists them, a row each."""
    warning: str = ""
    """Why it may be wrong, for the notes of any advice that rests on it."""
    assumption: str = ""
    """What it was worked out from, where no table says."""
    words: tuple[tuple[str, str], ...] = ()
    """By name, what a tree's labels may quote in braces, such as the time that it is about."""
    course: Course | None = None
    is_private: bool = False
    """It is for a tree that its own question draws up, and is offered to no other."""
    moves_alone: bool = True
    """False where it follows from its question's other estimates, so that no "what if" moves it."""
    is_share: bool = False
    """Its label names a part of a whole, and not something that may happen."""
    whom: str = ""
    """The end of its label, such as `for this case`, where the rest names an event."""
    lost: bool = False
    """Its question no longer gives it, so this is the last value that it had."""

    @property
    def short_label(self) -> str:
        return without_a_long_aside(self.label)

    @property
    def is_a_guess(self) -> bool:
        return self.is_share and not self.sources

    @property
    def event(self) -> str:
        return self.label.removesuffix(self.whom).strip()

    def phrase(self, in_full: bool) -> str:
        """Its name inside a sentence."""
        what, whom = self.event, self.whom
        if not in_full:
            what, whom = map(without_a_long_aside, (what, whom))
        name = f"{quoted(what)} {whom}".strip()
        return f"the chance of {name}" if self.unit is Unit.CHANCE and not self.is_share else name


@dataclass(frozen=True)
class Outcome:
    label: str
    chance: str
    """The key of the estimate that gives its chance."""
    amount: str = ""
    """The key of the estimate that gives its amount, if it has one."""


@dataclass(frozen=True)
class Spread:
    """The ways that something could turn out, ready to be a chance node's linked branches."""

    label: str
    outcomes: tuple[Outcome, ...]


def finding_on(what: str, ranked: Iterable[Estimate]) -> Advice:
    """One that quotes the first of these."""
    two = enumerate(islice(ranked, 2))
    return finding(what, (Quoted(e.short_label, e.value, e.low, e.high, not at) for at, e in two))


def generator_for(*subject: object) -> np.random.Generator:
    """Random numbers that depend only on what is being drawn.

    The same question then always gives the same answer, and estimates that rest on the same
    figures vary together even when they come from different questions.
    """
    digest = hashlib.blake2b(repr(subject).encode(), digest_size=16).digest()
    return np.random.default_rng(int.from_bytes(digest))


def range_of(draws: Floats, level: float = RANGE_LEVEL) -> tuple[Floats, Floats]:
    """The ends of the central range along the first axis."""
    low, high = np.quantile(draws, [(1 - level) / 2, (1 + level) / 2], axis=0)
    return low, high
