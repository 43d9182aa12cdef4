"""Joining several tables' statements into one network. `docs/narrow-down.md` gives the rules."""

import math
from collections import Counter, defaultdict
from dataclasses import replace
from functools import lru_cache
from graphlib import TopologicalSorter

import numpy as np

from core.answer.estimate import Floats
from core.names import listed, name_key, quoted
from core.narrow.breakdowns import completed
from core.narrow.evidence import Evidence, evidence_of
from core.narrow.filling import filled, refuse_too_many_groups, remainder_name
from core.narrow.gathering import Gathered, Library, gathered
from core.narrow.inference import Inference
from core.narrow.network import Attribute, Guess, Network, Shown
from core.narrow.overlap import Claim, reconciled
from core.narrow.pooling import Sourced, Voice, cases_behind, pooled_alike
from core.statistics.statement import OTHER, Group, Statement

_ENOUGH_TO_WEIGH = 300

Values = dict[str, tuple[str, ...]]


def network_of(library: Library, about: str) -> Network:
    """Records and overlaps are arranged around what is asked about. Nothing else depends on it."""
    if not library.records and not (plain := _network(library, "")).has_overlaps:
        return plain
    return _network(library, name_key(about))


@lru_cache(maxsize=8)
def _network(library: Library, about: str) -> Network:
    found = gathered(library, about)
    separate = [
        Sourced(each, tuple(dict.fromkeys(part.source for part in (*parts, each))))
        for each, parts in completed(found.statements)
    ]
    said = pooled_alike(separate, library.trusted)
    statements = [each.statement for each in said]
    chosen, others = _chosen([each for each in said if not each.statement.implied])
    values = _values([*(each.statement for each in chosen.values()), *statements])
    for name in values.keys() - chosen.keys() - {each.statement.about[0] for each in others}:
        if fallback := _from_sizes(name, statements) or _from_totals(name, statements):
            chosen[name] = Sourced(fallback, (fallback.source,))
    attributes: dict[str, Attribute] = {}
    claims = []
    parents = {name: chosen[name].statement.given if name in chosen else () for name in values}
    for name in TopologicalSorter(parents).static_order():
        if name in chosen:
            claims.append(_claim(chosen[name], values, Network(attributes), separate))
        attributes[name] = (
            claims[-1].attribute if name in chosen else _split_evenly(name, values[name])
        )
    for name in set().union(*found.counted.values()) & attributes.keys():
        attributes[name] = replace(attributes[name], is_derived=len(attributes[name].parents) > 1)
    if others:
        draft = Network(attributes)
        claims += [_claim(each, values, draft, separate) for each in others]
        first = next((name for name in values if name_key(name) == about), "")
        contested = {each.statement.about[0] for each in others}
        attributes = reconciled(draft, claims, contested, library.trusted, first)
    for name, attribute in attributes.items():
        if own := library.unoffered.get(name_key(name)):
            keys = set(map(name_key, own.values))
            unoffered = tuple(each for each in attribute.values if name_key(each) in keys)
            attributes[name] = replace(attribute, unoffered=unoffered, own_cases=own.cases)
    shown = tuple(
        dict.fromkeys(
            Shown(source.table, each.statement.about[0], each.statement.given)
            for each in separate
            for source in each.sources
        )
    )
    return Network(
        attributes,
        shown,
        found.counted,
        found.bands,
        bool(others),
        _evidence(found, about, Network(attributes), separate),
    )


def _evidence(
    found: Gathered, about: str, network: Network, separate: list[Sourced]
) -> Evidence | None:
    voices = Counter(each.statement.about[0] for each in separate)
    columns = {
        name: labels.set_categories(network.attributes[name].values)
        for name, labels in found.columns.items()
        if voices[name]
    }
    root = next((name for name in columns if name_key(name) == about), "")
    outcome, untied = columns.pop(root, None), set(columns)
    if outcome is None:
        return None
    for said in (each.statement for each in separate):
        together = {*said.about, *said.given}
        is_records = said.source.table in found.counted
        # A few records cannot say how published evidence overlaps, and would only blur it.
        if is_records or len(outcome) >= _ENOUGH_TO_WEIGH:
            together.discard(root)
        if len(together) > 1 and not (is_records and together <= columns.keys()):
            untied -= together
    if not untied:
        return None
    inference = Inference(network, {})
    joints = {name: inference.chances(root, name) for name in untied if voices[name] > 1}
    pooled = {
        n: each / each.sum(axis=1, keepdims=True).clip(min=1e-300) for n, each in joints.items()
    }
    return evidence_of(root, outcome, columns, frozenset(untied), pooled)


def _claim(said: Sourced, values: Values, known: Network, separate: list[Sourced]) -> Claim:
    statement, inference = said.statement, Inference(known, {})
    (name,) = statement.about
    refuse_too_many_groups(statement, values)
    groups = inference.chances(*statement.given)
    usual: Floats | None = None
    if name in known.attributes and known.attributes[name].sources:
        usual = inference.chances(name)
    attribute = replace(
        filled(statement, values, groups, usual),
        sources=said.sources,
        disagreements=said.disagreements,
    )
    own = {each.statement.about[0] for each in separate if each.sources == said.sources}
    has_own_groups = own.issuperset(statement.given) and bool(np.isfinite(attribute.sizes).all())
    voice = Voice(statement.source.table, cases_behind(statement), bool(statement.cap))
    stated = statement.figures(()) if len(said.sources) == 1 else {}
    return Claim(attribute, voice, groups, has_own_groups, stated, statement.is_counted)


def _chosen(said: list[Sourced]) -> tuple[dict[str, Sourced], list[Sourced]]:
    """For a first draft, each attribute's fullest statement that makes no loop; and the rest."""

    def fullness(each: Sourced) -> tuple[int, int]:
        return len(set(each.statement.values(each.statement.about[0])) - {OTHER}), len(
            each.statement.given
        )

    chosen: dict[str, Sourced] = {}
    others = []
    for each in sorted(said, key=fullness, reverse=True):
        (name,) = each.statement.about
        if name in chosen or name in _ancestors(each.statement.given, chosen):
            others.append(each)
        else:
            chosen[name] = each
    return chosen, others


def _ancestors(names: tuple[str, ...], chosen: dict[str, Sourced]) -> set[str]:
    found: set[str] = set()
    waiting = list(names)
    while waiting:
        if (name := waiting.pop()) not in found:
            found.add(name)
            waiting += chosen[name].statement.given if name in chosen else ()
    return found


def _values(statements: list[Statement]) -> Values:
    """Every value that any table mentions, with "other" last."""
    found: dict[str, dict[str, None]] = defaultdict(dict)
    described = set()
    spelled = {
        (n, name_key(v)): v for s in statements for n in (*s.about, *s.given) for v in s.values(n)
    }
    for statement in statements:
        (name,) = statement.about
        found[name].update(dict.fromkeys(statement.values(name)))
        if name not in described and (rest := remainder_name(statement)):
            found[name][spelled.get((name, rest), rest)] = None
        described.add(name)
    for statement in statements:
        for name in statement.given:
            found[name].update(dict.fromkeys(statement.values(name)))
    return {name: tuple(sorted(each, key=OTHER.__eq__)) for name, each in found.items()}


def _from_sizes(name: str, statements: list[Statement]) -> Statement | None:
    """An attribute with no overall shares takes them from its groups' sample sizes."""
    candidates = []
    for statement in statements:
        sizes = [group.size for group in statement.groups.values()]
        if name in statement.given and None not in sizes:
            cases: dict[tuple[str, ...], float] = defaultdict(float)
            for key, size in zip(statement.groups, sizes, strict=True):
                cases[(key[statement.given.index(name)],)] += size or 0
            if (total := math.fsum(cases.values())) > 0:
                group = Group({value: count / total for value, count in cases.items()}, total)
                candidates.append(Statement(statement.source, (name,), (), {(): group}))
    return max(
        candidates, key=lambda each: (len(each.values(name)), cases_behind(each) or 0), default=None
    )


def _from_totals(name: str, statements: list[Statement]) -> Statement | None:
    return next((each for each in statements if each.implied and each.about == (name,)), None)


def _split_evenly(name: str, values: tuple[str, ...]) -> Attribute:
    guess = (
        f"No table gives the overall shares of {quoted(name)}, so {listed(map(quoted, values))} "
        "are taken as equally common. Add a table with their shares for a better answer."
    )
    shares = np.full(len(values), 1 / len(values))
    return Attribute(name, values, (), shares, np.array(np.nan), guesses=(Guess(guess, name),))
