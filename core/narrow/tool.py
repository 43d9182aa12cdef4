"""Narrow down, as the registry sees it."""

from dataclasses import replace

from core.errors import InputError
from core.narrow.answer import answer
from core.narrow.question import EVERYTHING, WHO, NarrowQuestion
from core.narrow.records import renamed_column
from core.project.model import Project
from core.statistics.layout import layout_of
from core.statistics.reading import statements_of
from core.tables.sheet import read_sheet
from core.tables.table import Kind, Table
from core.tools import Logic

_FEW_SPELLINGS = 24


def suits(table: Table) -> bool:
    layout = layout_of(table)
    return layout.is_statistics or (layout.kind is Kind.RECORDS and bool(_answers(table)))


def start(project: Project, table: Table | None) -> NarrowQuestion:
    """Asks about what most of the tables are grouped by, or records' last short list of answers.

    Beside a survey, the first question is who the user's own people are. The tables count as
    they did in the last such question.
    """
    tables = (table,) if table else project.tables
    try:
        said = [each for one in tables for each in statements_of(one)]
    except InputError:
        said = []
    groups = [each.given[-1] for each in said if each.given]
    is_a_survey = 3 * len(groups) < len(said)
    names = [each.about[0] for each in said] if is_a_survey else groups
    names = names or [name for one in tables if suits(one) for name in _answers(one)][::-1]
    if table and ((whole := start(project, None)).about == EVERYTHING or not names):
        return whole
    earlier = [each for each in project.questions if isinstance(each, NarrowQuestion)]
    last = earlier[-1] if earlier else NarrowQuestion()
    question = NarrowQuestion(trusted=last.trusted, caps=last.caps, population=last.population)
    has_own = any(not layout_of(each).is_statistics and suits(each) for each in tables)
    if is_a_survey and has_own and not earlier:
        return replace(question, about=EVERYTHING, title=WHO)
    return replace(question, about=names[0] if names else "")


def _answers(table: Table) -> list[str]:
    sheet = read_sheet(table)
    short = (each for each in sheet.columns if len(each.cells.spellings) <= _FEW_SPELLINGS)
    return [
        renamed_column(table, each)
        for each in short
        if 1 < len(each.labels.categories) < len(sheet)
    ]


LOGIC = Logic(NarrowQuestion, answer, start, suits)
