"""How a table was read, in plain words."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from core.errors import InputError
from core.names import counted, listed, quoted, some_of
from core.numbers.style import NumberStyle
from core.statistics.doubts import KindDoubt, kind_doubt
from core.statistics.layout import Layout, layout_of
from core.statistics.reading import attributes_as_written, statements_of
from core.tables.notes import notes_on, on_rows
from core.tables.sheet import Sheet
from core.tables.table import Kind, Table

_TOLD_SINGLY = 6
_MOST_RENAMED = 30


@dataclass(frozen=True)
class Summary:
    sheet: Sheet
    layout: Layout
    sentences: list[str]
    attributes: dict[str, list[str]]
    problem: InputError | None = None
    notes: Sequence[str] = ()
    doubt: KindDoubt | None = None


def summarise(table: Table, style: NumberStyle) -> Summary:
    summary = _summary(table, style)
    if not (tallies := summary.layout.tallies):
        return replace(summary, notes=notes_on(table, summary.sheet))
    notes = list(on_rows(table, summary.sheet))
    if tallies.left_out:
        names = some_of(map(quoted, tallies.left_out))
        notes.append(f"Left out what is not a count with its percentage: {names}.")
    return replace(summary, notes=notes)


def _summary(table: Table, style: NumberStyle) -> Summary:
    layout = layout_of(table)
    sheet = layout.sheet
    if not len(sheet):
        prompt = "Type or paste your figures, with the headings in the first row."
        return Summary(sheet, layout, [prompt], {})
    if layout.kind is Kind.LISTS:
        lists = f"{style.fixed(len(sheet))} {counted(len(sheet), 'list')} of items, one to a row."
        return Summary(sheet, layout, [lists], {})
    if layout.kind is Kind.RECORDS:
        rows, columns = len(sheet), len(sheet.columns)
        records = f"{style.fixed(rows)} {counted(rows, 'record')}"
        size = f"{records} of {columns} {counted(columns, 'column')}."
        return Summary(sheet, layout, [size], _few_labels(sheet), doubt=kind_doubt(table, layout))
    try:
        return Summary(sheet, layout, _sentences(table), attributes_as_written(table))
    except InputError as error:
        return Summary(sheet, layout, [], {}, error)


def _few_labels(sheet: Sheet) -> dict[str, list[str]]:
    """The columns of records whose names can be matched to those of other tables."""
    few = (each for each in sheet.columns if len(each.cells.spellings) <= 4 * _MOST_RENAMED)
    labels = {each.name: list(each.labels.categories) for each in few}
    return {name: values for name, values in labels.items() if 0 < len(values) <= _MOST_RENAMED}


def _sentences(table: Table) -> list[str]:
    """A sentence for each thing that it says, or for each grouping if that would be too many."""
    statements = statements_of(table)
    if len(statements) <= _TOLD_SINGLY:
        return [f"{statement.in_words()}." for statement in statements]
    by_grouping: dict[tuple[str, ...], list[str]] = {}
    for statement in statements:
        by_grouping.setdefault(statement.given, []).extend(map(quoted, statement.about))
    sentences = []
    for given, names in by_grouping.items():
        if given:
            verb = counted(len(names), "varies", "vary")
            sentences.append(f"How {some_of(names)} {verb} by {listed(map(quoted, given))}.")
        else:
            sentences.append(f"The overall shares of {some_of(names)}.")
    return sentences
