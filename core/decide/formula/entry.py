"""Between what is typed in the user's locale and what is kept, which has a decimal point."""

import re
from collections.abc import Mapping
from contextlib import suppress

from core.decide.formula.syntax import NAME
from core.decide.question import REST, Amount
from core.errors import InputError
from core.names import name_key, quoted
from core.numbers.style import NumberStyle
from core.numbers.typed import read_chance, read_number

_PIECES = re.compile(rf"(?P<call>{NAME} *\()|{NAME}|(?P<digits>\d[\d.,]*\d)|[();]")
_TIMES = re.compile(rf"{NAME}|(?P<figure>\d(?:%|k|m|bn)?|\)) *x(?![^\W\d]) *(?=[^-+*/^)])", re.I)
_RANGE_IN_WORDS = re.compile(r"(?:from |between )?(.+?) (?:to|and) (.+)")
_RANGE_WITH_DASH = re.compile(r"([^-–—−(]+)[-–—]([^-–—−(]+)")
_KEPT_RANGE = re.compile(r"(-?[\d.]+%?) to (-?[\d.]+%?)")
_RANGE_IN_A_SUM = re.compile(r"\(?([^()]+? to [^()]+?)\)? ([-+]) (.+)")
_SCALE = re.compile(r"(?<=\d) *[a-z%]+$")
_WORDS_FOR_THE_REST = (REST, "rest", "#")
_ROUGHLY = re.compile(r"^\s*(?:about|around|roughly) +(?=\W{0,2}\d)", re.I)
"""The tree itself writes `about £300`."""


def read_amount(text: str, style: NumberStyle, is_chance: bool = False) -> Amount:
    """Whatever is not a number is kept as a formula, even a broken one: what was typed stays."""
    if not text.strip():
        return None
    if is_chance and name_key(text) in _WORDS_FOR_THE_REST:
        return REST
    if (figure := without_about(text)) != text:
        amount = read_amount(figure, style, is_chance)
        if isinstance(amount, float) or range_in(amount):  # A name may begin with the word too.
            return amount
    readers = (read_chance, read_number) if is_chance else (read_number,)
    for read in readers if any(map(str.isnumeric, text)) else ():  # "half" may name an input.
        with suppress(InputError):
            return read(text, style)
    with suppress(InputError):
        if ends := _read_range(text.strip().lower(), style, is_chance):
            is_percentage = is_chance or text.strip().endswith("%")
            return " to ".join(typed_form(end, NumberStyle(), is_percentage) for end in ends)
    if not is_chance and (parts := _RANGE_IN_A_SUM.fullmatch(text.strip())):
        first, rest = (read_amount(each, style) for each in (parts[1], parts[3]))
        if range_in(first) and isinstance(rest, float | str):
            return f"{first} {parts[2]} {typed_form(rest, NumberStyle())}"
    formula = _TIMES.sub(lambda m: f"{m['figure']} * " if m["figure"] else m[0], text.strip())
    return _with_points(formula, style)


def without_about(text: str) -> str:
    return _ROUGHLY.sub("", text)


def range_in(amount: Amount) -> tuple[float, float] | None:
    """The ends of a range, as `read_amount` keeps one."""
    if match := isinstance(amount, str) and _KEPT_RANGE.fullmatch(amount):
        with suppress(InputError):
            return read_number(match[1], NumberStyle()), read_number(match[2], NumberStyle())
    return None


def leading_range(amount: Amount) -> tuple[tuple[float, float], str] | None:
    """A range by itself or at the start of a sum, as in takings less rent, and what follows it."""
    parts = _RANGE_IN_A_SUM.fullmatch(amount) if isinstance(amount, str) else None
    ends = range_in(parts[1] if parts else amount)
    return (ends, f" {parts[2]} {parts[3]}" if parts else "") if ends else None


def read_input(text: str, style: NumberStyle) -> Amount:
    """An input typed as a percentage is kept as one, so that answers can speak of it that way."""
    amount = read_amount(text, style)
    is_percentage = isinstance(amount, float) and text.strip().endswith("%")
    return (
        typed_form(amount, NumberStyle(), True)
        if is_percentage and isinstance(amount, float)
        else amount
    )


def typed_form(amount: float | str | None, style: NumberStyle, is_chance: bool = False) -> str:
    if amount is None:
        return ""
    if isinstance(amount, str):
        if style.decimal == ".":
            return amount
        return re.sub(r"(?<=\d)\.(?=\d)", ",", amount.replace(", ", "; "))
    return f"{style.exact(round(100 * amount, 12))}%" if is_chance else style.exact(amount)


def check_name(name: str) -> None:
    if not re.fullmatch(NAME, name) or name_key(name) in _WORDS_FOR_THE_REST:
        raise InputError(
            f"{quoted(name)} cannot name an input. Start with a letter, and use only letters, "
            "digits and spaces."
        )


def as_name(text: str) -> str:
    """The text with whatever a name cannot hold left out."""
    name = " ".join(re.findall(r"\w+", text))
    return name if re.fullmatch(NAME, name) else f"figure {name}".strip()


def with_name_changed(formula: str, old: str, new: str) -> str:
    return with_names_changed(formula, {name_key(old): new})


def with_names_changed(formula: str, names: Mapping[str, str]) -> str:
    """`names` has each new one by the key of the old."""

    def swap(match: re.Match[str]) -> str:
        return names.get(name_key(match[0]), match[0])

    return formula if formula == REST else re.sub(rf"{NAME} *\(|\d[\w.]*|{NAME}", swap, formula)


def _read_range(text: str, style: NumberStyle, is_chance: bool) -> list[float]:
    """A dash makes a range only from a lower figure up to a higher: 55-45 is a subtraction."""
    in_words = _RANGE_IN_WORDS.fullmatch(text)
    if not (match := in_words or _RANGE_WITH_DASH.fullmatch(text)):
        return []
    first, last = (each.strip() for each in match.groups())
    is_what_is_left = first == "1" and last.endswith("%") and not in_words  # As in 1-60%.
    if is_what_is_left or text.startswith("="):
        return []
    scale = None if _SCALE.search(first) else _SCALE.search(last)
    if scale and abs(read_number(first + scale[0], style)) <= abs(read_number(last, style)):
        first += scale[0]  # As in 45-55k, but not 500-2k.
    ends = [(read_chance if is_chance else read_number)(each, style) for each in (first, last)]
    return sorted(ends) if in_words or ends[0] < ends[1] else []


def _with_points(formula: str, style: NumberStyle) -> str:
    in_call: list[bool] = []

    def rewrite(match: re.Match[str]) -> str:
        piece = match[0]
        if piece.endswith("("):
            in_call.append(bool(match["call"]))
        elif piece == ")" and in_call:
            in_call.pop()
        elif match["digits"] and not (style.decimal == "." and in_call and in_call[-1]):
            with suppress(InputError):
                return NumberStyle().exact(read_number(piece, style))
        return piece

    return re.sub(r"; *", ", ", _PIECES.sub(rewrite, formula))
