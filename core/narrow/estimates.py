"""The chances of an attribute's values, as estimates that a decision can link to."""

import json
from collections.abc import Mapping
from functools import cache, lru_cache, partial

import numpy as np

from core.answer.estimate import RANGE_DRAWS, Estimate, Floats, Inquiry, Source, range_of
from core.names import name_key
from core.narrow.inference import Inference
from core.narrow.raking import raked
from core.numbers.style import Unit
from core.progress import Progress

_MOST_DRAWN_FIGURES = 100_000_000
_MOST_JOINTS, _MOST_RANGED = 300, 2_000


def estimate_key(attribute: str, value: str | None = None) -> str:
    """`"attribute"="value"`, or just the part up to the value."""
    names = (attribute, *filter(None, [value]))
    return "=".join(json.dumps(name_key(name), ensure_ascii=False) for name in names)


def joints_with(
    inference: Inference, name: str, skipped: set[str], progress: Progress
) -> dict[str, Floats]:
    """The attribute's joint chances with each other one that could still be asked."""
    others = sorted(inference.network.connected_to(name) - skipped - {name})
    joints = {}
    for other in others[:_MOST_JOINTS]:
        progress.report()
        joints[other] = _joint(inference, name, other)
    return joints


def _joint(inference: Inference, name: str, other: str) -> Floats:
    joint, evidence = inference.chances(name, other), inference.network.evidence
    if not evidence or name != evidence.about or other not in evidence.untied:
        return joint
    # A reply should mean here what it will mean once it is entered as a finding.
    known, replies = inference.likelihoods, np.arange(joint.shape[1])
    start, shares = joint.sum(axis=1), joint.sum(axis=0)
    before = np.divide(start, evidence.of_case(known), out=np.zeros_like(start), where=start > 0)
    after = evidence.of_cases({other: replies}, known, len(replies)) * before
    weighed = (after / after.sum(axis=1, keepdims=True).clip(min=1e-300)).T * shares
    return raked(weighed, (name, other), {(other,): shares, (name,): start})


def estimates_of(
    inference: Inference, name: str, skipped: set[str], progress: Progress
) -> list[Estimate]:
    """`skipped` are the attributes that there is no use in asking about."""
    needed = inference.needed_for(name)
    sources: tuple[Source, ...] = tuple(dict.fromkeys(s for each in needed for s in each.sources))
    values, chances = inference.network.attributes[name].values, inference.chances(name)
    ranged = bool(needed) and all(each.has_range for each in needed)
    ranged = ranged and len(values) <= _MOST_RANGED
    ranged = ranged and inference.cost_of_a_draw(name) * RANGE_DRAWS < _MOST_DRAWN_FIGURES
    lows = highs = [None] * len(values)
    if ranged:
        low, high = range_of(inference.draws(name, RANGE_DRAWS, progress.report))
        lows, highs = np.minimum(low, chances).tolist(), np.maximum(high, chances).tolist()
    draws = lru_cache(maxsize=1)(partial(inference.draws, name))
    joints = cache(partial(joints_with, inference, name, skipped, Progress()))
    evidence = inference.network.evidence
    lucky = evidence.lucky if evidence and evidence.about == name else frozenset()

    def draw(at: int, count: int) -> Floats:
        return draws(count)[:, at]

    def inquiries(at: int) -> Mapping[str, Inquiry]:
        replies = {other: joint.sum(axis=0) for other, joint in joints().items()}
        return {
            other: Inquiry(
                each,
                np.divide(
                    joints()[other][at], each, out=np.full(len(each), chances[at]), where=each > 0
                ),
                other in lucky,
            )
            for other, each in replies.items()
        }

    return [
        Estimate(
            estimate_key(name, value),
            f"{name}: {value}",
            float(chances[at]),
            Unit.CHANCE,
            lows[at],
            highs[at],
            sources,
            partial(draw, at) if ranged else None,
            partial(inquiries, at),
        )
        for at, value in enumerate(values)
    ]
