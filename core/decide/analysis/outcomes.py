"""How could it turn out?"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from core.answer.charts import Axis, Bar, Bars, Chart, Look, Plot, Series
from core.answer.estimate import Floats
from core.answer.model import AnswerTable, Gist, Heading, Section
from core.answer.rounding import roughly
from core.answer.tree_chart import Shape, strong_part
from core.decide.analysis.study import AS_GIVEN, MOST_LISTED, OPTIONS_CHARTED, Study
from core.decide.diagram import Diagram
from core.decide.rollback import Rollback
from core.decide.scores import is_told_by_odds, odds_of
from core.decide.variation import Endings
from core.names import listed, quoted, some_of
from core.numbers.style import Unit

_MOST_COLUMNS, _MOST_STEPS, _MOST_DRAWN = 30, 400, 60
_STEPS_TOLD = 4


@dataclass(frozen=True)
class Profile:
    """Every total that a plan can end with, in rising order, and the chance of each."""

    payoffs: Floats
    chances: Floats
    ends: list[list[int]]
    """The nodes that end with each total."""

    @property
    def chance_of_loss(self) -> float:
        losing = self.payoffs < 0
        return 1.0 if losing.all() else float(self.chances[losing].sum())

    def at_most(self, amounts: Floats) -> Floats:
        return np.asarray(
            np.r_[0, np.cumsum(self.chances)][np.searchsorted(self.payoffs, amounts, "right")]
        )


def profile(rollback: Rollback, start: int = 0) -> Profile:
    totals: dict[float, float] = defaultdict(float)
    ends: dict[float, list[int]] = defaultdict(list)
    crumb = 1e-13 * rollback.largest  # so that 0.1 + 0.2 - 0.3 is no loss, and no gain
    for at, chance in rollback.follow(start):
        if rollback.outline.shapes[at] is Shape.END:
            total = rollback.so_far[at]
            total = float(f"{total:.13g}") if abs(total) > crumb else 0.0
            totals[total] += chance
            ends[total].append(at)
    payoffs = sorted(totals)
    chances = np.array([totals[each] for each in payoffs])
    return Profile(np.array(payoffs), chances, [ends[each] for each in payoffs])


def how_it_could_turn_out(
    study: Study,
    profiles: dict[int, Profile],
    endings: Mapping[int, Endings | None],
    very_worst: Mapping[int, float],
    level_with: int | None,
) -> Section:
    """`profiles` has each option's, best first, or the root's if the tree starts with chance."""
    best_at, best = next(iter(profiles.items()))
    money, text = study.style.money, _reach(study, best_at, best)
    is_uncertain = any(len(each.payoffs) > 1 for each in profiles.values())
    said = [text, *(_dominance(study, profiles) if is_uncertain else ())]
    if level_with is not None:  # Neither is the choice to be defended.
        said = [text, _reach(study, level_with, profiles[level_with])]
    ranged = {at: each for at, each in endings.items() if each and not study.is_scored}
    if ranged:
        said = [text] * (best_at not in ranged)
        said += [_across_ranges(study, *each) for each in ranged.items()]
        plain = (at for at in endings if at != best_at and at not in ranged)
        said += [_reach(study, at, profiles[at]) for at in plain if len(profiles[at].payoffs) > 1]
        worst = listed(
            f"{study.named(at) if at else 'it'} would come to {money(each)}"
            for at, each in very_worst.items()
        )
        said.append(
            f"With every figure at its worse end, which is unlikely, {worst}."
            if worst
            else "The very ends of the ranges could happen too, but are unlikely."
        )
    if second := study.question.second_measure:
        said.insert(0, f"These totals leave out {second}.")
    charted = dict(list(profiles.items())[:OPTIONS_CHARTED])
    charts: tuple[Chart, ...] = ()
    if is_uncertain:
        charts = (_plain(study, charted), _cumulative(study, charted))
    tables = (replace(_extremes(study, profiles), shown=is_uncertain), *_endings(study, best))
    if is_told_by_odds(study):  # Totals of points mean less than the outcomes' own names.
        charts = tuple(_odds(study, at) for at in charted if odds_of(study, at))
        tables = tuple(replace(each, shown=False) for each in tables)
    exact = AS_GIVEN * bool(ranged)
    return Section(
        "How could it turn out?",
        " ".join(said),
        tuple(replace(each, title=each.title + exact) for each in charts),
        tuple(replace(each, title=each.title + exact) for each in tables),
        folded=True,
        gist=Gist.NOTHING if study.is_scored else Gist.SENTENCE,
    )


def _reach(study: Study, at: int, profile: Profile) -> str:
    subject = study.named(at) if at else "It"
    least, most = map(study.style.money, (profile.payoffs[0], profile.payoffs[-1]))
    if len(profile.payoffs) == 1:
        return f"{subject} comes to {least}."
    if len(profile.payoffs) == 2:
        odds = [study.style.chance(each) for each in profile.chances]
        return f"{subject} comes to either {least} ({odds[0]}) or {most} ({odds[1]})."
    return f"{subject} could come to anything from {least} to {most}."


def _across_ranges(study: Study, at: int, ranged: Endings) -> str:
    loss, ends = ranged.chance_of_loss, (ranged.low, ranged.high)
    low, high = (roughly(end, Unit.MONEY, study.style, (ends[1] - ends[0]) / 2) for end in ends)
    subject = study.named(at) if at else "It"
    can_lose = 0 < loss < 1 and not study.is_cost
    losing = f", and the chance of a loss is {study.style.chance(loss)}" * can_lose
    return f"{subject} is likely to end between {low} and {high}{losing}."


def best_plan(study: Study) -> Section | None:
    """If-then steps, where there is more to do than choose once."""
    outline, rollback = study.outline, study.rollback
    steps: list[tuple[str, str, float]] = []
    for at, chance in rollback.follow():
        if outline.shapes[at] is Shape.DECISION and len(steps) < MOST_LISTED:
            events = [study.named(each) for each in outline.above(at) if outline.is_outcome(each)]
            when = f"If {', then '.join(events[:4][::-1])}" if events else "Then" if at else "First"
            steps.append((when, listed(map(outline.label, rollback.picks[at]), "or"), chance))
    if len(steps) < 2 and (study.ranked or not steps):
        return None
    headings = (
        Heading("when", "When"),
        Heading("choose", "Choose"),
        Heading("probability", "Chance", Unit.CHANCE),
    )
    text = " ".join(f"{when}, choose {quoted(choice)}." for when, choice, _ in steps[:_STEPS_TOLD])
    text += " The table has the other steps." * (len(steps) > _STEPS_TOLD)
    small = sum(rollback.on_best_plan) <= _MOST_DRAWN
    return Section(
        "The best plan, step by step",
        text,
        (strong_part(Diagram(rollback).chart, "The best plan alone"),) if small else (),
        (AnswerTable("plan", "", headings, steps, len(steps) > _STEPS_TOLD),),
    )


def _total(study: Study) -> str:
    return "Total cost" if study.is_cost else "Total"


def _dominance(study: Study, profiles: dict[int, Profile]) -> list[str]:
    (best_at, best), *others = profiles.items()
    always, likelier = [], []
    for at, other in others:
        high, low = (other, best) if study.is_cost else (best, other)
        if high.payoffs[0] > low.payoffs[-1]:
            always.append(study.named(at))
            continue
        amounts = np.union1d(best.payoffs, other.payoffs)
        lead = low.at_most(amounts) - high.at_most(amounts)
        if lead.min() >= -1e-12 and lead.max() > 1e-12:
            likelier.append(study.named(at))
    name, said = study.named(best_at), []
    if always:
        said.append(f"{name} is better than {some_of(always)} in every case.")
    if likelier:
        said.append(
            f"Whatever result you aim for, {name} is at least as likely to reach it "
            f"as {some_of(likelier)}."
        )
    if others and not said:
        rivals = some_of(study.named(at) for at, _ in others)
        said.append(f"It is not better in every case: {rivals} could do as well or better.")
    return said


def _endings(study: Study, best: Profile) -> list[AnswerTable]:
    """The risk profile for programs and, if it is short, with each way named for people."""
    rows = list(zip(best.payoffs.tolist(), best.chances.tolist(), strict=True))
    headings = (
        Heading("payoff", _total(study), Unit.MONEY),
        Heading("probability", "Chance", Unit.CHANCE),
    )
    tables = [AnswerTable("risk_profile", "The chance of each total", headings, rows, shown=False)]
    if 1 < len(rows) <= MOST_LISTED:
        named = [
            (some_of(map(study.outline.trail, ends), 2), *row)
            for ends, row in zip(best.ends, rows, strict=True)
        ]
        title = "Every way that the best plan can end"
        tables.append(AnswerTable("endings", title, (Heading("way", "How"), *headings), named))
    return tables


def _extremes(study: Study, profiles: dict[int, Profile]) -> AnswerTable:
    headings = (
        Heading("option", "Option"),
        Heading(
            "chance_of_loss", "Chance of loss" * (study.can_lose and not study.is_cost), Unit.CHANCE
        ),
        Heading("worst", "Worst", Unit.MONEY),
        Heading("best", "Best", Unit.MONEY),
    )
    ends = (-1, 0) if study.is_cost else (0, -1)
    rows = [
        (
            study.outline.label(at),
            None if study.is_cost else each.chance_of_loss,
            *(float(each.payoffs[end]) for end in ends),
        )
        for at, each in profiles.items()
    ]
    return AnswerTable("extremes", "At worst and at best", headings, rows)


def _odds(study: Study, option: int) -> Bars:
    outline, chance = study.outline, study.figures.chance_as_shown
    is_best = option == study.ranked[0]
    bars = (Bar(outline.label(at), chance(at), strong=is_best) for at in outline.children[option])
    return Bars(outline.label(option), tuple(bars), Unit.CHANCE, span=(0, 1))


def _plain(study: Study, profiles: dict[int, Profile]) -> Plot:
    """Totals close together share a column, and each option has its own place in it."""
    everything = np.concatenate([each.payoffs for each in profiles.values()])
    low, width = everything.min(), (np.ptp(everything) or abs(everything[0]) or 1) / _MOST_COLUMNS
    series = []
    for tone, (at, each) in enumerate(profiles.items()):
        bins, where = np.unique(np.round((each.payoffs - low) / width), return_inverse=True)
        chances = np.bincount(where, each.chances).astype(float)
        places = low + width * (bins + (tone - (len(profiles) - 1) / 2) / len(profiles))
        series.append(
            Series(study.outline.label(at) if at else "", Look.COLUMNS, places, chances, tone=tone)
        )
    across = Axis(_total(study), Unit.MONEY, span=(low - 2 * width, everything.max() + 2 * width))
    return Plot(
        "The chance of each result",
        across,
        Axis("Chance", Unit.CHANCE),
        tuple(series),
    )


def _cumulative(study: Study, profiles: dict[int, Profile]) -> Plot:
    everything = np.concatenate([each.payoffs for each in profiles.values()])
    margin = (np.ptp(everything) or abs(everything[0]) or 1) * 0.03
    series = []
    for tone, (at, each) in enumerate(profiles.items()):
        some = each.payoffs[:: -(-len(each.payoffs) // _MOST_STEPS)]
        x = np.r_[everything.min() - margin, some, each.payoffs[-1], everything.max() + margin]
        series.append(
            Series(study.outline.label(at) if at else "", Look.STEPS, x, each.at_most(x), tone=tone)
        )
    up = Axis("Chance of this much or less", Unit.CHANCE, span=(0, 1))
    return Plot(
        "The chance of ending at or below each amount",
        Axis(_total(study), Unit.MONEY),
        up,
        tuple(series),
    )
