"""Saying how published tables were weighed against the user's own records."""

from collections.abc import Iterator, Sequence

from core.answer.estimate import Source
from core.names import counted, name_key, quoted, some_of
from core.narrow.gathering import Library
from core.numbers.style import NumberStyle


def on_discounts(
    library: Library, about: str, sources: Sequence[Source], style: NumberStyle
) -> tuple[list[str], list[str]]:
    """Notes, and the assumptions behind them."""
    used = {source.table for source in sources}
    so = "this goes mostly by your records" if library.own.overall(about) else "it is a weak guide"
    cut = {quoted(t.name): cases for t, cases in library.discounts.items() if t.name in used}
    notes = [
        f"Your records differ from {name} by more than chance explains, so {so}." for name in cut
    ]
    return notes, [
        f"As its people differ from yours, {name} counts only as much as {style.fixed(cases)} "
        "of your own rows."
        for name, cases in cut.items()
    ]


def whose_figure(
    library: Library, about: str, leader: str, sources: Sequence[Source], style: NumberStyle
) -> str:
    """For a headline, where the user might take it for a count of their own records."""
    used = {source.table for source in sources}
    published = [t for t in library.tables if t.name in used and t not in library.records]
    names = some_of(quoted(table.name) for table in published)
    if own := library.own.overall(about):
        alone = f"{style.chance(own[name_key(leader)] / own.total())} {quoted(leader)}"
        said = f"That is the best estimate: it adds {names} to your records, which give {alone}."
        return said * bool(published)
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
