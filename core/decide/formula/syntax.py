"""From a formula's text to its terms, and back. Nothing is ever handed to Python to run."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from core.errors import InputError
from core.names import quoted
from core.numbers.style import NumberStyle
from core.numbers.typed import read_number

MOST_TOKENS = 400
_MOST_BRACKETS = 40

NAME = r"[^\W\d]\w*(?: +\w+)*"
NUMBER = r"(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?"
SIGN = r"<=|>=|==|!=|<>|[-+*/^(),<>=?:]"
IMPLIED = "·"
"""The product in `2a`, which files from other programs have."""

_TOKEN = re.compile(
    rf"(?P<number>{NUMBER}(?:%|(?i:k|m|bn)\b)?)|(?P<name>{NAME})|(?P<sign>{SIGN})|\S"
)
_SPELLINGS = str.maketrans({"×": "*", "÷": "/", "−": "-", "–": "-", "\N{NO-BREAK SPACE}": " "})
_SYNONYMS = {"=": "==", "<>": "!="}
_BINDING = dict.fromkeys(("<", ">", "<=", ">=", "==", "!="), 1) | {
    "+": 2,
    "-": 2,
    "*": 3,
    "/": 3,
    "mod": 3,
    IMPLIED: 4,
    "^": 6,
}
_NEGATION = 5


class Token(NamedTuple):
    kind: str
    text: str


@dataclass(frozen=True)
class Call:
    function: str
    """A function's name, or a sign such as `+`."""
    arguments: tuple["Term", ...]


Term = float | str | Call
"""A number, an input's name, or a call."""


@lru_cache(maxsize=50_000)
def parse(text: str) -> Term:
    if grouped := re.search(r"(?<![\w.])[1-9]\d{0,2},\d{3}(?!\d)", text):
        raise InputError(
            f"{quoted(grouped[0])} could be one number or two. "
            "Leave the comma out, or put a space after it."
        )
    plain = "".join(
        each for each in text.translate(_SPELLINGS) if unicodedata.category(each) != "Sc"
    )
    return Parser(tokens(_TOKEN, plain.strip().removeprefix("=")), text).whole()


def tokens(pattern: re.Pattern[str], text: str) -> list[Token]:
    found = []
    for match in pattern.finditer(text):
        found.append(Token(match.lastgroup or "", _SYNONYMS.get(match[0], match[0])))
        if len(found) > MOST_TOKENS:
            raise InputError("This formula is too long. Give parts of it names, as inputs.")
    return found


def parts(term: Term) -> Iterator[Term]:
    waiting = [term]
    while waiting:
        yield (part := waiting.pop())
        if isinstance(part, Call):
            waiting += part.arguments


def written(term: Term, binding: int = 0) -> str:
    """Text that parses back to the same term. `binding` is how tightly its neighbours hold it."""
    if isinstance(term, str):
        return term
    if not isinstance(term, Call):
        text, own = repr(term).removesuffix(".0"), _NEGATION if term < 0 else 9
    elif term.function == "-" and len(term.arguments) == 1:
        text, own = f"-{written(term.arguments[0], _NEGATION)}", _NEGATION
    elif term.function in _BINDING and not term.function.isalpha():
        own, (left, right) = _BINDING[term.function], term.arguments
        lean = term.function == "^"
        text = f"{written(left, own + lean)} {term.function} {written(right, own + 1 - lean)}"
    else:
        return f"{term.function}({', '.join(written(each) for each in term.arguments)})"
    return f"({text})" if own < binding else text


class Parser:
    """Precedence climbing, with the usual order: `-2^2` is -4 and `2^3^2` is 512."""

    def __init__(self, found: list[Token], source: str) -> None:
        self._waiting = found[::-1]
        self._source = source
        self._depth = 0

    def whole(self) -> Term:
        term = self._expression()
        if self._waiting:
            raise self._unexpected()
        return term

    def _expression(self) -> Term:
        term = self._operation(0)
        if not self._takes("?"):
            return term
        chosen = self._expression()
        self._expect(":")
        return Call("if", (term, chosen, self._expression()))

    def _operation(self, binding: int) -> Term:
        self._depth += 1
        if self._depth > _MOST_BRACKETS:
            raise InputError("This formula has too many brackets inside each other.")
        term = self._operand()
        while self._waiting and self._waiting[-1].kind == "sign":
            sign = self._waiting[-1].text
            if _BINDING.get(sign, 0) <= binding:
                break
            self._waiting.pop()
            right = self._operation(_BINDING[sign] - (sign == "^"))
            term = Call("*" if sign == IMPLIED else sign, (term, right))
        self._depth -= 1
        return term

    def _operand(self) -> Term:
        if self._takes("-"):
            return Call("-", (self._operation(_NEGATION),))
        if self._takes("+"):
            return self._operation(_NEGATION)
        if self._takes("("):
            term = self._expression()
            self._expect(")")
            return term
        if not self._waiting or self._waiting[-1].kind not in ("number", "name"):
            raise self._unexpected()
        kind, text = self._waiting.pop()
        if kind == "number":
            return read_number(text, NumberStyle())
        return Call(text, self._arguments()) if self._takes("(") else text

    def _arguments(self) -> tuple[Term, ...]:
        if self._takes(")"):
            return ()
        arguments = [self._expression()]
        while self._takes(","):
            arguments.append(self._expression())
        self._expect(")")
        return tuple(arguments)

    def _takes(self, sign: str) -> bool:
        if taken := bool(self._waiting) and self._waiting[-1] == ("sign", sign):
            self._waiting.pop()
        return taken

    def _expect(self, sign: str) -> None:
        if not self._takes(sign):
            raise self._unexpected(f"it needs a {quoted(sign)}")

    def _unexpected(self, at_the_end: str = "it stops too soon") -> InputError:
        why = f"{quoted(self._waiting[-1].text)} is out of place" if self._waiting else at_the_end
        if self._waiting and self._waiting[-1].text.startswith("to "):
            why = "a range must come first. Or give it a name under Inputs, and use that name here"
        return InputError(
            f"{quoted(self._source.strip()[:80])} is not a number or a formula: {why}."
        )
