"""The tree and its options side by side, which open the answer."""

from core.answer.charts import Bar, Bars, Chart
from core.answer.model import AnswerTable, Heading, Section
from core.decide.analysis.sureness import Sureness
from core.decide.diagram import Diagram
from core.decide.question import Rule
from core.decide.rollback import Rollback
from core.names import quoted
from core.numbers.style import Unit

_BARS = 12


def side_by_side(
    rollback: Rollback,
    options: list[int],
    drawn: Sureness | None,
    lead: float = 0,
    level: tuple[str, ...] = (),
) -> Section:
    """With its range, a slim lead does not fill the chart. `lead` is as the headline gives it."""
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
    diagram = Diagram(rollback, level=level)
    charts: list[Chart] = [diagram.chart]
    if drawn and _is_lead_hidden(rollback, options, drawn):
        best, rival = options
        gain = Bar(label(best), lead, *drawn.lead, True)
        title = f"The gain over {quoted(label(rival))}: {plain.lower()}"
        charts.append(Bars(title, (gain,), Unit.MONEY))
    elif options:
        ranges = drawn.ranges if drawn else {}
        spans = {at: (low, high) for at, (low, high) in ranges.items() if low < high}
        if any(rollback.outline.has_luck_from(at) for at in options if at not in spans):
            spans = {}  # The one with no range would pass for the sure one.
        bars = (
            Bar(label(at), rollback.worth_to_you(at), low, high, diagram.is_marked(at))
            for at in options[:_BARS]
            for low, high in [spans.get(at, (None, None))]
        )
        title = f"Each option: {(to_you if adjusted else plain).lower()}"
        charts.append(Bars(title, tuple(bars), Unit.MONEY))
    shown = adjusted or bool(question.second_measure) or len(options) > _BARS
    return Section(
        charts=tuple(charts),
        tables=(AnswerTable("options", "", headings, rows, shown and bool(rows)),),
    )


def _is_lead_hidden(rollback: Rollback, options: list[int], drawn: Sureness) -> bool:
    """Two options that share a doubt have ranges that overlap, however sure the lead is."""
    if len(options) != 2 or rollback.tolerance or rollback.rate:
        return False
    lows, highs = zip(*(drawn.ranges[at] for at in options), strict=True)
    return drawn.lead[0] > 0 and max(lows) < min(highs)
