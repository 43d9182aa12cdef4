"""Why the answer is what it is: how far each finding moved it, and which tables made that so."""

from collections.abc import Sequence

from core.answer.charts import Bar, Bars, Chart
from core.answer.connections import Connections
from core.answer.estimate import Floats
from core.answer.model import AnswerTable, Heading, Section
from core.names import capitalised, quoted
from core.narrow.findings import infer
from core.narrow.network import Network
from core.narrow.question import Finding
from core.numbers.style import NumberStyle, Unit
from core.progress import Progress

_MOST_STEPS, _STEPS_TOLD, _MOST_MAPPED = 24, 3, 12
_PEOPLE = 1000

Step = tuple[str, Floats]
"""What was learnt, and the chances afterwards."""


def steps(
    network: Network, about: str, used: Sequence[Finding], style: NumberStyle, progress: Progress
) -> list[Step]:
    """From knowing nothing, a finding at a time. Past a limit, the rest come as one."""
    ends = [*range(min(len(used), _MOST_STEPS)), len(used)]
    found = []
    for before, end in zip([0, *ends], ends, strict=False):
        progress.report()
        words = (
            used[before].in_words(style) if end - before == 1 else f"{end - before} more findings"
        )
        found.append((words, infer(network, used[:end]).chances(about)))
    return found


def why(
    network: Network, about: str, value: str, path: list[Step], known: set[str], style: NumberStyle
) -> Section:
    at = network.attributes[about].values.index(value)
    chances = [float(each[at]) for _, each in path]
    labels = ["Knowing nothing", *(capitalised(words) for words, _ in path[1:])]

    def people(chance: float) -> str:
        count = round(_PEOPLE * chance)
        return (
            "fewer than 1"
            if 0 < chance < 0.5 / _PEOPLE
            else "nearly all"
            if chance < 1 and count == _PEOPLE
            else style.fixed(count)
        )

    said = [
        f"Of every {style.fixed(_PEOPLE)} cases, {people(chances[0])} would be {quoted(value)}."
    ]
    if len(path) - 1 <= _STEPS_TOLD:
        said += [
            f"Of every {style.fixed(_PEOPLE)} where {'also ' * bool(i)}{words}, "
            f"{people(chance)} would."
            for i, ((words, _), chance) in enumerate(zip(path[1:], chances[1:], strict=True))
        ]
    else:
        said.append(
            f"Of every {style.fixed(_PEOPLE)} that match all you know, {people(chances[-1])} would."
        )
    bars = [Bar(labels[0], chances[0])]
    for label, before, after in zip(labels[1:], chances, chances[1:], strict=False):
        way = "up to" if after > before else "down to"
        bars.append(
            Bar(
                label,
                after,
                start=before,
                strong=after > before,
                text=f"{way} {style.chance(after)}",
            )
        )
    charts: list[Chart] = []
    if len(bars) > 1:
        charts.append(
            Bars(
                f"How each finding moved the chance of {quoted(value)}",
                tuple(bars),
                Unit.CHANCE,
                span=(0, 1),
            )
        )
    charts.append(_map(network, about, known))
    headings = (
        Heading("finding", "Finding"),
        Heading("probability", "Chance afterwards", Unit.CHANCE),
    )
    table = AnswerTable(
        "why",
        "How each finding moved the answer",
        headings,
        list(zip(labels, chances, strict=True)),
        shown=False,
    )
    return Section("Why", " ".join(said), tuple(charts), (table,), folded=True)


def _map(network: Network, about: str, known: set[str]) -> Connections:
    """What is asked about and what is known come first, then what links them, then the rest."""
    links, connected = network.with_ancestors({about, *known}), network.connected_to(about)
    names = sorted(
        connected | known,
        key=lambda name: (name != about, name not in known, name not in links, name),
    )
    place = {name: at for at, name in enumerate(names[:_MOST_MAPPED])}
    lines = {
        (each.table, name)
        for each in network.shown
        for name in (each.about, *each.given)
        if name in place
    }
    return Connections(
        "Which tables hold what",
        tuple(sorted(lines, key=lambda line: (place[line[1]], line[0]))),
        about,
    )
