"""A profile: the likeliest value of every other attribute that the findings bear on."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from core.answer.estimate import Floats
from core.answer.model import AnswerTable, Heading, Section
from core.names import name_key, quoted, some_of
from core.narrow.alike import can_pick_by, counts_among, rows_like
from core.narrow.gathering import Library
from core.narrow.inference import Inference
from core.narrow.network import Attribute, Network
from core.narrow.question import Finding
from core.numbers.style import NumberStyle, Unit
from core.statistics.statement import NO

_FEWEST_ROWS = 5
_MOST_CELLS = 2_000_000
_UNMOVED = 1e-9


def everything_else(
    library: Library,
    inference: Inference,
    about: str,
    joints: dict[str, Floats],
    findings: Sequence[Finding],
    style: NumberStyle,
) -> Section | None:
    network, answered = inference.network, {about, *(each.attribute for each in findings)}
    chances = inference.all_chances({name: joint.sum(axis=0) for name, joint in joints.items()})
    # Records that nothing links to this question may be about anything, such as pages or sales.
    apart = set().union(*network.counted.values()) - network.connected_to(about)
    counts = _counted(library, network, findings)
    others = {table.name for table in library.discounts}
    rows, unmoved = [], []
    for name in (each for each in chances if each not in answered and each not in apart):
        shares, values, among = chances[name], network.attributes[name].values, None
        if own := counts.get(name_key(name)):
            cases = np.array([own.get(name_key(value), 0) for value in values])
            shares = cases / cases.sum()
            among = f"{style.fixed(cases.max())} of {style.fixed(cases.sum())}"
        elif (
            np.abs(shares - _for_everyone(network)[name]).max() < _UNMOVED
            if findings
            else _is_only_in(others, network.attributes[name])
        ):
            unmoved.append(name)
            continue
        elif not (findings or network.attributes[name].sources):
            continue  # It was split evenly, so no value is likeliest.
        rows.append((name, values[int(shares.argmax())], float(shares.max()), among))
    # First what goes with the question, and last the things that most people did not tick.
    rows.sort(key=lambda row: (row[0] not in joints, row[1] == NO))
    headings = (
        Heading("attribute", "About"),
        Heading("name", "Most likely"),
        Heading("probability", "Chance", Unit.CHANCE),
        Heading("counted", "Such cases in your records" if any(row[3] for row in rows) else ""),
    )
    why = "no table ties them to what you know" if findings else "they describe other people"
    text = f"Left out, since {why}: {some_of(map(quoted, unmoved))}." if unmoved else ""
    table = AnswerTable("profile", "", headings, rows)
    title = "A profile of everything else"
    return Section(title, text, tables=(table,), folded=True) if rows else None


def _is_only_in(tables: set[str], attribute: Attribute) -> bool:
    return bool(attribute.sources) and all(each.table in tables for each in attribute.sources)


@lru_cache(maxsize=4)
def _for_everyone(network: Network) -> dict[str, Floats]:
    return Inference(network, {}).all_chances()


def _counted(
    library: Library, network: Network, findings: Sequence[Finding]
) -> dict[str, dict[str, int]]:
    """Counts among the records that fit every finding, by `name_key`, where there are enough.

    The network is arranged around what is asked, and can miss how two other columns go together.
    """
    known = {each.attribute for each in findings}
    published = {
        name_key(name)
        for each in network.shown
        if each.table not in network.counted and known & {each.about, *each.given}
        for name in (each.about, *each.given)
    }
    found: dict[str, dict[str, int]] = {}
    for table, records in library.records.items():
        if not (findings and records.columns):
            continue
        linked = network.connected_to(min(network.counted[table.name]))
        bearing = [each for each in findings if each.attribute in linked]
        if not bearing or not all(can_pick_by(records, each) for each in bearing):
            continue
        rows = rows_like(records, bearing)
        if len(rows) * len(records.columns) > _MOST_CELLS:
            continue
        for name in (each for each in records.columns if name_key(each) not in published):
            own = found.setdefault(name_key(name), {})
            values = map(name_key, records.columns[name].categories)
            for value, count in zip(
                values, counts_among(records, name, rows).tolist(), strict=True
            ):
                own[value] = own.get(value, 0) + count
    return {name: own for name, own in found.items() if sum(own.values()) >= _FEWEST_ROWS}
