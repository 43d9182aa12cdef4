"""Small tables that read as records, but could truly be of another kind."""

from dataclasses import dataclass

from core.names import quoted
from core.statistics.layout import Layout
from core.statistics.pivot import could_be_cross_tab, sides_of
from core.tables.column import tidy
from core.tables.lists import could_be_lists
from core.tables.table import Kind, Table
from core.tables.values import ColumnType


@dataclass(frozen=True)
class KindDoubt:
    question: str
    readings: tuple[tuple[Kind, str], ...]
    """Each kind, with the answer that chooses it."""

    def __str__(self) -> str:
        answers = (f"{words}: add --kind {kind}." for kind, words in self.readings)
        return " ".join((self.question, *answers))


def kind_doubt(table: Table, layout: Layout) -> KindDoubt | None:
    sheet, reading = layout.sheet, table.reading
    is_told = reading.kind or reading.header_row is not None
    if is_told or layout.kind is not Kind.RECORDS or not sheet.frame.header:
        return None
    if could_be_cross_tab(sheet):
        column = sides_of(sheet)[1][0]
        return KindDoubt(
            f"What is the {quoted(tidy(column.cells[0]))} under {quoted(column.name)}?",
            ((Kind.RECORDS, "A score or an amount"), (Kind.CROSS_TAB, "How many in that group")),
        )
    only_words = all(each.resembles is ColumnType.TEXT for each in sheet.columns)
    if only_words and could_be_lists(table.grid):
        return KindDoubt(
            f"What is row {sheet.header_row + 1}, which starts with {quoted(sheet.names[0])}?",
            ((Kind.RECORDS, "The columns’ headings"), (Kind.LISTS, "Items, like the other rows")),
        )
    return None
