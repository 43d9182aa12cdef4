"""The tree and its segments, as they are read."""

from collections.abc import Iterator

from core.answer.estimate import Group
from core.answer.model import AnswerTable, Gist, Heading, Section
from core.answer.tree_chart import Caption, Shape, Slot, TreeChart
from core.drivers.asking import path_in_words
from core.drivers.rates import RATE_HEADINGS, Rates
from core.drivers.tree import Node, Tree
from core.drivers.walk import Walk
from core.names import counted, listed, quoted
from core.numbers.style import NumberStyle, Unit

TARGETS = "The likeliest groups"


def segments(tree: Tree, rates: Rates) -> list[Node]:
    """The ends whose rate is clearly above the overall one, the highest first."""
    overall = rates.rate(tree.root.counts)
    ends = [node for node in tree.root.descendants() if not node.ask and node.path]
    above = [node for node in ends if rates.cells(node.counts)[2] > overall]
    return sorted(above, key=lambda node: -rates.rate(node.counts))


def as_group(node: Node, rates: Rates) -> Group:
    return Group(path_in_words(node.path, rates.style), *rates.cells(node.counts))


def segments_section(tree: Tree, rates: Rates) -> Section:
    style, everyone = rates.style, tree.root.counts
    chosen = segments(tree, rates)
    rows = [
        (*as_group(node, rates), float(node.counts[rates.value] / everyone[rates.value]))
        for node in chosen
    ]
    headings = (Heading("segment", "Who"), *RATE_HEADINGS, Heading("share_of_outcome", ""))
    table = AnswerTable("segments", "", headings, rows, shown=bool(rows))
    if not rows:
        return Section(tables=(table,))
    together = sum((node.counts for node in chosen), 0 * everyone)
    text = (
        f"{'These groups are' if len(rows) > 1 else 'This group is'} "
        f"{style.chance(together.sum() / everyone.sum())} of all cases, but "
        f"{style.chance(together[rates.value] / everyone[rates.value])} of those with "
        f"{rates.name}. The overall rate is {rates.spelt(everyone)}."
    )
    return Section(TARGETS, text, tables=(table,))


def tree_section(tree: Tree, walked: Walk, matter: list[str], rates: Rates) -> Section:
    style = rates.style
    if not tree.depth and matter:
        return Section(
            text=f"{quoted(matter[0])} matters, but with so few cases no single yes/no question "
            "stands out from luck, so there is no tree. Go by its groups’ rates."
        )
    if not tree.depth:
        return Section(text="No tree of yes/no questions does clearly better than guessing.")
    nodes = tree.root.descendants()
    parent_of = {child: at for at, node in enumerate(nodes) for child in node.branches.values()}

    def caption(at: int) -> Caption:
        node = nodes[at]
        cases, _, low, high = rates.cells(node.counts)
        texts = {Slot.VALUE: f"{rates.spelt(node.counts)} of {style.fixed(cases)}"}
        if node.path:
            ask, yes = node.path[-1]
            texts[Slot.LABEL] = ask.reply(yes, style)
        if node.ask:
            texts[Slot.NAME] = f"{node.ask.column.name.rstrip('?')}?"
        remark = f"Likely between {style.chance(low)} and {style.chance(high)}"
        if node is walked.nodes[-1] and (alike := walked.counts.sum()) < cases:
            remark += f". This case goes by the {style.fixed(alike)} most like it"
            texts[Slot.DETAIL] = f"group: {texts[Slot.VALUE]}"
            texts[Slot.VALUE] = f"This case: {rates.spelt(walked.counts)}"
        if node.ask and node.path:  # Beneath the next question, it would seem to be its answer.
            texts[Slot.AMOUNT] = texts.pop(Slot.VALUE)
        return Caption(texts, len(walked.nodes) > 1 and node in walked.nodes, remark=remark)

    chart = TreeChart(
        f"The rate of {rates.name} among the cases on each branch",
        [parent_of.get(node, -1) for node in nodes],
        [Shape.CHANCE if node.ask else Shape.END for node in nodes],
        caption,
    )
    text = " ".join([_accuracy(tree, style), *_unlike_the_ranking(tree, matter)])
    gist = Gist.AS_IN_VIEW if walked.replies else Gist.NOTHING  # `TARGETS` tells its ends.
    return Section("A few yes/no questions", text, (chart,), gist=gist)


def depths_table(tree: Tree) -> AnswerTable:
    headings = (
        Heading("depth", "Questions in a row", Unit.COUNT),
        Heading("accuracy", "Right on cases held back", Unit.CHANCE),
        Heading("brier_score", "Error in its chances", Unit.NUMBER),
        Heading("chosen", "Chosen"),
    )
    scores = enumerate(zip(tree.accuracies, tree.errors, strict=True))
    rows = [(depth, *pair, depth == tree.depth) for depth, pair in scores]
    return AnswerTable("depths", "Choosing the tree’s depth", headings, rows)


def _unlike_the_ranking(tree: Tree, matter: list[str]) -> Iterator[str]:
    asked = [column.name for column in tree.columns]
    if matter and asked[0] != matter[0]:
        yield (
            f"It starts with {quoted(asked[0])}, not {quoted(matter[0])}, because it takes the "
            "best single yes/no question, while the ranking weighs all of a factor’s groups."
        )
    if doubtful := [quoted(name) for name in asked[1:] if name not in matter]:
        yield (
            f"{listed(doubtful)} could be chance over all cases, but "
            f"{counted(len(doubtful), 'helps', 'help')} within one branch."
        )


def _accuracy(tree: Tree, style: NumberStyle) -> str:
    right, guessing = (style.chance(tree.accuracies[depth]) for depth in (tree.depth, 0))
    text = (
        f"On cases that it had not seen, this tree was right {right} of the time. "
        f"Always guessing the commonest outcome is right {guessing} of the time."
    )
    if tree.accuracies[tree.depth] < tree.accuracies[0] + 0.01:
        text += " So use it to tell who is more likely, and not to call single cases."
    return text
