"""How far the truth could lie from the answer, were attributes related in ways that no table shows.

Every joint distribution that reproduces the tables is allowed. The chance given the findings is a
ratio of two sums over it, so its extremes are linear programmes (Charnes and Cooper).
"""

import math

import numpy as np

from core.answer.estimate import Floats
from core.narrow.inference import Inference, Likelihoods
from core.narrow.network import Network

_MOST_CELLS = 1500


def bounds(
    network: Network, about: str, at: int, likelihoods: Likelihoods
) -> tuple[float, float] | None:
    """For the chance of one value. None where there are too many combinations to try."""
    stated = {(each.about, each.given) for each in network.shown}
    names = _with_groups({about, *likelihoods}, stated)
    stated = {(name, given) for name, given in stated if name in names}
    grouping = {about, *(name for _, given in stated for name in given)}
    if any(len(network.attributes[name].values) > _MOST_CELLS for name in grouping):
        return None
    # Values that the findings do not tell apart can be merged, unless something depends on them.
    merging = {
        name: np.eye(len(network.attributes[name].values))
        if name in grouping
        else (likelihoods[name][:, None] == np.unique(likelihoods[name])).astype(float)
        for name in names
    }
    shape = [merging[name].shape[1] for name in names]
    if math.prod(shape) > _MOST_CELLS:
        return None
    cells = dict(zip(names, np.indices(shape).reshape(len(shape), -1), strict=True))
    fit = np.ones(math.prod(shape))
    for name, likelihood in likelihoods.items():
        fit *= likelihood[merging[name].argmax(axis=0)][cells[name]]
    tables = Inference(network, {})
    rows = [fit]
    for name, given in sorted(stated):
        joint = tables.chances(*given, name) @ merging[name]
        for group in np.ndindex(joint.shape[:-1]):
            inside = np.all([cells[by] == i for by, i in zip(given, group, strict=True)], axis=0)
            if (total := joint[group].sum()) > 0:
                rows += [
                    inside * ((cells[name] == i) - share / total)
                    for i, share in enumerate(joint[group][:-1])
                ]
    return _extremes(fit * (cells[about] == at), np.array(rows))


def _with_groups(names: set[str], stated: set[tuple[str, tuple[str, ...]]]) -> list[str]:
    while more := {by for name, given in stated if name in names for by in given} - names:
        names = names | more
    return sorted(names)


def _extremes(objective: Floats, equations: Floats) -> tuple[float, float] | None:
    """The first equation sums to one, and the others to zero."""
    from scipy.optimize import linprog  # Slow to load, and most answers never need it.

    sums = np.eye(1, len(equations))[0]
    low, high = (linprog(sign * objective, A_eq=equations, b_eq=sums) for sign in (1, -1))
    if low.fun is None or high.fun is None or not (low.success and high.success):
        return None
    return round(max(low.fun, 0.0), 9), round(min(-high.fun, 1.0), 9)
