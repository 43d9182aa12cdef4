"""A range that reaches further one way averages something other than its likeliest value.

A tree shows the figures as they were typed, unless those averages would give other advice.
"""

from collections.abc import Mapping

from core.answer.estimate import Estimate
from core.decide.analysis.levers import input_units
from core.decide.figures import Figures
from core.decide.question import DecideQuestion, Rule
from core.decide.rollback import Rollback
from core.names import quoted, some_of
from core.numbers.style import NumberStyle
from core.project.question import Link


def rolled_back(
    question: DecideQuestion, estimates: Mapping[Link, Estimate], style: NumberStyle
) -> Rollback:
    typed = Rollback(Figures(question, estimates, style))
    if typed.is_complete and typed.figures.leaning and question.rule is Rule.AVERAGE:
        averaged = Rollback(Figures(question, estimates, style, at_averages=True))
        if averaged.is_complete and averaged.picks != typed.picks:
            return averaged
    return typed


def about_averages(figures: Figures) -> str:
    if not figures.at_averages:
        return ""
    units, show = input_units(figures), figures.style.show
    counts = (
        f"{quoted(figures.inputs[key].name)} counts as {show(figures.values[key], units[key])} "
        f"rather than {show(likeliest, units[key])}"
        for key, likeliest in figures.leaning.items()
        if key not in figures.unused_inputs
    )
    return (
        "Your ranges reach far enough one way to change the advice, so the tree uses their "
        f"averages: {some_of(counts, 2)}."
    )
