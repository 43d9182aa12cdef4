"""Summing a product of tables over all but some attributes (variable elimination)."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from core.answer.estimate import Floats
from core.errors import InputError

MOST_CELLS = 20_000_000


class Factor(NamedTuple):
    names: tuple[str, ...]
    figures: Floats
    """The last axes follow `names`. One more in front holds versions of the same table."""


def plan(factors: Sequence[Factor], keep: tuple[str, ...]) -> tuple[list[str], int]:
    """An order in which to sum attributes out, smallest table first, and the largest table met."""
    width = {
        name: figures.shape[at - len(names)]
        for names, figures in factors
        for at, name in enumerate(names)
    }
    around: dict[str, set[str]] = {name: set() for name in width}
    for factor in factors:
        for name in factor.names:
            around[name].update(factor.names)

    def cells(name: str) -> int:
        return math.prod(width[other] for other in around[name])

    cost = {name: cells(name) for name in width if name not in keep}
    order, largest = [], math.prod(width[name] for name in keep)
    while cost and largest <= MOST_CELLS:
        name = min(cost, key=cost.__getitem__)
        largest = max(largest, cost.pop(name))
        order.append(name)
        neighbours = around.pop(name) - {name}
        for other in neighbours:
            around[other] = (around[other] | neighbours) - {name}
            if other in cost:
                cost[other] = cells(other)
    if largest > MOST_CELLS:
        raise InputError(
            "These tables tie too many attributes together to work out exactly: it would "
            f"take more than {MOST_CELLS:,} combinations. Leave some tables out."
        )
    return order, largest


def eliminate(factors: Sequence[Factor], keep: tuple[str, ...], order: Sequence[str]) -> Floats:
    """Proportional to the sum, with its last axes as in `keep`."""
    waiting = list(factors)
    for name in order:
        holding = [factor for factor in waiting if name in factor.names]
        waiting = [factor for factor in waiting if name not in factor.names]
        names, figures = _product(holding)
        at = names.index(name)
        waiting.append(Factor(names[:at] + names[at + 1 :], _log_sum(figures, at - len(names))))
    names, figures = _product(waiting)
    top = figures.max(axis=tuple(range(-len(names), 0)), keepdims=True)
    return np.exp(aligned(Factor(names, figures - np.where(np.isfinite(top), top, 0)), keep))


def conditionals(
    factors: Sequence[Factor], first: str
) -> list[tuple[str, tuple[str, ...], Floats]]:
    """The same product as a chain: each attribute, its parents, and its shares given them."""
    waiting, chain = list(factors), []
    last = tuple({first} & {name for factor in factors for name in factor.names})
    for name in (*plan(factors, last)[0], *last):
        product = _product([factor for factor in waiting if name in factor.names])
        waiting = [factor for factor in waiting if name not in factor.names]
        parents = tuple(other for other in product.names if other != name)
        figures = aligned(product, (*parents, name))
        total = _log_sum(figures, -1)
        waiting.append(Factor(parents, total))
        with np.errstate(invalid="ignore"):
            shares = np.exp(figures - total[..., None])
        chain.append((name, parents, np.nan_to_num(shares, nan=1 / shares.shape[-1])))
    return chain[::-1]


def logarithm(names: tuple[str, ...], figures: Floats) -> Factor:
    """Factors hold logarithms, so that hundreds of findings cannot underflow to "impossible"."""
    with np.errstate(divide="ignore"):
        return Factor(names, np.log(figures))


def _product(factors: list[Factor]) -> Factor:
    names = tuple(dict.fromkeys(name for factor in factors for name in factor.names))
    return Factor(names, sum((aligned(factor, names) for factor in factors), np.zeros(())))


def aligned(factor: Factor, names: tuple[str, ...]) -> Floats:
    """The factor's figures, with an axis for each of `names` in that order."""
    if factor.names == names:
        return factor.figures
    versions = factor.figures.ndim - len(factor.names)
    present = [versions + factor.names.index(name) for name in names if name in factor.names]
    spread = tuple(slice(None) if name in factor.names else None for name in names)
    return factor.figures.transpose([*range(versions), *present])[(..., *spread)]


def _log_sum(figures: Floats, axis: int) -> Floats:
    top = figures.max(axis=axis, keepdims=True)
    top = np.where(np.isfinite(top), top, 0)
    with np.errstate(divide="ignore"):
        return np.asarray(np.log(np.exp(figures - top).sum(axis=axis)) + top.squeeze(axis))
