"""Exact chances for many cases at once, each with its own findings and blanks."""

import string
from collections.abc import Mapping

import numpy as np

from core.answer.estimate import Floats
from core.narrow.elimination import Factor, aligned, plan
from core.narrow.inference import Likelihoods
from core.narrow.network import Network
from core.progress import Progress
from core.tables.grid import Positions

_CELLS_AT_ONCE = 1_000_000


def chances_for_cases(
    network: Network,
    about: str,
    codes: Mapping[str, Positions],
    common: Likelihoods,
    count: int,
    progress: Progress,
    outcomes: Positions | None = None,
) -> Floats:
    """A row for each case. A code of -1 is a blank, for which any `common` finding stands in.

    A case whose findings are impossible together gets NaN. `outcomes` are for cases that are
    among the records.
    """
    weighed = np.ones((count, 1))
    if evidence := network.evidence:
        weighed = evidence.of_cases(codes, common, count, outcomes, progress)
        codes = {name: each for name, each in codes.items() if name not in evidence.untied}
        common = {name: each for name, each in common.items() if name not in evidence.untied}
    names = sorted(network.with_ancestors({about, *codes, *common}))
    tables = [
        Factor((*network.attributes[n].parents, n), network.attributes[n].shares) for n in names
    ]
    order, largest = plan(tables, (about,))
    blanks = {name: np.ones(len(network.attributes[name].values)) for name in codes} | dict(common)
    step = max(1, _CELLS_AT_ONCE // largest)
    found = np.empty((count, len(network.attributes[about].values)))
    for start in range(0, count, step):
        progress.report(start / count)
        some = {name: each[start : start + step] for name, each in codes.items()}
        cases = [
            Factor((name,), _fits(some[name], blank) if name in some else blank)
            for name, blank in blanks.items()
        ]
        with np.errstate(invalid="ignore", divide="ignore"):
            weights = _summed_out([*tables, *cases], order, about) * weighed[start : start + step]
            found[start : start + step] = weights / weights.sum(axis=-1, keepdims=True)
    return found


def _fits(codes: Positions, blank: Floats) -> Floats:
    """For each case, how well each value fits it."""
    return np.where(codes[:, None] < 0, blank, codes[:, None] == np.arange(len(blank)))


def _summed_out(factors: list[Factor], order: list[str], about: str) -> Floats:
    """Matrix products do the work here, where logarithms would be ten times as slow."""
    for name in order:
        holding = [factor for factor in factors if name in factor.names]
        factors = [factor for factor in factors if name not in factor.names]
        cases = _product([each for each in holding if each.figures.ndim > len(each.names)])
        table = _product([each for each in holding if each.figures.ndim == len(each.names)])
        everything = list(dict.fromkeys((*cases.names, *table.names)))
        kept = tuple(other for other in everything if other != name)
        letters = dict(zip(everything, string.ascii_letters, strict=False))
        one, other, result = (
            "".join(map(letters.__getitem__, each)) for each in (cases.names, table.names, kept)
        )
        summed = np.einsum(
            f"...{one},{other}->...{result}", cases.figures, table.figures, optimize=True
        )
        factors.append(Factor(kept, summed))
    return aligned(_product(factors), (about,))


def _product(factors: list[Factor]) -> Factor:
    """Rescaled as it grows, so that hundreds of findings cannot underflow."""
    names = tuple(dict.fromkeys(name for factor in factors for name in factor.names))
    figures = np.ones(())
    for at, factor in enumerate(factors):
        figures = figures * aligned(factor, names)
        if names and (at % 8 == 7 or at == len(factors) - 1):
            flat = figures.reshape(*figures.shape[: -len(names)], -1)
            totals = flat @ np.ones(flat.shape[-1])
            figures = figures / np.reshape(totals, (*np.shape(totals), *[1] * len(names)))
    return Factor(names, figures)
