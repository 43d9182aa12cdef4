"""A tree's answer: its advice, then each analysis."""

import math
from dataclasses import replace
from functools import lru_cache

from core.answer.estimate import EACH_CASE, Estimate, Floats, Source
from core.answer.model import Answer, Section, Standing
from core.decide.accounts import accounts, itemised
from core.decide.analysis.asking import worth_asking
from core.decide.analysis.information import worth_finding_out
from core.decide.analysis.outcomes import best_plan, how_it_could_turn_out, profile
from core.decide.analysis.risk import how_much_risk
from core.decide.analysis.sensitivity import what_would_change
from core.decide.analysis.study import Study
from core.decide.analysis.sureness import Sureness, drawn_values, how_sure, pinning_down, sureness
from core.decide.analysis.switches import Search
from core.decide.analysis.turning import the_one_to_tell, turns_of
from core.decide.figures import Figures
from core.decide.for_whom import for_whom
from core.decide.grounds import basis
from core.decide.notes import lost_links, notes_on
from core.decide.opening import opening
from core.decide.options import side_by_side
from core.decide.question import DecideQuestion, Goal, Rule
from core.decide.rollback import Rollback
from core.decide.scores import (
    is_told_by_odds,
    odds_in_words,
    odds_side_by_side,
)
from core.decide.taken import advice_given, given_figures
from core.decide.variation import Variation
from core.errors import InputError
from core.names import quoted
from core.numbers.style import Unit
from core.progress import Progress
from core.project.context import Context

_SIGNS = {
    Goal.PROFIT: "Give a cost a minus sign, as in −500.",
    Goal.COST: "Amounts are costs, so give a gain a minus sign.",
}
_RISK_EVENS_OUT = (
    "Over many cases the luck evens out, so caution does not settle a toss-up like this one."
)


def answer(question: DecideQuestion, context: Context) -> Answer:
    if question.risk_tolerance is not None and not 0 < question.risk_tolerance < math.inf:
        raise InputError(
            "What you would risk on a coin toss must be more than zero.", "risk_tolerance"
        )
    figures = Figures(question, context.estimates, context.style)
    context.progress.report()
    rollback = Rollback(figures)
    context.progress.report()
    if not rollback.is_complete:
        return _unfinished(rollback)
    if all(node.payoff is None and node.second is None for node in question.nodes):
        return Answer(
            "Say what each option would gain or cost.",
            f"Click any word on the tree and type. {_SIGNS[question.goal]} If you are unsure, "
            "type a range such as 10k to 20k. Click + to add an option, several costs and gains, "
            "or what could happen next. The advice appears here as you go.",
            Standing.WAITING,
        )
    return _analysed(Study(rollback, context.progress))


def _analysed(study: Study) -> Answer:
    rollback, question = study.rollback, study.question
    profiles = {at: profile(rollback, at) for at in study.ranked or [0]}
    best = next(iter(profiles.values()))
    drawn = sureness(study)
    endings = drawn.endings if drawn else {}
    loss = ((drawn and drawn.best_endings) or best).chance_of_loss
    sure, how_often = how_sure(study, drawn)
    search = Search(study)
    turns_easily = any(each.is_slight for each in search.turns)
    linked = turns_of(study, search.turns)
    turn = the_one_to_tell(linked)
    level_with = turn.switch.instead if turn and turn.point.is_level else None
    change, nearest_switch = what_would_change(study, search, level_with)
    lead = study.lead_as_shown(study.ranked[-1]) if study.ranked else 0
    advice = advice_given(study, turns_easily, turn) if study.ranked else None
    options = side_by_side(rollback, study.ranked, drawn, lead, advice.level if advice else ())
    lists = itemised(study.figures)
    sections = [
        *(_by_odds(study, options) if is_told_by_odds(study) else [options]),
        for_whom(turn) if turn and turn.point.rate.groups else None,
        best_plan(study),
        accounts(rollback, lists),
        how_it_could_turn_out(
            study, profiles, endings, drawn.very_worst if drawn else {}, level_with
        ),
        change,
        sure,
    ]
    everything, asking = None, {}
    if rollback.rule is Rule.AVERAGE:
        finding_out, everything = worth_finding_out(
            study, pinning_down(study, drawn), search.nearest_guess
        )
        asking = worth_asking(study)
        sections += [
            finding_out,
            *(
                replace(each, title="What should I ask about this case?", folded=True)
                for each in asking.values()
            ),
        ]
    if_wary = None
    if len(study.ranked) > 1 and (study.outline.has_luck_from(0) or any(endings.values())):
        risk, if_wary = how_much_risk(study, is_ranged=any(endings.values()))
        if level_with is not None:
            risk = replace(risk, text=_RISK_EVENS_OUT, charts=())
        if study.is_scored and not rollback.tolerance:  # Points hold the fear of a bad end already.
            risk, if_wary = Section(tables=risk.tables), None
        sections.append(risk)
    if any(each.per == EACH_CASE for each in study.figures.estimates.values()):
        if_wary = None  # Over many cases, the risk evens out.
    grounds = basis(rollback, lists)
    picks = [rollback.outline.label(at) for at in rollback.picks[0]] if study.ranked else []
    headline, detail = opening(
        study, profiles, drawn, if_wary, turns_easily, turn, nearest_switch, how_often
    )
    return Answer(
        headline,
        detail,
        values={
            "value": rollback.expected[0],
            "best": picks[0] if picks else None,
            "tied_with": picks[1:],
            "chance_of_loss": None if study.is_cost else loss,
            "second_value": rollback.expected_seconds[0] if question.second_measure else None,
            "certainty_equivalent": rollback.worth_to_you(0) if rollback.tolerance else None,
            "perfect_information": everything,
        },
        sections=tuple(filter(None, sections)),
        notes=notes_on(study),
        basis=grounds,
        estimates=(_worth(study, drawn, grounds.sources),),
        feedback=asking,
        advice=advice,
        odds=odds_in_words(study),
        turning_points={each.link: each.point for each in linked},
        style=study.style,
        given=given_figures(study),
    )


def _by_odds(study: Study, options: Section) -> list[Section]:
    """The odds and the tree, and no chart of points."""
    return [
        Section(tables=(odds_side_by_side(study),)),
        replace(options, charts=options.charts[:1]),
    ]


def _unfinished(rollback: Rollback) -> Answer:
    faults, outline = rollback.figures.faults, rollback.outline
    at = min(faults, key=lambda at: (faults[at].is_gap, at))
    more = f" {len(faults) - 1} more marked on the tree." if len(faults) > 1 else ""
    known = [each for each in rollback.options if not math.isnan(rollback.worth[each])]
    gap = faults[at].is_gap
    return Answer(
        "The tree is not finished yet." if gap else "Something in the tree needs mending.",
        f"At {quoted(outline.trail(at))}: {faults[at].message}{more}",
        Standing.WAITING if gap else Standing.BAD_INPUT,
        sections=(side_by_side(rollback, known, None),),
        notes=tuple(lost_links(rollback.figures)),
        style=rollback.figures.style,
    )


def _worth(study: Study, drawn: Sureness | None, sources: tuple[Source, ...]) -> Estimate:
    """What the whole tree is worth, for another tree to use as a payoff."""
    calm = Study(study.rollback, Progress())  # Whoever draws later outlives this answer's progress.

    @lru_cache(maxsize=1)
    def draw(count: int) -> Floats:
        values = drawn_values(calm, count)
        variation = Variation(calm.rollback, values, calm.progress, as_trials=True)
        return calm.in_money(variation.run(values).worth[0])

    low, high = drawn.ranges[0] if drawn else (None, None)
    label = f"{study.question.title or 'The best plan'}: {study.worth_title.lower()}"
    value = study.rollback.worth_to_you(0)
    return Estimate("worth", label, value, Unit.MONEY, low, high, sources, draw if drawn else None)
