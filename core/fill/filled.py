"""The user's own table with its blanks filled in. Known cells stay exactly as written."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

from core.answer.estimate import Floats
from core.answer.model import AnswerTable, Heading
from core.fill.filling import Filling, unsure
from core.fill.people import Asked, Codes, People
from core.names import unused_name
from core.numbers.style import NumberStyle, Unit
from core.tables.grid import Positions, Texts

_ROWS_AT_ONCE = 512
_STEPS = 1000


@dataclass(frozen=True, eq=False)
class Guesses:
    """Each person's likeliest answer and its chance, small enough to keep for every column."""

    likeliest: Codes
    """-1 for those who answered."""
    thousandths: NDArray[np.int16]

    @classmethod
    def of(cls, filling: Filling) -> "Guesses":
        each, codes = filling.chances.told, filling.about.codes
        likeliest, thousandths = np.full_like(codes, -1), np.zeros(len(codes), np.int16)
        likeliest[filling.blanks] = best = each.argmax(axis=1)
        thousandths[filling.blanks] = np.rint(_STEPS * each[np.arange(len(best)), best])
        return cls(likeliest, thousandths)


class _Rows(Sequence[Sequence[Any]]):
    """Spelled out only as they are read, since there may be many millions of cells."""

    def __init__(
        self,
        columns: Sequence[Asked],
        guesses: Mapping[Asked, Guesses],
        figures: Sequence[NDArray[Any]],
        style: NumberStyle,
    ) -> None:
        self._columns, self._guesses, self._figures = columns, guesses, figures
        chances = unsure(np.arange(_STEPS + 1) / _STEPS).tolist()
        self._marks = np.array([f" (estimate, {style.chance(each)})" for each in chances], object)
        self._last: tuple[int, Sequence[Any]] = (-1, ())

    def __len__(self) -> int:
        return len(self._columns[0].parts[0][1])

    @overload
    def __getitem__(self, at: int) -> Sequence[Any]: ...
    @overload
    def __getitem__(self, at: slice) -> Sequence[Sequence[Any]]: ...
    def __getitem__(self, at: int | slice) -> Sequence[Any]:
        if isinstance(at, slice):
            return self._spelled(np.arange(*at.indices(len(self))))
        last = self._last  # A view asks for one row many times over.
        if last[0] != (at := range(len(self))[at]):
            last = self._last = at, self._spelled(np.array([at]))[0]
        return last[1]

    def __iter__(self) -> Iterator[Sequence[Any]]:
        for start in range(0, len(self), _ROWS_AT_ONCE):
            yield from self[start : start + _ROWS_AT_ONCE]

    def _spelled(self, who: Positions) -> list[tuple[Any, ...]]:
        columns = [self._cells(each, who) for each in self._columns]
        columns += [each[who] for each in self._figures]
        return list(zip(*(each.tolist() for each in columns), strict=True))

    def _cells(self, column: Asked, who: Positions) -> Texts:
        cells = column.written(who)
        if guesses := self._guesses.get(column):
            blank = guesses.likeliest[who] >= 0
            names = np.array(column.values, object)[guesses.likeliest[who[blank]]]
            cells[blank] = names + self._marks[guesses.thousandths[who[blank]]]
        return cells


def filled_table(
    people: People,
    guesses: Mapping[Asked, Guesses],
    style: NumberStyle,
    lone: Filling | None = None,
) -> AnswerTable:
    """Where one column was filled, each person's chance of each answer follows."""
    headings = [Heading(each.name, each.name) for each in people.columns]
    figures: list[NDArray[Any]] = []
    if lone:
        extra = [("known or estimate", Unit.TEXT)]
        extra += [(f"chance of {value}", Unit.CHANCE) for value in lone.about.values]
        for name, unit in extra:
            name = unused_name(name, (each.key for each in headings))
            headings.append(Heading(name, name, unit))
        chances = everyones_chances(lone, lone.chances.each)  # These add up to the totals.
        figures = [np.where(lone.about.codes < 0, "estimate", "known"), *chances.T]
    return AnswerTable(
        "filled",
        "",
        tuple(headings),
        _Rows(people.columns, guesses, figures, style),
        is_the_file=True,
    )


def everyones_chances(filling: Filling, of_blanks: Floats) -> Floats:
    chances = np.eye(len(filling.about.values))[filling.about.codes]
    chances[filling.blanks] = unsure(of_blanks)
    return chances
