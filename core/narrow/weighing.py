"""Saying how published tables were weighed against the user's own records."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from core.answer.estimate import Source
from core.answer.model import Answer
from core.names import counted, listed, name_key, quoted, some_of
from core.narrow.combining import network_of
from core.narrow.estimates import estimates_of
from core.narrow.findings import infer
from core.narrow.gathering import Library
from core.narrow.records import as_asked
from core.numbers.style import NumberStyle
from core.project.context import Context

_TOLD = 3
_BLENDING = (
    "A best estimate adds the published table to your rows. The more that their answers differ, "
    "over everything that both ask, the less that table counts."
)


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


def with_best_estimates(counts: Answer, library: Library, context: Context) -> Answer:
    """A page of plain counts, with the figures that asking about each thing alone would give."""
    best, tables = {}, set()
    for name in [each for each in library.published if library.own.overall(each)][:_TOLD]:
        ((commonest, _),) = library.own.overall(name).most_common(1)
        inference = infer(network_of(library, name), [])
        keys = list(map(name_key, inference.network.attributes[name].values))
        if commonest in keys:
            estimate = estimates_of(inference, name, set(), context.progress)[keys.index(commonest)]
            own = next(
                t for t, r in library.records.items() if name_key(name) in map(name_key, r.columns)
            )
            label = f"{as_asked(own, name)}: {library.own.spelling(name, commonest)}"
            best[quoted(label)] = context.style.chance(estimate.value)
            tables |= {each.table for each in estimate.sources}
    if not (tables := tables - {each.name for each in library.records}):
        return counts
    figures = listed(f"{chance} for {name}" for name, chance in best.items())
    said = (
        "Quote these for the people who answered. For all your people, the best estimate also "
        f"draws on {some_of(map(quoted, sorted(tables)))}, and is {figures}."
    )
    given = {f"the best estimate for {name}": chance for name, chance in best.items()}
    basis = replace(counts.basis, assumptions=(*counts.basis.assumptions, _BLENDING))
    return replace(counts, detail=f"{counts.detail} {said}", basis=basis, given=given)


def on_caps(library: Library, sources: Sequence[Source], style: NumberStyle) -> Iterator[str]:
    used, caps = {source.table: source for source in sources}, dict(library.caps)
    for table in (each for each in library.tables if each.name in used and caps.get(each.id)):
        source, cases = used[table.name], caps[table.id]
        if not source.sample_size or cases < source.sample_size:
            part = f"{style.fixed(cases)} {counted(round(cases), 'case')}"
            whole = f", not {style.fixed(source.sample_size)}" if source.sample_size else ""
            yield f"You chose to count {quoted(table.name)} as {part}{whole}."
