"""A tree's advice in a sentence."""

import re
from dataclasses import dataclass

from core.answer.rounding import roughly
from core.answer.tree_chart import Shape
from core.decide.analysis.outcomes import Profile
from core.decide.analysis.study import Study
from core.decide.analysis.sureness import Sureness
from core.decide.question import Rule
from core.decide.rollback import Rollback
from core.decide.safer import BadCases, rivals_bad_case
from core.decide.scores import is_told_by_odds, odds_of
from core.decide.taken import course_taken
from core.names import listed, some_of, with_article
from core.numbers.style import Unit

_CHOICES_TOLD, _TOSS_UP = 3, 0.03
_CLEAR_WIN = 2 / 3
"""An option that is best in a smaller share of the trials is a close call."""


@dataclass(frozen=True)
class Advised:
    headline: str
    weighed: str = ""
    """Where the headline leaves the choice to the reader's nerve, the figures for that."""
    tells_the_loss: bool = False
    """One of the two gives the best option's downside."""
    is_a_saving: bool = False
    """The headline gives only the gap between two losses."""


def advice(
    study: Study, best: Profile, drawn: Sureness | None, turns_easily: bool, cases: BadCases | None
) -> Advised:
    rollback = study.rollback
    ranged_loss = drawn.best_endings.chance_of_loss if drawn and drawn.best_endings else None
    is_certain = len(best.payoffs) == 1 and ranged_loss is None and not _second_varies(rollback)
    margin = "" if rollback.tolerance or rollback.rate else _margin(study)
    worth = _worth(study, is_certain, ranged_loss is not None)
    downside = _downside(study, best, ranged_loss)
    worst = drawn.very_worst.get(study.ranked[0], -1) if drawn and study.ranked else -1
    if downside and ranged_loss == 0 and study.rollback.sign > 0 and worst > 0:
        downside = "with no loss even at the worst of your figures"
    result = ", ".join(filter(None, [worth, margin, downside]))
    if not study.ranked:
        return Advised(f"This {result}.", tells_the_loss=True)
    picks = [study.named(at) for at in rollback.picks[0]]
    if len(picks) > 1:
        tie = f"{some_of(picks)} are equally good. {picks[0]} {result}."
        return Advised(tie, tells_the_loss=True)
    chosen = ", then ".join(map(study.named, _choices_in_a_row(rollback)))
    leaning = _leaning(study, drawn)
    closeness = "" if leaning else _closeness(study, drawn, turns_easily)
    if is_told_by_odds(study):
        doubt = f" {closeness}." if closeness else leaning
        if course := course_taken(study):
            doubt = f" {study.named(study.ranked[1])} is almost as good." if closeness else leaning
            return Advised(f"{study.outline.label(study.ranked[0])}, {course.aim}.{doubt}")
        return Advised(f"Choose {chosen}: the odds are {odds_of(study, study.ranked[0])}.{doubt}")
    if closeness and cases:
        if cases.safer == study.ranked[1] and cases.wary.degree:
            very_worst = drawn.very_worst if drawn else {}
            can_lose = not study.is_all_cost and very_worst.get(study.ranked[0], -1) < 0
            weighed = _weighed(study, cases, downside * can_lose, very_worst)
            return Advised(_by_nerve(study, chosen, closeness, cases), weighed, can_lose)
        if cases.safer == study.ranked[0]:
            chosen += ", which also does better if things go badly"
    if closeness and ranged_loss == 0:  # Its headline is long enough without what will not happen.
        result = ", ".join(filter(None, [worth, margin]))
    opening = f"{closeness}. Choose" if closeness else "Choose"
    is_nothing = not rollback.expected[study.ranked[0]]
    if margin and study.sign_as_told < 0 and (is_nothing or not is_certain):
        # Its total is no price.
        is_open = drawn is not None or study.outline.has_luck_from(0)
        on_average = " on average" * (rollback.rule is Rule.AVERAGE and is_open)
        better = _margin(study, f"better off{study.span}")
        saving = f"{opening} {chosen}:{on_average} it leaves you {better}.{leaning}"
        return Advised(saving, is_a_saving=not is_nothing)
    is_for_caution = rollback.tolerance and any(
        rollback.sign * (rollback.expected[at] - rollback.expected[study.ranked[0]]) > 0
        for at in study.ranked
    )
    why = ", given your caution" * bool(is_for_caution)
    return Advised(f"{opening} {chosen}{why}: it {result}.{leaning}", tells_the_loss=True)


def _by_nerve(study: Study, chosen: str, closeness: str, cases: BadCases) -> str:
    """A slim lead is no reason to pass over a safer option, so the headline says when to."""
    lead = study.style.money(study.lead_as_shown(cases.theirs.option))
    span = re.sub("^ a ", " each ", study.span)
    return (
        f"{closeness}. Choose {chosen}, {lead} better on average{span}, if you could live "
        f"with {cases.ours.suffering}. If not, choose {study.named(cases.theirs.option)}."
    )


def _weighed(study: Study, cases: BadCases, downside: str, very_worst: dict[int, float]) -> str:
    def money(amount: float) -> str:
        return study.style.money(study.sign_as_told * amount)

    best, theirs = cases.ours.option, cases.theirs
    ours = f"{study.named(best)} {_worth(study, False, False)}"
    average = f", and {money(study.rollback.expected[theirs.option])} on average" * theirs.varies
    said = [
        ours + f", {downside}" * bool(downside),
        rivals_bad_case(study, cases).removesuffix(".") + average,
    ]
    if worst := listed(f"{money(each)} for {study.named(at)}" for at, each in very_worst.items()):
        said.append(f"The very worst result would be {worst}")
    return f"{'. '.join(said)}."


def worth_to_you(study: Study) -> str:
    """Where the advice rests on more than the average."""
    rollback = study.rollback
    if not (rollback.tolerance or rollback.rate):
        return ""
    reasons = [study.question.second_measure] if rollback.rate else []
    amount, *others = (
        study.style.money(study.sign_as_told * rollback.worth_to_you(at))
        for at in (0, *study.ranked[1:2])
    )
    against = "".join(f", against {each} for {study.named(study.ranked[1])}" for each in others)
    is_cost = study.is_all_cost
    if rollback.tolerance:
        reasons.append("how much risk you can bear")
        worth = f"is as good to you as a sure {'cost of ' * is_cost}{amount}"
    else:
        worth = f"costs you {amount}" if is_cost else f"is worth {amount} to you"
    return f"Allowing for {listed(reasons)}, it {worth}{against}."


def beyond_the_tree(study: Study, best: Profile, loss: float) -> str:
    """Why the headline's chance of a loss is not the one that the tree's branches add up to."""
    told, on_the_tree = map(study.style.chance, (loss, best.chance_of_loss))
    if told == on_the_tree or not 0 < loss < 1 or study.is_all_cost or study.is_scored:
        return ""
    if not best.chance_of_loss:
        return "The tree shows each guess as given. A loss comes only if one proves too hopeful."
    return f"The {told} allows for the estimates being off. If they are right, it is {on_the_tree}."


def risk_passed_up(study: Study, profiles: dict[int, Profile], drawn: Sureness | None) -> str:
    """Where caution turns down the best average, the risk that it avoids."""
    rollback = study.rollback
    bold = max(study.ranked or [0], key=lambda at: rollback.sign * rollback.expected[at])
    if not (rollback.tolerance and study.ranked) or bold in rollback.picks[0]:
        return ""
    ranged = drawn.endings.get(bold) if drawn else None
    risk = _downside(study, profiles[bold], ranged.chance_of_loss if ranged else None)
    average = study.style.money(study.sign_as_told * rollback.expected[bold])
    is_a_risk = study.is_all_cost or (ranged or profiles[bold]).chance_of_loss
    but = f", but {risk.removeprefix('and ')}" if risk and is_a_risk else ""
    return f"{study.named(bold)} does better on average, at {average}{but}."


def _leaning(study: Study, drawn: Sureness | None) -> str:
    if not drawn or drawn.favoured is None:
        return ""
    gap = abs(drawn.means[drawn.favoured] - drawn.means[study.ranked[0]])
    by = roughly(gap, Unit.MONEY, study.style, gap)
    return (
        f" But your ranges lean against it, by about {by} on average, "
        "so narrow them before you commit."
    )


def _closeness(study: Study, drawn: Sureness | None, turns_easily: bool) -> str:
    if drawn and turns_easily and all(abs(each - 0.5) < _TOSS_UP for each in drawn.wins.values()):
        return "It is all but a toss-up"
    if drawn and not turns_easily:
        best, *others = (study.rollback.sign * drawn.means[at] for at in study.ranked)
        # The wary may rightly choose what seldom turns out best.
        is_open = drawn.wins[study.ranked[0]] < _CLEAR_WIN and not study.rollback.charges
        turns_easily = is_open or any(each > best for each in others)
    return "It is a close call" * turns_easily


def _second_varies(rollback: Rollback) -> bool:
    if not rollback.figures.question.second_measure:
        return False
    ends = (at for at, _ in rollback.follow() if rollback.outline.shapes[at] is Shape.END)
    return len({rollback.seconds_so_far[at] for at in ends}) > 1


def _worth(study: Study, is_certain: bool, is_ranged: bool) -> str:
    rollback, style = study.rollback, study.style
    at = (study.ranked or [0])[0]  # The root's figures are a blend of any tied options'.
    amount = style.money(study.sign_as_told * rollback.expected[at]) + study.span
    if name := study.question.second_measure:
        amount += f" and {style.number(rollback.expected_seconds[at])} {name}"
    is_plain = rollback.rule is Rule.AVERAGE
    verb = "costs" if study.is_all_cost else "is worth" if is_plain and not name else "comes to"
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
    way = way or ("less" if study.is_all_cost else "more")
    return f"{lead} {way} than {study.named(rival)}"


def _downside(study: Study, best: Profile, ranged_loss: float | None) -> str:
    """Once the totals have ranges, no result is the worst and none is ruled out."""
    is_exact = ranged_loss is None
    is_told = study.rollback.rule is Rule.WORST_CASE
    if study.is_all_cost:
        has_worst = is_exact and len(best.payoffs) > 1 and not is_told
        worst = max(study.sign_as_told * best.payoffs)
        return f"with a worst case of {study.style.money(worst)}" * has_worst
    loss = best.chance_of_loss if ranged_loss is None else ranged_loss
    if not loss:
        said = "with no chance of a loss" if is_exact else "and is very unlikely to lose money"
        return said * study.can_lose
    if loss == 1:
        return f"and {'' if is_exact else 'almost '}always makes a loss"
    return f"with {with_article(study.style.chance(loss))} chance of a loss"


def _choices_in_a_row(rollback: Rollback) -> list[int]:
    """Those that are made before anything is left to chance."""
    made = [0]
    while rollback.outline.shapes[made[-1]] is Shape.DECISION and len(made) <= _CHOICES_TOLD:
        made.append(rollback.picks[made[-1]][0])
    return made[1:]
