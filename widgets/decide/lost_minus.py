"""Typing over a cost loses its minus sign, and that can reverse the advice."""

from dataclasses import replace

from core.decide.editing import changed
from core.decide.figures import Figures
from core.decide.question import DecideQuestion, Goal, Node
from core.names import counted, listed, quoted


class LostMinus:
    def __init__(self) -> None:
        self._typed_over: dict[int, float] = {}
        self._slips: dict[int, Node] = {}

    def begin(self, figures: Figures, at: int) -> None:
        """Before each change to that branch's amount."""
        self._typed_over.setdefault(at, figures.payoffs[at])

    def finish(self, figures: Figures) -> tuple[str, str, DecideQuestion] | None:
        """If typing has just lost one: what to say, the mend's name, and the mended tree."""
        question, nodes = figures.question, figures.question.nodes
        typed, self._typed_over = self._typed_over, {}
        new = [at for at, was in typed.items() if at < len(nodes) and was < 0 < figures.payoffs[at]]
        if not new:
            return None
        standing = {at: n for at, n in self._slips.items() if nodes[at : at + 1] == (n,)}
        self._slips = standing | {at: nodes[at] for at in new}
        for at, node in self._slips.items():
            amount = -node.payoff if isinstance(node.payoff, float) else f"-({node.payoff})"
            nodes = changed(nodes, at, payoff=amount).nodes
        count = len(self._slips)
        kinds = ("gain", "cost") if question.goal is Goal.COST else ("cost", "gain")
        before, after = (counted(count, f"a {kind}", f"{kind}s") for kind in kinds)
        names = listed(quoted(figures.outline.label(at)) for at in self._slips)
        amounts = listed(figures.style.money(figures.payoffs[at]) for at in self._slips)
        return (
            f"{names} {counted(count, 'was', 'were')} {before}. With no minus sign, {amounts} "
            f"{counted(count, 'is', 'are')} {after}.",
            f"Make {counted(count, 'it', 'them')} {before}",
            replace(question, nodes=nodes),
        )
