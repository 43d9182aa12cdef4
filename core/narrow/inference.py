"""Exact chances from a network and what is known."""

from collections.abc import Callable, Mapping
from functools import cached_property

import numpy as np

from core.answer.estimate import Floats, generator_for
from core.narrow.elimination import Factor, eliminate, logarithm, plan
from core.narrow.evidence import worth_beside
from core.narrow.network import Attribute, Network, joined_to

Likelihoods = Mapping[str, Floats]
"""For each attribute with findings, how well each of its values fits them."""

_CELLS_AT_ONCE = 4_000_000


class Inference:
    def __init__(self, network: Network, likelihoods: Likelihoods) -> None:
        self.network = network
        self.likelihoods = likelihoods
        possible = {name: np.flatnonzero(fit) for name, fit in likelihoods.items()}
        self._settled = {name: int(at[0]) for name, at in possible.items() if len(at) == 1}
        self._informed = network.with_ancestors(likelihoods)

    @cached_property
    def is_possible(self) -> bool:
        factors = [self._factor(each, each.shares) for each in self._family(self._informed)]
        return bool(eliminate(factors, (), plan(factors, ())[0]) > 0)

    def needed_for(self, *names: str) -> list[Attribute]:
        """The attributes whose shares can affect the chances of these."""
        family = self._family(self._informed | self.network.with_ancestors(names))
        open_names = [self._open_names(each) for each in family]
        return [family[at] for at in joined_to(names, open_names)]

    def chances(self, *names: str) -> Floats:
        """The joint chances of these attributes, an axis each."""
        needed = self.needed_for(*names)
        factors = [self._factor(each, each.shares) for each in needed]
        keep = tuple(name for name in names if name not in self._settled)
        return self._completed(names, eliminate(factors, keep, plan(factors, keep)[0]))

    def all_chances(self, known: Mapping[str, Floats] | None = None) -> dict[str, Floats]:
        """Each attribute's chances, beside any already known. Most follow from their parent's."""
        found = dict(known or {})
        for name, attribute in self.network.attributes.items():
            if name in found:
                continue
            if name in self._settled:
                found[name] = np.eye(1, len(attribute.values), self._settled[name])[0]
            elif name in self._informed or len(attribute.parents) > 1:
                found[name] = self.chances(name)
            elif attribute.parents:
                found[name] = found[attribute.parents[0]].dot(attribute.shares)
            else:
                found[name] = attribute.shares
        return found

    def draws(self, name: str, count: int, report: Callable[[], None] = lambda: None) -> Floats:
        """The attribute's chances under each of `count` plausible versions of the tables."""
        if name in self._settled:
            return np.tile(self.chances(name), (count, 1))
        factors = []
        for attribute in self.needed_for(name):
            report()
            factors.append(self._factor(attribute, attribute.draw(count)))
        order, largest = plan(factors, (name,))
        step = max(1, _CELLS_AT_ONCE // largest)
        parts = []
        for start in range(0, count, step):
            report()
            some = [Factor(names, figures[start : start + step]) for names, figures in factors]
            parts.append(eliminate(some, (name,), order))
        drawn = np.concatenate(parts)
        return self._with_luck_of_matches(name, drawn / drawn.sum(axis=-1, keepdims=True))

    def _with_luck_of_matches(self, name: str, drawn: Floats) -> Floats:
        """As far as matching records decide the chances, it is their number that sets the range."""
        evidence = self.network.evidence
        if not (
            evidence and evidence.about == name and (cases := evidence.matches(self.likelihoods))
        ):
            return drawn
        counts = self.chances(name) * max(cases, 1)
        generator = generator_for(name, counts.round(9).tobytes())
        counted = generator.dirichlet(counts, len(drawn))
        part = cases / (cases + worth_beside(cases))
        return np.asarray(part * counted + (1 - part) * drawn)

    def cost_of_a_draw(self, name: str) -> int:
        """Roughly how many figures one draw takes."""
        needed = self.needed_for(name)
        keep = () if name in self._settled else (name,)
        largest = plan([self._factor(each, each.shares) for each in needed], keep)[1]
        return largest + sum(each.shares.size for each in needed)

    def _family(self, names: set[str]) -> list[Attribute]:
        # Sorted, so that the order of findings cannot change even the rounding.
        return [self.network.attributes[name] for name in sorted(names)]

    def _open_names(self, attribute: Attribute) -> tuple[str, ...]:
        return tuple(n for n in (*attribute.parents, attribute.name) if n not in self._settled)

    def _factor(self, attribute: Attribute, shares: Floats) -> Factor:
        if attribute.name in self.likelihoods:
            shares = shares * self.likelihoods[attribute.name]
        cut = (self._settled.get(n, slice(None)) for n in (*attribute.parents, attribute.name))
        return logarithm(self._open_names(attribute), shares[(..., *cut)])

    def _completed(self, names: tuple[str, ...], weights: Floats) -> Floats:
        """Scales to add up to one, and puts back the axes of attributes that are settled."""
        joint = np.zeros([len(self.network.attributes[name].values) for name in names])
        joint[tuple(self._settled.get(name, slice(None)) for name in names)] = weights
        return np.asarray(joint / joint.sum())
