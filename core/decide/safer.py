"""The best option's bad case beside a rival's, for a reader to choose between them by risk."""

from dataclasses import dataclass

import numpy as np

from core.answer.rounding import roughly
from core.decide.analysis.outcomes import Profile
from core.decide.analysis.study import Study
from core.decide.analysis.sureness import Sureness
from core.numbers.style import Unit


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
    varies: bool


@dataclass(frozen=True)
class BadCases:
    ours: BadCase
    theirs: BadCase

    @property
    def rival_is_safer(self) -> bool:
        return self.theirs.score > self.ours.score and self.theirs.amount != self.ours.amount

    @property
    def best_is_safer(self) -> bool:
        is_told_apart = self.theirs.varies and self.theirs.amount != self.ours.amount
        return self.ours.score > self.theirs.score and is_told_apart


def bad_cases(
    study: Study, profiles: dict[int, Profile], drawn: Sureness | None
) -> BadCases | None:
    """None where the advice already allows for more than the amounts."""
    rollback = study.rollback
    if len(study.ranked) < 2 or rollback.tolerance or rollback.rate:
        return None
    best, rival = study.ranked[:2]
    if not drawn:  # Ranges are followed to their ends for the best two only.
        rival = max(study.ranked[1:], key=lambda at: min(rollback.sign * profiles[at].payoffs))
    ranged = {at: each for at, each in (drawn.endings if drawn else {}).items() if each}
    when = "in a bad case" if ranged else "at worst"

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
        score = rollback.sign * worst
        return BadCase(at, score, spelt(told), f"{suffering} {when}", when, len(totals) > 1)

    return BadCases(of(best), of(rival))


def rivals_bad_case(study: Study, cases: BadCases) -> str:
    theirs, verb = cases.theirs, "costs" if study.is_all_cost else "comes to"
    when = theirs.when if theirs.varies else "for sure"
    return f"{study.named(theirs.option)} {verb} {theirs.amount} {when}."


def when_to_play_safe(study: Study, cases: BadCases | None, wary: tuple[int, str] | None) -> str:
    """`wary` is the option that caution prefers, and how much caution that takes."""
    said = []
    if cases and cases.rival_is_safer:
        said.append(
            f"Choose {study.named(cases.theirs.option)} instead if you could not live with "
            f"{cases.ours.suffering}. {rivals_bad_case(study, cases)}"
        )
    if wary and not (said and cases and cases.theirs.option == wary[0]):
        said.append(f"If you are {wary[1]} wary of risk, choose {study.named(wary[0])}.")
    return " ".join(said)
