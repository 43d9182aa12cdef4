"""What a reader must know before trusting a tree's advice."""

from core.answer.model import Note
from core.answer.tree_chart import Shape
from core.decide.analysis.study import Study
from core.decide.figures import Figures
from core.decide.question import Rule
from core.decide.recurring import notes_on_the_period
from core.names import counted, quoted, some_of


def notes_on(study: Study) -> tuple[str, ...]:
    return (
        *lost_links(study.figures),
        *dict.fromkeys(e.warning for e in study.figures.estimates.values() if e.warning),
        *_idle_inputs(study.figures),
        *notes_on_the_period(study.figures),
        *_without_amounts(study),
        *_maybe_costs(study),
        *_set_aside(study),
        *study.notes,
    )


def lost_links(figures: Figures) -> list[str]:
    return [
        f"{quoted(each.label)} no longer has a source, so its last value, "
        f"{figures.style.show(each.value, each.unit)}, is used."
        for each in figures.estimates.values()
        if each.lost
    ]


def _idle_inputs(figures: Figures) -> list[str]:
    names = [quoted(figures.inputs[key].name) for key in figures.unused_inputs]
    fact = f"The {counted(len(names), 'input')} {some_of(names)} {counted(len(names), 'is', 'are')}"
    mend = "Type an input’s name as an amount or a chance, or delete it under Inputs."
    return [Note(f"{fact} not used in the tree.", mend)] * bool(names)


def _without_amounts(study: Study) -> list[str]:
    """A bare option plainly brings nothing. One with outcomes was probably left unfinished."""
    outline = study.outline
    names = [
        study.named(at)
        for at in study.ranked
        if outline.children[at]
        and all(
            node.payoff is None and node.second is None
            for node in outline.nodes[at + 1 : outline.ends[at]]
        )
    ]
    nothing = study.style.money(0)
    said = [f"No amount is given for what follows {some_of(names)}, so that counts as {nothing}."]
    return said * bool(names)


def left_blank(study: Study) -> str:
    """Beside an option with a list of gains and costs, a bare one is probably still to be done."""
    nodes, children = study.outline.nodes, study.outline.children
    blank = [
        study.named(at) for at in study.ranked if nodes[at].payoff is None and not children[at]
    ]
    said = f"No amount is given for {some_of(blank)}, so that counts as {study.style.money(0)}."
    return said * bool(blank and any(each.item for each in study.question.inputs))


def _maybe_costs(study: Study) -> list[str]:
    """Sure gains alone need no tree, so they may well be prices typed without a minus sign."""
    is_bare = Shape.CHANCE not in study.outline.shapes and min(study.figures.payoffs) >= 0
    subtracts = any(isinstance(n.payoff, str) and "-" in n.payoff for n in study.outline.nodes)
    is_bare = is_bare and not (subtracts or study.figures.estimates)
    note = Note("These amounts count as gains.", "If they are costs, say so on the Goal tab.")
    return [note] * (is_bare and not study.is_cost and not study.question.second_measure)


def _set_aside(study: Study) -> list[str]:
    """What the user has entered that the tree's rule takes no account of."""
    rule, notes = study.rollback.rule, []
    if rule is not Rule.AVERAGE and study.question.risk_tolerance:
        notes.append(
            f"Your answer on the Risk tab has no effect while gambles are judged by the {rule}."
        )
    if rule is not Rule.AVERAGE and 0 in study.figures.chances:
        notes.append(f"Even an outcome with a chance of 0% can count as the {rule}.")
    return notes
