"""Notes on records that may be misread, or are worded differently from the tables beside them."""

from collections.abc import Iterable, Iterator, Sequence

from core.names import listed, name_key, quoted, some_of
from core.narrow.gathering import Library
from core.narrow.question import Finding
from core.narrow.records import renamed_column
from core.tables.notes import on_stray_cells
from core.tables.sheet import ColumnType, Sheet, read_sheet

_FEW_ROWS, _FEW_BLANKS = 30, 0.2


def about_wording(library: Library, about: str, findings: Sequence[Finding]) -> Iterator[str]:
    involved = {name_key(name) for name in (about, *(each.attribute for each in findings))}
    for table, records in library.records.items():
        title, sheet = quoted(table.name), read_sheet(table)
        used = [each for each in sheet.columns if name_key(renamed_column(table, each)) in involved]
        yield from on_stray_cells(used)
        for name in (each for each in records.columns if name_key(each) == name_key(about)):
            if (blanks := int(records.columns[name].isna().sum())) > _FEW_BLANKS * len(sheet):
                part = f"{blanks / len(sheet):.0%} of the rows of {title}"
                yield f"{quoted(name)} is blank in {part}, and those do not count."
        if used and not table.reading.kind and _may_be_a_summary(sheet):
            yield (
                f"Each row of {title} counts as one case, whatever its figures. If they are counts "
                "or shares, head them “count” or “share”, or say what kind of table it is."
            )
        for match in library.matches.get(table, ()):
            if name_key(match.attribute) in involved - set(map(name_key, records.columns)):
                yield (
                    f"{title} is not counted for {quoted(match.attribute)}, though its column "
                    f"{quoted(match.column)} seems to be the same thing in other words."
                )
        for name in (each for each in records.spread if name_key(each) in involved):
            for band in records.spread[name]:
                yield f"{quoted(band)} in {title} is shared among the published bands inside it."


def on_matches(library: Library, names: Iterable[str]) -> Iterator[str]:
    """A reader should know that two questions were taken for one."""
    wanted = set(map(name_key, names)).intersection(map(name_key, library.published))
    for table in library.records:
        for old, new in table.reading.attribute_names:
            if name_key(new) in wanted and name_key(old) != name_key(new):
                yield f"{quoted(old)} is taken to ask the same as the published {quoted(new)}."


def about_own_values(
    library: Library, about: str, used: Sequence[Finding]
) -> tuple[list[str], list[str]]:
    """Notes, then assumptions, on values that only the records or only the published tables have.

    A value of the records' own needs a note where it may be a published one in other words.
    """
    notes: list[str] = []
    assumptions = list(on_matches(library, [about, *(each.attribute for each in used)]))
    published = {name_key(n): set(map(name_key, each)) for n, each in library.published.items()}
    for name in dict.fromkeys([about, *(each.attribute for each in used)]):
        own, theirs = library.own.overall(name), published.get(name_key(name))
        if not own or not theirs:
            continue
        if strange := [library.own.spelling(name, each) for each in own if each not in theirs]:
            it = "it" if len(strange) == 1 else "them"
            said = (
                f"The published figures have no {some_of(map(quoted, strange))} for {quoted(name)}"
            )
            if name_key(name) in library.unoffered:
                said += f", so only your records speak for {it}"
            if (name == about and theirs - own.keys()) or own.keys().isdisjoint(theirs):
                notes.append(
                    f"{said}. If only the wording differs, rename {it} on the table's page."
                )
            else:
                assumptions.append(f"{said}.")
        if name_key(name) in library.settled:
            notes += [
                f"{quoted(library.trusted)} has no {listed(map(quoted, each.values), 'or')}, so it "
                "cannot say what such cases are like. To go by your own records, stop trusting it "
                "under “Tables to use”."
                for each in used
                if each.attribute == name
                and not each.ruled_out
                and theirs.isdisjoint(map(name_key, each.values))
            ]
        if name != about and library.own.within(about, (name,)):
            notes += [
                f"Your records have no case where {name} is "
                f"{listed(map(quoted, each.values), 'or')}, so they cannot say how such "
                "cases differ."
                for each in used
                if each.attribute == name
                and not each.ruled_out
                and own.keys().isdisjoint(map(name_key, each.values))
            ]
    return notes, assumptions


def _may_be_a_summary(sheet: Sheet) -> bool:
    """A few rows with figures, no two of which have the same names."""
    kinds = {each.resembles for each in sheet.columns}
    if len(sheet) > _FEW_ROWS or kinds <= {ColumnType.TEXT, ColumnType.DATE}:
        return False
    names = [each.labels.codes for each in sheet.columns if each.resembles is ColumnType.TEXT]
    return len(set(zip(*names, strict=True))) == len(sheet)
