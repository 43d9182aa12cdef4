"""Asking Narrow down in tests, and random networks with their brute-force answers."""

import itertools
import math
from dataclasses import replace

import numpy as np

from core.narrow.question import NarrowQuestion, read_finding
from core.project.answers import ask
from core.project.context import Context
from core.tables.table import Provenance
from tests.samples import bundled, table
from tests.trees import rows

SURVEY = replace(bundled("runner_survey")[0], provenance=Provenance(sample_size=6800))
VISITORS = table(
    """
    when,gender,age group,Preferred distance,would pay
    2026-11-01,Female,Under 18,5K,No
    2026-11-02,Male,35-44,5K,No
    2026-11-03,Female,45-54,10K,Yes
    2026-11-04,Female,45-54,Half marathon,Yes
    2026-11-05,Male,18-24,5K,No
    2026-11-06,Male,45-54,5K,Yes
    2026-11-07,Female,35-44,5K,Yes
    2026-11-08,Prefer not to say,Under 18,5K,Yes
    2026-11-09,Male,18-24,Marathon,No
    2026-11-10,Female,25-34,5K,No
    2026-11-11,Female,35-44,Marathon,Yes
    2026-11-12,Prefer not to say,35-44,Marathon,No
    2026-11-13,Male,18-24,10K,No
    2026-11-14,Female,18-24,Half marathon,No
    2026-11-15,Male,Under 18,5K,No
    2026-11-16,Male,25-34,5K,No
    2026-11-17,Male,18-24,5K,No
    2026-11-18,Male,Under 18,5K,Yes
    2026-11-19,Female,45-54,5K,No
    2026-11-20,Male,25-34,Half marathon,No
    2026-11-21,Male,25-34,5K,Yes
    2026-11-22,Male,Under 18,Half marathon,Yes
    2026-11-23,Prefer not to say,45-54,5K,No
    2026-11-24,Female,Under 18,10K,No
    2026-11-25,Female,Under 18,5K,No
    2026-11-26,Male,Under 18,5K,Yes
    2026-11-27,Male,Under 18,5K,Yes
    2026-11-28,Male,18-24,Half marathon,No
    2026-11-29,Male,Under 18,5K,Yes
    2026-11-30,Male,35-44,Marathon,No
    """,
    "visitors",
)


def narrow(tables, about, *given, **fields):
    findings = tuple(read_finding(text, []) for text in given)
    return ask(NarrowQuestion(about=about, findings=findings, **fields), Context(tuple(tables)))


def chances(tables, about, *given, **fields):
    answer = narrow(tables, about, *given, **fields)
    assert answer.sections, answer.headline
    return {row["name"]: row["probability"] for row in rows(answer, "answer")}


def notes(answer):
    return " ".join(answer.notes)


def shares_table(name, parents, shares):
    """Values are called v0, v1 and so on. `shares` has an axis for each parent, then its own."""
    lines = [",".join(["category", *parents, "name", "probability"])]
    for at in np.ndindex(shares.shape):
        lines.append(",".join([name, *(f"v{i}" for i in at), repr(float(shares[at]))]))
    return table("\n".join(lines), f"{name} by {' '.join(parents)}")


def random_network(seed, size=6):
    """Its tables, and the joint distribution that they define."""
    generator = np.random.default_rng(seed)
    widths = generator.integers(2, 4, size).tolist()
    families = []
    for at, width in enumerate(widths):
        parents = sorted(
            generator.choice(at, min(at, generator.integers(0, 4)), replace=False).tolist()
        )
        families.append(
            (at, parents, generator.dirichlet(np.ones(width), [widths[p] for p in parents]))
        )
    joint = np.empty(widths)
    for state in itertools.product(*map(range, widths)):
        joint[state] = math.prod(
            s[(*(state[p] for p in parents), state[at])] for at, parents, s in families
        )
    return [
        shares_table(f"a{at}", [f"a{p}" for p in parents], s) for at, parents, s in families
    ], joint


def given_findings(joint, about, likelihoods):
    for at, fit in likelihoods:
        joint = joint * np.reshape(fit, [-1 if axis == at else 1 for axis in range(joint.ndim)])
    weights = joint.sum(axis=tuple(axis for axis in range(joint.ndim) if axis != about))
    return {f"v{at}": each / weights.sum() for at, each in enumerate(weights.tolist())}
