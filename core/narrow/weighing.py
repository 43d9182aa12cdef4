"""Saying how published tables were weighed against the user's own records."""

from collections.abc import Iterator, Sequence

from core.answer.estimate import Source
from core.names import counted, quoted
from core.narrow.gathering import Library
from core.numbers.style import NumberStyle


def on_discounts(library: Library, sources: Sequence[Source], style: NumberStyle) -> Iterator[str]:
    used = {source.table: source for source in sources}
    for table, cases in library.discounts.items():
        if table.name in used:
            yield (
                f"Your records differ from {quoted(table.name)} by more than chance explains, so "
                f"this goes mostly by your records. That table is given only the weight of "
                f"{_instead(cases, used[table.name], style)}."
            )


def on_caps(library: Library, sources: Sequence[Source], style: NumberStyle) -> Iterator[str]:
    used, caps = {source.table: source for source in sources}, dict(library.caps)
    for table in (each for each in library.tables if each.name in used and caps.get(each.id)):
        source, cases = used[table.name], caps[table.id]
        if not source.sample_size or cases < source.sample_size:
            yield f"You chose to count {quoted(table.name)} as {_instead(cases, source, style)}."


def _instead(cases: float, source: Source, style: NumberStyle) -> str:
    whole = f", not {style.fixed(source.sample_size)}" if source.sample_size else ""
    return f"{style.fixed(cases)} {counted(round(cases), 'case')}{whole}"
