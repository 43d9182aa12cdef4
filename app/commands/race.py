"""Predicts a race time from a training log or recent results, for one runner or a squad."""

import argparse
from dataclasses import replace
from pathlib import Path

from app.output import answered
from app.table_options import add_table_options, read_tables
from app.typed_options import date, number, one_of
from core.errors import InputError
from core.names import quoted
from core.numbers.times import read_duration
from core.project.answers import ask
from core.project.context import Context
from core.race.distances import MILE, Measure, race_in, usual_seconds
from core.race.logs.cells import UNIT_PLACE
from core.race.logs.reading import SPORT_PLACE, read_log
from core.race.question import Entry, FeatureSet, RaceQuestion, View
from core.report.model import Report
from core.tables.table import Table

_MENDS = {UNIT_PLACE: "Add --unit km or --unit miles.", SPORT_PLACE: "Add --run-type KIND."}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("log", nargs="?", type=Path, metavar="LOG", help="an app's export, or your own sheet")
    add("--squad", type=Path, metavar="FILE", help="a sheet of results, or a log of many runners")
    add("--athlete", "--runner", default="", metavar="NAME", help="one runner of several")
    add("--on", type=date, metavar="DATE", help="race day, as 2027-04-25 (after the last run)")
    add("--distance", default="marathon", metavar="D", help="5k, 10k, half or marathon")
    add("--result", action="append", default=[], metavar="D=TIME", help="such as half=1:45:00")
    weekly = parser.add_mutually_exclusive_group().add_argument
    weekly("--weekly-km", type=number, metavar="K", help="the distance run in a usual week")
    weekly("--weekly-miles", type=number, metavar="M")
    add("--goal", metavar="TIME", help="the time to beat")
    add("--fallback", metavar="TIME", help="a second goal")
    add("--show-in", type=one_of(Measure), choices=list(Measure), help="(the file's own unit)")
    add(
        "--what-if-weekly",
        type=number,
        metavar="N",
        help="another weekly distance, in km unless --show-in miles",
    )
    add("--what-if-pace", metavar="PACE", help="another training pace, likewise")
    add(
        "--unit",
        type=one_of(Measure),
        choices=list(Measure),
        help="of a file that does not name it",
    )
    add("--run-type", action="append", default=[], metavar="KIND", help="count this as running")
    add("--restore", action="append", default=[], metavar="N", help="a run set aside, or all")
    add("--past", type=Path, metavar="FILE", help="the marathons of the log's runners")
    add("--trust-treadmill", action="store_true", help="the best run may be one indoors")
    add("--ignore-long-runs", action="store_true", help="short ones do not slow the start")
    add("--good-day", action="store_true", help="with --past: the races that had no trouble")
    view = parser.add_mutually_exclusive_group().add_argument
    view("--summary", action="store_true", help="the log's totals and weeks")
    view("--pace-sheets", action="store_true", help="a page of splits for each runner")
    view(
        "--features",
        type=one_of(FeatureSet),
        choices=list(FeatureSet),
        help="with --past: list these",
    )
    add_table_options(parser)


def run(arguments: argparse.Namespace) -> Report:
    if arguments.log and arguments.squad:
        raise InputError("Give either a log or --squad, not both.")
    path = arguments.log or arguments.squad
    if not path and (arguments.past or arguments.summary or not arguments.result):
        raise InputError("Give a training log, or a result such as --result half=1:45:00.")
    tables = read_tables(list(filter(None, [path, arguments.past])), arguments)
    table, past = (*tables, None, None)[:2]
    question = replace(
        _question(arguments), table=table.id if table else "", past=past.id if past else ""
    )
    if table and arguments.restore:
        question = replace(question, restored=_restored(table, question, arguments.restore))
    answer = ask(question, Context(tables))
    for problem in answer.problems:
        if problem.place in _MENDS:
            answer = replace(answer, detail=f"{answer.detail} {_MENDS[problem.place]}".strip())
    title = "Pace sheets" if arguments.pace_sheets else "Race predictor"
    return answered(title, answer, *filter(None, [path, arguments.past]))


def _question(arguments: argparse.Namespace) -> RaceQuestion:
    km = _race(arguments.distance)
    shown = arguments.show_in or (Measure.MILES if arguments.weekly_miles else None)
    if arguments.what_if_weekly is not None or arguments.what_if_pace:
        shown = shown or Measure.KM
    unit = shown.km if shown else 1

    def time(text: str | None) -> float | None:
        return read_duration(text, usual_seconds(km)) if text else None

    def distance(figure: float | None, km_in_one: float) -> float | None:
        return None if figure is None else figure * km_in_one

    return RaceQuestion(
        view=_view(arguments),
        unit=arguments.unit,
        run_types=tuple(arguments.run_type),
        runner=arguments.athlete,
        km=km,
        on=arguments.on,
        goal=time(arguments.goal),
        fallback=time(arguments.fallback),
        results=tuple(map(_result, arguments.result)),
        weekly_km=distance(arguments.weekly_miles, MILE) or distance(arguments.weekly_km, 1),
        measure=shown,
        what_if_km=distance(arguments.what_if_weekly, unit),
        what_if_pace=read_duration(pace) / unit if (pace := arguments.what_if_pace) else None,
        prefers_outdoors=not arguments.trust_treadmill,
        minds_long_runs=not arguments.ignore_long_runs,
        good_day=arguments.good_day,
        feature_set=arguments.features or FeatureSet.COMBINED,
    )


def _view(arguments: argparse.Namespace) -> View:
    if arguments.summary:
        return View.LOG
    if arguments.pace_sheets:
        return View.PACE_SHEETS
    if arguments.features:
        return View.FEATURES
    is_forecast = arguments.on or arguments.athlete or arguments.goal or arguments.squad
    return View.ACCURACY if arguments.past and not is_forecast else View.FORECAST


def _race(text: str) -> float:
    if km := race_in(text):
        return km
    raise InputError(f"{quoted(text)} is not a race. Give 5k, 10k, 10miles, half or marathon.")


def _result(text: str) -> Entry:
    race, sign, time = text.partition("=")
    if not sign:
        raise InputError(f"The result {quoted(text)} needs the form half=1:45:00.")
    km = _race(race)
    return Entry(km, read_duration(time, usual_seconds(km)))


def _restored(table: Table, question: RaceQuestion, numbers: list[str]) -> tuple[str, ...]:
    doubts = read_log(table, question.unit, question.run_types).doubts
    keys = {str(number): each.key for number, each in enumerate(doubts, 1)}
    if "all" in numbers:
        return tuple(keys.values())
    if unknown := [number for number in numbers if number not in keys]:
        raise InputError(f"No run set aside has the number {quoted(unknown[0])}. See --summary.")
    return tuple(keys[number] for number in numbers)
