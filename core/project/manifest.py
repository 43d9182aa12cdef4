"""A project as JSON, apart from its tables' cells. `docs/project-file.md` describes it."""

import datetime
import json
import sys
from collections.abc import Callable
from functools import cache
from typing import Any

from pydantic import BaseModel, PositiveInt, TypeAdapter, ValidationError

from core.errors import InputError
from core.names import quoted
from core.project.model import Earlier, LastValue, Project, ReportSettings
from core.project.question import Question
from core.project.usable import refuse_unusable_figures
from core.tables.grid import Grid
from core.tables.table import Provenance, Reading, Table
from core.tools import TOOLS

FORMAT_VERSION = 1


class _TableEntry(BaseModel):
    id: str
    name: str
    cells: str
    reading: Reading = Reading()
    provenance: Provenance = Provenance()
    origin: str = ""
    added: tuple[str, ...] = ()
    kept_from: str = ""
    edited: bool = False
    sheets: tuple[str, ...] = ()
    usual_decimal: str = "."


class _Version(BaseModel):
    weighpoint: PositiveInt


class _Manifest(_Version):
    currency: str = "$"
    report: ReportSettings = ReportSettings()
    tables: list[_TableEntry] = []
    questions: list[dict[str, Any]] = []
    last_values: tuple[LastValue, ...] = ()
    earlier: tuple[Earlier, ...] = ()


def write_manifest(project: Project, store_cells: Callable[[Grid], str]) -> str:
    """`store_cells` puts a table's cells somewhere and returns the name to find them by."""
    tables = [
        _TableEntry(
            id=table.id,
            name=table.name,
            cells=store_cells(table.grid),
            reading=table.reading,
            provenance=table.provenance,
            origin=table.origin,
            added=table.added,
            kept_from=table.kept_from,
            edited=table.edited,
            sheets=table.sheets,
            usual_decimal=table.usual_decimal,
        )
        for table in project.tables
    ]
    questions = [
        {"tool": question.tool, **_adapter(question.tool).dump_python(question)}
        for question in project.questions
    ]
    manifest = _Manifest(
        weighpoint=FORMAT_VERSION,
        currency=project.currency,
        report=project.report,
        tables=tables,
        questions=questions,
        last_values=project.last_values,
        earlier=project.earlier,
    )
    # pydantic's own writer would drop an infinity, and fail on half of a character.
    return json.dumps(manifest.model_dump(), separators=(",", ":"), default=datetime.date.isoformat)


def read_manifest(text: bytes, load_cells: Callable[[str], Grid]) -> Project:
    content = json.loads(text)
    try:
        if _Version.model_validate(content).weighpoint > FORMAT_VERSION:
            raise InputError("It was saved by a newer Weighpoint. Update Weighpoint to open it.")
        manifest = _Manifest.model_validate(content)
        questions = tuple(_question(entry) for entry in manifest.questions)
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"])) or "project.json"
        raise InputError(f"It is damaged ({where}: {first['msg']}).") from error
    tables = tuple(
        Table(
            id=entry.id,
            name=entry.name,
            grid=load_cells(entry.cells),
            reading=entry.reading,
            provenance=entry.provenance,
            origin=entry.origin,
            added=entry.added,
            kept_from=entry.kept_from,
            edited=entry.edited,
            sheets=entry.sheets,
            usual_decimal=entry.usual_decimal,
        )
        for entry in manifest.tables
    )
    ids = [table.id for table in tables] + [question.id for question in questions]
    if len(set(ids)) < len(ids):
        raise InputError("It is damaged (two of its parts have the same id).")
    project = Project(
        tables,
        questions,
        manifest.currency,
        manifest.report,
        manifest.last_values,
        manifest.earlier,
    )
    project.refuse_loops()
    return project


def _question(entry: dict[str, Any]) -> Question:
    tool = str(entry.get("tool"))
    if tool not in TOOLS:
        raise InputError(
            f"It uses a tool, {quoted(tool)}, that this Weighpoint lacks. Update to open it."
        )
    question = _adapter(tool).validate_python(entry)
    try:  # One that is merely too large still opens, so that it can be typed again.
        refuse_unusable_figures(question, sys.float_info.max)
    except InputError as error:
        where = f"{quoted(question.title)}, {error.place}"
        raise InputError(f"It is damaged ({where}: this is no number).") from error
    return question


@cache
def _adapter(tool: str) -> TypeAdapter[Question]:
    return TypeAdapter(TOOLS[tool].logic.question)
