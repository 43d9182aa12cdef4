"""Works out what is likely from tables of statistics or records, and what you know so far."""

import argparse
from dataclasses import replace
from pathlib import Path

from app.output import answered
from app.table_options import add_table_options, read_tables
from app.typed_options import chance
from core.bands import read_bands
from core.errors import InputError
from core.names import find_name, unused_name
from core.narrow.gathering import Library
from core.narrow.question import NarrowQuestion, read_finding
from core.numbers.style import NumberStyle
from core.numbers.typed import read_number
from core.project.answers import ask
from core.project.context import Context
from core.report.model import Report
from core.tables.table import Provenance, Table


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("tables", nargs="+", type=Path, metavar="TABLE")
    parser.add_argument(
        "--about", required=True, metavar="A", help="what you want to know, or '*' for everything"
    )
    parser.add_argument(
        "--given",
        action="append",
        default=[],
        metavar="F",
        help="a finding: A=v, A=v1|v2, A!=v, or A=v@0.8 for a report that is 80%% sure",
    )
    parser.add_argument(
        "--threshold", type=chance, default=0.6, metavar="T", help="sure enough at (0.6)"
    )
    parser.add_argument("--each", type=Path, metavar="FILE", help="give each of its rows a verdict")
    parser.add_argument("--trust", metavar="TABLE", help="believe this one where tables disagree")
    parser.add_argument(
        "--cap", action="append", default=[], metavar="TABLE=N", help="count it as N cases at most"
    )
    parser.add_argument(
        "--size", action="append", default=[], metavar="TABLE=N", help="its sample size"
    )
    parser.add_argument(
        "--bands", action="append", default=[], metavar="COLUMN=30,50", help="the tops of its bands"
    )
    add_table_options(parser)


def run(arguments: argparse.Namespace) -> Report:
    paths: list[Path] = list(dict.fromkeys(arguments.tables))
    read = read_tables([*paths, *filter(None, [arguments.each])], arguments)
    tables: dict[str, Table] = {}
    for table in read[: len(paths)]:
        name = unused_name(table.name, tables)
        tables[name] = replace(table, name=name)

    def named(text: str) -> str:
        return find_name(Path(text).stem if Path(text).suffix else text, list(tables), "table")

    def figures(options: list[str]) -> dict[str, float]:
        if any("=" not in option for option in options):
            raise InputError("--size and --cap need the form TABLE=N.")
        pairs = (option.rpartition("=") for option in options)
        found = {named(name): read_number(number, NumberStyle()) for name, _, number in pairs}
        if min(found.values(), default=1) < 1:
            raise InputError("A number of cases must be 1 or more.")
        return found

    for name, size in figures(arguments.size).items():
        tables[name] = replace(tables[name], provenance=Provenance(sample_size=size))
    try:
        attributes = list(Library(tuple(tables.values())).values)
    except InputError:  # The answer gives the cause.
        attributes = []
    cases = read[len(paths) :]
    question = NarrowQuestion(
        about=arguments.about,
        findings=tuple(read_finding(text, attributes) for text in arguments.given),
        threshold=arguments.threshold,
        trusted=tables[named(arguments.trust)].id if arguments.trust else "",
        caps=tuple((tables[name].id, cap) for name, cap in figures(arguments.cap).items()),
        bands=tuple(read_bands(text, tables.values()) for text in arguments.bands),
        each=cases[0].id if cases else "",
        left_out=tuple(each.id for each in cases),
    )
    answer = ask(question, Context((*tables.values(), *cases)))
    return answered("Narrow down", answer, *paths, *filter(None, [arguments.each]))
