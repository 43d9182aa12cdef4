"""The parts of the answer for one column."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from core.answer.charts import Bar, Bars
from core.answer.counted import counted_range
from core.answer.half_cases import with_half_cases
from core.answer.model import AnswerTable, Heading, Section
from core.fill.cautions import is_weak
from core.fill.cautions import people as headcount
from core.fill.check import Check
from core.fill.filled import everyones_chances
from core.fill.filling import Filling, Totals, unsure
from core.fill.people import Asked, People
from core.names import capitalised, quoted
from core.numbers.style import NumberStyle, Unit
from core.tables.grid import Positions

TOTAL_HEADINGS = (
    Heading("name", "Answer"),
    Heading("known", "Known", Unit.COUNT),
    Heading("expected", "Expected in all", Unit.COUNT),
    Heading("low", "Likely from", Unit.COUNT),
    Heading("high", "To", Unit.COUNT),
)
_BARS_SHOWN = 10
_CLUES_SHOWN = 2
_SLACK = 1e-9


def total_rows(about: Asked, totals: Totals | None) -> list[tuple[Any, ...]]:
    """The commonest first. With no totals, only what is known."""
    figures = [totals.expected, *totals.range] if totals else np.full((3, len(about.values)), None)
    rows = zip(
        about.values, about.counts.tolist(), *(each.tolist() for each in figures), strict=True
    )
    return sorted(rows, key=lambda row: -(row[2] or row[1]))


def totals_section(about: Asked, totals: Totals | None, target: str, style: NumberStyle) -> Section:
    rows = total_rows(about, totals)
    bars = tuple(
        Bar(name, expected, low, high, name == target, text=f"{style.fixed(expected)}")
        for name, _, expected, low, high in (rows[:_BARS_SHOWN] if totals else ())
    )
    chart = Bars(f"Expected answers for {quoted(about.name)}, among everyone", bars, Unit.COUNT)
    table = AnswerTable("answer", "", TOTAL_HEADINGS, rows, shown=bool(rows))
    return Section(charts=(chart,) if bars else (), tables=(table,))


def together(filling: Filling, target: int, style: NumberStyle) -> tuple[Section, dict[str, Any]]:
    """Each way round, and both together, for the answer that goes most with the target."""
    about, clue = filling.about, filling.used[0]
    table = filling.overlap.table(clue)
    sizes, hits, both = table.sum(axis=1), table[:, target], table.sum()
    excess = (hits - sizes * hits.sum() / both) / np.sqrt(np.maximum(sizes, 1))
    best = int(np.where(sizes > 0, excess, -np.inf).argmax())
    this, that = quoted(about.values[target]), quoted(clue.values[best])
    if about.values[target].casefold() in map(str.casefold, clue.values) or len(this) < 6:
        this, that = f"{this} for {quoted(about.name)}", f"{that} for {quoted(clue.name)}"
    joint, size, all_hits = hits[best], sizes[best], hits.sum()
    lines = [
        f"{headcount(int(both), style)} answered both {quoted(clue.name)} and {quoted(about.name)}."
    ]
    for whole, given, then in ((size, that, this), (all_hits, this, that)):
        if whole:
            lines.append(
                f"Of the {style.fixed(whole)} who said {given}, {style.fixed(joint)} also said "
                f"{then}: {style.chance(joint / whole)}."
            )
    lines.append(
        f"Of all {style.fixed(both)}, {style.fixed(joint)} said the two together: "
        f"{style.chance(joint / both)}."
    )
    values = {
        "clue": clue.name,
        "clue_value": clue.values[best],
        "value_given_clue": joint / size,
        "clue_given_value": joint / all_hits if all_hits else None,
        "both_together": joint / both,
    }
    groups = _groups(filling, clue, target)
    return Section("How the two go together", "\n".join(lines), tables=(groups,)), values


def _groups(filling: Filling, clue: Asked, target: int) -> AnswerTable:
    table = filling.overlap.table(clue)
    waiting = np.bincount(clue.codes[filling.blanks] + 1, minlength=len(table) + 1)[1:].tolist()
    rows: list[tuple[Any, ...]] = []
    for name, counts, blanks in zip(clue.values, table, waiting, strict=True):
        if size := int(counts.sum()):
            pair = np.array([counts[target], size - counts[target]])
            low, high = counted_range(pair, 0)
            chances = float(with_half_cases(counts)[target]), float(low), float(high)
            rows.append((name, size, int(pair[0]), *chances, blanks))
    headings = (
        Heading("name", capitalised(clue.name)),
        Heading("asked_both", "Asked both", Unit.COUNT),
        Heading("count", "Said it", Unit.COUNT),
        Heading("probability", "Chance", Unit.CHANCE),
        Heading("low", "Likely from", Unit.CHANCE),
        Heading("high", "To", Unit.CHANCE),
        Heading("not_asked", "Not asked", Unit.COUNT),
    )
    title = f"The chance of {quoted(filling.about.values[target])}"
    if any(not count and blanks for _, _, count, *_, blanks in rows):
        title += (
            ". Where nobody said it, the expected total counts none, and its range allows a few"
        )
    return AnswerTable("groups", title, headings, sorted(rows, key=lambda row: -row[3]))


def targets(
    people: People, filling: Filling, target: int, threshold: float, style: NumberStyle
) -> Section:
    chances = filling.chances.told[:, target]
    order = np.argsort(-chances, kind="stable")
    chosen, chances = order[chances[order] >= threshold - _SLACK], unsure(chances)
    value, bar = quoted(filling.about.values[target]), style.chance(threshold)
    known = f"{style.fixed(filling.about.counts[target])} known to have said {value}"
    if len(chosen):
        text = (
            f"Besides the {known}, try {headcount(len(chosen), style)} with a chance of at least "
            f"{bar}. About {style.fixed(chances[chosen].sum())} of them would say it."
        )
    else:
        text = (
            f"Start with the {known}. No one else has a chance of {bar}: the best is "
            f"{style.chance(chances.max())}. Lower the threshold to list them."
        )
    headings, columns = _who(people, filling, filling.blanks[chosen])
    headings.append(Heading("probability", "Estimated chance", Unit.CHANCE))
    rows = list(zip(*columns, chances[chosen].tolist(), strict=True))
    table = AnswerTable("targets", "", tuple(headings), rows, shown=bool(rows))
    return Section("Whom to target", text, tables=(table,))


def each_person(people: People, filling: Filling, target: int) -> Section:
    about, everyone = filling.about, np.arange(people.count)
    chances, is_blank = everyones_chances(filling, filling.chances.told), about.codes < 0
    headings, columns = _who(people, filling, everyone)
    headings += [
        Heading("answer", about.name),
        Heading("status", "Known or estimate"),
        Heading("probability", f"Chance of {quoted(about.values[target])}", Unit.CHANCE),
    ]
    likeliest = np.array([f"{value}?" for value in about.values], object)[chances.argmax(axis=1)]
    columns += [
        np.where(is_blank, likeliest, about.written(everyone)).tolist(),
        np.array(["known", "estimate"], object)[is_blank.astype(int)].tolist(),
        chances[:, target].tolist(),
    ]
    table = AnswerTable("people", "", tuple(headings), list(zip(*columns, strict=True)))
    return Section("Each person", tables=(table,), folded=True)


def _who(
    people: People, filling: Filling, who: Positions
) -> tuple[list[Heading], list[Sequence[Any]]]:
    """What to know each person by, and the best clues that they gave."""
    columns: list[Sequence[Any]]
    if key := people.key:
        headings, columns = [Heading("person", key.name)], [key.written(who).tolist()]
    else:
        column, rows = people.columns[0].parts[0]
        lines = np.append(column.grid_rows + 1, 0)[rows[who]].tolist()
        headings, columns = [Heading("person", "Row")], [[line or None for line in lines]]
    for clue in filling.used[:_CLUES_SHOWN]:
        headings.append(Heading("", clue.name))
        columns.append(clue.written(who).tolist())
    return headings, columns


def checked(filling: Filling, target: int, style: NumberStyle) -> Section:
    title = "How well it does"
    if not (check := filling.check):
        return Section(title, "Too few answered both questions to try it on hidden answers.")
    text = (
        f"It hid {style.fixed(len(check.said))} known answers from itself, a fifth at a time, and "
        f"got {style.chance(check.accuracy)} of them right. Always guessing the commonest answer "
        f"would get {style.chance(check.guessing_accuracy)}."
    )
    if not is_weak(filling):
        text += f" Its chances had {style.chance(check.skill)} less error than the overall shares."
    headings = (
        Heading("band", "Where it gave a chance of"),
        Heading("people", "People", Unit.COUNT),
        Heading("expected", "Expected to say it", Unit.COUNT),
        Heading("actual", "Did say it", Unit.COUNT),
    )
    name = f"Hidden answers of {quoted(filling.about.values[target])}"
    rows = list(_calibration(check, target, style))
    return Section(title, text, tables=(AnswerTable("check", name, headings, rows),))


def _calibration(check: Check, target: int, style: NumberStyle) -> Iterator[tuple[Any, ...]]:
    chances = check.chances[:, target]
    quarters = np.minimum(4 * chances, 3).astype(int)
    for quarter in np.unique(quarters).tolist():
        inside = quarters == quarter
        band = f"{style.chance(quarter / 4)} to {style.chance((quarter + 1) / 4)}"
        actual = int((check.said[inside] == target).sum())
        yield band, int(inside.sum()), float(chances[inside].sum()), actual
