"""A tree's advice in a sentence."""

import numpy as np

from core.answer.rounding import roughly
from core.answer.tree_chart import Shape
from core.decide.analysis.outcomes import Profile
from core.decide.analysis.study import Study
from core.decide.analysis.sureness import Sureness
from core.decide.question import Rule
from core.decide.rollback import Rollback
from core.decide.scores import is_told_by_odds, odds_of
from core.names import listed, some_of
from core.numbers.style import Unit

_CHOICES_TOLD, _TOSS_UP = 3, 0.03
_CLEAR_WIN = 2 / 3
"""An option that is best in a smaller share of the trials is a close call."""


def advice(study: Study, best: Profile, drawn: Sureness | None, turns_easily: bool) -> str:
    rollback = study.rollback
    ranged_loss = drawn.best_endings.chance_of_loss if drawn and drawn.best_endings else None
    is_certain = len(best.payoffs) == 1 and ranged_loss is None and not _second_varies(rollback)
    margin = "" if rollback.tolerance or rollback.rate else _margin(study)
    parts = [
        _worth(study, is_certain, ranged_loss is not None),
        margin,
        _downside(study, best, ranged_loss),
    ]
    result = ", ".join(filter(None, parts))
    if not study.ranked:
        return f"This {result}."
    picks = [study.named(at) for at in rollback.picks[0]]
    if len(picks) > 1:
        return f"{some_of(picks)} are equally good. {picks[0]} {result}."
    chosen = ", then ".join(map(study.named, _choices_in_a_row(rollback)))
    doubt = _doubt(study, drawn, turns_easily)
    if is_told_by_odds(study):
        return f"Choose {chosen}: the odds are {odds_of(study, study.ranked[0])}.{doubt}"
    is_nothing = not rollback.expected[study.ranked[0]]
    if margin and _sign(study) < 0 and (is_nothing or not is_certain):  # Its total is no price.
        is_open = drawn is not None or Shape.CHANCE in study.outline.shapes
        on_average = " on average" * (rollback.rule is Rule.AVERAGE and is_open)
        return f"Choose {chosen}:{on_average} it leaves you {_margin(study, 'better off')}.{doubt}"
    is_for_caution = rollback.tolerance and any(
        rollback.sign * (rollback.expected[at] - rollback.expected[study.ranked[0]]) > 0
        for at in study.ranked
    )
    return f"Choose {chosen}{', given your caution' * bool(is_for_caution)}: it {result}.{doubt}"


def worth_to_you(study: Study) -> str:
    """Where the advice rests on more than the average."""
    rollback = study.rollback
    if not (rollback.tolerance or rollback.rate):
        return ""
    reasons = [study.question.second_measure] if rollback.rate else []
    amount, *others = (
        study.style.money(_sign(study) * rollback.worth_to_you(at))
        for at in (0, *study.ranked[1:2])
    )
    against = "".join(f", against {each} for {study.named(study.ranked[1])}" for each in others)
    is_cost = _is_all_cost(study)
    if rollback.tolerance:
        reasons.append("how much risk you can bear")
        worth = f"is as good to you as a sure {'cost of ' * is_cost}{amount}"
    else:
        worth = f"costs you {amount}" if is_cost else f"is worth {amount} to you"
    return f"Allowing for {listed(reasons)}, it {worth}{against}."


def beyond_the_tree(study: Study, best: Profile, loss: float) -> str:
    """Why the headline's chance of a loss is not the one that the tree's branches add up to."""
    told, on_the_tree = map(study.style.chance, (loss, best.chance_of_loss))
    if told == on_the_tree or not 0 < loss < 1 or _is_all_cost(study) or study.is_scored:
        return ""
    if not best.chance_of_loss:
        return "It would lose money if your estimates came out towards their worse ends."
    return (
        f"The {told} allows for the estimates being off. With each exactly as on the tree, it "
        f"would be {on_the_tree}."
    )


def risk_passed_up(study: Study, profiles: dict[int, Profile], drawn: Sureness | None) -> str:
    """Where caution turns down the best average, the risk that it avoids."""
    rollback = study.rollback
    bold = max(study.ranked or [0], key=lambda at: rollback.sign * rollback.expected[at])
    if not (rollback.tolerance and study.ranked) or bold in rollback.picks[0]:
        return ""
    ranged = drawn.endings.get(bold) if drawn else None
    risk = _downside(study, profiles[bold], ranged.chance_of_loss if ranged else None)
    average = study.style.money(_sign(study) * rollback.expected[bold])
    is_a_risk = _is_all_cost(study) or (ranged or profiles[bold]).chance_of_loss
    but = f", but {risk.removeprefix('and ')}" if risk and is_a_risk else ""
    return f"{study.named(bold)} does better on average, at {average}{but}."


def safer_option(
    study: Study, profiles: dict[int, Profile], drawn: Sureness | None, wary: tuple[int, str] | None
) -> str:
    """When little lies between the averages, the worst cases may settle it.

    `wary` is the option that caution prefers, and how much caution that takes.
    """
    rival, why = _safer(study, profiles, drawn)
    safer = f"{study.named(rival)} is safer: {why}." if why else ""
    if not wary:
        return safer
    anyone = f"anyone who is {wary[1]} wary of risk"
    if safer and rival == wary[0]:
        return f"{safer} That would matter more than the average to {anyone}."
    return f"{safer} {study.named(wary[0])} would better suit {anyone}.".strip()


def _safer(study: Study, profiles: dict[int, Profile], drawn: Sureness | None) -> tuple[int, str]:
    rollback = study.rollback
    if len(study.ranked) < 2 or rollback.tolerance or rollback.rate:
        return 0, ""
    best, rival = study.ranked[:2]
    if not drawn:  # Ranges are followed to their ends for the best two only.
        rival = max(study.ranked[1:], key=lambda at: min(rollback.sign * profiles[at].payoffs))
    ranged = {at: each for at, each in (drawn.endings if drawn else {}).items() if each}
    totals = {at: profiles[at].payoffs for at in (best, rival)}
    totals |= {at: np.array([each.low, each.high]) for at, each in ranged.items()}
    ours, theirs = (each[-1 if study.is_cost else 0] for each in totals.values())
    if rollback.sign * (theirs - ours) <= 0:
        return rival, ""
    said = [
        roughly(_sign(study) * worst, Unit.MONEY, study.style, np.ptp(totals[at]) / 2)
        if at in ranged
        else study.style.money(_sign(study) * worst)
        for at, worst in ((rival, theirs), (best, ours))
    ]
    verb = "costs" if _is_all_cost(study) else "comes to"
    when = "at worst"
    if ranged:
        when, verb = "in a bad case", verb + " about" * (rival in ranged)
    return rival, f"{when} it {verb} {said[0]}, against {said[1]} for {study.named(best)}"


def _sign(study: Study) -> int:
    """-1 where a tree of gains holds nothing but losses, which are then told as costs."""
    figures, is_plain = study.figures, not study.question.second_measure
    is_money = study.question.is_money
    only_losses = max(figures.payoffs) <= 0 > min(figures.payoffs)
    return -1 if not study.is_cost and is_plain and is_money and only_losses else 1


def _is_all_cost(study: Study) -> bool:
    return study.is_cost or _sign(study) < 0


def _doubt(study: Study, drawn: Sureness | None, turns_easily: bool) -> str:
    if drawn and drawn.favoured is not None:
        gap = abs(drawn.means[drawn.favoured] - drawn.means[study.ranked[0]])
        by = roughly(gap, Unit.MONEY, study.style, gap)
        return (
            f" But your ranges lean against it, by about {by} on average, "
            "so narrow them before you commit."
        )
    if drawn and turns_easily and all(abs(each - 0.5) < _TOSS_UP for each in drawn.wins.values()):
        return " It is all but a toss-up."
    if drawn and not turns_easily:
        best, *others = (study.rollback.sign * drawn.means[at] for at in study.ranked)
        # The wary may rightly choose what seldom turns out best.
        is_open = drawn.wins[study.ranked[0]] < _CLEAR_WIN and not study.rollback.charges
        turns_easily = is_open or any(each > best for each in others)
    return " It is a close call." if turns_easily else ""


def _second_varies(rollback: Rollback) -> bool:
    if not rollback.figures.question.second_measure:
        return False
    ends = (at for at, _ in rollback.follow() if rollback.outline.shapes[at] is Shape.END)
    return len({rollback.seconds_so_far[at] for at in ends}) > 1


def _worth(study: Study, is_certain: bool, is_ranged: bool) -> str:
    rollback, style = study.rollback, study.style
    at = (study.ranked or [0])[0]  # The root's figures are a blend of any tied options'.
    amount = style.money(_sign(study) * rollback.expected[at])
    if name := study.question.second_measure:
        amount += f" and {style.number(rollback.expected_seconds[at])} {name}"
    is_plain = rollback.rule is Rule.AVERAGE
    verb = "costs" if _is_all_cost(study) else "is worth" if is_plain and not name else "comes to"
    if not is_plain:
        return f"{verb} {amount} in the {rollback.rule}{' at your usual figures' * is_ranged}"
    return f"{verb} {amount}{'' if is_certain else ' on average'}"


def _margin(study: Study, way: str = "") -> str:
    """By how much the best option wins, unless that is just what it is worth."""
    rollback = study.rollback
    rival = next((at for at in study.ranked if at not in rollback.picks[0]), None)
    if rival is None or not rollback.worth[rival]:
        return ""
    lead = study.style.money(study.lead_as_shown(rival))
    way = way or ("less" if _is_all_cost(study) else "more")
    return f"{lead} {way} than {study.named(rival)}"


def _downside(study: Study, best: Profile, ranged_loss: float | None) -> str:
    """Once the totals have ranges, no result is the worst and none is ruled out."""
    is_exact = ranged_loss is None
    is_told = study.rollback.rule is Rule.WORST_CASE
    if _is_all_cost(study):
        has_worst = is_exact and len(best.payoffs) > 1 and not is_told
        worst = max(_sign(study) * best.payoffs)
        return f"with a worst case of {study.style.money(worst)}" * has_worst
    loss = best.chance_of_loss if ranged_loss is None else ranged_loss
    if not loss:
        said = "with no chance of a loss" if is_exact else "and is very unlikely to lose money"
        return said * study.can_lose
    if loss == 1:
        return f"and {'' if is_exact else 'almost '}always makes a loss"
    chance = study.style.chance(loss)
    article = "an " if chance.startswith(("8", "11%", "18%")) else "a " * chance[0].isdigit()
    return f"with {article}{chance} chance of a loss"


def _choices_in_a_row(rollback: Rollback) -> list[int]:
    """Those that are made before anything is left to chance."""
    made = [0]
    while rollback.outline.shapes[made[-1]] is Shape.DECISION and len(made) <= _CHOICES_TOLD:
        made.append(rollback.picks[made[-1]][0])
    return made[1:]
