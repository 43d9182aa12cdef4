"""The bands that records' numbers are counted in."""

import re
from contextlib import suppress
from dataclasses import replace

from core.bands import (
    CLOSE_BANDS,
    ENOUGH_IN_A_BAND,
    Banding,
    Bands,
    band_names,
    bands_for,
    is_figures,
    read_figure,
    usual_bands,
    with_bands,
    written,
)
from core.errors import InputError
from core.names import name_key
from core.narrow.gathering import Library
from core.narrow.question import Finding, NarrowQuestion
from core.narrow.records import renamed_column
from core.tables.column import Column
from core.tables.sheet import read_sheet
from widgets.forms.bands import ColumnBands
from widgets.forms.panel import QuestionPanel


class NumberBands(ColumnBands):
    def __init__(self, panel: QuestionPanel[NarrowQuestion]) -> None:
        super().__init__(panel.number_style)
        self._panel = panel
        self.figures: dict[str, Column] = {}
        self.in_use: dict[str, Banding] = {}
        """By `name_key`."""
        self._all: tuple[Bands, ...] = ()
        self.changed.connect(self._change)

    def show_library(self, library: Library) -> None:
        self.figures = {
            each.name: each
            for table, records in library.records.items()
            for each in read_sheet(table).columns
            if is_figures(each) and renamed_column(table, each) in records.columns
        }
        self.in_use = {
            name_key(name): each
            for records in library.records.values()
            for name, each in records.bands.items()
        }
        self._all = (*library.bands, *(each.bands for each in self.in_use.values()))
        self.offer([(each, bands_for(each, self._all)) for each in self.figures.values()])

    def typed_finding(self, text: str, names: list[str]) -> Finding | None:
        """Such as “tenure: 5” or “age is 41”, for one of `names` that is counted in bands."""
        for name in sorted(names, key=len, reverse=True):
            said = re.fullmatch(rf"{re.escape(name)}(?:\s*[:=]| is | )(.+)", text.strip(), re.I)
            if said and (banding := self.in_use.get(name_key(name))):
                with suppress(InputError):
                    figure = read_figure(said[1], banding.column, self._panel.number_style())
                    return Finding(name, (written(figure, banding.column),))
        return None

    def suited_to(self, finding: Finding) -> tuple[Bands, ...]:
        """The question's bands, with close ones for a typed figure unless it has its own."""
        chosen, banding = self._panel.question.bands, self.in_use.get(name_key(finding.attribute))
        if not banding or banding.bands in chosen or banding.figure_in(finding.values[0]) is None:
            return chosen
        if len(banding.column.numbers) < CLOSE_BANDS * ENOUGH_IN_A_BAND:
            return chosen
        return with_bands(chosen, usual_bands(banding.column, CLOSE_BANDS))

    def _change(self, bands: Bands, typing: bool) -> None:
        """A finding of a band stays with that band, whatever it is now called."""
        question, figures = self._panel.question, self.figures[bands.column]
        old = band_names(bands_for(figures, self._all) or bands, figures)
        new = band_names(bands, figures)
        moved = {
            name: name if name in new else new[min(at, len(new) - 1)] for at, name in enumerate(old)
        }
        findings = tuple(
            replace(each, values=tuple(moved.get(value, value) for value in each.values))
            if name_key(each.attribute) == name_key(bands.column)
            else each
            for each in question.findings
        )
        self._panel.change(
            "change bands", typing, bands=with_bands(question.bands, bands), findings=findings
        )
