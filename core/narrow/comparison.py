"""How the user's own records differ from the published figures on the same things."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from core.answer.charts import Bar, Bars
from core.answer.model import AnswerTable, Gist, Heading, Section
from core.names import capitalised, listed, name_key, quoted
from core.narrow.combining import network_of
from core.narrow.counting import counts_of
from core.narrow.filling import remainder_name
from core.narrow.gathering import Library
from core.narrow.inference import Inference
from core.narrow.likeness import FEWEST_ANSWERS
from core.narrow.phrases import share_who
from core.narrow.records import as_asked
from core.numbers.style import NumberStyle, Unit

_BARS, _TOLD = 8, 3
_LEAST_GAP, _UNLIKELY = 0.1, 0.05
_UNLISTED = "a group that the published figures lack"
_HEADINGS = (
    Heading("table", ""),
    Heading("attribute", "About"),
    Heading("name", "Answer"),
    Heading("own", "Yours", Unit.CHANCE),
    Heading("low", "Likely from", Unit.CHANCE),
    Heading("high", "To", Unit.CHANCE),
    Heading("published", "Published", Unit.CHANCE),
)


class Gap(NamedTuple):
    table: str
    attribute: str
    value: str
    own: float
    low: float
    high: float
    published: float | None
    """None where the published figures do not list the value."""

    @property
    def stands_out(self) -> bool:
        return (self.published or 0) < min(self.low, self.own - _LEAST_GAP)

    def in_words(self, style: NumberStyle) -> str:
        if self.published is None:
            return f"{style.chance(self.own)}, only in yours"
        return f"{style.chance(self.own)} against {style.chance(self.published)}"


def beside_the_published(
    library: Library, about: str, is_asked_for: bool, style: NumberStyle
) -> Section | None:
    """`is_asked_for` where the question is about everyone, and not about one case.

    It keeps to what is asked `about`, if both hold that.
    """
    gaps = _gaps(library)
    if not gaps:
        return None
    on_it = [each for each in gaps if name_key(each.attribute) == name_key(about)]
    table = AnswerTable("comparison", "", _HEADINGS, gaps, len(gaps) > _BARS and not on_it)
    gaps = on_it or gaps
    is_aside = bool(about and not on_it)
    said = [_aloud(library, each, style) for each in gaps if each.stands_out]
    text = "Your records differ from the published figures by little more than chance would give."
    if said:
        text = f"In your own rows, {listed(said[:_TOLD])}. That is more than chance would explain."
    names = [each.attribute for each in on_it] or list(library.published)
    if lacking := list(_lacking(library, names, style))[:_TOLD]:
        text = f"{text if said else ''} None of your rows has {listed(lacking, 'or')}.".strip()
    bars = tuple(
        Bar(
            capitalised(_label(library, each)),
            each.own,
            each.low,
            each.high,
            strong=each.stands_out,
            text=each.in_words(style),
            usual=each.published,
        )
        for each in gaps[:_BARS]
    )
    chart = Bars("Your own shares, against the published ones (◆)", bars, Unit.CHANCE, span=(0, 1))
    is_folded = is_aside or not is_asked_for
    gist = Gist.SENTENCE if is_folded and not is_aside else Gist.AS_IN_VIEW
    return Section("How yours differ", text, (chart,), (table,), folded=is_folded, gist=gist)


def _asked(library: Library, gap: Gap) -> str:
    return as_asked(next(t for t in library.records if t.name == gap.table), gap.attribute)


def _aloud(library: Library, gap: Gap, style: NumberStyle) -> str:
    usual = _UNLISTED if gap.published is None else f"published: {style.chance(gap.published)}"
    return f"{share_who(style.chance(gap.own), _asked(library, gap), [gap.value])} ({usual})"


def _label(library: Library, gap: Gap) -> str:
    name = _asked(library, gap)
    return f"{name}{':' * (not name.endswith('?'))} {gap.value}"


def _lacking(library: Library, names: list[str], style: NumberStyle) -> Iterator[str]:
    """Published groups that the records would surely have shown, had they been as common."""
    for name in names:
        values = library.published[name]
        own, shares = library.own.overall(name), published_shares(library).get(name_key(name), {})
        absent = [each for each in values if name_key(each) in shares.keys() - own.keys()]
        share = sum(shares[name_key(each)] for each in absent)
        if (
            absent
            and own.keys() <= shares.keys()
            and (1 - min(share, 1)) ** own.total() < _UNLIKELY
        ):
            which = listed(map(quoted, absent[:_TOLD]), "or") + ", among others" * (
                len(absent) > _TOLD
            )
            yield f"{which} for {quoted(name)} (published: {style.chance(share)})"


@lru_cache(maxsize=4)
def published_shares(library: Library) -> dict[str, dict[str, float]]:
    """For what the records hold too, the overall shares by `name_key`, as printed if they are."""
    shared = {name_key(name) for name in library.published if library.own.overall(name)}
    said = [each for statements in library.statements.values() for each in statements]
    found = {}
    for name in shared:
        about = [each for each in said if name in map(name_key, each.about)]
        if len(about) == 1 and len(about[0].about) == 1 and not about[0].given:
            found[name] = printed = dict(about[0].figures(()))
            if rest := remainder_name(about[0]):
                found[name] = printed | {rest: 1 - sum(printed.values()) + printed.get(rest, 0)}
    if shared - found.keys():
        tables = tuple(each for each in library.tables if each not in library.records)
        inference = Inference(network_of(replace(library, tables=tables), ""), {})
        for name, attribute in inference.network.attributes.items():
            is_wanted = name_key(name) in shared - found.keys()
            if is_wanted and not any(each.guesses for each in inference.needed_for(name)):
                shares = inference.chances(name).tolist()
                values = map(name_key, attribute.values)
                found[name_key(name)] = dict(zip(values, shares, strict=True))
    return found


@lru_cache(maxsize=4)
def _gaps(library: Library) -> list[Gap]:
    """A large group that the published figures lack comes first, and then the surest excess."""
    return sorted(
        _commoner_answers(library),
        key=lambda each: (
            not (each.published is None and each.stands_out),
            (each.published or 0) - each.low,
        ),
    )


def _commoner_answers(library: Library) -> Iterator[Gap]:
    """For each shared attribute, the value most in excess, and any other that stands out."""
    published, names = published_shares(library), {name_key(n): n for n in library.published}
    shared = [
        (table, name_key(name), labels)
        for table, records in library.records.items()
        for name, labels in records.columns.items()
        if name_key(name) in published and (labels.codes >= 0).sum() >= FEWEST_ANSWERS
    ]
    if not shared:
        return
    from core.answer.counted import counted_range  # SciPy is slow to load, and seldom needed here.

    for table, name, labels in shared:
        usual = [published[name].get(name_key(each)) for each in labels.categories]
        if all(each is None for each in usual):
            continue
        counts = counts_of(labels)
        own = counts / counts.sum()
        most = int(np.argmax(own - [each or 0 for each in usual]))
        # With the rest as one value, an answer that everybody gave still has a range.
        lows, highs = counted_range(np.column_stack([counts, counts.sum() - counts]), 0)
        for at, value in enumerate(labels.categories):
            figures = float(own[at]), float(lows[at]), float(highs[at])
            gap = Gap(table.name, names[name], value, *figures, usual[at])
            if at == most or gap.stands_out:
                yield gap
