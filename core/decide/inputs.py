"""Changes to a tree's named inputs."""

from dataclasses import replace

from core.decide.formula.entry import check_name, leading_range, with_name_changed
from core.decide.formula.suppliers import suppliers
from core.decide.question import Amount, DecideQuestion, Input
from core.errors import InputError
from core.names import name_key, quoted


def with_input(question: DecideQuestion, at: int, changed: Input) -> DecideQuestion:
    """Replaces the input at that position, or adds one at the end. Uses follow a new name."""
    changed = replace(changed, name=" ".join(changed.name.split()))
    check_name(changed.name)
    inputs = question.inputs
    if name_key(changed.name) in (name_key(each.name) for each in inputs[:at] + inputs[at + 1 :]):
        raise InputError(f"There is already an input called {quoted(changed.name)}.")
    question = replace(question, inputs=(*inputs[:at], changed, *inputs[at + 1 :]))
    if at == len(inputs) or inputs[at].name == changed.name:
        return question
    old = inputs[at].name

    def renamed(amount: Amount) -> Amount:
        return with_name_changed(amount, old, changed.name) if isinstance(amount, str) else amount

    return replace(
        question.with_amounts(renamed),
        charted=tuple(changed.name if name == old else name for name in question.charted),
    )


def without_typed_over(question: DecideQuestion, old: Amount, new: Amount) -> DecideQuestion:
    """Once a figure has taken the place of an input's only use, the input goes."""
    key = name_key(old.lstrip("-")) if isinstance(old, str) else ""
    kept = tuple(each for each in question.inputs if name_key(each.name) != key)
    if len(kept) == len(question.inputs) or not (isinstance(new, float) or leading_range(new)):
        return question
    if any(key in suppliers(each) for each in question.amounts()):
        return question
    return replace(question, inputs=kept)
