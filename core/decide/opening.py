"""A tree's headline, and which of all that could be said goes just beneath it."""

from core.answer.rounding import roughly
from core.decide.advice import Advised, advice, beyond_the_tree, risk_passed_up, worth_to_you
from core.decide.analysis.outcomes import Profile
from core.decide.analysis.risk import Wary
from core.decide.analysis.study import Study
from core.decide.analysis.sureness import Sureness
from core.decide.analysis.turning import Turn
from core.decide.for_whom import for_the_groups, toss_up
from core.decide.notes import left_blank
from core.decide.period import rest_of_the_note
from core.decide.question import Rule
from core.decide.safer import bad_cases, when_to_play_safe
from core.decide.scores import against_the_rival, is_told_by_odds
from core.decide.taken import course_taken
from core.numbers.style import Unit

_LONGEST_CAPTION, _NOTABLE_RISK = 260, 0.25
_SMALLER_LOSS = "The tree counts only what you could lose, so the smaller loss wins."


def opening(
    study: Study,
    profiles: dict[int, Profile],
    drawn: Sureness | None,
    if_wary: Wary | None,
    turns_easily: bool,
    turn: Turn | None,
    nearest_switch: str,
    how_often: str,
) -> tuple[str, str]:
    best = next(iter(profiles.values()))
    cases = bad_cases(study, profiles, drawn, if_wary)
    advised = advice(study, best, drawn, turns_easily, cases)
    if turn and turn.point.is_level:
        advised, how_often = Advised(toss_up(turn), is_a_saving=advised.is_a_saving), ""
    rule, why_apart = for_the_groups(turn) if turn else ("", "")
    headline, weighed = f"{advised.headline} {rule}".strip(), advised.weighed
    if is_told_by_odds(study):
        scores = "" if course_taken(study) else against_the_rival(study)
        return headline, _lines(scores, _caption(study), nearest_switch)
    loss = ((drawn and drawn.best_endings) or best).chance_of_loss
    can_lose = loss >= _NOTABLE_RISK and not study.is_all_cost
    is_risky = turns_easily or can_lose or (if_wary and if_wary.degree)
    if advised.tells_the_loss and _is_only_the_loss_again(study, drawn, loss):
        how_often = ""  # It would pass for a second risk.
    return headline, _lines(
        left_blank(study),
        _caption(study),
        weighed,
        beyond_the_tree(study, best, loss) * advised.tells_the_loss,
        _cost_and_saving(study) if advised.is_a_saving else "",
        worth_to_you(study),
        risk_passed_up(study, profiles, drawn),
        when_to_play_safe(study, cases, if_wary) if is_risky and not weighed else "",
        nearest_switch,
        how_often,
        why_apart,
    )


def _is_only_the_loss_again(study: Study, drawn: Sureness | None, loss: float) -> bool:
    """As when the other option is to do nothing, which is better just when this one loses."""
    has_more_to_say = study.uncertainties or study.is_all_cost or study.is_scored
    if not (drawn and study.ranked and loss) or has_more_to_say or drawn.favoured is not None:
        return False
    return study.style.chance(loss) == study.style.chance(1 - drawn.wins[study.ranked[0]])


def _cost_and_saving(study: Study) -> str:
    """Where both totals are losses, and one of two options is to pay for a smaller one."""
    paid = study.figures.payoffs
    paying, *others = sorted(study.ranked, key=paid.__getitem__)
    lead = study.lead_as_shown(study.ranked[1])
    saved = (lead if paying == study.ranked[0] else -lead) - paid[paying]
    is_plain = len(others) == 1 and study.rollback.rule is Rule.AVERAGE
    if not (is_plain and paid[paying] < paid[others[0]] == 0 < saved):
        return _SMALLER_LOSS
    cost = study.style.money(-paid[paying])
    saving = roughly(saved, Unit.MONEY, study.style, min(saved / 2, 10 * lead) if lead else 0)
    return f"{study.named(paying)} costs {cost}, and on average prevents about {saving} of loss."


def _caption(study: Study) -> str:
    """The tree's own note, unless it is long, or only gives a period that the headline has."""
    note = study.outline.nodes[0].note
    is_in_headline = study.span and not rest_of_the_note(study.question)
    return note if len(note) <= _LONGEST_CAPTION and not is_in_headline else ""


def _lines(*said: str) -> str:
    return "\n".join(filter(None, said))
