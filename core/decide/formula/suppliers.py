"""The inputs and links that an amount is worked out from."""

from core.decide.formula.evaluation import inputs_in
from core.decide.question import REST, Amount
from core.errors import InputError
from core.project.question import Link

Supplier = str | Link
"""What an amount can take its value from: an input's key, or a link."""


def suppliers(amount: Amount) -> list[Supplier]:
    if isinstance(amount, Link):
        return [amount]
    try:
        return list(inputs_in(amount)) if isinstance(amount, str) and amount != REST else []
    except InputError:
        return []
