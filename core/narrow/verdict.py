"""The verdict, in a sentence and a chart."""

import math
from collections.abc import Sequence

from core.answer.charts import Bar, Bars, Mark
from core.answer.estimate import Estimate
from core.answer.model import AnswerTable, Gist, Heading, Section
from core.names import capitalised, listed, name_key, quoted, some_of
from core.narrow.question import Finding
from core.numbers.style import NumberStyle, Unit
from core.spelling import place_on_a_scale
from core.statistics.statement import NO, YES

TIE = 1e-9

Ranked = list[tuple[str, Estimate]]
"""Values with their chances, likeliest first."""

_BARS_SHOWN, _SHARES_TOLD, _FACTS_TOLD = 20, 3, 12
_LONGEST_CONDITION = 70
_VERY_WIDE = 0.5
_OPENINGS = frozenset({"a", "an", "the", "my", "our", "all", "people", "customers", "visitors"})
"""Words that lose their capital inside a sentence. Any other may be a name."""


def verdict_of(ranked: Ranked, threshold: float, partly_listed: bool) -> str | None:
    name, top = ranked[0]
    only_one_listed = partly_listed and top.value > 1 - TIE
    return None if _is_tied(ranked) or only_one_listed or top.value < threshold - TIE else name


def scope(population: str, used: Sequence[Finding], style: NumberStyle) -> str:
    """Whom a headline is about, to follow its subject. A summary quotes nothing else."""
    words = population.split()
    words[:1] = [word.lower() if word.lower() in _OPENINGS else word for word in words[:1]]
    whom = " ".join([" among", *words]) if words else ""
    if not used:
        return whom
    return f"{whom}, given {_in_brief(used, style) or 'what is known'}"


def what_is_known(used: Sequence[Finding], style: NumberStyle) -> str:
    """The findings that were too long for the headline."""
    said = some_of((each.in_words(style) for each in used), _FACTS_TOLD)
    return f"This is given that {said}." if used and not _in_brief(used, style) else ""


def _in_brief(used: Sequence[Finding], style: NumberStyle) -> str:
    said = listed(each.in_words(style) for each in used)
    return f"that {said}" if len(used) == 1 or len(said) <= _LONGEST_CONDITION else ""


def in_words(
    about: str, whom: str, ranked: Ranked, verdict: str | None, threshold: float, style: NumberStyle
) -> tuple[str, str]:
    name, top = ranked[0]
    chance, subject = style.chance(top.value), capitalised(about)
    yes = chance_of_yes(ranked)
    if verdict:
        how = "certainly" if top.value == 1 else "probably" if top.value > 0.5 else "most often"
        if yes:
            if name_key(name) == NO and top.value < 1:  # Alone, it is read as the chance of yes.
                chance = f"{style.chance(ranked[1][1].value)} yes, {chance} no"
            headline = f"{subject.rstrip('?')}? {how.capitalize()} {name.lower()}{whom}: {chance}."
        else:
            headline = f"{subject} is {how} {quoted(name)}{whom}: {chance}."
        if (top.high or 0) - (top.low or 0) > _VERY_WIDE:
            span = f"{style.chance(top.low or 0)} to {style.chance(top.high or 0)}"
            return f"{headline} But there is little to go on, and it could be {span}.", ""
    elif top.value > 1 - TIE:
        only = f"only one value is listed, {quoted(name)}"
        return f"Not enough information on {about}{whom}: {only}.", ""
    elif yes:
        headline = f"{subject.rstrip('?')}? The chance is {style.chance(yes.value)}{whom}."
        return f"{headline} Not enough information to call it either way.", _likely(
            "It", yes, style
        )
    else:
        unsure = f"Not enough information to tell for any one case{whom}"
        headline = f"{unsure}: {about} is {_mix(ranked, threshold, style)}."
    if yes:
        return headline, _likely("The chance of yes", yes, style)
    return headline, _likely(f"The chance of {quoted(name)}", top, style)


def chance_of_yes(ranked: Ranked) -> Estimate | None:
    """Where the only answers are yes and no."""
    by_key = {name_key(name): each for name, each in ranked}
    return by_key[YES] if by_key.keys() == {YES, NO} else None


def overall(
    about: str, whom: str, ranked: Ranked, threshold: float, style: NumberStyle
) -> tuple[str, str]:
    """With nothing known and no verdict, the mix is the answer."""
    shares = _mix(ranked, threshold, style)
    likely = _likely(f"The share of {quoted(ranked[0][0])}", ranked[0][1], style)
    return (
        f"Overall{whom}, {about} is {shares}.",
        likely,
    )


def _mix(ranked: Ranked, threshold: float, style: NumberStyle) -> str:
    shares = (f"{style.chance(each.value)} {quoted(name)}" for name, each in ranked if each.value)
    top = ranked[0][1].value
    is_just_under = top < threshold and style.chance(top) == style.chance(threshold)
    told = "just under " * is_just_under + some_of(shares, _SHARES_TOLD)
    return told.removesuffix(" more") + " other answers" if told.endswith(" more") else told


def _likely(subject: str, top: Estimate, style: NumberStyle) -> str:
    if top.low is None or top.high is None or top.low == top.high:
        return ""
    return f"{subject} is likely between {style.chance(top.low)} and {style.chance(top.high)}."


def chances(
    about: str, ranked: Ranked, verdict: str | None, threshold: float, style: NumberStyle
) -> Section:
    rows = [(name, each.value, each.low, each.high) for name, each in ranked]
    ranged = ranked[0][1].low is not None
    headings = (
        Heading("name", capitalised(about)),
        Heading("probability", "Chance", Unit.CHANCE),
        Heading("low", "Likely from" if ranged else "", Unit.CHANCE),
        Heading("high", "To" if ranged else "", Unit.CHANCE),
    )
    shown = [Bar(*row, strong=row[0] == verdict) for row in rows[:_BARS_SHOWN] if row[1] > 0]
    bars = tuple(in_scale_order(shown))
    mark = Mark(threshold, f"sure enough: {style.chance(threshold)}")
    chart = Bars(f"Chances of {quoted(about)}", bars, Unit.CHANCE, (mark,), span=(0, 1))
    table = AnswerTable("answer", "", headings, rows)
    return Section(charts=(chart,), tables=(table,), gist=Gist.CHART)


def in_scale_order(bars: list[Bar]) -> list[Bar]:
    """Ages and the like run in their own order, with any that are not figures last."""
    places = {each.label: place_on_a_scale(each.label) for each in bars}
    on_scale = {label: place for label, place in places.items() if place is not None}
    if len(on_scale) <= max(len(bars) - 2, 1):
        return bars
    return sorted(bars, key=lambda each: on_scale.get(each.label, math.inf))


def _is_tied(ranked: Ranked) -> bool:
    return len(ranked) > 1 and ranked[0][1].value - ranked[1][1].value < TIE
