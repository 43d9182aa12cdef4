"""The best option's bad case beside a rival's, for a reader to choose between them by risk."""

from dataclasses import dataclass

import numpy as np

from core.answer.rounding import roughly
from core.decide.analysis.outcomes import Profile
from core.decide.analysis.risk import Wary
from core.decide.analysis.study import Study
from core.decide.analysis.sureness import Sureness
from core.names import with_article
from core.numbers.style import Unit

_CLEAR = 0.05
"""Of an option's spread. A gamble whose bad case is better by less is no safer to speak of."""


@dataclass(frozen=True)
class BadCase:
    option: int
    score: float
    """Higher is better, in a tree of costs too."""
    amount: str
    """Such as `about £300`."""
    suffering: str
    """Such as `losing about £300 in a bad case`."""
    when: str
    spread: float
    """From its bad case to its good one."""

    @property
    def varies(self) -> bool:
        return self.spread > 0


@dataclass(frozen=True)
class BadCases:
    """A bad case says nothing of how likely it is, so to be safer, caution must prefer it too."""

    ours: BadCase
    theirs: BadCase
    wary: Wary
    best_at_very_worst: int | None

    @property
    def safer(self) -> int | None:
        less, more = sorted((self.ours, self.theirs), key=lambda each: each.score)
        is_clear = not more.varies or more.score - less.score > _CLEAR * less.spread
        is_told_apart = less.varies and is_clear and less.amount != more.amount
        is_agreed = more.option == self.wary.option and self.best_at_very_worst != less.option
        return more.option if is_told_apart and is_agreed else None


def bad_cases(
    study: Study, profiles: dict[int, Profile], drawn: Sureness | None, wary: Wary | None
) -> BadCases | None:
    """Of the best option and the one that caution prefers, or else the runner-up."""
    rollback = study.rollback
    if not wary or study.question.second_measure:
        return None
    best, rival = study.ranked[:2]
    rival = rival if wary.option == best else wary.option
    if drawn and rival not in drawn.endings:  # Ranges are followed to their ends for two only.
        return None
    ranged = {at: each for at, each in (drawn.endings if drawn else {}).items() if each}

    very_worst = drawn.very_worst if drawn else {}

    def of(at: int) -> BadCase:
        ends = ranged.get(at)
        totals = np.array([ends.low, ends.high]) if ends else profiles[at].payoffs
        worst = float(totals[-1 if study.is_cost else 0])

        def spelt(value: float) -> str:
            if not ends:
                return study.style.money(value)
            return f"about {roughly(value, Unit.MONEY, study.style, np.ptp(totals) / 2)}"

        told = study.sign_as_told * worst
        if study.is_all_cost:
            suffering = f"a cost of {spelt(told)}"
        elif told < 0 and study.question.is_money:
            suffering = f"losing {spelt(-told)}"
        else:
            suffering = f"getting {'only ' * (told > 0)}{spelt(told)}"
        when = "in a bad case" if ranged else "at worst"
        if not ends:
            chance = study.style.chance(profiles[at].chances[-1 if study.is_cost else 0])
            when += f" ({with_article(chance)} chance)" * (len(totals) > 1)
        elif not study.outline.has_luck_from(at) and very_worst.get(at, worst) != worst:
            # Not where one bad outcome, or a cap in a formula, makes it likelier than that.
            when += " (1 time in 20)"
        score = rollback.sign * worst
        return BadCase(at, score, spelt(told), f"{suffering} {when}", when, float(np.ptp(totals)))

    floors = {at: rollback.sign * each for at, each in very_worst.items()}
    least_bad = max(floors, key=floors.__getitem__) if len(set(floors.values())) > 1 else None
    return BadCases(of(best), of(rival), wary, least_bad)


def rivals_bad_case(study: Study, cases: BadCases) -> str:
    theirs, verb = cases.theirs, "costs" if study.is_all_cost else "comes to"
    when = theirs.when if theirs.varies else "for sure"
    return f"{study.named(theirs.option)} {verb} {theirs.amount} {when}."


def when_to_play_safe(study: Study, cases: BadCases | None, wary: Wary | None) -> str:
    if cases and cases.safer == cases.theirs.option:
        return (
            f"Choose {study.named(cases.theirs.option)} instead if you could not live with "
            f"{cases.ours.suffering}. {rivals_bad_case(study, cases)}"
        )
    if wary and wary.degree:
        return f"If you are {wary.degree} wary of risk, choose {study.named(wary.option)} instead."
    return ""
