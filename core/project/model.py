"""A project is a value. An edit makes a new one that shares the rest."""

from __future__ import annotations

from dataclasses import dataclass, replace
from datetime import date
from graphlib import CycleError, TopologicalSorter
from typing import TYPE_CHECKING, TypeVar

from core.errors import InputError
from core.names import listed, quoted
from core.numbers.style import Unit
from core.project.question import Link, Question
from core.project.said import Said

if TYPE_CHECKING:  # Tables bring in NumPy, which the start page does without.
    from core.tables.table import Table

MOST_IN_A_CHAIN = 40

Item = TypeVar("Item", bound="Table | Question")


@dataclass(frozen=True)
class LastValue:
    """What a link showed most recently. It stands in once the link's source is gone."""

    link: Link
    label: str
    value: float
    unit: Unit
    words: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True)
class Earlier:
    """What a question said until newer data moved it."""

    question: str
    said: Said
    until: date
    tables: tuple[str, ...]
    """Ids of those that were renewed."""
    is_edited: bool = False
    """The user has since changed something that the answer rests on."""
    in_view: str = ""
    """The question's view at the time. It is news in no other."""


@dataclass(frozen=True)
class ReportSettings:
    title: str = ""
    author: str = ""
    introduction: str = ""
    in_full: bool = False
    with_changes: bool = True
    left_out: tuple[str, ...] = ()
    """Ids of the questions that the report skips."""
    skipped: tuple[tuple[str, str], ...] = ()
    """Sections that it skips, by question id and title."""
    order: tuple[str, ...] = ()
    """Question ids. Any that are not listed come after."""
    notes: tuple[tuple[str, str], ...] = ()
    """The user's own words, by question id."""


@dataclass(frozen=True)
class Project:
    tables: tuple[Table, ...] = ()
    questions: tuple[Question, ...] = ()
    currency: str = "$"
    """Kept with the project, since its amounts do not change when it travels."""
    report: ReportSettings = ReportSettings()
    last_values: tuple[LastValue, ...] = ()
    earlier: tuple[Earlier, ...] = ()

    def table(self, table_id: str) -> Table | None:
        return next((table for table in self.tables if table.id == table_id), None)

    def question(self, question_id: str) -> Question | None:
        return next((question for question in self.questions if question.id == question_id), None)

    def with_table(self, table: Table) -> Project:
        old, earlier = self.table(table.id), self.earlier
        if earlier and old and (old.grid, old.reading) != (table.grid, table.reading):
            earlier = tuple(_edited(each, table.id in each.tables) for each in earlier)
        return replace(self, tables=_put(self.tables, table), earlier=earlier)

    def with_question(self, question: Question) -> Project:
        """Adds or replaces the question. A loop of links is refused."""
        earlier = self._earlier_after(question)
        project = replace(self, questions=_put(self.questions, question), earlier=earlier)
        project.refuse_loops()
        return project

    def _earlier_after(self, edited: Question) -> tuple[Earlier, ...]:
        """An edit asks something else, unless the subject stays, as a decision's options do."""
        old = self.question(edited.id)
        looks = {name: getattr(edited, name) for name in ("title", edited.view_field) if name}
        if not (self.earlier and old) or replace(old, **looks) == edited:
            return self.earlier
        following = (q.id for q in self.questions if q.decided_field and edited.is_fed_by(q.id))
        touched = {edited.id, *following}
        while fed := self._fed_by(touched) - touched:
            touched |= fed
        asked_anew = "" if edited.has_subject_of(old) else edited.id
        kept = (each for each in self.earlier if each.question != asked_anew or each.said.options)
        return tuple(_edited(each, each.question in touched) for each in kept)

    def _fed_by(self, sources: set[str]) -> set[str]:
        return {q.id for q in self.questions if any(k.question in sources for k in q.links())}

    def without(self, item_id: str) -> Project:
        return replace(
            self,
            tables=tuple(table for table in self.tables if table.id != item_id),
            questions=tuple(question for question in self.questions if question.id != item_id),
            earlier=tuple(
                each for each in self.earlier if item_id not in (each.question, *each.tables)
            ),
        )

    def links(self) -> set[Link]:
        return {link for question in self.questions for link in question.links()}

    def refuse_loops(self) -> None:
        sources = {each.id: {link.question for link in each.links()} for each in self.questions}
        try:
            order = list(TopologicalSorter(sources).static_order())
        except CycleError as error:
            titles = [quoted(each.title) for each in self.questions if each.id in error.args[1]]
            feed = "feed each other" if len(titles) > 1 else "feed itself"
            raise InputError(f"That link makes a loop: {listed(titles)} would {feed}.") from error
        lengths: dict[str, int] = {}
        for each in order:
            lengths[each] = 1 + max(map(lengths.__getitem__, sources.get(each, ())), default=0)
        if max(lengths.values(), default=0) > MOST_IN_A_CHAIN:
            raise InputError(f"Links can join up to {MOST_IN_A_CHAIN} questions in a row.")


def _edited(earlier: Earlier, is_touched: bool) -> Earlier:
    return replace(earlier, is_edited=earlier.is_edited or is_touched)


def _put(items: tuple[Item, ...], item: Item) -> tuple[Item, ...]:
    if any(other.id == item.id for other in items):
        return tuple(item if other.id == item.id else other for other in items)
    return (*items, item)
