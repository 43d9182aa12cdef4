"""Putting newer data in a table's place, and remembering the answers that it moves."""

from dataclasses import dataclass, replace
from datetime import date

from core.progress import Progress
from core.project.answers import Answers
from core.project.feedback import as_decided
from core.project.kept_tables import renewed
from core.project.model import Earlier, Project
from core.project.question import Question
from core.project.said import Said
from core.tables.table import Table


@dataclass(frozen=True)
class Effects:
    """Worked out on a snapshot. They pass over a question that has been edited since."""

    pinned: dict[Question, Question]
    moved: dict[Question, Said]
    """What each said with the older data."""
    kept: dict[Table, Table]


def effects_of(
    table: Table, project: Project, answers: Answers, progress: Progress
) -> Effects | None:
    """None if the cells are the same."""
    if (older := project.table(table.id)) and older.grid == table.grid:
        return None
    before = {each: as_decided(answers, project, each, progress) for each in project.questions}
    pinned = {
        question: answer.pinned
        for question, answer in before.items()
        if answer.pinned and question.uses(table.id)
    }
    after, moved = _with_pins(project.with_table(table), pinned), {}
    kept = dict(renewed(after, table.id, answers, progress))
    after = _with_kept(after, kept)
    for question, answer in before.items():
        now = as_decided(answers, after, pinned.get(question, question), progress)
        if (was := Said.by(answer)).has_moved(Said.by(now)):
            moved[question] = was
    return Effects(pinned, moved, kept)


def with_newer(project: Project, table: Table, effects: Effects | None, today: date) -> Project:
    """Tables that are renewed on one day count as one update."""
    if effects is None:
        return project.with_table(table)
    kept = {each.question: each for each in project.earlier if table.id not in each.tables}
    for question, said in effects.moved.items():
        if (first := kept.get(question.id)) and first.until == today:
            kept[question.id] = replace(first, tables=(*first.tables, table.id))
        elif project.question(question.id) in (question, effects.pinned.get(question, question)):
            kept[question.id] = Earlier(
                question.id, said, today, (table.id,), in_view=question.in_view
            )
    project = _with_kept(_with_pins(project.with_table(table), effects.pinned), effects.kept)
    return replace(project, earlier=tuple(kept.values()))


def _with_kept(project: Project, kept: dict[Table, Table]) -> Project:
    return replace(project, tables=tuple(kept.get(each, each) for each in project.tables))


def _with_pins(project: Project, pinned: dict[Question, Question]) -> Project:
    return replace(project, questions=tuple(pinned.get(each, each) for each in project.questions))
