"""Taking a case on to Narrow down, which can use every column."""

import numpy as np

from core.drivers.question import Fact
from core.names import unused_name
from core.narrow.question import Finding, NarrowQuestion
from core.narrow.records import records_of, renamed_column
from core.project.model import Project
from core.tables.sheet import read_sheet
from core.tables.table import Table


def narrowing(
    project: Project, table: Table, about: str, facts: tuple[Fact, ...]
) -> NarrowQuestion:
    sheet, records, findings = read_sheet(table), records_of(table, ()), []
    for fact in (each for each in facts if each.column in sheet.names):
        name, value = renamed_column(table, sheet.column(fact.column)), fact.name
        if name in records.bands and fact.number is not None:
            bands, names = records.bands[name]
            value = names[bands.codes(np.array([fact.number]))[0]]
        if name in records.columns and value in records.columns[name].categories:
            findings.append(Finding(name, (value,)))
    about = renamed_column(table, sheet.column(about))
    return NarrowQuestion(
        title=unused_name(f"{about}, for one case", (each.title for each in project.questions)),
        about=about,
        findings=tuple(findings),
        left_out=tuple(each.id for each in project.tables if each is not table),
    )
