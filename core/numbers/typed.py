"""Reading one number that someone typed into a field.

Numbers in files are decided by column instead, in `core.tables`.
"""

import re
import unicodedata
from decimal import Decimal

from core.errors import InputError
from core.names import quoted
from core.numbers.style import NumberStyle

LARGEST = 1e18

_SCALES = {"": 0, "%": -2, "k": 3, "m": 6, "mn": 6, "million": 6, "b": 9, "bn": 9, "billion": 9}
_SCALES |= dict.fromkeys(("p", "pence", "c", "cent", "cents"), -2)
_AMOUNT = re.compile(r"([+-]?)([\d.,]*\d[.,]?)(e[+-]?\d{1,3})?([a-z%]*)", re.ASCII)
_RATIO = re.compile(r"(.+?)(?:/|(?: times?)? (?:in|out of) )(.+)")
_TOPS = {"a": 1, "one": 1, "two": 2, "three": 3}
_BOTTOMS = {"half": 2, "third": 3, "quarter": 4, "fifth": 5, "tenth": 10}
COUNTING = (
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
)
_RATIO_IN_WORDS = re.compile("({0})(?: times?)? (?:in|out of) ({0})".format("|".join(COUNTING)))
_IN_WORDS = re.compile(rf"(?:({'|'.join(_TOPS)}) |(?=half))({'|'.join(_BOTTOMS)})s?")
_JOINED_BY_NORMALISING = re.compile(r"\d[¼-¾⅐-⅞¹²³⁰⁴-⁹]")
"""1½ would become 11/2, and 10² would become 102."""
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:[.,]\d{2,3})*[.,]\d{3}")


def read_number(text: str, style: NumberStyle) -> float:
    """`1,200`, `$290,500`, `-45k`, `(45,000)`, `60%`, `70p`, `3/5`, or `0,6`."""
    if _JOINED_BY_NORMALISING.search(text):
        raise _not_a_number(text, style)
    plain = unicodedata.normalize("NFKC", text).lower().replace("⁄", "/").strip().removeprefix("=")
    if ratio := _RATIO.fullmatch(plain):
        top, bottom = (_amount(part, text, style) for part in ratio.groups())
        if bottom == 0:
            raise InputError(f"{quoted(text)} divides by zero.")
        value = top / bottom
    else:
        value = _amount(plain, text, style)
    if not abs(value) <= LARGEST:
        raise InputError(f"{quoted(text)} is too large to work with.")
    return value


def read_chance(text: str, style: NumberStyle) -> float:
    """A number from 0 to 1. A bare number from 2 to 100 can only mean a percentage."""
    how = f"Type it like 60%, {style.exact(0.6)} or 3 in 5."
    if words := _IN_WORDS.fullmatch(text.strip().lower()):
        text = f"{_TOPS[words[1] or 'a']}/{_BOTTOMS[words[2]]}"
    elif spelt := _RATIO_IN_WORDS.fullmatch(text.strip().lower()):
        text = "/".join(str(COUNTING.index(each) + 1) for each in spelt.groups())
    elif not any(map(str.isnumeric, text)):
        raise InputError(f"{quoted(text.strip())} is not a number. {how}")
    value = read_number(text, style)
    if is_bare(text) and 2 <= value <= 100:
        return float(Decimal(str(value)) / 100)
    if not 0 <= value <= 1:
        raise InputError(f"{quoted(text.strip())} is not between 0% and 100%. {how}")
    return value


def is_bare(text: str) -> bool:
    return not text.strip("0123456789., ")


def currency_sign_in(text: str) -> str:
    """Empty if there is none. A cent is a part of a currency, and names none."""
    return next((each for each in text if unicodedata.category(each) == "Sc" and each != "¢"), "")


def _amount(plain: str, typed: str, style: NumberStyle) -> float:
    if re.search(r"\d\s+\d{1,2}(?!\d)", plain):  # "2 1/3" or "12 5": the space groups nothing
        raise _not_a_number(typed, style)
    bare = "".join(
        "-" if character in "−–" else character
        for character in plain.replace("¢", "c").replace(style.currency.lower(), "")
        if not (character.isspace() or character in "'’" or unicodedata.category(character) == "Sc")
    )
    if bare.startswith("(") and bare.endswith(")"):
        bare = "-" + bare[1:-1]
    match = _AMOUNT.fullmatch(bare)
    if not match or match[4] not in _SCALES:
        raise _not_a_number(typed, style)
    sign, digits, exponent, scale = match.groups("")
    return float(
        Decimal(sign + _with_point(digits, typed, style) + exponent).scaleb(_SCALES[scale])
    )


def _with_point(digits: str, typed: str, style: NumberStyle) -> str:
    """The digits with no grouping, and a point for the decimal mark."""
    marks = [character for character in digits if character in ".,"]
    if not marks:
        return digits
    last = marks[-1]
    if len(marks) == 1 and (last == style.decimal or not _GROUPED.fullmatch(digits)):
        return digits.replace(",", ".")
    if len(marks) == 1 and last != style.group:
        raise InputError(
            f"{quoted(typed)} could be {digits.replace(last, '')} or "
            f"{digits.replace(last, style.decimal)}. Type the one that you mean."
        )
    whole, _, fraction = digits.rpartition(last) if marks[0] != last else (digits, "", "")
    if not _GROUPED.fullmatch(whole) or len(set(marks[:-1])) > 1:
        raise _not_a_number(typed, style)
    return f"{whole.replace(marks[0], '')}.{fraction}"


def _not_a_number(typed: str, style: NumberStyle) -> InputError:
    return InputError(
        f"{quoted(typed.strip())} is not a number. Type it like {style.fixed(1200)}, -45k or 60%."
    )
