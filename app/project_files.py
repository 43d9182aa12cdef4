"""Opening, saving and exporting, with the questions that each must ask first."""

from __future__ import annotations

import threading
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from app.prompts import ask, ask_for_files, ask_where, file_name
from core.errors import InputError
from core.names import UNTITLED, quoted, unused_name
from core.progress import Progress
from core.project.examples import Example
from core.project.model import Project
from core.project.question import Question
from widgets.workspace import Result

if TYPE_CHECKING:
    from app.window import MainWindow
    from core.report.model import Report
    from core.tables.table import Table

PROJECT_SUFFIX = ".weighpoint"
TREE_SUFFIX = ".json"

_SAVE, _KEEP_BOTH = "&Save", "Save mine &as…"


class ProjectFiles:
    """Readers and writers are imported where they are used, to keep start-up quick."""

    def __init__(self, window: MainWindow) -> None:
        self._window = window
        self._document = window.document
        self._settings = window.settings
        self._saving = threading.Lock()
        self.stamps: dict[Path, str] = {}
        """Of each project file, as this window last read or wrote it."""

    def new(self) -> None:
        self.once_saved(lambda: self._window.show_project(self._document.blank()))

    def choose(self) -> None:
        from core.tables.files import TABLE_SUFFIXES

        suffixes = (PROJECT_SUFFIX, *TABLE_SUFFIXES, TREE_SUFFIX)
        kind = "Projects, tables and trees"
        if paths := ask_for_files(self._window, "Open", self._settings.folder, kind, *suffixes):
            self._settings.folder = paths[0].parent
            self._window.open_files(paths)

    def open(self, paths: list[Path]) -> None:
        """A project takes the place of the open one. Tables and trees are added to it."""
        projects = [path for path in paths if path.suffix.lower() == PROJECT_SUFFIX]
        others = [path for path in paths if path not in projects]
        if projects:
            self._open_project(projects[0], others)
        elif others:
            key = f"load {others}"
            self._window.run(key, "Reading", partial(_load, others), lambda read: self._add(*read))

    def open_example(self, example: Example) -> None:
        def show(project: Project) -> None:
            self._window.show_project(project, name=example.title, tool=example.tool)

        self.open_instead("Opening", lambda _: example.open(), show)

    def open_instead(
        self, description: str, read: Callable[[Progress], Result], show: Callable[[Result], object]
    ) -> None:
        """Replaces the open project, asking again if it is edited while the other is read."""

        def start() -> None:
            given_up = self._document.project

            def done(result: Result) -> None:
                self._window.finish_typing()
                if self._document.project is given_up:
                    show(result)
                else:
                    self.once_saved(partial(show, result))

            self._window.run("open", description, read, done)

        self.once_saved(start)

    def save(self, then: Callable[[], object] | None = None) -> None:
        if self._document.path:
            self._save_to(self._document.path, then)
        else:
            self.save_as(then)

    def save_as(self, then: Callable[[], object] | None = None, name: str = "") -> None:
        project, name = self._document.project, name or self._document.name
        if name == UNTITLED:
            from core.report.model import usual_title

            name = project.report.title or usual_title(project, name, to_save=True)
        if path := self._ask_where("Save", name, "Weighpoint project", PROJECT_SUFFIX):
            self._save_to(path.resolve(), then, over=path.resolve() != self._document.path)

    def export(self, name: str, suffix: str, report: Callable[[Progress], Report]) -> None:
        from widgets.export.formats import FORMATS, write_report

        if path := self._ask_where("Export", name, FORMATS[suffix].title, suffix):
            self._document.mark_sent_out(self._document.project)
            self._window.run(
                f"export {path}",
                f"Exporting {path.name}",
                lambda progress: write_report(report(progress), path, progress),
                lambda _: self._window.tell(f"Exported {path.name}."),
            )

    def once_saved(self, action: Callable[[], object]) -> None:
        """Goes on only when unsaved work has been saved or knowingly given up."""
        self._window.finish_typing()
        if not self._document.has_unsaved_work:
            action()
            return
        question = f"Save your changes to {quoted(self._document.name)}?"
        choice = ask(self._window, question, "", _SAVE, "&Don't save")
        if choice == _SAVE:
            self.save(then=action)
        elif choice:
            action()

    def _open_project(self, path: Path, others: list[Path]) -> None:
        def read(progress: Progress) -> tuple[str, Project]:
            from core.project.file import open_project, stamp_of

            with self._saving:
                return stamp_of(path), open_project(path)

        def show(opened: tuple[str, Project]) -> None:
            self.stamps[path.resolve()], project = opened
            self._settings.remember(path)
            self._window.show_project(project, path.resolve())
            self._window.go_to(self._settings.last_seen_of([q.id for q in project.questions]))
            self.open(others)
            self._window.newer_files.look_since(path)

        self.open_instead(f"Opening {path.name}", read, show)

    def _add(self, tables: list[Table], trees: list[Question], problems: list[str]) -> None:
        project = self._document.project
        for table in tables:
            self._settings.remember_read(Path(table.origin))
            name = unused_name(table.name, (each.name for each in project.tables))
            project = project.with_table(replace(table, name=name))
        for tree in trees:
            project = project.with_question(tree)
        waiting = self._window.is_waiting_for(tables)
        self._window.edit(project, "add a file")
        if trees or (tables and not waiting):
            self._window.go_to(trees[0].id if trees else tables[-1].id)
        elif tables:
            self._window.page.adopt(project.tables[-len(tables) :])
        if problems:
            self._window.complain("\n".join(problems))

    def _save_to(self, path: Path, then: Callable[[], object] | None, over: bool = False) -> None:
        """Unless told to write `over` it, a file that someone else has changed is left alone."""
        self._window.finish_typing()
        document = self._document
        project, answers, opening = document.project, document.answers, document.opening

        def write(progress: Progress) -> bool:
            from core.project.file import save_project, stamp_of

            with self._saving:  # An earlier save must not land after a later one.
                progress.report()
                if not over and stamp_of(path) not in ("", self.stamps.get(path)):
                    return False
                save_project(answers.remembering(project, project, wait=False), path)
                self.stamps[path] = stamp_of(path)
                return True

        def saved(is_written: bool) -> None:
            if opening != document.opening:
                return
            if not is_written:
                self._ask_about_changed(path, then)
                return
            document.mark_saved(project, path)
            self._settings.remember(path)
            self._settings.remember_seen(self._window.page_id)
            self._window.alert.hide()
            self._window.tell(f"Saved {path.name}.")
            if then:
                self.once_saved(then)

        self._window.run(f"save {path}", f"Saving {path.name}", write, saved)

    def _ask_about_changed(self, path: Path, then: Callable[[], object] | None) -> None:
        choice = ask(
            self._window,
            f"{path.name} has been changed elsewhere since you opened or saved it.",
            "Save yours under another name to keep both.",
            _KEEP_BOTH,
            "&Replace it with mine",
        )
        if choice == _KEEP_BOTH:
            self.save_as(then, f"{path.stem} (mine)")
        elif choice:
            self._save_to(path, then, over=True)

    def _ask_where(self, title: str, name: str, kind: str, suffix: str) -> Path | None:
        like = self._settings.folder / file_name(name, suffix)
        if chosen := ask_where(self._window, title, like, kind):
            self._settings.folder = chosen.parent
        return chosen


def _load(paths: list[Path], progress: Progress) -> tuple[list[Table], list[Question], list[str]]:
    """One bad file does not hold back the others."""
    from core.statistics.layout import layout_of
    from core.tables.files import load_table

    tables: list[Table] = []
    trees: list[Question] = []
    problems = []
    for path in paths:
        try:
            if path.suffix.lower() == TREE_SUFFIX:
                from core.decide.silver.reading import read_trees

                trees += read_trees(path)
            else:
                table = load_table(path, progress)
                layout_of(table)  # Read here, so that its page opens at once.
                tables.append(table)
        except InputError as error:
            problems.append(str(error))
    return tables, trees, problems
