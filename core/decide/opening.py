"""A tree's headline, and which of all that could be said goes just beneath it."""

from core.decide.advice import advice, beyond_the_tree, risk_passed_up, worth_to_you
from core.decide.analysis.outcomes import Profile
from core.decide.analysis.risk import Wary
from core.decide.analysis.study import Study
from core.decide.analysis.sureness import Sureness
from core.decide.period import rest_of_the_note
from core.decide.safer import bad_cases, when_to_play_safe
from core.decide.scores import against_the_rival, is_told_by_odds
from core.decide.taken import course_taken

_LONGEST_CAPTION, _NOTABLE_RISK = 260, 0.25


def opening(
    study: Study,
    profiles: dict[int, Profile],
    drawn: Sureness | None,
    if_wary: Wary | None,
    turns_easily: bool,
    nearest_switch: str,
    how_often: str,
) -> tuple[str, str]:
    best = next(iter(profiles.values()))
    cases = bad_cases(study, profiles, drawn, if_wary)
    headline, weighed = advice(study, best, drawn, turns_easily, cases)
    if is_told_by_odds(study):
        scores = "" if course_taken(study) else against_the_rival(study)
        return headline, _lines(scores, _caption(study), nearest_switch)
    loss = ((drawn and drawn.best_endings) or best).chance_of_loss
    can_lose = loss >= _NOTABLE_RISK and not study.is_all_cost
    is_risky = turns_easily or can_lose or (if_wary and if_wary.degree)
    risked = f" {study.style.chance(loss)} chance"
    is_told = risked in headline + weighed
    is_repeated = risked in how_often and how_often.endswith("better bet.")
    if is_told and is_repeated and not study.uncertainties:
        how_often = ""  # It would pass for a second risk.
    return headline, _lines(
        _caption(study),
        weighed,
        beyond_the_tree(study, best, loss) * (is_told and bool(best.chance_of_loss or not weighed)),
        worth_to_you(study),
        risk_passed_up(study, profiles, drawn),
        when_to_play_safe(study, cases, if_wary) if is_risky and not weighed else "",
        nearest_switch,
        how_often,
    )


def _caption(study: Study) -> str:
    """The tree's own note, unless it is long, or only gives a period that the headline has."""
    note = study.outline.nodes[0].note
    is_in_headline = study.span and not rest_of_the_note(study.question)
    return note if len(note) <= _LONGEST_CAPTION and not is_in_headline else ""


def _lines(*said: str) -> str:
    return "\n".join(filter(None, said))
