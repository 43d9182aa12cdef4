"""One or two recent results, each a race and its time."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from core.numbers.style import NumberStyle
from core.race.distances import HALF, RACES, race_name
from core.race.question import Entry
from widgets.forms.controls import Choice
from widgets.parts import column, halves, label, say
from widgets.race.fields import RaceTimeField

_BLANK = (Entry(HALF), Entry(10.0))


class Results(QWidget):
    changed = Signal(object, bool)
    """The entries, and whether they came from typing."""

    def __init__(self, style: Callable[[], NumberStyle]) -> None:
        super().__init__()
        self._style = style
        self._entries: tuple[Entry, ...] = _BLANK
        self.races = [Choice() for _ in _BLANK]
        self.times = [RaceTimeField() for _ in _BLANK]
        self.setLayout(layout := column(spacing=6))
        for at, which in enumerate(("First", "Second")):
            race, time, problem = self.races[at], self.times[at], label(look="problem")
            race.setAccessibleName(f"{which} recent race")
            time.setAccessibleName(f"{which} recent race’s time")
            race.changed.connect(partial(self._change_race, at))
            time.changed.connect(partial(self._change_time, at))
            time.troubled.connect(partial(say, problem))
            layout.addLayout(halves(race, time))
            layout.addWidget(problem)
            problem.hide()

    def show_entries(self, entries: tuple[Entry, ...]) -> None:
        self._entries = (*entries, *_BLANK[len(entries) :])
        for race, time, entry in zip(self.races, self.times, self._entries, strict=False):
            offer_races(race, entry.km, self._style())
            race.show_value(entry.km)
            time.show_race(entry.km)
            time.show_value(entry.seconds)

    def _change_race(self, at: int, km: float) -> None:
        self._put(at, Entry(km, self._entries[at].seconds), False)

    def _change_time(self, at: int, seconds: float | None) -> None:
        self._put(at, Entry(self._entries[at].km, seconds), True)

    def _put(self, at: int, entry: Entry, typing: bool) -> None:
        self.changed.emit((*self._entries[:at], entry, *self._entries[at + 1 :]), typing)


def offer_races(choice: Choice, chosen: float, style: NumberStyle) -> None:
    choice.offer((km, race_name(km, style).capitalize()) for km in sorted({*RACES, chosen}))
