"""A table that was kept from an answer, and follows that answer when newer data arrives."""

from collections.abc import Iterator
from dataclasses import replace

from core.answer.model import Answer
from core.progress import Progress
from core.project.answers import Answers
from core.project.model import Project
from core.tables.grid import Grid
from core.tables.table import Table


def kept_from(project: Project, question_id: str) -> Table | None:
    """One whose cells the user has changed is their own."""
    own = (each for each in project.tables if each.kept_from == question_id and not each.edited)
    return next(own, None)


def cells_of(answer: Answer) -> Grid | None:
    if not (table := answer.to_keep):
        return None
    return Grid.from_columns(
        [heading.title, *(str(row[at] or "") for row in table.rows)] for at, heading in table.titled
    )


def renewed(
    project: Project, table_id: str, answers: Answers, progress: Progress
) -> Iterator[tuple[Table, Table]]:
    """Each that rests on that table, as it is and as it should be."""
    for question in project.questions:
        kept = question.uses(table_id) and kept_from(project, question.id)
        if kept and (cells := cells_of(answers.answer(project, question.for_keeping(), progress))):
            yield kept, replace(kept, grid=cells)
