"""How much risk can I bear?"""

import math
from functools import reduce
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from core.answer.charts import Bar, Bars
from core.answer.estimate import Floats
from core.answer.model import AnswerTable, Gist, Heading, Section
from core.answer.rounding import roughly
from core.answer.tree_chart import Shape
from core.decide.analysis.boundary import first_crossing
from core.decide.analysis.study import Study
from core.decide.question import AT_RISK, Rule
from core.decide.rollback import Rollback
from core.decide.variation import Variation
from core.names import listed
from core.numbers.style import Unit

_MOST_NODES, _MOST_RANGED = 12_000, 1_000
_MOST_CHANGES, _APART = 3, 1.2
_NO_LEAD, _FEARFUL, _BEYOND_REASON = 1e-7, 1e-3, 0.01
_FEARLESS = 1e9
"""A risk tolerance, as a multiple of the largest amount, that leaves only the average."""
_EXTREMES = ((Rule.WORST_CASE, "Safest"), (Rule.BEST_CASE, "Best if all goes well"))
_WARINESS = ((1, "even slightly"), (0.25, "fairly"), (0, "very"))
"""By the least risk tolerance for each, as a multiple of the largest amount in the tree."""


class Wary(NamedTuple):
    """The option for the fairly wary, or else the first for the warier, or else the best."""

    option: int
    degree: str = ""
    """Such as `fairly`. Empty if it takes great caution, or none will do."""


def how_much_risk(study: Study, is_ranged: bool) -> tuple[Section, Wary | None]:
    """There is no `Wary` if the user has said how wary they are, or if caution was not tried."""
    rollback, money = study.rollback, study.style.money
    said, charts, changes, wary = [], [], [], None
    if rollback.tolerance:
        best = study.ranked[0]
        said.append(
            f"As you would risk {money(AT_RISK * rollback.tolerance)} on a coin toss to win "
            f"twice as much, {study.named(best)} is as good to you as a sure "
            f"{'cost of ' * study.is_cost}{money(rollback.worth_to_you(best))}."
        )
    is_large = len(study.outline) > _MOST_NODES
    if is_large or len(rollback.doubts.ends) > _MOST_RANGED:
        study.notes.append("The tree is too large to try at every level of caution in seconds.")
    elif rollback.rule is Rule.AVERAGE and _stakes(study):
        variation = Variation(rollback, (), study.progress, whole=True)
        changes = _changes(study, variation)
        wary = None if rollback.tolerance else _for_the_wary(study, changes)
        charts.append(_chart(study, variation, [at for at, _, _ in changes]))
        said += [_switch_in_words(study, *each) for each in changes] or [
            _whatever_the_caution(study, variation)
        ]
    # The ends of a tree are not the extremes once its amounts have ranges.
    for rule, praise in () if is_ranged else _EXTREMES:
        extreme = Rollback(study.figures, rule)
        names = listed(map(study.named, extreme.picks[0][:3]), "or")
        later = " if later choices aim for it too" * _has_later_choice(study, extreme.picks[0][0])
        counting = f", counting {study.question.second_measure}" * bool(rollback.rate)
        said.append(
            f"{praise} is {names}, with a {rule} of "
            f"{money(extreme.worth_to_you(0))}{counting}{later}."
        )
    headings = (
        Heading("risk_tolerance", "Risk tolerance", Unit.MONEY),
        Heading("above", "Best above it"),
        Heading("below", "Best below it"),
    )
    rows = [
        (at, study.outline.label(bold), study.outline.label(cautious))
        for at, bold, cautious in changes
    ]
    table = AnswerTable("risk_switches", "Where caution turns the advice", headings, rows, False)
    title, text = "How much risk can I bear?", " ".join(said)
    gist = Gist.SENTENCE if rollback.tolerance else Gist.NOTHING
    return Section(title, text, tuple(charts), (table,), folded=True, gist=gist), wary


def _for_the_wary(study: Study, changes: list[tuple[float, int, int]]) -> Wary:
    if not changes or changes[0][0] < _BEYOND_REASON * _stakes(study):
        return Wary(study.ranked[0])
    ordinary = [each for each in changes if each[0] >= _WARINESS[1][0] * _stakes(study)]
    tolerance, _, option = (ordinary or changes[:1])[-1]
    return Wary(option, _wariness(study, tolerance) * bool(ordinary))


def _whatever_the_caution(study: Study, variation: Variation) -> str:
    stakes = _stakes(study)
    worth = variation.run({}, tolerance=stakes * np.array([_FEARLESS, _FEARFUL])).worth
    top, *others = sorted(study.ranked, key=lambda at: -worth[at][1])
    leads = np.min([worth[top] - worth[at] for at in others], axis=0) / stakes
    if leads[0] < _NO_LEAD < leads[1]:
        return f"There is a tie on average, and caution settles it for {study.named(top)}."
    return "The advice is the same however much or little risk you can bear."


def _stakes(study: Study) -> float:
    return max(study.rollback.largest, study.rollback.doubts.largest)


def _wariness(study: Study, tolerance: float) -> str:
    return next(words for least, words in _WARINESS if tolerance >= least * _stakes(study))


def _switch_in_words(study: Study, tolerance: float, bold: int, cautious: int) -> str:
    money, loss = study.style.money, float(f"{AT_RISK * tolerance:.3g}")
    better = f"{study.named(cautious)} is better than {study.named(bold)}"
    if study.rollback.tolerance:
        return (
            f"{study.named(bold)} beats {study.named(cautious)} only for someone who would risk "
            f"over {money(loss)}."
        )
    return (
        f"If you are {_wariness(study, tolerance)} wary of risk, {better}. You are that wary if "
        f"you would refuse a coin toss that wins {money(2 * loss)} or loses {money(loss)}."
    )


def _has_later_choice(study: Study, at: int) -> bool:
    return Shape.DECISION in study.outline.shapes[at : study.outline.ends[at]]


def _changes(study: Study, variation: Variation) -> list[tuple[float, int, int]]:
    """From bold to cautious: each tolerance at which the advice changes, from what and to what."""
    options, largest = study.ranked, _stakes(study)

    def worths(logs: Floats) -> Floats:
        worth = variation.run({}, tolerance=np.exp(logs)).worth
        return np.array([worth[at] for at in options])

    changes: list[tuple[float, int, int]] = []
    path = np.log(largest) + np.linspace(np.log(1e5), np.log(1e-5), 240)
    while len(changes) < _MOST_CHANGES and len(path) > 1:
        table = worths(path)
        leader = int(table[:, 0].argmax())

        def lead(values: Floats, leader: int = leader) -> Floats:
            return np.asarray(
                values[leader]
                - reduce(np.maximum, np.delete(values, leader, axis=0))
                + 1e-9 * largest
            )

        if not (crossing := first_crossing(path, lead(table), lambda logs: lead(worths(logs)))):
            break
        at, past = crossing
        follower = int(worths(np.array([past]))[:, 0].argmax())
        changes.append((float(np.exp(at)), options[leader], options[follower]))
        path = np.r_[past, path[path < past]]
    return changes


def _chart(study: Study, variation: Variation, changes: list[float]) -> Bars:
    """A row for each of a few kinds of people, from the boldest to the wariest."""
    money, own = study.style.money, AT_RISK * (study.rollback.tolerance or math.inf)
    turns = [AT_RISK * each for each in changes or [_stakes(study) / 4]]
    between = (float(f"{math.sqrt(a * b):.2g}") for a, b in pairwise(turns))
    beyond = (float(f"{each:.1g}") for each in (2 * turns[0], turns[-1] / 2, turns[-1] / 5))
    others = (each for each in (*between, *beyond) if not own / _APART < each < own * _APART)
    stakes = sorted({math.inf, own, *others}, reverse=True)
    tolerances = np.minimum(np.array(stakes) / AT_RISK, _FEARLESS * _stakes(study))
    worth = variation.run({}, tolerance=tolerances).worth
    bars = []
    for row, stake in enumerate(stakes):
        best, second, *_ = sorted(study.ranked, key=lambda at: -worth[at][row])
        who = "If risk does not matter"
        if stake < math.inf:
            who = f"{'As' if stake == own else 'If'} you could bear to lose {money(stake)}"
        lead = float(worth[best][row] - worth[second][row])
        text = f"ahead by {roughly(lead, Unit.MONEY, study.style, lead)}"
        bar = Bar(f"{who}: {study.named(best)}", lead, strong=stake == own, text=text)
        bars.append(bar if lead > _NO_LEAD * _stakes(study) else Bar(who, 0, text="a tie"))
    title = "Which option would suit you, by how much you could bear to lose on a gamble"
    return Bars(title, tuple(bars), Unit.MONEY)
