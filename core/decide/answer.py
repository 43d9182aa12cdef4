"""A tree's answer: its advice, then each analysis."""

import math
from dataclasses import replace
from functools import lru_cache

from core.answer.charts import Bar, Bars, Chart
from core.answer.estimate import Estimate, Floats, Source
from core.answer.model import Answer, AnswerTable, Gist, Heading, Note, Section, Standing
from core.answer.tree_chart import Shape
from core.decide.advice import advice, at_usual_figures, safer_option, worth_to_you
from core.decide.analysis.asking import worth_asking
from core.decide.analysis.information import worth_finding_out
from core.decide.analysis.outcomes import best_plan, how_it_could_turn_out, profile
from core.decide.analysis.risk import how_much_risk
from core.decide.analysis.sensitivity import what_would_change
from core.decide.analysis.study import Study
from core.decide.analysis.sureness import Sureness, drawn_values, how_sure, sureness
from core.decide.diagram import Diagram
from core.decide.figures import Figures
from core.decide.grounds import basis, idle_inputs, lost_links
from core.decide.question import DecideQuestion, Goal, Rule
from core.decide.rollback import Rollback
from core.decide.scores import against_the_rival, is_told_by_odds
from core.decide.taken import advice_given, course_taken, given_figures
from core.decide.variation import Variation
from core.errors import InputError
from core.names import quoted, some_of
from core.numbers.style import Unit
from core.progress import Progress
from core.project.context import Context

_BARS, _LONGEST_CAPTION = 12, 200
_SIGNS = {
    Goal.PROFIT: "Give a cost a minus sign, as in −500.",
    Goal.COST: "Amounts are costs, so give a gain a minus sign.",
}


def answer(question: DecideQuestion, context: Context) -> Answer:
    if question.risk_tolerance is not None and not 0 < question.risk_tolerance < math.inf:
        raise InputError("A risk tolerance must be more than zero.", "risk_tolerance")
    figures = Figures(question, context.estimates, context.style)
    context.progress.report()
    rollback = Rollback(figures)
    context.progress.report()
    if not rollback.is_complete:
        return _unfinished(rollback)
    if all(node.payoff is None and node.second is None for node in question.nodes):
        return Answer(
            "Say what each option would gain or cost.",
            f"Click any word on the tree and type. {_SIGNS[question.goal]} Click + to add an "
            "option, or what could happen next. The advice appears here as you go.",
            Standing.WAITING,
        )
    study = Study(rollback, context.progress)
    profiles = {at: profile(rollback, at) for at in study.ranked or [0]}
    best = next(iter(profiles.values()))
    drawn = sureness(study)
    ranged_loss = drawn.chance_of_loss if drawn else None
    loss = best.chance_of_loss if ranged_loss is None else ranged_loss
    sure, how_often = how_sure(study, drawn)
    change, nearest_switch, turns_easily = what_would_change(study)
    sections = [
        _options(rollback, study.ranked, drawn if drawn and drawn.overrules else None),
        best_plan(study),
        how_it_could_turn_out(
            study, profiles, next(iter(drawn.endings.values())) if drawn else None
        ),
        change,
        sure,
    ]
    everything, asking = None, {}
    if rollback.rule is Rule.AVERAGE:
        finding_out, everything = worth_finding_out(study, drawn)
        asking = worth_asking(study)
        sections += [
            finding_out,
            *(
                replace(each, title="What should I ask about this case?", folded=True)
                for each in asking.values()
            ),
        ]
    if len(study.ranked) > 1 and Shape.CHANCE in study.outline.shapes:
        sections.append(how_much_risk(study, is_ranged=ranged_loss is not None))
    grounds = basis(rollback)
    note = study.outline.nodes[0].note  # Such as what the whole tree's amounts are for.
    caption = note if len(note) <= _LONGEST_CAPTION else ""
    picks = [rollback.outline.label(at) for at in rollback.picks[0]] if study.ranked else []
    safer = safer_option(study, profiles, drawn) if turns_easily else ""
    detail = [caption, worth_to_you(study), safer, nearest_switch, how_often]
    if is_told_by_odds(study):
        detail = [against_the_rival(study), caption, nearest_switch]
    if drawn and drawn.overrules:
        detail = [caption, how_often, at_usual_figures(study, best)]
        sections = [each if each is sure else _at_the_likeliest(each) for each in sections]
    advised = drawn.advised if drawn else next(iter(profiles))
    objection = course.objection if (course := course_taken(study, advised)) else ""
    return Answer(
        f"{advice(study, best, drawn, turns_easily)} {objection}".strip(),
        "\n".join(filter(None, detail)),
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
        notes=(
            *lost_links(rollback.figures),
            *idle_inputs(figures),
            *_without_amounts(study),
            *_maybe_costs(study),
            *_set_aside(study),
            *study.notes,
        ),
        basis=grounds,
        estimates=(_worth(study, drawn, grounds.sources),),
        feedback=asking,
        advice=advice_given(study, advised) if study.ranked else None,
        style=study.style,
        given=given_figures(study),
    )


def _at_the_likeliest(section: Section | None) -> Section | None:
    if not (section and section.text):
        return section
    return replace(
        section, text=f"At your likeliest figures only: {section.text}", gist=Gist.NOTHING
    )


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
        sections=(_options(rollback, known),),
        notes=tuple(lost_links(rollback.figures)),
        style=rollback.figures.style,
    )


def _without_amounts(study: Study) -> list[str]:
    """A bare option plainly brings nothing. One with outcomes was probably left unfinished."""
    outline = study.outline
    names = [
        study.named(at)
        for at in study.ranked
        if outline.children[at]
        and all(
            node.payoff is None and node.second is None
            for node in outline.nodes[at + 1 : outline.ends[at]]
        )
    ]
    nothing = study.style.money(0)
    return (
        [f"No amount is given for what follows {some_of(names)}, so that counts as {nothing}."]
        if names
        else []
    )


def _maybe_costs(study: Study) -> list[str]:
    """Sure gains alone need no tree, so they may well be prices typed without a minus sign."""
    is_bare = Shape.CHANCE not in study.outline.shapes and min(study.figures.payoffs) >= 0
    is_bare = is_bare and not study.figures.estimates
    note = Note("These amounts count as gains.", "If they are costs, say so on the Goal tab.")
    return [note] * (is_bare and not study.is_cost and not study.question.second_measure)


def _set_aside(study: Study) -> list[str]:
    """What the user has entered that the tree's rule takes no account of."""
    rule, notes = study.rollback.rule, []
    if rule is not Rule.AVERAGE and study.question.risk_tolerance:
        notes.append(f"Your risk tolerance has no effect while gambles are judged by the {rule}.")
    if rule is not Rule.AVERAGE and 0 in study.figures.chances:
        notes.append(f"Even an outcome with a chance of 0% can count as the {rule}.")
    return notes


def _options(rollback: Rollback, options: list[int], overruling: Sureness | None = None) -> Section:
    question, label = rollback.figures.question, rollback.outline.label
    adjusted = bool(rollback.tolerance or rollback.rate)
    to_you = "Cost to you" if rollback.sign < 0 else "Worth to you"
    plain = "On average" if rollback.rule is Rule.AVERAGE else rollback.rule.capitalize()
    headings = (
        Heading("option", "Option"),
        Heading("value", plain, Unit.MONEY),
        Heading("second", question.second_measure.capitalize(), Unit.NUMBER),
        Heading("worth", to_you if adjusted else "", Unit.MONEY),
    )
    rows = [
        (
            label(at),
            rollback.expected[at],
            rollback.expected_seconds[at] if question.second_measure else None,
            rollback.worth_to_you(at),
        )
        for at in options
    ]
    charts: list[Chart] = [Diagram(rollback).chart]
    if options:
        bars = (
            Bar(label(at), rollback.worth_to_you(at), strong=rollback.on_best_plan[at])
            for at in options[:_BARS]
        )
        title = f"Each option: {(to_you if adjusted else plain).lower()}"
        if overruling:
            means, advised = overruling.means, overruling.advised
            bars = (Bar(label(at), means[at], strong=at == advised) for at in options[:_BARS])
            title += ", across the ranges"
        charts.append(Bars(title, tuple(bars), Unit.MONEY))
    shown = adjusted or bool(question.second_measure) or len(options) > _BARS
    return Section(
        charts=tuple(charts),
        tables=(AnswerTable("options", "", headings, rows, shown and bool(rows)),),
    )


def _worth(study: Study, drawn: Sureness | None, sources: tuple[Source, ...]) -> Estimate:
    """What the whole tree is worth, for another tree to use as a payoff."""
    calm = Study(study.rollback, Progress())  # Whoever draws later outlives this answer's progress.

    @lru_cache(maxsize=1)
    def draw(count: int) -> Floats:
        values = drawn_values(calm, count)
        return calm.in_money(Variation(calm.rollback, values, calm.progress).run(values).worth[0])

    low, high = drawn.ranges[0] if drawn else (None, None)
    label = f"{study.question.title or 'The best plan'}: {study.worth_title.lower()}"
    value = study.rollback.worth_to_you(0)
    return Estimate("worth", label, value, Unit.MONEY, low, high, sources, draw if drawn else None)
