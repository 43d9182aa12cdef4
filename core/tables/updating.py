"""Reading a table's file again, and adding a newer export to a table."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from core.errors import InputError
from core.names import counted, listed, name_key, quoted, some_of
from core.progress import Progress
from core.tables.ditto import filled_down
from core.tables.files import load_table
from core.tables.grid import Grid, Strip
from core.tables.overlap import among, outdated_rows, overlap, row_keys
from core.tables.sheet import Column, ColumnType, Sheet, read_sheet
from core.tables.table import Reading, Table


@dataclass(frozen=True)
class Update:
    table: Table
    """It keeps its id, so its questions and their links stay."""
    changes: str


def reloaded(table: Table, path: Path, reading: Reading, progress: Progress) -> Update:
    fresh = load_table(path, progress, reading)
    fresh = replace(fresh, id=table.id, name=table.name, provenance=table.provenance)
    if fresh.grid == table.grid:
        return Update(fresh, f"Nothing has changed in {path.name}.")
    changes = listed(_differences(read_sheet(table), read_sheet(fresh))) or "the same rows of data"
    return Update(fresh, f"Reloaded {path.name}: {changes}.")


def is_out_of_date(table: Table, since: float, progress: Progress) -> bool:
    """Edited cells cannot be compared with their file, so then the time of its writing is."""
    try:
        if table.edited:
            return Path(table.origin).stat().st_mtime > since
        return load_table(Path(table.origin), progress, table.reading).grid != table.grid
    except (InputError, OSError):
        return False


def extended(table: Table, path: Path, progress: Progress) -> Update:
    """Rows that both hold are kept once. A customer or order that has changed is replaced."""
    old = read_sheet(table)
    reading = replace(table.reading, sheet="", encoding="", separator="")
    newer = load_table(path, progress, reading)
    if table.reading.sheet in newer.sheets and newer.reading.sheet != table.reading.sheet:
        newer = load_table(path, progress, replace(reading, sheet=table.reading.sheet))
    new = read_sheet(newer)
    both = replace(table, grid=_stacked(table, newer, path), edited=True)
    joined = read_sheet(both)
    _refuse_another_style(joined, old, new, path)
    progress.report()
    shared = [each for each in joined.columns if each.name in old.names and _twin(each, new)]
    keys = row_keys([each.labels.codes for each in shared])
    known, gone = overlap(keys[: len(old)], keys[len(old) :])
    outdated = outdated_rows(shared, known, gone)
    dropped = joined.grid_rows[np.concatenate([outdated, known])]
    changed = min(int(outdated.sum()), int((~known).sum()))
    removed = int(outdated.sum()) - changed
    sentences = [
        f"Added {_rows(int((~known).sum()) - changed, 'new ')} from {path.name}.",
        f"Replaced {_rows(changed)} that had changed." if changed else "",
        f"Removed {_rows(removed)} that its orders no longer have." if removed else "",
        f"Left out {_rows(int(known.sum()))} that the table already had." if known.any() else "",
    ]
    if known.all():
        return Update(table, f"The table already has every row of {path.name}.")
    grid = both.grid.without_rows(dropped.tolist())
    added = (*table.added, path.name)
    return Update(replace(both, grid=grid, added=added), " ".join(filter(None, sentences)))


def _differences(old: Sheet, new: Sheet) -> list[str]:
    pairs = [(each, twin) for each in old.columns if (twin := _twin(each, new))]
    changes = []
    if pairs:
        keys = row_keys([one.cells.followed_by(other.cells).codes for one, other in pairs])
        before, after = keys[: len(old)], keys[len(old) :]
        added, removed = int((~among(after, before)).sum()), int((~among(before, after)).sum())
        changed = min(added, removed)
        counts = {"added": added - changed, "removed": removed - changed, "changed": changed}
        changes += [f"{_rows(count)} {what}" for what, count in counts.items() if count]
    for what, one, other in (("added", new, old), ("removed", old, new)):
        if names := [quoted(each.name) for each in one.columns if not _twin(each, other)]:
            changes.append(f"{counted(len(names), 'column')} {some_of(names)} {what}")
    return changes


def _stacked(table: Table, newer: Table, path: Path) -> Grid:
    """The old headings and rows, then the new rows. Totals and footnotes no longer hold."""
    old, new = read_sheet(table), read_sheet(newer)
    fresh = {name_key(name): at for at, name in new.frame.names.items()}
    places = {at: fresh.pop(name_key(name), None) for at, name in old.frame.names.items()}
    lacking = [quoted(old.frame.names[at]) for at, place in places.items() if place is None]
    if not len(old) or (2 * len(lacking) >= len(places) and not new.frame.is_lists):
        cause = f"it lacks {some_of(lacking)}" if len(old) else "that has no rows yet"
        raise InputError(f"{path.name} cannot be added to {quoted(table.name)}: {cause}.")
    above = np.arange(old.grid_rows[0])
    strips = [
        strip.take(above).followed_by(_data(table, at)).followed_by(_data(newer, places.get(at)))
        for at, strip in enumerate(table.grid.strips)
    ]
    for at in fresh.values():
        heading = {old.header_row: new.frame.names[at]} if old.frame.header else {}
        blank = Strip.blank(0).with_cells(heading, len(above) + len(old))
        strips.append(blank.followed_by(_data(newer, at)))
    return Grid(strips)


def _data(table: Table, at: int | None) -> Strip:
    sheet = read_sheet(table)
    if at is None:
        return Strip.blank(len(sheet))
    cells = table.grid.strips[at].take(sheet.grid_rows)
    return filled_down(cells) if sheet.frame.names.get(at) in sheet.filled_down else cells


def _refuse_another_style(joined: Sheet, old: Sheet, new: Sheet, path: Path) -> None:
    """Every figure must mean in the joined table what it meant in its own file."""
    if len(joined) != len(old) + len(new):
        raise InputError(f"{path.name} is laid out differently. Add it as a table of its own.")
    for part, rows in ((old, slice(len(old))), (new, slice(len(old), None))):
        for column in part.columns:
            twin = _twin(column, joined)
            if not twin or column.doubt or column.type is ColumnType.TEXT or len(twin.unreadable):
                continue
            same = np.array_equal(twin.likely_numbers[rows], column.numbers, equal_nan=True)
            if twin.doubt or not same:
                raise InputError(
                    f"{path.name} writes {quoted(column.name)} in another style than this table "
                    "does. Export it with the same settings, or add it as a table of its own."
                )


def _twin(column: Column, sheet: Sheet) -> Column | None:
    return next(
        (each for each in sheet.columns if name_key(each.name) == name_key(column.name)), None
    )


def _rows(count: int, kind: str = "") -> str:
    return f"{count:,} {kind}{counted(count, 'row')}"
