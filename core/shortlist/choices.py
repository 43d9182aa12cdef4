"""Choosing the tables and columns that the user has not."""

from collections.abc import Sequence
from dataclasses import replace

from core.names import name_key
from core.project.context import Context
from core.shortlist.lists import positions_in
from core.shortlist.question import Shape, ShortlistQuestion
from core.shortlist.shapes import (
    could_name,
    list_column,
    looks_like_lists,
    shape_of,
    suits,
    visitor_column,
)
from core.shortlist.visits import page_column
from core.tables.sheet import read_sheet
from core.tables.table import Table


def settled(question: ShortlistQuestion, context: Context) -> ShortlistQuestion:
    """The question with its blanks filled in. With no table to use, `table` stays empty."""
    tables = [table for table in context.tables if suits(table)]
    if question.log is None and not question.seen:
        question = _with_log(question, tables)
    elif question.log and question.table and not question.page_column:
        question = _with_its_pages(question, context, tables)
    likely = [table for table in tables if looks_like_lists(table)]
    if not question.table and not likely:
        return question
    table = context.table(question.table) if question.table else _likeliest(question, likely)
    shape, by = _layout(question, table)
    question = replace(question, table=table.id, shape=shape, list_column=by)
    if not question.log:
        return question
    log = context.table(question.log, "log")
    sheet = read_sheet(log)
    page = question.page_column or page_column(log, table)[0] or list_column(sheet).name
    others = [each for each in sheet.columns if each.name != page and could_name(each)]
    visitor = visitor_column(sheet) or (others or sheet.columns)[0]
    return replace(
        question, page_column=page, visitor_column=question.visitor_column or visitor.name
    )


def _with_log(question: ShortlistQuestion, tables: Sequence[Table]) -> ShortlistQuestion:
    """The log and the pages' table that fit best. The chosen table may be either."""
    logs = [table for table in tables if _is_log(table)]
    pairs = [
        (page_column(log, pages)[1], log, pages)
        for log in logs
        for pages in tables
        if pages not in logs and question.table in ("", log.id, pages.id)
    ]
    named, log, pages = max(pairs, key=lambda pair: pair[0], default=(0, None, None))
    if named and log and pages:
        if question.table == log.id:  # What was said of the log's layout is not true of the pages.
            question = replace(question, shape=None, list_column="", about="")
        return replace(question, table=pages.id, log=log.id)
    for log in logs:  # It may describe its own pages.
        if question.table in ("", log.id) and _describes_pages(log):
            return replace(question, table=log.id, log=log.id)
    return question


def _with_its_pages(
    question: ShortlistQuestion, context: Context, tables: Sequence[Table]
) -> ShortlistQuestion:
    """A log that names nothing in the chosen table may name the rows of another."""
    log = context.table(question.log or "", "log")
    if question.log == question.table or page_column(log, context.table(question.table))[1]:
        return question
    pages = max(tables, key=lambda table: page_column(log, table)[1], default=log)
    if not page_column(log, pages)[1]:
        return question
    return replace(question, table=pages.id, shape=None, list_column="")


def _is_log(table: Table) -> bool:
    """Its visitors come back, unlike those who answer a survey."""
    sheet = read_sheet(table)
    visitor = visitor_column(sheet)
    return visitor is not None and len(visitor.labels.categories) < len(sheet)


def _describes_pages(log: Table) -> bool:
    sheet = read_sheet(log)
    pages = list_column(sheet)
    return any(
        len(set(zip(pages.labels.codes[:5000], column.labels.codes[:5000], strict=True)))
        == len(set(pages.labels.codes[:5000]))
        for column in sheet.columns
        if column not in (pages, visitor_column(sheet))
    )


def _likeliest(question: ShortlistQuestion, tables: Sequence[Table]) -> Table:
    def promise(table: Table) -> tuple[bool, bool, bool]:
        sheet = read_sheet(table)
        repeats = len(list_column(sheet).labels.categories) < len(sheet)
        is_lists = repeats or shape_of(table) is not Shape.ENTRIES
        return table.id != question.log, is_lists and not _is_log(table), len(sheet.columns) < 4

    return max(reversed(tables), key=promise)


def _layout(question: ShortlistQuestion, table: Table) -> tuple[Shape, str]:
    """Where the seen names stand settles it: teams seen give the meets that they share."""
    sheet = read_sheet(table)
    usual = list_column(sheet)
    shape = question.shape or (Shape.ENTRIES if question.list_column else shape_of(table))
    if question.list_column or not question.seen:
        return shape, question.list_column or usual.name
    first = sheet.columns[0]
    top = sheet.names if sheet.frame.header else [column.cells[0] for column in sheet.columns]
    places = [(Shape.COLUMNS, usual.name, top), (Shape.ROWS, usual.name, [*first.text, top[0]])]
    places[:0] = [
        (Shape.ENTRIES, column.name, list(column.labels.categories))
        for column in (usual, *sheet.columns)
        if name_key(column.name) != name_key(question.about)
    ]

    def fit(place: tuple[Shape, str, list[str]]) -> tuple[int, bool]:
        return int((positions_in(place[2], question.seen) >= 0).sum()), place[0] is shape

    allowed = [place for place in places if question.shape in (None, place[0])]
    return max(allowed, key=fit, default=(shape, usual.name))[:2]
