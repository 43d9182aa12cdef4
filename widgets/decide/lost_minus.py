"""Typing over a cost loses its minus sign, and that can reverse the advice."""

from dataclasses import dataclass, replace

from core.decide.editing import changed
from core.decide.figures import Figures
from core.decide.question import Amount, DecideQuestion, Goal
from core.names import counted, listed, quoted
from core.project.model import Project


@dataclass(frozen=True)
class Slips:
    tree: str
    size: int
    """The tree's number of nodes, since positions hold only while that does."""
    amounts: dict[int, Amount]
    """By position, as they were typed."""

    def standing(self, question: DecideQuestion) -> dict[int, Amount]:
        nodes = question.nodes
        return {
            at: a
            for at, a in self.amounts.items()
            if len(nodes) == self.size and nodes[at].payoff == a
        }

    def mended(self, project: Project) -> Project | None:
        """None once any of them has been retyped or moved."""
        question = project.question(self.tree)
        if not isinstance(question, DecideQuestion) or self.standing(question) != self.amounts:
            return None
        nodes = question.nodes
        for at, amount in self.amounts.items():
            minus = -amount if isinstance(amount, float) else f"-({amount})"
            nodes = changed(nodes, at, payoff=minus).nodes
        return project.with_question(replace(question, nodes=nodes))


class LostMinus:
    def __init__(self) -> None:
        self._typed_over: dict[int, float] = {}
        self._slips = Slips("", 0, {})

    def begin(self, figures: Figures, at: int) -> None:
        """Before each change to that branch's amount."""
        self._typed_over.setdefault(at, figures.payoffs[at])

    def finish(self, figures: Figures) -> tuple[str, str, Slips] | None:
        """If typing has just lost one: what to say, the mend's name, and all that are unmended."""
        question, nodes = figures.question, figures.question.nodes
        typed, self._typed_over = self._typed_over, {}
        new = [at for at, was in typed.items() if at < len(nodes) and was < 0 < figures.payoffs[at]]
        if not new:
            return None
        slips = self._slips.standing(question) | {at: nodes[at].payoff for at in new}
        self._slips, count = Slips(question.id, len(nodes), slips), len(slips)
        kinds = ("gain", "cost") if question.goal is Goal.COST else ("cost", "gain")
        before, after = (counted(count, f"a {kind}", f"{kind}s") for kind in kinds)
        names = listed(quoted(figures.outline.label(at)) for at in slips)
        amounts = listed(figures.style.money(figures.payoffs[at]) for at in slips)
        return (
            f"{names} {counted(count, 'was', 'were')} {before}. With no minus sign, {amounts} "
            f"{counted(count, 'is', 'are')} {after}.",
            f"Make {counted(count, 'it', 'them')} {before}",
            self._slips,
        )
