"""How every command reads a table, and the options that correct it."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from app.typed_options import one_of
from core.errors import InputError
from core.names import find_name
from core.statistics.doubts import kind_doubt
from core.statistics.layout import layout_of
from core.tables.delimited import SEPARATORS
from core.tables.files import load_table
from core.tables.sheet import read_sheet
from core.tables.table import Kind, ReadAs, Reading, Table


def add_table_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("reading tables").add_argument
    add("--sheet", default="", metavar="S", help="the sheet of a workbook")
    add("--encoding", default="", metavar="E", help="of a text file, such as mac_roman or cp1250")
    add("--separator", default="", help=f"{', '.join(SEPARATORS)}, or any sign")
    add("--header-row", type=_row, metavar="N", help="the row of the headings, or 0 for none")
    add("--header-rows", type=int, choices=(1, 2), help="how many rows the headings take")
    add("--keep-every-row", action="store_true", help="read totals and footnotes as data")
    add(
        "--read-as",
        type=_way,
        action="append",
        default=[],
        metavar="[COLUMN=]WAY",
        help=f"how to read one column, or any that is in doubt: {', '.join(ReadAs)}",
    )
    for option, help_text in (
        ("--fill-down", "a blank in this column stands for the label above it"),
        ("--keep-blanks", "a blank in this column is not known"),
    ):
        add(option, action="append", default=[], metavar="COLUMN", help=help_text)
    add("--kind", type=one_of(Kind), choices=list(Kind), help="overrule the kind of table")


def read_table(path: Path, arguments: argparse.Namespace) -> Table:
    return read_tables([path], arguments)[0]


def read_tables(paths: Sequence[Path], arguments: argparse.Namespace) -> tuple[Table, ...]:
    """A correction to a column holds for whichever of the tables have it, and one of them must."""
    reading = Reading(
        sheet=arguments.sheet,
        encoding=arguments.encoding,
        separator=arguments.separator,
        header_row=arguments.header_row,
        header_rows=arguments.header_rows,
        keep_every_row=arguments.keep_every_row,
        columns=tuple((name, way) for name, way in arguments.read_as if name),
        in_doubt=tuple(way for name, way in arguments.read_as if not name),
        filled_down=(
            *((name, True) for name in arguments.fill_down),
            *((name, False) for name in arguments.keep_blanks),
        ),
        kind=arguments.kind,
    )
    tables = tuple(load_table(path, reading=reading) for path in paths)
    headings: list[str] = []
    for path, table in zip(paths, tables, strict=True):
        if not len(sheet := read_sheet(table)):
            raise InputError(f"{path.name}: there are headings, but no rows beneath them.")
        if doubt := kind_doubt(table, layout_of(table)):
            print(f"weighpoint: {path.name} can be read two ways. {doubt}", file=sys.stderr)
        headings += sheet.frame.names.values()
    try:
        for name, _ in (*reading.columns, *reading.filled_down):
            find_name(name, headings, "column")
    except InputError as error:
        raise InputError(f"{', '.join(path.name for path in paths)}: {error}") from error
    return tables


def _row(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError("give a row's number, or 0 for no headings")
    return int(text)


def _way(text: str) -> tuple[str, ReadAs]:
    name, _, way = text.rpartition("=")
    return name, one_of(ReadAs)(way)
