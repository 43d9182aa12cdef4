"""How often an amount comes round, as in `900 a month`."""

import re

from core.decide.formula.entry import range_in, read_amount, typed_form
from core.decide.formula.suppliers import suppliers
from core.decide.question import Amount
from core.numbers.style import NumberStyle

_HOW_OFTEN = re.compile(r"(.{0,60}?\S)(?: (?:a|per|each) | ?/ ?| )([a-z.]+|one[- ]?(?:off|time))")
_DAYS_A_WEEK = re.compile(r"(.{1,40}) (?:a|per) day,? ([1-7]) days (?:a|per) week", re.I)
_PER = {
    spelt: unit
    for unit, others in {
        "": "once one-off oneoff one-time",
        "day": "daily",
        "week": "wk pw weekly",
        "month": "mo mth pcm monthly",
        "quarter": "qtr quarterly",
        "year": "yr annum pa p.a. yearly annually",
    }.items()
    for spelt in (unit, *others.split())
}


def read_with_rate(text: str, style: NumberStyle, unit: str) -> Amount:
    """A branch's amount. A rate is kept after it, unless the tree is for just one such `unit`."""
    figure, per = and_how_often(text, style)
    if per and figure.endswith("%"):  # The list will ask what it is a share of.
        return text
    amount = read_amount(figure, style)
    if per in ("", unit) or not isinstance(amount, float | str):
        return amount
    return f"{typed_form(amount, NumberStyle())} a {per}"


def and_how_often(text: str, style: NumberStyle) -> tuple[str, str]:
    """The figure, and the unit of its rate. After a name, such words are part of that name."""
    if days := _DAYS_A_WEEK.fullmatch(text):
        daily = read_amount(days[1], style)
        # As a formula, a cost would hide its sign.
        ends = [daily] if isinstance(daily, float) and daily < 0 else range_in(daily) or ()
        weekly = " to ".join(style.typed(each * int(days[2])) for each in ends)
        text = f"{weekly or f'({days[1]}) * {days[2]}'} a week"
    parts = _HOW_OFTEN.fullmatch(" ".join(text.lower().split()))
    per = _PER.get(parts[2].replace(" ", "-")) if parts else None
    if parts is None or per is None or not any(map(str.isdigit, parts[1])):
        return text, ""
    figure = " ".join(text.split())[: len(parts[1])]
    amount = read_amount(figure, style)
    return (text, "") if suppliers(amount) and not range_in(amount) else (figure, per)
