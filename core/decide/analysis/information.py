"""What is worth finding out? The gain from knowing an uncertainty before the first choice."""

import math
from functools import reduce

import numpy as np

from core.answer.charts import Bar, Bars
from core.answer.estimate import EACH_CASE, Floats
from core.answer.model import AnswerTable, Gist, Heading, Section
from core.answer.tree_chart import Shape, Slot
from core.decide.analysis.joint import Family, Relations, UndeterminedError
from core.decide.analysis.study import MOST_LISTED, Study
from core.decide.analysis.sureness import TITLE as SURE
from core.decide.analysis.switches import Switch
from core.decide.caution import sure_worth
from core.decide.uncertainties import Uncertainty
from core.decide.variation import Spot, Target, Variation
from core.names import quoted, some_of
from core.numbers.style import Unit

TITLE = "What is worth finding out?"

_MOST_WORK, _MOST_CELLS, _MOST_TOTALS, _MOST_SORTED = 120_000, 20_000_000, 200_000, 6_000_000
_MOST_OUTCOMES, _BARS = 1_000, 8
_TOO_WIDE = "{} has too many outcomes to work out in seconds what knowing it is worth."
_TOO_COSTLY = "Knowing everything has too many combinations to work out in seconds."


def worth_finding_out(
    study: Study, of_ranges: str, guess: Switch | None
) -> tuple[Section, float | None]:
    """The section, and the value of knowing everything. `of_ranges` tells of the estimates."""
    relations = Relations(study.outline, study.uncertainties)
    values, doubts = _each_alone(study, relations)
    if not study.rollback.picks:
        values, doubts = dict.fromkeys(values, 0.0), []
    everything = None
    try:
        everything = _knowing_everything(study, relations)
    except UndeterminedError as doubt:
        doubts.append(str(doubt))
    doubts = list(dict.fromkeys(doubts))[:3]
    study.notes += [doubt for doubt in doubts if doubt == _TOO_COSTLY]
    ranked = sorted(values.items(), key=lambda pair: math.inf if pair[1] is None else -pair[1])
    rows = [(each.name, value) for each, value in ranked[:MOST_LISTED]]
    bars = [
        Bar(name, value, strong=not at)
        for at, (name, value) in enumerate(rows[:_BARS])
        if value is not None
    ]
    money = study.style.money
    said: list[str] = []
    if bars and bars[0].value > 0:
        name = quoted(bars[0].label)
        what = f"the answer to {name}" if bars[0].label.endswith("?") else f"how {name} turns out"
        gain = money(bars[0].value)
        said.append(study.worth_knowing(f"{what} before choosing", gain, is_an_outcome=True))
    elif bars:
        names = some_of((quoted(name) for name, value in rows if value is not None), 3)
        said.append(
            f"Finding out about {names} would not change your plan"
            f"{', one at a time' * (len(bars) > 1)}."
        )
    if everything is not None and len(values) > 1:
        if not bars or money(everything) != money(bars[0].value):
            each = f" a {study.per}" * bool(study.per)
            said.append(
                f"Knowing every outcome beforehand would gain you {money(everything)}{each}."
            )
        bars.append(Bar("Everything", everything))
    is_worthwhile = bool(bars and bars[0].value > 0)
    said += [of_ranges] * bool(of_ranges and not is_worthwhile)  # More amounts would confuse.
    if (is_worthwhile or of_ranges) and not study.per:  # Such as that it is for 300 sales.
        said += dict.fromkeys(filter(None, (e.caution for e in study.figures.estimates.values())))
    if guess and guess.is_slight and study.per == EACH_CASE:
        what = guess.lever.phrase  # Nobody can know each case's outcome, but this they can.
        said = [f"A small change in {what} turns the choice, so a trial to measure it would help."]
    said += doubts
    headings = (Heading("uncertainty", "Find out"), Heading("value", "Worth up to", Unit.MONEY))
    charts = (Bars("The most that it is worth to know the outcome first", tuple(bars), Unit.MONEY),)
    table = AnswerTable("information", "", headings, rows, shown=len(rows) > _BARS)
    text = " ".join(said) or (
        "Nothing that you could find out would change the plan."
        if study.uncertainties or not any(each.span for each in study.levers)
        else f"Nothing here is left to luck. For the figures with a range, see {quoted(SURE)}"
    )
    worthwhile = any(bar.value for bar in bars)
    gist = Gist.SENTENCE if said and not study.is_scored else Gist.NOTHING  # Nobody pays in points.
    return Section(TITLE, text, charts * worthwhile, (table,), folded=True, gist=gist), everything


def _each_alone(
    study: Study, relations: Relations
) -> tuple[dict[Uncertainty, float | None], list[str]]:
    values: dict[Uncertainty, float | None] = {}
    doubts, work = [], 0
    # Those nearest the root come first, since they are the likeliest to matter.
    nodes = study.outline.nodes
    for each in sorted(
        study.uncertainties, key=lambda each: min(nodes[at].depth for at in each.branches)
    ):
        if work > _MOST_WORK:
            study.notes.append(
                f"The tree is large, so only its first {study.style.fixed(len(values))} "
                "uncertainties were tried for what finding them out is worth."
            )
            break
        try:
            if len(each.outcomes) > _MOST_OUTCOMES:
                raise UndeterminedError(_TOO_WIDE.format(quoted(each.name)))
            family = relations.family_of(each)
        except UndeterminedError as doubt:
            values[each] = None
            doubts.append(str(doubt))
            continue
        given = _given(relations, family, each)
        variation = Variation(study.rollback, given, study.progress)
        work += variation.cost + 20
        chances = family.chances(each, {})
        assert chances is not None
        values[each] = gain(study, variation.run(given).worth[0], chances)
    return values, doubts


def _given(relations: Relations, family: Family, learnt: Uncertainty) -> dict[Target, Floats]:
    """The chances throughout the tree, for each outcome of the one that is learnt."""
    count = len(learnt.outcomes)
    given: dict[Target, Floats] = {}
    for member in family.members:
        for (at, branches), usual in zip(member.branches.items(), member.chances, strict=True):
            if member is learnt:
                table = np.eye(count)
            else:
                before = relations.before(at)
                rows = (family.chances(member, {**before, learnt: each}) for each in range(count))
                table = np.array([usual if row is None else row for row in rows])
            given |= {Spot(branch, Slot.CHANCE): table[:, i] for i, branch in enumerate(branches)}
    return given


def _knowing_everything(study: Study, relations: Relations) -> float:
    if not study.uncertainties or not study.rollback.picks:
        return 0.0
    families = list({id(f): f for f in map(relations.family_of, study.uncertainties)}.values())
    if all(len(each.branches) == 1 for each in study.uncertainties):
        return gain(study, *_hindsight(study))
    if math.prod(family.joint.size for family in families) * len(study.outline) > _MOST_CELLS:
        raise UndeterminedError(_TOO_COSTLY)
    members = [member for family in families for member in family.members]
    chances = reduce(np.multiply.outer, (family.joint.ravel() for family in families)).ravel()
    given: dict[Target, Floats] = {}
    stride = len(chances)
    for member in members:
        stride //= len(member.outcomes)
        outcomes = np.arange(len(chances)) // stride % len(member.outcomes)
        for outcome in range(len(member.outcomes)):
            certain = (outcomes == outcome).astype(float)
            given |= {
                Spot(each[outcome], Slot.CHANCE): certain for each in member.branches.values()
            }
    return gain(
        study, Variation(study.rollback, given, study.progress).run(given).worth[0], chances
    )


def _hindsight(study: Study) -> tuple[Floats, Floats]:
    """The scores that perfect foresight can end with, and their chances.

    Where no uncertainty appears twice, a choice's options are independent. The chance that the
    best of them is at most some score is then the product of their own such chances.
    """
    outline, work = study.outline, 0
    found: dict[int, tuple[Floats, Floats]] = {}
    for at in reversed(range(len(outline))):
        below = [found.pop(child) for child in outline.children[at]]
        scores, chances = np.zeros(1), np.ones(1)
        if below:
            study.progress.report()
            scores, where = np.unique(
                np.concatenate([each for each, _ in below]), return_inverse=True
            )
            work += len(scores) * len(below)
            if len(scores) > _MOST_TOTALS or work > _MOST_SORTED:
                raise UndeterminedError(_TOO_COSTLY)
            if outline.shapes[at] is Shape.CHANCE:
                weights = (study.figures.chances[child] for child in outline.children[at])
                parts = [weight * each for weight, (_, each) in zip(weights, below, strict=True)]
                chances = np.bincount(where, np.concatenate(parts)).astype(float)
            else:
                at_most = (
                    np.r_[0, np.cumsum(p)][np.searchsorted(s, scores, "right")] for s, p in below
                )
                chances = np.diff(reduce(np.multiply, at_most), prepend=0)
            scores, chances = scores[chances > 0], chances[chances > 0]
        own = study.rollback.scores[at] - study.rollback.charges.get(at, 0.0)
        found[at] = scores + own, chances
    return found[0]


def gain(study: Study, worths: Floats, chances: Floats) -> float:
    """How much better the tree does on learning which of these it is worth, than not knowing."""
    worths, chances = worths[chances > 0], chances[chances > 0] / chances.sum()
    tolerance = study.rollback.tolerance
    informed = sure_worth(chances, worths, tolerance) if tolerance else chances @ worths
    extra = float(informed - study.rollback.worth[0])
    return extra if extra > 1e-10 * study.rollback.largest else 0.0
