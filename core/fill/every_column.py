"""The answer when every column is filled in."""

from typing import Any

from core.answer.charts import Bar, Bars
from core.answer.model import AnswerTable, Heading, Section, Standing
from core.fill.cautions import FEW, contrast, is_weak
from core.fill.choices import value_to_target
from core.fill.estimates import of_totals, spread_of
from core.fill.filled import Guesses, filled_table
from core.fill.filling import fill
from core.fill.grounds import basis, sources_of
from core.fill.people import Clues, People
from core.fill.sections import TOTAL_HEADINGS, total_rows
from core.fill.study import FillAnswer
from core.names import counted, quoted, some_of
from core.numbers.style import NumberStyle, Unit
from core.project.context import Context

_BARS_SHOWN = 12
_WIDEST_SHOWN = 8
_CHECKS = (
    Heading("question", "Question"),
    Heading("blanks", "Blanks", Unit.COUNT),
    Heading("hidden", "Answers hidden", Unit.COUNT),
    Heading("accuracy", "Got right", Unit.CHANCE),
    Heading("guessing_accuracy", "By guessing", Unit.CHANCE),
)
_NOTHING = "Nothing can be inferred for {}: no one with a blank is like anyone who answered."
_FEW = f"Fewer than {FEW} people show how other answers go with {{}}, too few to rely on."
_UNLIKE = "Those who answered {} may not be typical. Fill in one at a time to see how."
_WEAK = "On hidden answers, this did no better than guessing for {}."


def every_column(people: People, clues: Clues, keep_all: bool, context: Context) -> FillAnswer:
    style = context.style
    gappy = [each for each in people.columns if each.is_usual and each.blanks]
    guesses, totals, checks = {}, {}, []
    doubts: dict[str, list[str]] = {_NOTHING: [], _FEW: [], _UNLIKE: [], _WEAK: []}
    for done, about in enumerate(gappy):
        context.progress.report(done / len(gappy))
        if not (filling := fill(about, clues, keep_all, context.progress)):
            doubts[_NOTHING].append(about.name)
            continue
        guesses[about], totals[about] = Guesses.of(filling), filling.totals
        found = {_FEW: filling.in_both < FEW, _UNLIKE: contrast(filling), _WEAK: is_weak(filling)}
        for doubt in filter(found.get, found):
            doubts[doubt].append(about.name)
        check = filling.check
        scores = (len(check.said), check.accuracy, check.guessing_accuracy) if check else [None] * 3
        checks.append((about.name, about.blanks, *scores))
    rows = [(each.name, *row) for each in gappy for row in total_rows(each, totals.get(each))]
    bars = []
    for about, total in list(totals.items())[:_BARS_SHOWN]:
        at = value_to_target(about.values, about.counts.tolist())
        figures = (float(each[at]) for each in (total.expected, *total.range))
        bars.append(
            Bar(f"{about.name}: {about.values[at]}", next(figures), next(figures), next(figures))
        )
    chart = Bars("Expected answers, among everyone", tuple(bars), Unit.COUNT)
    table = AnswerTable("answer", "", (_CHECKS[0], *TOTAL_HEADINGS), rows, shown=bool(rows))
    filled = filled_table(people, guesses, style) if guesses else None
    sections = [
        Section(charts=(chart,) if bars else (), tables=(table,)),
        Section("How well it does", tables=(AnswerTable("checks", "", _CHECKS, checks),)),
    ][: 2 if checks else 1]
    if filled and len(people.columns) <= _WIDEST_SHOWN:
        sections.append(Section("Each person", tables=(filled,), folded=True))
    blanks = sum(each.blanks for each in guesses)
    return FillAnswer(
        *_in_words(blanks, checks, bool(gappy), style),
        Standing.ANSWERED if guesses or not gappy else Standing.UNSURE,
        {"people": people.count, "blanks": blanks, "columns": len(guesses)},
        tuple(sections),
        tuple(
            doubt.format(some_of(map(quoted, names))) for doubt, names in doubts.items() if names
        ),
        basis(people),
        tuple(one for each in totals.values() for one in of_totals(each, sources_of(people))),
        tuple(map(spread_of, totals.values())),
        filled=filled,
    )


def _in_words(
    blanks: int, checks: list[tuple[Any, ...]], has_gaps: bool, style: NumberStyle
) -> tuple[str, str]:
    if not checks:
        return "Nothing can be inferred." if has_gaps else "There are no gaps to fill.", ""
    headline = (
        f"{style.fixed(blanks)} {counted(blanks, 'blank')} in {style.fixed(len(checks))} "
        f"{counted(len(checks), 'column')} now {counted(blanks, 'has', 'have')} an estimate."
    )
    scored = [row[2:] for row in checks if row[2]]
    if not (hidden := sum(row[0] for row in scored)):
        return headline, ""
    ours, theirs = (sum(row[0] * row[at] for row in scored) / hidden for at in (1, 2))
    return headline, (
        f"It got {style.chance(ours)} of the known answers that it hid from itself right. "
        f"Guessing the commonest got {style.chance(theirs)}."
    )
