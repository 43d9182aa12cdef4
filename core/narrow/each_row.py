"""A verdict for every row of a file, the size of each segment, and what the threshold costs."""

from collections.abc import Iterator

import numpy as np

from core.answer.charts import Axis, Bar, Bars, Look, Mark, Plot, Series
from core.answer.estimate import Floats
from core.answer.model import AnswerTable, Heading, Section
from core.answer.own_rows import own_cells
from core.bands import banded, is_figures
from core.errors import InputError
from core.names import capitalised, counted, listed, name_key, quoted, some_of, unused_name
from core.narrow.inference import Likelihoods
from core.narrow.many_cases import chances_for_cases
from core.narrow.network import Network
from core.narrow.records import renamed_column, renamed_labels
from core.narrow.verdict import TIE
from core.numbers.style import NumberStyle, Unit
from core.progress import Progress
from core.statistics.statement import OTHER
from core.tables.column import Column
from core.tables.grid import Positions
from core.tables.sheet import Sheet, read_sheet
from core.tables.table import Table

_THRESHOLDS = np.arange(0, 100) / 100
_BARS, _NAMED = 12, 3


class EachRow:
    def __init__(
        self, table: Table, network: Network, about: str, common: Likelihoods, progress: Progress
    ) -> None:
        self._table, self._network, self._about = table, network, about
        self._sheet = sheet = read_sheet(table)
        self._values = network.attributes[about].values
        self._strangers: list[str] = []
        known = {name_key(name): name for name in network.connected_to(about)}
        columns = {
            known[key]: c
            for c in sheet.columns
            if (key := name_key(renamed_column(table, c))) in known
        }
        # With nothing else to show that a row is a case, a blank one is a case with nothing known.
        only_answers = len(columns) == len(sheet.columns) and len(sheet)
        self._cases = _with_blank_rows(sheet) if only_answers else np.arange(len(sheet))
        codes = {
            name: np.append(self._codes(c, name), -1)[self._cases] for name, c in columns.items()
        }
        self._truth = codes.pop(about, None)
        if not len(sheet):
            raise InputError(f"{table.name}: it has no rows.", "each")
        if not codes:
            examples = listed(map(quoted, sorted(set(known.values()) - {about})[:_NAMED]), "or")
            such_as = f", such as {examples}" if examples else ""
            cause = f"none of its columns bears on {quoted(about)}. It needs one that does{such_as}"
            raise InputError(f"{table.name}: {cause}.", "each")
        outcomes = self._truth if table.name in network.counted else None
        self._chances = chances_for_cases(
            network, about, codes, common, len(self._cases), progress, outcomes
        )
        self._possible = ~np.isnan(self._chances).any(axis=1)
        ordered = np.sort(np.nan_to_num(self._chances), axis=1)
        clear = ordered[:, -1] - (ordered[:, -2] if len(self._values) > 1 else 0) >= TIE
        self._leader = np.nan_to_num(self._chances).argmax(axis=1)
        self._sureness = np.where(clear, ordered[:, -1], -1)

    def headline(self, threshold: float, style: NumberStyle) -> tuple[str, str]:
        sizes, rows = np.nansum(self._chances, axis=0), len(self._cases)
        top, given = int(sizes.argmax()), self._sureness >= threshold - TIE
        size, value, count = style.fixed(sizes[top]), quoted(self._values[top]), int(given.sum())
        headline = f"{capitalised(self._about)} is {value} for about {size}"
        headline += f" of these {style.fixed(rows)}."
        if not count:
            return headline, f"None is sure enough for a verdict at {style.chance(threshold)}."
        right = style.chance(min(float(self._sureness[given].mean()), 1.0))
        get = f"{style.fixed(count)} {counted(count, 'gets', 'get')}"
        return headline, f"{get} a verdict, of which about {right} should be right."

    def sections(self, threshold: float, style: NumberStyle) -> list[Section]:
        verdicts = np.where(self._sureness >= threshold - TIE, self._leader, -1)
        sizes = np.nansum(self._chances, axis=0).tolist()
        counts = np.bincount(verdicts + 1, minlength=len(sizes) + 1)[1:].tolist()
        segments = sorted(zip(self._values, sizes, counts, strict=True), key=lambda row: -row[1])
        bars = tuple(
            Bar(name, size, strong=not at) for at, (name, size, _) in enumerate(segments[:_BARS])
        )
        headings = (
            Heading("name", self._about),
            Heading("expected", "Expected", Unit.COUNT),
            Heading("verdicts", "Given this verdict", Unit.COUNT),
        )
        tables = (AnswerTable("segments", "", headings, segments), self._rows(verdicts))
        return [
            Section(
                charts=(Bars("How many of each, adding up every row's chances", bars, Unit.COUNT),),
                tables=tables,
            ),
            self._trade(threshold, style),
        ]

    def notes(self, style: NumberStyle) -> Iterator[str]:
        if blank := len(self._cases) - len(self._sheet):
            are = counted(blank, "row counts as a case", "rows count as cases")
            yield f"{style.fixed(blank)} blank {are} of which nothing is known."
        if self._strangers:
            yield f"No table knows {some_of(self._strangers)}. Such cells count as blank."
        if len(impossible := np.flatnonzero(~self._possible)):
            have = (
                f"{style.fixed(len(impossible))} {counted(len(impossible), 'row has', 'rows have')}"
            )
            yield (
                f"{have} answers that are impossible together, and no verdict. "
                f"The first is row {impossible[0] + 1}."
            )

    def _codes(self, column: Column, name: str) -> Positions:
        values = {
            name_key(value): at for at, value in enumerate(self._network.attributes[name].values)
        }
        in_bands = name in self._network.bands and is_figures(column)
        labels = banded(column, self._network.bands[name].bands if in_bands else None)
        labels = renamed_labels(self._table, column, labels)
        lumped = any(name in names for names in self._network.counted.values())
        missing = values.get(OTHER, -1) if lumped else -1
        found = np.array([*(values.get(name_key(each), missing) for each in labels.categories), -1])
        present = np.unique(labels.codes)
        self._strangers += [
            quoted(f"{name}: {labels.categories[at]}")
            for at in present[present >= 0]
            if found[at] < 0
        ]
        return np.asarray(found[labels.codes])

    def _rows(self, verdicts: Positions) -> AnswerTable:
        keys = ["row", "verdict"]
        for value in self._values:
            keys.append(value if value not in keys else unused_name(value, keys))
        originals = self._sheet.columns
        headings = (
            Heading("row", ""),
            Heading("verdict", "Verdict"),
            *(
                Heading(key, f"Chance of {value}", Unit.CHANCE)
                for key, value in zip(keys[2:], self._values, strict=True)
            ),
            *(Heading("", column.name) for column in originals),
        )
        names = np.array([*self._values, None], dtype=object)
        columns = (
            range(1, len(verdicts) + 1),
            names[verdicts].tolist(),
            *self._chances.T.tolist(),
            *(np.array([*own_cells(c), None], object)[self._cases].tolist() for c in originals),
        )
        return AnswerTable(
            "each", "Every row", headings, list(zip(*columns, strict=True)), is_the_file=True
        )

    def _trade(self, threshold: float, style: NumberStyle) -> Section:
        order = np.argsort(-self._sureness)
        sureness = self._sureness[order]
        given = np.searchsorted(-sureness, -(_THRESHOLDS - TIE), "right")
        with np.errstate(invalid="ignore", divide="ignore"):
            expected = np.r_[0, np.cumsum(sureness)][given] / given
            series = [
                Series("Rows given a verdict", Look.LINE, _THRESHOLDS, given / len(order)),
                Series("Verdicts expected to be right", Look.LINE, _THRESHOLDS, expected, tone=1),
            ]
            text = "A higher threshold gives fewer verdicts, and more of them are right."
            if self._truth is not None and (self._truth >= 0).any():
                right, checked = (
                    np.r_[0, np.cumsum(each[order])][given]
                    for each in (self._truth == self._leader, self._truth >= 0)
                )
                series.append(
                    Series(
                        "Right, by the file's own column",
                        Look.LINE,
                        _THRESHOLDS,
                        right / checked,
                        tone=2,
                    )
                )
                text += f" The file's own {quoted(self._about)} is used only to check them."
        across = Axis(
            "Sure enough at",
            Unit.CHANCE,
            span=(0, 1),
            marks=(Mark(threshold, f"yours: {style.chance(threshold)}"),),
        )
        chart = Plot(
            "Verdicts given, and verdicts right",
            across,
            Axis("Share", Unit.CHANCE, span=(0, 1)),
            tuple(series),
        )
        headings = tuple(
            Heading(key, title, Unit.CHANCE)
            for key, title in (
                ("threshold", "Sure enough at"),
                ("given", "Given a verdict"),
                ("right", "Expected right"),
            )
        )
        figures: Floats = np.column_stack([_THRESHOLDS, given / len(order), expected])[50::10]
        table = AnswerTable(
            "thresholds", "What the threshold trades", headings, figures.tolist(), shown=False
        )
        return Section("What the threshold trades", text, (chart,), (table,))


def _with_blank_rows(sheet: Sheet) -> Positions:
    """The sheet's rows in order, with -1 for each blank row before the last."""
    first = sheet.frame.header[-1] + 1 if sheet.frame.header else sheet.grid_rows[0]
    lines = np.arange(first, sheet.grid_rows[-1] + 1)
    rows = np.full(len(lines), -1)
    rows[sheet.grid_rows - first] = np.arange(len(sheet))
    return rows[
        ~np.isin(lines, np.concatenate([sheet.frame.totals, *sheet.frame.skipped.values()]))
    ]
