"""An answer as it was, beside what it is now."""

import re
from dataclasses import dataclass
from html import escape

from core.answer.sentences import sentences
from core.names import capitalised, listed, quoted
from core.project.marking import with_changes_marked
from core.project.said import Said

CLOSE_CALL = "It is a close call."

_FIGURES_TOLD, _FIGURES_LISTED, _LONG_OPENING = 3, 12, 50
_CLAUSE_END = re.compile(r"\), (?![^“]*”)")

Row = tuple[str, str, str]
"""What it is, what it was, and what it is now."""


@dataclass(frozen=True)
class Contrast:
    verdict: str
    summary: str
    """The verdict, and no more of it than a report's opening needs."""
    when: str
    """Such as “With the older data”."""
    answers: tuple[str, str]
    """Then and now, less the sentences that the two share."""
    figures: tuple[Row, ...]
    has_all_figures: bool
    remarks: tuple[str, ...]
    new_notes: tuple[str, ...]
    """A report prints these with the answer's other notes."""
    sizes: tuple[str, str]
    """Of the data then and now, such as ` (40 runs in all)`, if just one table has changed."""

    @property
    def grid(self) -> list[tuple[str, ...]]:
        """Headings, then a row for the answer and each figure, in HTML with the changes in bold.

        It is empty if none of them has moved.
        """
        figures = self.figures[:_FIGURES_LISTED]
        rows = [("The answer", *_from_the_change(*self.answers))] * any(self.answers)
        rows += [(capitalised(name), was, now) for name, was, now in figures]
        if unlisted := len(self.figures) - len(figures):
            rows.append((f"And {unlisted:,} more", "…", "…"))
        headings = ("", escape(self.when + self.sizes[0]), escape(f"Now{self.sizes[1]}"))
        cells = [(escape(name), *with_changes_marked(was, now)) for name, was, now in rows]
        return [each[not figures :] for each in (headings, *cells)] if rows else []

    @property
    def why(self) -> str:
        said = [f"{name} went from {was} to {now}" for name, was, now in self.figures]
        opening = "What moved:" if self.has_all_figures else "Among other changes,"
        return f"{opening} {listed(said)}." if 0 < len(said) <= _FIGURES_TOLD else ""

    @property
    def in_words(self) -> str:
        """Where there is no room for a table."""
        old = self.answers[0] and f"{self.when}: {self.answers[0]}"
        return " ".join(filter(None, [self.verdict, old, self.why, *self.remarks]))


def contrast(was: Said, now: Said, when: str) -> Contrast:
    old, new = was.in_currency(now.currency, was.headline), now.headline
    before = {name: was.in_currency(now.currency, figure) for name, figure in was.figures}
    moved = ((n, before[n], figure) for n, figure in now.figures if before.get(n, figure) != figure)
    relisted, sizes = tuple(was.relisted(now).values()), dict(was.sizes)
    resized = [
        (f" ({sizes[table]} in all)", f" ({size} in all)")
        for table, size in now.sizes
        if sizes.get(table, size) != size
    ]
    verdict = _verdict(was, now, bool(relisted), old != new)
    return Contrast(
        verdict,
        verdict,
        when,
        (_unlike(old, new), _unlike(new, old)),
        tuple(moved),
        before.keys() == dict(now.figures).keys(),
        relisted,
        tuple(was.new_notes(now)),
        resized[0] if len(resized) == 1 else ("", ""),
    )


def _from_the_change(old: str, new: str) -> tuple[str, str]:
    """A long opening that the two share is left to the headline above."""
    ends = (each.end() for each in _CLAUSE_END.finditer(old))
    cut = max((end for end in ends if new.startswith(old[:end])), default=0)
    return (f"… {old[cut:]}", f"… {new[cut:]}") if cut > _LONG_OPENING else (old, new)


def _unlike(headline: str, other: str) -> str:
    same = set(sentences(other))
    own = " ".join(each for each in sentences(headline) if each not in same)
    makes_no_sense_alone = own.startswith("But ") or (not own and headline != other)
    return headline if makes_no_sense_alone else own


def _verdict(was: Said, now: Said, is_relisted: bool, is_reworded: bool) -> str:
    what = (now if now.advice else was).subject
    if was.has_turned(now):
        names = [
            quoted(e.advice.what) for e in (was, now) if e.advice and e.advice.what in e.options
        ]
        moved = f"from {' to '.join(names)}" if len(names) == 2 else was.figure_moved(now)
        close = f" {CLOSE_CALL}" * bool(now.advice and now.advice.is_close)
        close = " Now either option will do." if now.advice and now.advice.level else close
        return f"The {what} has changed {moved}".strip() + f".{close}"
    if not (was.advice and now.advice):
        return "The figures have moved."
    if now.advice.level:
        return "The advice is the same: still a toss-up, where any lead is too slight to matter."
    if moved := was.figure_moved(now):
        return f"The {what} has moved a little, {moved}."
    return f"The {'main ' * is_relisted}{what} is the same{', with new figures' * is_reworded}."
