"""Tables with a row for each answer: shares, shares within groups, and surveys."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from core.answer.estimate import Source
from core.errors import InputError
from core.names import name_key, quoted
from core.statistics.pivot import across_name
from core.statistics.rows import Rows
from core.statistics.statement import (
    ROUNDING,
    Group,
    Labels,
    Statement,
    is_total,
    yes_or_no,
)
from core.statistics.totals import implied_shares
from core.tables.sheet import Column
from core.tables.table import Role

_MOST_GAPS = 50_000

_Key = tuple[str | None, ...]


@dataclass(eq=False)
class Answers:
    """One group's rows for one question."""

    figures: dict[str, float] = field(default_factory=dict)
    size: float | None = None

    @property
    def sum(self) -> float:
        return math.fsum(figure for figure in self.figures.values() if not math.isnan(figure))


_Questions = dict[tuple[str, str], dict[Labels, dict[_Key, Answers]]]
"""By topic and question, then by the attributes that group them, then by group."""


def read_shares(rows: Rows) -> Iterator[Statement]:
    questions = _questions(rows)
    uses = Counter(name_key(question) for _, question in questions)
    for (topic, question), groupings in questions.items():
        name = f"{question} ({topic})" if uses[name_key(question)] > 1 else question
        yield from _statements(rows, name, groupings)


def _questions(rows: Rows) -> _Questions:
    found: _Questions = defaultdict(lambda: defaultdict(lambda: defaultdict(Answers)))
    side_by_side = rows.layout.columns(Role.SHARE)
    if len(side_by_side) < 2:
        _add_answers(found, rows, None, {})
        return found
    across = across_name(rows.sheet, side_by_side[0].position)
    for column in side_by_side:
        _add_answers(found, rows, column, {across: None if is_total(column.name) else column.name})
    return found


def _add_answers(
    found: _Questions, rows: Rows, column: Column | None, its_group: dict[str, str | None]
) -> None:
    layout = rows.layout
    answer = rows.need(Role.ANSWER, holding="the answers' names")
    column, figures, counts = rows.shares_or_counts(column)
    question, grouped_by = layout.column(Role.QUESTION), layout.column(Role.GROUPED_BY)
    rows_of: dict[Answers, dict[str, int]] = defaultdict(dict)
    for row in rows:
        groups = {each.name: rows.group(row, each) for each in layout.columns(Role.GROUP)}
        groups |= its_group
        if grouped_by and (dimension := rows.group(row, grouped_by)):
            names = rows.need(Role.GROUP_NAME, holding="the groups' names")
            groups[dimension] = rows.group(row, names)
        asked = rows.needed_label(row, question) if question else answer.name
        if question and is_total(asked):
            continue
        subject = (rows.label(row, layout.column(Role.TOPIC)), asked)
        name, figure = rows.needed_label(row, answer), float(figures[row])
        rows.refuse_repeat(row, column, figure, subject, groups, name)
        answers = found[subject][tuple(groups)][tuple(groups.values())]
        if not is_total(name):
            answers.figures[name], rows_of[answers][name] = figure, row
        else:
            answers.size = figure if counts and figure > 0 else rows.size(row)
    for answers, by_name in rows_of.items():
        stated = rows.group_size(list(by_name.values()), None if counts else figures)
        answers.size = answers.size or stated
        if counts:
            _count_to_shares(answers)


def _count_to_shares(answers: Answers) -> None:
    size = answers.size = answers.size or answers.sum or None
    answers.figures = {name: n / size if size else math.nan for name, n in answers.figures.items()}


def _statements(
    rows: Rows, name: str, groupings: dict[Labels, dict[_Key, Answers]]
) -> Iterator[Statement]:
    """Rows for everyone are only checks on grouped rows, unless they name other answers."""
    versions: dict[Labels, dict[Labels, Answers]] = defaultdict(dict)
    for given, groups in groupings.items():
        for key, answers in groups.items():
            stated = {by: label for by, label in zip(given, key, strict=True) if label is not None}
            if answers.figures:
                versions[tuple(stated)][tuple(stated.values())] = answers
    for given, by_group in versions.items():
        finer = [other for other in versions if set(given) < set(other)]
        if any(_names(by_group) & _names(versions[other]) for other in finer):
            continue
        yield from shares_of(rows.source, name, given, by_group, apart=bool(finer))
        cells = {
            tuple(dict(zip(other, key, strict=True)).get(by) for by in given): answers.figures
            for other in versions
            if set(other) <= set(given)
            for key, answers in versions[other].items()
        }
        yield from implied_shares(rows.source, given, cells)


def shares_of(
    source: Source, name: str, given: Labels, groups: dict[Labels, Answers], apart: bool = False
) -> Iterator[Statement]:
    """Where they add up to more than a whole, each answer is a yes-or-no question of its own."""
    if all(answers.sum <= 1 + ROUNDING for answers in groups.values()):
        one_each = {
            key: Group({(value,): share for value, share in each.figures.items()}, each.size)
            for key, each in groups.items()
        }
        yield Statement(source, (f"{name} (all)" if apart else name,), given, one_each)
        return
    values = Counter(value for answers in groups.values() for value in answers.figures)
    if len(values) * len(groups) - values.total() > _MOST_GAPS:
        raise InputError(
            f"{quoted(source.table)} has {len(values):,} answers to {quoted(name)} and "
            f"{len(groups):,} groups, with hardly any figures for them. If each row is one person "
            "or case, read it as records."
        )
    for value in values:
        ticked = {
            key: yes_or_no(min(each.figures.get(value, math.nan), 1.0), each.size)
            for key, each in groups.items()
        }
        yield Statement(source, (f"{name}: {value}",), given, ticked)


def _names(groups: dict[Labels, Answers]) -> set[str]:
    return {name for answers in groups.values() for name in answers.figures}
