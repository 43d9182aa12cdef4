"""The Race predictor, as the registry sees it."""

from dataclasses import replace

from core.answer.deferred import deferred
from core.project.model import Project
from core.race.club.past import holds_only_marathons, is_past_races
from core.race.logs.layout import log_layout
from core.race.logs.squad_sheet import is_squad_sheet
from core.race.question import Goals, RaceQuestion, View
from core.tables.table import Table
from core.tools import Logic


def has_runners(table: Table) -> bool:
    return log_layout(table) is not None or is_squad_sheet(table)


def suits(table: Table) -> bool:
    return has_runners(table) or is_past_races(table)


def for_runner(question: RaceQuestion, name: str) -> RaceQuestion:
    """One runner's results and goals must not pass to the next."""
    return replace(
        question,
        runner=name,
        name="",
        message="",
        results=(),
        training_marathon=None,
        weekly_km=None,
        goal=None,
        fallback=None,
        other_goals=(),
        what_if_km=None,
        what_if_pace=None,
    )


def for_race(question: RaceQuestion, km: float) -> RaceQuestion:
    """Each race has its own goals."""
    kept = {each.km: each for each in question.other_goals}
    if question.goal or question.fallback:
        kept[question.km] = Goals(question.km, question.goal, question.fallback)
    own = kept.pop(km, Goals(km))
    return replace(
        question, km=km, goal=own.goal, fallback=own.fallback, other_goals=tuple(kept.values())
    )


def for_table(question: RaceQuestion, table: Table | None) -> RaceQuestion:
    """What was typed before there was any table is kept, as it is about the same runner."""
    if question.table and table:
        question = replace(for_runner(question, ""), past="")
    return replace(
        question,
        table=table.id if table else "",
        view=question.view if table and log_layout(table) else View.FORECAST,
        unit=None,
        run_types=(),
        restored=(),
        runner="",
    )


def adopting(question: RaceQuestion, tables: list[Table]) -> RaceQuestion:
    """The question with newly loaded tables put to use: a log or sheet, and its past races."""
    for table in sorted(filter(suits, tables), key=holds_only_marathons):
        is_past = question.table and is_past_races(table) and holds_only_marathons(table)
        if is_past or not has_runners(table):
            question = replace(question, past=table.id)
        else:
            question = for_table(question, table)
    return question


def start(project: Project, table: Table | None) -> RaceQuestion:
    if table and has_runners(table):
        return RaceQuestion(table=table.id)
    latest = next(filter(has_runners, reversed(project.tables)), None)
    question = RaceQuestion(table=latest.id if latest else "")
    return replace(question, past=table.id, view=View.ACCURACY) if table and latest else question


LOGIC = Logic(RaceQuestion, deferred("core.race.answer"), start, suits)
