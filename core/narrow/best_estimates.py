"""Plain counts of many things, improved by the published tables that cover them too."""

from dataclasses import dataclass, field
from functools import cached_property

from core.names import name_key
from core.narrow.combining import network_of
from core.narrow.findings import infer
from core.narrow.gathering import Library
from core.narrow.grounds import Grounds
from core.narrow.portrait import Share, Topic, inferred_topics
from core.narrow.weighing import on_caps, on_discounts
from core.project.context import Context
from core.tables.table import Table

_BLENDING = (
    "A best estimate adds the published table to your rows. The more that their answers differ, "
    "over everything that both ask, the less that table counts."
)


@dataclass
class BestEstimates:
    """Gives the figures that asking about each thing alone would, and gathers their grounds."""

    library: Library
    table: Table
    population: str
    context: Context
    added: set[str] = field(default_factory=set)
    """The names of the published tables that were drawn on."""
    notes: list[str] = field(default_factory=list)
    assumptions: list[str] = field(default_factory=list)

    @cached_property
    def can_speak_for_all(self) -> bool:
        """Not if other records ask the same things, since one table's count leaves them out."""
        columns = {t: set(map(name_key, r.columns)) for t, r in self.library.records.items()}
        own = columns.pop(self.table)
        return all(own.isdisjoint(each) for each in columns.values())

    def of(self, counted: Topic, name: str) -> Topic:
        library, style = self.library, self.context.style
        about = next((each for each in library.published if name_key(each) == name_key(name)), "")
        if not about:
            return counted
        inference = infer(network_of(library, about), [])
        (best,) = inferred_topics(inference, [about], self.context.progress)
        own = {name_key(each.value): each for each in counted.shares}
        known, used = {name_key(e.value) for e in best.shares}, {e.table for e in best.sources}
        is_a_blend = self.table.name in used and len(used) > 1
        if not is_a_blend or any(each.share and key not in known for key, each in own.items()):
            return counted
        self.added |= used - {self.table.name}
        grounds = Grounds(inference, about, [], style)
        self.notes += grounds.about_range(best.shares[0].low is not None)
        self.assumptions += [_BLENDING, *grounds.cautions(self.population)]
        self.assumptions += on_caps(library, best.sources, style)
        self.assumptions += on_discounts(library, about, best.sources, style)[1]
        shares = [
            Share(plain.value, *each[1:4], plain.published, plain[1:4])
            for each in best.shares
            if (plain := own.get(name_key(each.value)))  # Not a band that neither table has.
        ]
        sources = {each.table: each for each in (*best.sources, *counted.sources)}
        return Topic(counted.name, shares, tuple(sources.values()))
