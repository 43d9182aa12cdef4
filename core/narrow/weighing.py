"""Saying how published tables were weighed against the user's own records."""

from collections.abc import Iterator, Sequence

from core.answer.estimate import Source
from core.names import counted, name_key, quoted, some_of
from core.narrow.gathering import Library
from core.numbers.style import NumberStyle


def on_discounts(
    library: Library, about: str, sources: Sequence[Source], style: NumberStyle
) -> Iterator[str]:
    used = {source.table for source in sources}
    so = "this goes mostly by your records" if library.own.overall(about) else "it is a weak guide"
    for table, cases in library.discounts.items():
        if table.name in used:
            yield (
                f"Your records differ from {quoted(table.name)} by more than chance explains, so "
                f"{so}. The published table counts only as much as {style.fixed(cases)} "
                "of your own rows."
            )


def whose_figure(
    library: Library, about: str, leader: str, sources: Sequence[Source], style: NumberStyle
) -> str:
    """For a headline, where the user might take it for a count of their own records."""
    used = {source.table for source in sources}
    published = [t for t in library.tables if t.name in used and t not in library.records]
    names = some_of(quoted(table.name) for table in published)
    if own := library.own.overall(about):
        alone = f"{style.chance(own[name_key(leader)] / own.total())} {quoted(leader)}"
        return f"That blends your records ({alone}) with {names}." * bool(published)
    is_unlike = any(table in library.discounts for table in published)
    return f"That is from {names}, whose people differ from yours." * is_unlike


def on_caps(library: Library, sources: Sequence[Source], style: NumberStyle) -> Iterator[str]:
    used, caps = {source.table: source for source in sources}, dict(library.caps)
    for table in (each for each in library.tables if each.name in used and caps.get(each.id)):
        source, cases = used[table.name], caps[table.id]
        if not source.sample_size or cases < source.sample_size:
            part = f"{style.fixed(cases)} {counted(round(cases), 'case')}"
            whole = f", not {style.fixed(source.sample_size)}" if source.sample_size else ""
            yield f"You chose to count {quoted(table.name)} as {part}{whole}."
