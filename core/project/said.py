"""As much of an answer as a project keeps, to tell later what has changed."""

from __future__ import annotations

import calendar
import re
from dataclasses import dataclass
from typing import TYPE_CHECKING

from core.answer.advice import Advice
from core.names import conditions_not_in, counted, listed, quoted, some_of

if TYPE_CHECKING:  # Answers bring in NumPy, which the start page does without.
    from core.answer.model import Answer

_SHORT_LIST, _FEW_NEW = 12, 2
_FIGURES = re.compile(rf"[\d.,]|\b(?:{'|'.join(calendar.month_abbr[1:])})\b")


@dataclass(frozen=True)
class Said:
    headline: str
    advice: Advice | None = None
    lists: tuple[tuple[str, tuple[str, ...]], ...] = ()
    """By section, the names in the short tables in view, such as the groups to target."""
    currency: str = ""
    figures: tuple[tuple[str, str], ...] = ()
    """Those that it was given, by name."""
    sizes: tuple[tuple[str, str], ...] = ()
    """Of the tables that it rests on, by name, such as `40 runs`."""
    notes: tuple[str, ...] | None = None
    choices: tuple[tuple[str, str], ...] = ()
    """By name, the best option for the groups in those lists."""

    @classmethod
    def by(cls, answer: Answer) -> Said:
        lists = (
            (section.title, tuple(row[0] for row in table.rows if isinstance(row[0], str)))
            for section in answer.sections
            for table in section.tables[:1]
            if section.title and not section.folded and len(table.rows) <= _SHORT_LIST
        )
        given, style = tuple(answer.given.items()), answer.style
        sizes = tuple(
            (each.table, f"{style.fixed(size)} {counted(round(size), each.counts or 'case')}")
            for each in answer.basis.sources
            if (size := each.sample_size)
        )
        told = (answer.headline, answer.advice, tuple(lists), style.currency, given, sizes)
        return cls(*told, answer.facts, answer.choices)

    @property
    def options(self) -> tuple[str, ...]:
        return self.advice.among if self.advice else ()

    @property
    def subject(self) -> str:
        return "finding" if self.advice and self.advice.is_finding else "advice"

    def has_moved(self, now: Said) -> bool:
        return self.in_currency(now.currency, self.headline) != now.headline or bool(
            self.relisted(now)
        )

    def has_turned(self, now: Said) -> bool:
        """Whether the advice itself has changed, and not just its figures."""
        if self.advice and now.advice:
            return not self.advice.is_like(now.advice)
        return self.advice != now.advice

    def figure_moved(self, now: Said) -> str:
        """Such as `from 5:26 a km to 5:29 a km`. Any move outdates a printed sheet."""
        old, new = (each.advice.figure_in_words if each.advice else "" for each in (self, now))
        return f"from {old} to {new}" if old and new and old != new else ""

    def against_its_ranges(self, now: Said) -> str:
        """Whether a finding's figures have moved further than they were said to be unsure."""
        was, new = ({e.name: e for e in s.advice.quotes} if s.advice else {} for s in (self, now))
        pairs = [(was[name], each) for name, each in new.items() if name in was]
        if beyond := [quoted(old.name) for old, each in pairs if not old.allows(each.value)]:
            return f"{beyond[0]} has moved beyond the likely range that it had."
        leaders = {name for side in (was, new) for name, each in side.items() if each.leads}
        if not leaders <= was.keys() & new.keys() or all(old == each for old, each in pairs):
            return ""
        return self.past_half(now) or (
            "No figure has left the likely range that it had, so the change could be chance."
        )

    def past_half(self, now: Said) -> str:
        """A minority that has become a majority, or the reverse, within the range that it had."""
        was = {each.name: each for each in self.advice.quotes} if self.advice else {}
        for each in now.advice.quotes if now.advice else ():
            old = was.get(each.name, each)
            if each.leads and (old.value - 0.5) * (each.value - 0.5) < 0 and old.allows(each.value):
                return (
                    f"{quoted(each.name)} is now {'over' if each.value > 0.5 else 'under'} half. "
                    "The older figure was rough enough that the move may not be real."
                )
        return ""

    def in_currency(self, currency: str, text: str) -> str:
        """Changing a project's currency corrects its sign, and converts nothing."""
        sign = re.escape(self.currency)
        beside_a_figure = rf"{sign}(?=\s?\d)|(?<=\d\s){sign}"
        return re.sub(beside_a_figure, lambda _: currency, text) if sign else text

    def new_notes(self, now: Said) -> list[str]:
        """Not those in which only a figure or a date has moved."""
        if self.notes is None:
            return []
        known = {_FIGURES.sub("", each) for each in self.notes}
        return [each for each in now.notes or () if _FIGURES.sub("", each) not in known]

    def relisted(self, now: Said) -> dict[str, str]:
        """By the list's title."""
        before, said = dict(self.lists), {}
        for title, names in now.lists:
            was, after = set(before.get(title, names)), set(names)
            changes = [
                f"{verb} {some_of(map(quoted, sorted(which)), 2)}"
                for verb, which in (("now has", after - was), ("no longer has", was - after))
                if which
            ]
            if len(was - after) == len(after - was) == 1:
                changes = [_swapped(*(was - after), *(after - was))]
            has_just_grown = was < after and len(after - was) > _FEW_NEW  # As visitors do.
            if changes and not has_just_grown:
                said[title] = f"{quoted(title)} {', and '.join(changes)}."
                said[title] += self._advice_on(after - was, was - after, now)
        return said

    def _choices_for(self, groups: set[str]) -> list[str]:
        return sorted({choice for name, choice in self.choices if name in groups})

    def _advice_on(self, new: set[str], gone: set[str], now: Said) -> str:
        """Or a group that is new to a list of targets would seem to call for action."""
        best = now._choices_for(new)
        which = "that group" if len(new) == 1 else "the new groups"
        verb = counted(len(best), "choice is", "choices are") + " still" * (
            best == self._choices_for(gone)
        )
        return f" For {which}, the best {verb} {listed(map(quoted, best))}." * bool(best)


def _swapped(old: str, new: str) -> str:
    """Two groups may differ in just one of their conditions."""
    return f"now has {quoted(new)}, in place of {quoted(conditions_not_in(old, new) or old)}"
