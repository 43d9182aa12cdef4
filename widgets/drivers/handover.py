"""Taking a case on to Narrow down, which can use every column."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from core.bands import ENOUGH_IN_A_BAND, written
from core.decide.linking import relinked
from core.decide.question import DecideQuestion
from core.drivers.question import CASE, DriversQuestion, rate_key
from core.names import listed, quoted, unused_name
from core.narrow.estimates import estimate_key
from core.narrow.question import Finding, NarrowQuestion
from core.narrow.records import records_of, renamed_column, renamed_value
from core.project.model import Project
from core.project.question import Link
from core.tables.sheet import read_sheet
from core.tables.table import Table

if TYPE_CHECKING:  # It brings in scikit-learn, which is left to the worker to load.
    from core.drivers.walk import Walk


def with_case_moved(
    project: Project, question: DriversQuestion, table: Table, about: str, walked: Walk
) -> tuple[Project, NarrowQuestion]:
    """The case leaves its question, or the report would tell of it twice. Its decisions follow."""
    sheet, records, findings = read_sheet(table), records_of(table, walked.bands), []
    for fact in (each for each in question.facts if each.column in sheet.names):
        column = sheet.column(fact.column)
        name, value = renamed_column(table, column), renamed_value(table, column, fact.name)
        if name in records.bands and fact.number is not None:
            findings.append(Finding(name, (written(fact.number, column),)))
        elif name in records.columns and value in records.columns[name].categories:
            findings.append(Finding(name, (value,)))
    outcome = sheet.column(about)
    about = renamed_column(table, outcome)
    made = NarrowQuestion(
        title=unused_name(f"{about}, for one case", (each.title for each in project.questions)),
        about=about,
        findings=tuple(findings),
        bands=walked.bands,  # So that the same cases count as alike, and give the same chance.
        left_out=tuple(each.id for each in project.tables if each is not table),
    )
    moved = {
        Link(question.id, rate_key(outcome.name, value, CASE)): Link(
            made.id, estimate_key(about, renamed_value(table, outcome, value))
        )
        for value in outcome.labels.categories
    }
    # The rest of its answer is as it was, so what newer data did to that is still news.
    news = [replace(e, is_edited=True) for e in project.earlier if e.question == question.id]
    project = project.with_question(replace(question, facts=())).with_question(made)
    project = replace(project, earlier=tuple(dict.fromkeys([*project.earlier, *news])))
    for each in project.questions:
        if isinstance(each, DecideQuestion) and each.links() & moved.keys():
            project = project.with_question(relinked(each, moved))
    return project, made


def moved_in_words(
    project: Project, question: DriversQuestion, made: NarrowQuestion, walked: Walk
) -> str:
    said = "The case has moved to this page, where you can add any fact."
    if fed := [quoted(each.title) for each in project.questions if each.is_fed_by(made.id)]:
        said += f" What you add here also reaches {listed(fed)}."
    if more := listed(map(quoted, walked.unused(question.facts))):
        said += f" Its chance now counts {more} too."
    elif walked.counts.sum() < ENOUGH_IN_A_BAND:
        said += " Few records are just like it, so its chance now draws on similar ones too."
    return said
