"""How sure is this advice? The tree is rolled back for many draws from its figures' ranges."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from itertools import product

import numpy as np

from core.answer.charts import Bar, Bars
from core.answer.estimate import EACH_CASE, Floats, range_of
from core.answer.model import AnswerTable, Gist, Heading, Section
from core.answer.rounding import roughly
from core.answer.tree_chart import Slot
from core.decide.analysis.levers import counted_chances
from core.decide.analysis.study import MOST_LISTED, Study
from core.decide.caution import sure_worth
from core.decide.formula.suppliers import suppliers
from core.decide.moved import drawn, ends_of
from core.decide.question import Rule
from core.decide.rollback import TIE
from core.decide.variation import Endings, Spot, Target, Variation
from core.names import capitalised, with_article
from core.numbers.style import Unit

DRAWS = 10_000
TITLE = "How sure is this advice?"

_LONGEST_NAME, _NEXT_TO_NOTHING = 60, 1e-4
_OTHERS = "Figures with no range are taken as exact."
_LEAST_DRAWS, _MOST_WORK = 500, 60_000_000
_BANDS, _MOST_TRIED_ALONE = 20, 100
_CLEAR_LEAD = 0.18
"""In standard deviations. It is four standard errors at the fewest draws."""
_SURE, _MOST_AT_THEIR_ENDS = 0.9, 10
_LOPSIDED = 0.05
"""The part of its range by which a mean must differ from the usual value to be told."""


@dataclass(frozen=True)
class Sureness:
    draws: int
    wins: dict[int, float]
    """The share of draws in which each option is best. Ties share a draw."""
    ranges: dict[int, tuple[float, float]]
    """Of what the root and each option are worth."""
    means: dict[int, float]
    """What each is worth over all the draws, allowing for caution."""
    favoured: int | None
    """Another option that does clearly better over all the draws, as lopsided ranges allow."""
    endings: dict[int, Endings | None]
    """Of the best two plans, where the ranges move the totals that they can end with."""
    very_worst: dict[int, float]
    """Of the same plans, with a few typed ranges each at its worse end."""
    lead: tuple[float, float]
    """The likely range of the best option's lead over the last."""
    gain_from_knowing: float
    """From knowing the drawn figures before the first choice."""
    gains_alone: Callable[[], dict[Target, float]]
    """The same for each by itself, which few answers need. Empty if there are many."""

    @property
    def best_endings(self) -> Endings | None:
        return next(iter(self.endings.values()))


def drawn_values(study: Study, count: int) -> dict[Target, Floats]:
    values: dict[Target, Floats] = {}
    values.update(drawn(study.figures, count, study.figures.estimates).items())
    for uncertainty in study.uncertainties:
        for (at, branches), chances in zip(
            uncertainty.branches.items(), uncertainty.chances, strict=True
        ):
            nodes = study.outline.nodes
            moving = any(values.keys() & suppliers(nodes[each].chance) for each in branches)
            if (cases := nodes[at].cases) and not moving:
                study.progress.report()
                shares = counted_chances(uncertainty, chances, cases, count)
                values |= {Spot(each, Slot.CHANCE): shares[:, i] for i, each in enumerate(branches)}
    return values


def sureness(study: Study) -> Sureness | None:
    """None if nothing has a range, or if the tree is too large to draw from."""
    variation = Variation(study.rollback, drawn_values(study, 1), study.progress, as_trials=True)
    if not variation.cost:
        return None
    count = min(DRAWS, _MOST_WORK // variation.cost)
    if count < _LEAST_DRAWS:
        study.notes.append("The tree is too large to test the advice across its ranges in seconds.")
        return None
    values = drawn_values(study, count)
    worth = variation.run(values).worth
    usable = np.isfinite(worth[0])
    if not usable.any():
        return None
    options = np.array([worth[at][usable] for at in study.ranked or [0]])
    best = options >= options.max(axis=0) - TIE * study.rollback.largest
    wins = (best / best.sum(axis=0)).mean(axis=1).tolist()
    ranges = {at: range_of(study.in_money(each[usable])) for at, each in worth.items()}
    overall = {at: _overall(study, each[usable]) for at, each in worth.items()}
    scores = [overall[at] for at in study.ranked or [0]]
    top = int(np.argmax(scores))
    noise = _CLEAR_LEAD * (options[top] - options[0]).std() + TIE * study.rollback.largest
    # The ranges that come with a course are not the user's to narrow.
    leans = scores[top] - scores[0] > noise and not any(
        e.course for e in study.figures.estimates.values()
    )
    lead = range_of(options[0] - options[-1])
    fewer = {key: each[: _MOST_WORK // len(study.outline)] for key, each in values.items()}
    endings = {at: variation.endings(fewer, at) for at in study.ranked[:2] or [0]}

    def gains_alone() -> dict[Target, float]:
        if len(values) * len(options) > _MOST_TRIED_ALONE:
            return {}
        return {key: _gain_alone(options, each[usable]) for key, each in values.items()}

    return Sureness(
        int(usable.sum()),
        dict(zip(study.ranked, wins, strict=False)),
        {at: (float(low), float(high)) for at, (low, high) in ranges.items()},
        {at: study.rollback.sign * each for at, each in overall.items()},
        study.ranked[top] if leans else None,
        endings,
        _very_worst(study, variation, values, endings),
        (float(lead[0]), float(lead[1])),
        float((options.max(axis=0) - options).mean(axis=1).min()),
        gains_alone,
    )


def _very_worst(
    study: Study,
    variation: Variation,
    ranged: Collection[Target],
    endings: dict[int, Endings | None],
) -> dict[int, float]:
    """Only typed ranges have ends. It is empty if a formula is worst elsewhere, or fails there."""
    keys = [each for each in ranged if isinstance(each, str)]
    if len(keys) < len(ranged) or len(keys) > _MOST_AT_THEIR_ENDS:
        return {}
    corners = np.array(list(product(*(ends_of(study.figures, key) for key in keys))))
    values: dict[Target, Floats] = dict(zip(keys, corners.T, strict=True))
    if not variation.run(values).valid.all():
        return {}
    found, sign = {}, study.rollback.sign
    for at, tried in endings.items():
        if tried and (ends := variation.endings(values, at)):
            found[at], drawn_worst = (e.most if study.is_cost else e.least for e in (ends, tried))
            if not np.isfinite(found[at]) or sign * found[at] > sign * drawn_worst:
                return {}
    return found


def _overall(study: Study, scores: Floats) -> float:
    if tolerance := study.rollback.tolerance:
        return float(sure_worth(np.full(len(scores), 1 / len(scores)), scores, tolerance))
    return float(scores.mean())


def how_sure(study: Study, found: Sureness | None) -> tuple[Section, str]:
    """The section, and any of it that should go under the headline."""
    if found is None:
        text = (
            "No figure has a range yet, so the advice is only as good as your figures. To test it, "
            "give an input a low and a high, say how many cases a chance was counted out of, "
            "or link an estimate."
        )
        return Section(TITLE, text, folded=True), ""
    style, best = study.style, (study.ranked or [0])[0]
    spans = (_span(study, found, at) for at in study.ranked[:2] or [0])
    span = next(filter(None, spans), "")
    if len(study.ranked) < 2:
        return Section(TITLE, span, folded=True, gist=Gist.SENTENCE), span
    share = found.wins[best]
    lead = f"{_unsure(study)}, but the advice holds for any likely value."
    is_an_average = study.is_plain_average and study.outline.has_luck_from(0)
    better = "better on average" if is_an_average else "the better bet"
    if share < 1:
        rival = study.named(study.ranked[1]) if len(study.ranked) == 2 else "another option"
        lead = (
            f"{_unsure(study)}, {'but there is only' if share > _SURE else 'so there is'} "
            f"{with_article(style.chance(1 - share))} chance that {rival} is really {better}."
        )
        if is_an_average and study.per != EACH_CASE:
            lead += " That is about the average, and not about how it turns out this time."
    guesses = [each for each in study.levers if each.unit is Unit.CHANCE and not each.span]
    match guesses:
        case [only]:
            lead += f" This assumes that {only.phrase} is exactly {only.show(only.base, style)}."
        case [_, *_]:
            lead += " This assumes that the chances you typed are exactly right."
    scores = (each for each in study.levers if each.unit is not Unit.CHANCE)
    if study.is_scored and not any(e.span and isinstance(e.targets[0], str) for e in scores):
        lead += " The points are not tested here, and other points can turn the advice."
    if any(not each.moves_alone for each in study.figures.estimates.values()):
        lead += " The linked chances rise and fall together, so a bad day hurts both options."
    if found.favoured is not None:
        lead += f" Over the whole of their ranges, {study.named(found.favoured)} does better."
    is_false_comfort = bool(guesses) and share > _SURE  # The least sure figures were not varied.
    headings = (
        Heading("option", "Option"),
        Heading("best_in", "Better bet", Unit.CHANCE),
        Heading("low", "Likely from", Unit.MONEY),
        Heading("high", "To", Unit.MONEY),
    )
    # Never being drawn does not make a result impossible.
    edge = 0.5 / found.draws
    shares = {at: min(max(each, edge), 1 - edge) for at, each in found.wins.items()}
    rows = [(study.outline.label(at), each, *found.ranges[at]) for at, each in shares.items()]
    bars = tuple(
        Bar(name, each, strong=not at) for at, (name, each, *_) in enumerate(rows[:MOST_LISTED])
    )
    chart = Bars(f"The chance that each option is really {better}", bars, Unit.CHANCE, span=(0, 1))
    table = AnswerTable(
        "sureness", f"How far each option’s {_measure(study)} could move", headings, rows
    )
    return Section(
        TITLE,
        " ".join(filter(None, [lead, span, _OTHERS])),
        (chart,),
        (table,),
        folded=True,
        gist=Gist.NOTHING,  # What matters of it is under the headline.
        hint="To test a chance too, type it as a range, such as 50% to 70%." * bool(guesses),
    ), lead * (not is_false_comfort)


def _unsure(study: Study) -> str:
    ranged = [each.phrase for each in study.levers if each.span]
    is_brief = len(ranged) == 1 and len(ranged[0]) <= _LONGEST_NAME
    if is_brief:
        return f"{capitalised(ranged[0])} is only an estimate"
    return "Some figures are only estimates"


def pinning_down(study: Study, found: Sureness | None) -> str:
    """Trials make later choices with the figures known, and average money, not its worth."""
    rollback, worth = study.rollback, found.gain_from_knowing if found else 0.0
    is_plain = rollback.rule is Rule.AVERAGE and not rollback.tolerance and not study.is_scored
    is_worthless = worth <= _NEXT_TO_NOTHING * rollback.largest
    if not (found and is_plain) or len(rollback.picks) != 1 or is_worthless:
        return ""
    gain = roughly(worth, Unit.MONEY, study.style, worth)
    said = study.worth_knowing("the estimates for sure", f"about {gain}")
    gains = found.gains_alone()
    ranged = [each for each in study.levers if each.targets[0] in gains]
    first = max(ranged, key=lambda each: gains[each.targets[0]], default=None)
    is_clear = first and len(ranged) > 1 and gains[first.targets[0]] > 0
    return f"{said} Check {first.phrase} first." if first and is_clear else said


def _gain_alone(options: Floats, draws: Floats) -> float:
    """From choosing afresh in each band of one figure's draws."""
    bands = np.array_split(np.argsort(draws), min(_BANDS, len(draws)))
    chosen = sum(options[:, band].sum(axis=1).max() for band in bands)
    return float(chosen - options.sum(axis=1).max()) / len(draws)


def _measure(study: Study) -> str:
    rollback = study.rollback
    return study.worth_title.lower() if rollback.tolerance or rollback.rate else rollback.rule


def _span(study: Study, found: Sureness, at: int) -> str:
    rollback, (low, high), mean = study.rollback, found.ranges[at], found.means[at]
    least, most, centre = (
        roughly(each, Unit.MONEY, study.style, (high - low) / 2) for each in (low, high, mean)
    )
    if least == most:
        return ""
    what = _measure(study)
    is_lopsided = abs(mean - rollback.worth_to_you(at)) > _LOPSIDED * (high - low)
    usual = study.style.money(rollback.worth_to_you(at))
    centred = f". Over all of that it comes to {centre}, not the tree’s {usual}" * is_lopsided
    subject = f"the {what} for {study.named(at)}" if at else f"its {what}"
    return f"Since the figures are unsure, {subject} is likely between {least} and {most}{centred}."
