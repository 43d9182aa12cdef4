"""Beyond the attribute asked about: what to ask next, and what each reply would mean."""

import numpy as np

from core.answer.charts import Bar, Bars
from core.answer.estimate import Floats
from core.answer.model import AnswerTable, Gist, Heading, Section
from core.names import quoted
from core.narrow.evidence import Evidence
from core.narrow.inference import Inference
from core.numbers.style import Unit

NEXT_TITLE = "What to ask next"

_NOTHING = 1e-9
_BARS, _COLUMNS = 5, 8
_PLENTY = 400
"""With so many records, a column that still could be chance is not worth a question."""


def by_usefulness(joints: dict[str, Floats], evidence: Evidence | None) -> list[tuple[str, float]]:
    """Attributes with their mutual information in bits, most useful first."""
    ranked = []
    idle = evidence.lucky if evidence and evidence.cases.sum() >= _PLENTY else frozenset()
    for name, joint in joints.items():
        apart, seen = np.outer(joint.sum(axis=1), joint.sum(axis=0)), joint > 0
        bits = float(np.sum(joint[seen] * np.log2(joint[seen] / apart[seen])))
        if bits > _NOTHING and name not in idle:
            ranked.append((name, bits))
    return sorted(ranked, key=lambda pair: -pair[1])


def what_to_ask(useful: list[tuple[str, float]], chances: Floats) -> Section:
    doubt = -float(np.sum(chances[chances > 0] * np.log2(chances[chances > 0])))
    headings = (
        Heading("attribute", "Ask about"),
        Heading("bits", ""),
        Heading("", "Doubt that it settles", Unit.CHANCE),
    )
    rows = [(name, bits, min(bits / doubt, 1.0)) for name, bits in useful]
    table = AnswerTable("next_questions", "", headings, rows, shown=False)
    if not rows:
        return Section(tables=(table,))
    bars = tuple(Bar(name, part, strong=not at) for at, (name, _, part) in enumerate(rows[:_BARS]))
    chart = Bars(
        "How much of the remaining doubt each would settle", bars, Unit.CHANCE, span=(0, 1)
    )
    text = f"Most useful to find out next: {quoted(rows[0][0])}."
    return Section(NEXT_TITLE, text, (chart,), (table,), gist=Gist.SENTENCE)


def each_reply(
    inference: Inference, about: str, joints: dict[str, Floats], useful: list[tuple[str, float]]
) -> Section | None:
    """The reverse table: the chance of each value, given each possible reply."""
    attributes = inference.network.attributes
    if not useful:
        return None
    values = attributes[about].values
    likeliest = sorted(
        np.argsort(-joints[useful[0][0]].sum(axis=1), kind="stable")[:_COLUMNS].tolist()
    )
    headings = [Heading("attribute", "If"), Heading("reply", "Is")]
    headings += [Heading(f"chance of {values[at]}", values[at], Unit.CHANCE) for at in likeliest]
    rows = [
        (name, reply, *(column[likeliest] / column.sum()).tolist())
        for name, _ in useful
        for reply, column in zip(attributes[name].values, joints[name].T, strict=True)
        if column.sum() > 0
    ]
    text = f"The chances of {quoted(about)} if you learnt one more thing."
    return Section(
        "What each reply would mean",
        text,
        tables=(AnswerTable("reverse", "", tuple(headings), rows),),
        folded=True,
    )
