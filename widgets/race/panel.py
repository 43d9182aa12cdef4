"""Whose running to go by, the race and its goal, and what can be tried or corrected."""

import datetime
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QPushButton, QWidget

from core.answer.model import Answer
from core.errors import InputError
from core.names import UNTITLED
from core.numbers.days import date_of
from core.numbers.style import Unit
from core.project.feedback import as_decided
from core.race.answers.runner import RunnerAnswer
from core.race.answers.wording import MIND_LONG_RUNS, WISHES, Wording
from core.race.distances import MARATHON, Measure
from core.race.entrants import read_runners
from core.race.logs.cells import UNIT_PLACE
from core.race.logs.layout import log_layout
from core.race.logs.log import Log
from core.race.logs.reading import SPORT_PLACE, other_sports
from core.race.logs.squad_sheet import Squad
from core.race.question import (
    WITHIN_REACH,
    Entry,
    FeatureSet,
    RaceQuestion,
    View,
)
from core.race.tool import adopting, for_race, for_runner, for_table, has_runners, suits
from core.report.model import heading_for
from core.tables.table import Table
from widgets.forms.controls import Choice, Search, TableChoice, Tick
from widgets.forms.panel import FormPanel
from widgets.forms.text_fields import DateField, NumberField, TextField
from widgets.parts import button, column, halves, label
from widgets.race.fields import DistanceField, PaceField, RaceTimeField
from widgets.race.left_out import LeftOutList
from widgets.race.pace_tree import pace_tree_for
from widgets.race.results import Results, offer_races
from widgets.workspace import Workspace

_OVERRULED = "Your own figures on the tree of two starting paces have the last word."
_MEASURES = ((Measure.KM, "Kilometres"), (Measure.MILES, "Miles"))
_VIEWS = (
    (View.FORECAST, "The forecast"),
    (View.LOG, "The whole log, week by week"),
    (View.ACCURACY, "How well past marathons are predicted"),
    (View.FEATURES, "Training figures, to export"),
)
_FEATURE_SETS = (
    (FeatureSet.WEEKLY, "Each week"),
    (FeatureSet.FORTNIGHTLY, "Each fortnight"),
    (FeatureSet.COMBINED, "Weeks, fortnights and the whole"),
)


class RacePanel(FormPanel[RaceQuestion]):
    def __init__(self, workspace: Workspace, question: RaceQuestion) -> None:
        super().__init__(workspace, question)
        self._marathon: tuple[datetime.date, Entry] | None = None
        self._add_source()
        self._add_race()
        self._add_results()
        self.weigh_button = button("Make this a decision tree", self._weigh_up, glyph="decide")
        self.export_button: QPushButton = button("", self._export_pace_sheets, glyph="export")
        self.form.addLayout(column(self.weigh_button, self.export_button, spacing=6))
        self._add_folds()
        self.begin_at(self.goal if question.table else self.results.times[0])

    def _add_source(self) -> None:
        self.table = self.add_table(self._use_table)
        self._load = button(
            "Load a training log or squad sheet…", self.workspace.choose_files, "flat", "open"
        )
        self.form.addWidget(self._load)
        self.unit = self.bind("unit", "Its distances are in", Choice(_MEASURES, "Choose"))
        self.runner = Search()
        self.runner.changed.connect(self._choose_runner)
        self.add("runner", "Runner", self.runner)
        self.shown = self.bind("view", "Show", Choice(_VIEWS))
        self.name = self.bind("name", "Runner’s name", TextField("Optional"))
        self._pair("view", "name")
        self.raced = Choice(((True, "Yes, count it as a result"), (False, "No, it was training")))
        self.raced.setPlaceholderText("Choose")
        self.raced.changed.connect(self._say_whether_raced)
        self.add("raced", "Was the marathon in the log a race?", self.raced).hide()

    def _add_race(self) -> None:
        self.race = Choice()
        self.race.changed.connect(self._choose_race)
        self.add("km", "Race", self.race)
        self.on = self.bind("on", "Race day", DateField(self.number_style))
        self.goal = self.bind("goal", "Goal", RaceTimeField())
        self.fallback = self.bind("fallback", "Fallback goal", RaceTimeField("Optional"))
        self._pair("km", "on")
        self._pair("goal", "fallback")
        self.wish = Choice([*WISHES.items(), (None, "I will set the odds myself")])
        self.wish.show_value(WITHIN_REACH)
        self.wish.changed.connect(self._choose_wish)
        self.add("wish", "What matters more on the day?", self.wish)
        least = NumberField(self.number_style, Unit.CHANCE)
        self.least_chance = self.bind(
            "least_chance", "Go for a goal if its chance is at least", least
        )
        self.mind_long_runs = self.bind("minds_long_runs", "", Tick(MIND_LONG_RUNS))
        self.fields["minds_long_runs"].hide()
        self._overruled = label(_OVERRULED, "quiet")
        self._overruled.hide()
        self.form.addWidget(self._overruled)

    def _add_results(self) -> None:
        self.results = Results(self.number_style)
        self.results.changed.connect(self._change_results)
        self.add("results", "Recent races, if any", self.results)
        self.outdoors = self.bind(
            "prefers_outdoors", "", Tick("Ignore treadmills for the best run")
        )
        self.fields["prefers_outdoors"].hide()
        self.weekly = self.bind("weekly_km", "Distance a week", DistanceField(self.number_style))
        self.measure = self.bind("measure", "Show in", Choice(_MEASURES))
        self._pair("weekly_km", "measure")

    def _add_folds(self) -> None:
        self.other_weekly = self.bind(
            "what_if_km", "Distance a week", DistanceField(self.number_style)
        )
        self.other_pace = self.bind("what_if_pace", "Training pace", PaceField())
        self.restored, self.run_types = LeftOutList(), LeftOutList()
        for name, caption, ticks in (
            ("restored", "Tick a run to restore it", self.restored),
            ("run_types", "Tick any that mean running", self.run_types),
        ):
            self.add(name, caption, ticks)
            ticks.changed.connect(partial(self._change_counted, name))
        hint = "A row for each race: athlete, date and time. Drop the file here."
        self.past = self.bind("past", "Past marathons", TableChoice(), hint)
        self.good_day = self.bind("good_day", "", Tick("Show what a good day looks like"))
        self.feature_set = self.bind("feature_set", "Figures for", Choice(_FEATURE_SETS))
        self.message = self.bind(
            "message", "Your own words", TextField("Such as when to drink, or when to push")
        )
        self.message_fold = self.add_fold("Add a line to the pace sheet", "message")
        self.what_if_fold = self.add_fold("Try other training", "what_if_km", "what_if_pace")
        self.left_out_fold = self.add_fold("Left out of the log", "restored", "run_types")
        self.club_fold = self.add_fold(
            "Learn from the club’s results", "past", "good_day", "feature_set"
        )

    def _pair(self, left: str, right: str) -> None:
        for name in (left, right):
            self.form.removeWidget(self.fields[name])
        self.form.addLayout(halves(self.fields[left], self.fields[right]))

    def refresh(self) -> None:
        question = self.question
        self.table.offer_tables(self.tables_that(has_runners), "No table: type results below")
        self._load.setVisible(not question.table)
        self.table.show_value(question.table)
        pasts = (each for each in self.tables_that(suits) if each.id != question.table)
        self.past.offer_tables(pasts, "No table")
        read, problem = self._read()
        names = list(read.rows_of if isinstance(read, Log) else read.runners) if read else []
        self.runner.offer([("", "The whole squad"), *((name, name) for name in names)])
        self.runner.show_value(question.runner)
        offer_races(self.race, question.km, self.number_style())
        self.race.show_value(question.km)
        for goal in (self.goal, self.fallback):
            goal.show_race(question.km)
        if self.wish.value is not None:  # Odds of the user's own may happen to be the usual ones.
            self.wish.show_value(question.least_chance if question.least_chance in WISHES else None)
        self.results.show_entries(question.results)
        measure = question.measure or (read.measure if read else Measure.KM)
        for field in (self.weekly, self.other_weekly, self.other_pace):
            field.show_in(measure)
        self.weekly.setPlaceholderText(
            f"As in the {'log' if isinstance(read, Log) else 'sheet'}" if read else measure
        )
        self.other_weekly.setPlaceholderText(measure)
        self.other_pace.setPlaceholderText(f"m:ss a {measure.one}")
        super().refresh()
        self.measure.show_value(measure)
        self._show_left_out(read, Wording(self.number_style(), measure))
        self._show_what_applies(read, problem, len(names) > 1)

    def show_answer(self, answer: Answer) -> None:
        super().show_answer(answer)
        own, question = answer if isinstance(answer, RunnerAnswer) else None, self.question
        self.weigh_button.setEnabled(bool(answer.estimates))
        self.export_button.setEnabled(bool(answer.sections))
        self._overruled.setVisible(bool(own and own.is_decided) and self.wish.isVisibleTo(self))
        self._ask_about(own.logged_marathon if own else None)
        read, _ = self._read()
        is_indoors = is_short = False
        if own:
            is_indoors, is_short = own.has_treadmill_best, own.could_be_warier
        elif isinstance(read, Log) and question.view is View.FORECAST and answer.sections:
            is_indoors, is_short = bool(read.runs.on_treadmill.any()), question.km == MARATHON
        self.fields["prefers_outdoors"].setVisible(is_indoors or not question.prefers_outdoors)
        self.fields["minds_long_runs"].setVisible(is_short or not question.minds_long_runs)

    def _ask_about(self, marathon: tuple[datetime.date, Entry] | None) -> None:
        """It comes before the goal, so that no pace is read that the reply would then move."""
        self._marathon, question = marathon, self.question
        is_counted = bool(marathon and marathon[1] in question.results)
        is_open = is_counted or not any(each.seconds for each in question.results)
        self.fields["raced"].setVisible(bool(marathon) and is_open)
        if marathon:
            day, style = marathon[0], self.number_style()
            self.fields["raced"].show_caption(
                f"Was the marathon on {style.show(day, Unit.DATE)} a race?"
            )
            self.raced.show_value(
                is_counted or (False if day == question.training_marathon else None)
            )

    def _read(self) -> tuple[Log | Squad | None, str]:
        """The table's runners, or the place of what is wrong with it. The answer says what."""
        table = self.workspace.project.table(self.question.table)
        try:
            return read_runners(table, self.question) if table else None, ""
        except InputError as error:
            return None, error.place

    def _show_left_out(self, read: Log | Squad | None, say: Wording) -> None:
        question, doubts = self.question, {}
        if isinstance(read, Log):
            runs = read.runs
            for each in read.doubts_of(question.runner):
                who = f"{read.athletes[each.at]} " * (not question.runner)
                run = f"{say.distance(runs.km[each.at])} in {say.time(runs.seconds[each.at])}"
                when = say.date(date_of(runs.start[each.at]))
                doubts[each.key] = f"{who}{when}: {run}\n{each.reason.capitalize()}".strip()
        table = self.workspace.project.table(question.table)
        layout = log_layout(table) if table else None
        sports = other_sports(layout) if layout else {}
        self.restored.show_options(doubts, question.restored)
        kinds = {name: f"{name or 'Unnamed'} ({count})" for name, count in sports.items()}
        self.run_types.show_options(kinds, question.run_types)
        self.fields["restored"].setVisible(bool(doubts))
        self.fields[SPORT_PLACE].setVisible(bool(sports))
        self.left_out_fold.setVisible(bool(doubts or sports))

    def _show_what_applies(self, read: Log | Squad | None, problem: str, many: bool) -> None:
        question, is_log = self.question, isinstance(read, Log)
        forecasting = question.view in (View.FORECAST, View.PACE_SHEETS)
        of_club = question.view in (View.ACCURACY, View.FEATURES)
        alone = forecasting and (not many or bool(question.runner))
        shown: dict[str | QWidget, bool] = {
            UNIT_PLACE: problem == UNIT_PLACE or bool(read and read.unit_was_asked),
            "runner": (many and not of_club) or problem == "runner",
            "view": is_log or not forecasting,
            "name": alone and not question.runner,
            "km": forecasting,
            "on": bool(question.table) and not of_club,
            "goal": forecasting,
            "wish": forecasting,
            "least_chance": forecasting and self.wish.value is None,
            "fallback": alone,
            "results": alone,
            "weekly_km": alone,
            "measure": not of_club,
            "what_if_pace": is_log,
            "good_day": question.view is View.ACCURACY,
            "feature_set": question.view is View.FEATURES,
            self.weigh_button: alone,
            self.export_button: forecasting,
            self.message_fold: forecasting,
            self.what_if_fold: alone and question.km == MARATHON,
            self.club_fold: is_log or bool(question.past),
        }
        for part, is_shown in shown.items():
            (self.fields[part] if isinstance(part, str) else part).setVisible(is_shown)
        self.export_button.setText(
            "Export a pace sheet as PDF…" if alone else "Export each runner’s pace sheet as PDF…"
        )
        if of_club:
            self.club_fold.header.setChecked(True)

    def adopt(self, tables: Sequence[Table]) -> None:
        if (question := adopting(self.question, list(tables))) != self.question:
            self.propose(question, "use the new file")
            self.goal.setFocus()

    def _use_table(self, table_id: str) -> None:
        if table_id != self.question.table:
            table = self.workspace.project.table(table_id)
            self.propose(for_table(self.question, table), "change the log")

    def _choose_race(self, km: float) -> None:
        if km != self.question.km:
            self.propose(for_race(self.question, km), "change the race")

    def _choose_runner(self, name: str) -> None:
        if name != self.question.runner:
            # Results typed before the squad was loaded are waiting for their runner.
            is_first = not self.question.runner
            chosen = (
                replace(self.question, runner=name) if is_first else for_runner(self.question, name)
            )
            self.propose(chosen, "change the runner")

    def _change_results(self, entries: tuple[Entry, ...], typing: bool) -> None:
        self.change("change a result", typing, results=entries)

    def _say_whether_raced(self, was_raced: bool) -> None:
        if self._marathon:
            day, run = self._marathon
            others = (each for each in self.question.results if each.seconds and each != run)
            self.change(
                "say whether the marathon was a race",
                results=(*[run] * was_raced, *others),
                training_marathon=None if was_raced else day,
            )

    def _change_counted(self, name: str, keys: tuple[str, ...]) -> None:
        self.change("change which runs count", False, **{name: keys})

    def _export_pace_sheets(self) -> None:
        space, question = self.workspace, self.question
        title = "Pace sheet" if self.fields["fallback"].isVisible() else "Pace sheets"
        whose = question.runner or question.name.strip() * self.name.isVisible()
        is_named = space.name not in (UNTITLED, heading_for(question))
        title += f" for {whose}" if whose else f" ({space.name})" * is_named
        shown = replace(question, view=View.PACE_SHEETS)
        sheets = partial(as_decided, space.answers, space.project, question, shown=shown)
        self.export(title, ".pdf", sheets)

    def _choose_wish(self, least: float | None) -> None:
        self.fields["least_chance"].setVisible(least is None)
        if least is not None:
            self.change("change what matters more", least_chance=least)

    def _weigh_up(self) -> None:
        project = self.workspace.project
        tree = pace_tree_for(project, self.question)
        if not project.question(tree.id):
            self.workspace.edit(project.with_question(tree), "weigh up two paces")
        self.workspace.go_to(tree.id)


PANEL = RacePanel
