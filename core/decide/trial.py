"""Adding a survey or trial to a tree: its results, and the chances after each, by Bayes' rule."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from core.answer.estimate import RANGE_DRAWS, range_of
from core.decide.analysis.levers import counted_chances
from core.decide.editing import as_copy
from core.decide.figures import Figures
from core.decide.formula.entry import as_name
from core.decide.outline import Outline
from core.decide.question import REST, Amount, DecideQuestion, Goal, Input, Node
from core.decide.rollback import Rollback
from core.decide.sketch import branch, choice, gamble
from core.decide.uncertainties import Uncertainty, uncertainties
from core.names import name_key, unused_name

_MOST_NAMED = 60


@dataclass(frozen=True)
class Trial:
    name: str
    cost: float
    right: Sequence[float]
    """For each outcome, how often the trial says so when it is so. Its errors spread evenly."""


def testable(figures: Figures) -> list[Uncertainty]:
    return [each for each in uncertainties(figures) if each.is_steady and len(each.outcomes) > 1]


def with_trial(figures: Figures, tested: Uncertainty, trial: Trial) -> DecideQuestion:
    """The new figures are inputs and formulas, so the tree follows when any of them changes."""
    question, outcomes = figures.question, tested.outcomes
    inputs = list(question.inputs)

    def add(name: str, value: Amount, low: float | None = None, high: float | None = None) -> str:
        name = unused_name(as_name(name), (each.name for each in inputs))
        inputs.append(Input(name, value, low, high))
        return name

    priors = _priors(figures, tested, add)
    cost = add(f"{trial.name} cost", trial.cost)
    right = [
        add(f"{trial.name} right when {o}", r) for o, r in zip(outcomes, trial.right, strict=True)
    ]
    others = f" / {len(outcomes) - 1}" if len(outcomes) > 2 else ""

    def both(truth: int, result: int) -> str:
        return f"{priors[truth]} * " + (
            right[truth] if truth == result else f"(1 - {right[truth]}){others}"
        )

    def tree(chances: list[str]) -> tuple[Node, ...]:
        nodes = list(named)
        for at, branches in tested.branches.items():
            nodes[at] = replace(nodes[at], cases=None)
            for each, chance in zip(branches, [*chances[:-1], REST], strict=True):
                nodes[each] = replace(nodes[each], chance=chance)
        return as_copy(tuple(nodes))

    named = _with_named_amounts(_with_names(figures), figures.outline, add)
    labels = [question.nodes[at].label for at in next(iter(tested.branches.values()))]
    results = []
    for result, outcome in enumerate(outcomes):
        says = add(
            f"{trial.name} says {outcome}",
            " + ".join(both(t, result) for t in range(len(outcomes))),
        )
        # A result that can never come has no chances of its own, so it keeps the old ones.
        after = [
            f"if({says} > 0, {both(t, result)} / {says}, {priors[t]})" for t in range(len(outcomes))
        ]
        chance = says if result < len(outcomes) - 1 else REST
        results.append(branch(f"Says {labels[result] or outcome}", chance=chance, then=tree(after)))
    price = cost if question.goal is Goal.COST else f"-{cost}"
    nodes = choice(
        f"{trial.name} first?",
        branch(f"{trial.name} first", price, then=gamble(f"{trial.name} result", *results)),
        branch(f"No {trial.name.lower()}", then=tree(priors)),
    )
    return replace(question, nodes=nodes, inputs=tuple(inputs))


def worth_of(figures: Figures, tested: Uncertainty, trial: Trial) -> float:
    """The most that the trial is worth paying for."""
    question = with_trial(figures, tested, replace(trial, cost=0.0))
    rollback = Rollback(Figures(question, figures.estimates, figures.style))
    with_it, without_it = (rollback.worth[at] for at in rollback.options)
    return with_it - without_it if with_it - without_it > 1e-10 * rollback.largest else 0.0


def _priors(figures: Figures, tested: Uncertainty, add: Callable[..., str]) -> list[str]:
    at, branches = next(iter(tested.branches.items()))
    nodes, chances = figures.question.nodes, tested.chances[0]
    amounts = [nodes[each].chance for each in branches]
    left = amounts.index(REST) if amounts.count(REST) == 1 else len(amounts) - 1
    cases = nodes[at].cases
    ends = range_of(counted_chances(tested, chances, cases, RANGE_DRAWS), 0.98) if cases else None
    priors = {}
    for i, (outcome, amount) in enumerate(zip(tested.outcomes, amounts, strict=True)):
        if isinstance(amount, str) and name_key(amount) in figures.inputs and i != left:
            priors[i] = amount
        elif i != left:
            chance = float(chances[i])
            span = (min(float(ends[0][i]), chance), max(float(ends[1][i]), chance)) if ends else ()
            priors[i] = add(f"chance of {outcome}", chance if amount == REST else amount, *span)
    priors[left] = f"(1 - {' - '.join(priors.values())})"
    return [priors[i] for i in range(len(amounts))]


def _with_named_amounts(
    nodes: tuple[Node, ...], outline: Outline, add: Callable[..., str]
) -> tuple[Node, ...]:
    """The tree is about to be copied, and a rent must still be one figure to edit and to vary."""
    typed = [at for at, node in enumerate(nodes) if isinstance(node.payoff, float) and node.payoff]
    if len(typed) > _MOST_NAMED:
        return nodes
    named = list(nodes)
    for at in typed:
        named[at] = replace(nodes[at], payoff=add(outline.trail(at, 2), nodes[at].payoff))
    return tuple(named)


def _with_names(figures: Figures) -> tuple[Node, ...]:
    """Copies of a chance node are known to be the same uncertainty by its name."""
    nodes = list(figures.question.nodes)
    for each in uncertainties(figures):
        for at in each.branches:
            nodes[at] = replace(nodes[at], name=nodes[at].name or each.name)
    return tuple(nodes)
