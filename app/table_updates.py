"""Reloading a table from its file, and adding a newer export to it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from datetime import date
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from app.prompts import ask, ask_for_files
from core.names import quoted
from core.progress import Progress
from core.project.newer_data import Effects, effects_of, with_newer
from core.project.overview import Entry, changes_in_words, overview
from core.tables.files import TABLE_SUFFIXES
from core.tables.table import Reading, Table
from core.tables.updating import Update, extended, reloaded
from widgets.sidebar import OVERVIEW

if TYPE_CHECKING:
    from app.window import MainWindow

_RELOAD, _ELSEWHERE = "&Reload", "Choose another &file…"


def reload_table(window: MainWindow, table: Table, reading: Reading, said: dict[str, str]) -> None:
    """`said` gathers what has changed, by table, so that several can share one message."""
    path = Path(table.origin)
    # A project from someone else can name any file or server, so nothing is touched unasked.
    is_strange = not window.settings.has_read(path)
    if is_strange or table.edited:
        detail = [
            f"It will be read from {table.origin}" if is_strange else "",
            "Cells that you changed and rows that you added will be replaced. "
            "Undo brings them back."
            if table.edited
            else "",
        ]
        question = f"Reload {quoted(table.name)}?"
        choice = ask(window, question, "\n\n".join(filter(None, detail)), _RELOAD, _ELSEWHERE)
        if not choice:
            return
        paths = [path] if choice == _RELOAD else _choose(window, "Reload from")
    else:
        paths = [path] if path.exists() else _choose(window, f"Where is {path.name} now?")
    if paths:
        _update(window, table, "reload", partial(reloaded, table, paths[0], reading), said)


def extend_table(window: MainWindow, table: Table) -> None:
    def add_all(progress: Progress) -> Update:
        update = Update(table, "")
        for path in paths:
            after = extended(update.table, path, progress)
            update = Update(after.table, f"{update.changes} {after.changes}".strip())
        return update

    if paths := sorted(_choose(window, "Add a newer export")):
        _update(window, table, "add a newer export", add_all, {})


def _say_what_moved(window: MainWindow, said: dict[str, str]) -> None:
    project, changes = window.project, " ".join(said.values())

    def show_overview() -> None:
        window.news.withdraw()
        window.go_to(OVERVIEW)

    def say(entries: list[Entry]) -> None:
        if window.project is project:
            moved = [
                e for e in entries if e.earlier and e.moved_today and said.keys() & e.earlier.tables
            ]
            offers = [("See what changed", show_overview)] * bool(moved)
            deaf = {e.answer.unmoved_by_data for e in entries if any(map(e.question.uses, said))}
            words = (changes, changes_in_words(moved), *sorted(deaf - {""}))
            window.news.show_news(" ".join(words), *offers)

    compare = partial(overview, project, None, window.answers)
    window.run("compare", "Checking which answers have changed", compare, say)


def _choose(window: MainWindow, title: str) -> list[Path]:
    return ask_for_files(window, title, window.settings.folder, "Tables", *TABLE_SUFFIXES)


def _update(
    window: MainWindow,
    table: Table,
    description: str,
    work: Callable[[Progress], Update],
    said: dict[str, str],
) -> None:
    project, answers = window.project, window.answers

    def read(progress: Progress) -> tuple[Update, Effects | None]:
        update = work(progress)
        return update, effects_of(update.table, project, answers, progress)

    def done(update: Update, effects: Effects | None) -> None:
        now = window.project.table(table.id)
        if now is None:
            return
        if now.grid is not table.grid or now.reading != table.reading:
            window.complain(f"{quoted(now.name)} was edited meanwhile, so it is left as it is.")
            return
        if description == "reload":
            window.settings.remember_read(Path(update.table.origin))
        updated = replace(update.table, name=now.name, provenance=now.provenance)
        newer = with_newer(window.project, updated, effects, date.today())
        window.document.edit(newer, description, table.id)
        said[table.id] = update.changes
        window.news.show_news(" ".join(said.values()))
        if window.project.questions and (effects or len(said) > 1):
            _say_what_moved(window, said)

    window.alert.hide()
    key = f"update {table.id}"
    if description != "reload" and key in window.work.jobs:  # Or its rows would be dropped.
        window.complain(f"{quoted(table.name)} was still being read. Add that export again.")
        return
    window.run(key, "Reading", read, lambda both: done(*both))
