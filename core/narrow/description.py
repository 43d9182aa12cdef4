"""The shares of many attributes, as one sentence, charts and tables."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from core.answer.advice import Quoted, finding
from core.answer.charts import Bar, Bars
from core.answer.model import Answer, AnswerTable, Basis, Heading, Section, Standing
from core.names import capitalised, listed, quoted
from core.narrow.phrases import brief, share_who
from core.narrow.portrait import MOST_TOPICS, Share, Topic
from core.narrow.verdict import in_scale_order
from core.numbers.style import NumberStyle, Unit

_TOLD, _TIED, _BARS = 3, 3, 10
_RANGES = "A likely range holds the true share nine times in ten."
_ONE_THING = (
    "To see any one thing, or to use it in a decision, choose it under “What do you want to know?”"
)
_HEADINGS = (
    Heading("attribute", "About"),
    Heading("name", "Answer"),
    Heading("probability", "Share", Unit.CHANCE),
    Heading("low", "Likely from", Unit.CHANCE),
    Heading("high", "To", Unit.CHANCE),
    Heading("published", "Published", Unit.CHANCE),
)
_BEST = (
    Heading("best", "Best estimate", Unit.CHANCE),
    Heading("best_low", "Best estimate from", Unit.CHANCE),
    Heading("best_high", "Best estimate to", Unit.CHANCE),
)


def described(
    topics: Sequence[Topic],
    in_all: int,
    whom: str,
    detail: str,
    notes: list[str],
    comparison: Section | None,
    method: str,
    style: NumberStyle,
    assumptions: Iterable[str] = (),
    more: str = "",
) -> Answer:
    values = {"verdict": None, "bounds": None}
    if not topics:
        headline = f"Not enough information{whom}: the tables say nothing more of such cases."
        return Answer(headline, detail, Standing.UNSURE, values, notes=tuple(notes))
    if in_all > MOST_TOPICS:
        detail += (
            f" These are the first {MOST_TOPICS} of {style.fixed(in_all)} things to ask about."
        )
    is_blended = any(each.is_blended for each in topics)
    told = listed(said for each in topics[:_TOLD] for said in _aloud(each, style))
    opening = whom.lstrip(", ") or "overall"
    title = "The best estimate of each" if is_blended else "The answers at a glance"
    bars = [
        _bar(_label(topic.name, top.value), top, True)
        for topic in topics
        for top in topic.featured[:_TIED]
    ]
    charts = tuple(_chart(capitalised(topic.name), _every_answer(topic)) for topic in topics)
    sections = (
        Section(
            charts=(_chart(title, bars),),
            tables=_tables(topics),
            hint=f"{more} {_ONE_THING}".strip(),
        ),
        comparison,
        Section("Every answer", charts=charts),
    )
    sources = tuple(dict.fromkeys(source for each in topics for source in each.sources))
    return Answer(
        f"{capitalised(opening)}, {'an estimated ' * is_blended}{told}.",
        detail.strip(),
        values=values,
        sections=tuple(filter(None, sections)),
        notes=tuple(notes),
        basis=Basis(sources, (*assumptions, _RANGES), method=method),
        given=dict(each for topic in topics for each in _as_told(topic, style)),
        advice=finding(listed(map(_finding, topics[:_TOLD])), _ranges(topics)),
    )


def _tables(topics: Sequence[Topic]) -> tuple[AnswerTable, ...]:
    """Every share for programs and, for readers, what each best estimate is made from."""
    rows = [
        (topic.name, each.value, *(each.counted or each[1:4]), each.published)
        + (each[1:4] if each.counted else (None,) * len(_BEST))
        for topic in topics
        for each in topic.shares
    ]
    made = [
        (_label(topic.name, top.value), top.counted[0], top.published, *top[1:4])
        for topic in topics
        if (top := topic.featured[0]).counted
    ]
    best = _BEST if made else tuple(replace(each, title="") for each in _BEST)  # For spreadsheets.
    titles = ("Your rows", "Published", "Best estimate", "Likely from", "To")
    headings = (Heading("", "Answer"), *(Heading("", each, Unit.CHANCE) for each in titles))
    return (
        AnswerTable("everything", "", (*_HEADINGS, *best), rows, shown=False),
        *[AnswerTable("", "What each best estimate is made from", headings, made)] * bool(made),
    )


def _as_told(topic: Topic, style: NumberStyle) -> Iterator[tuple[str, str]]:
    """Of two answers that add up, always the same one, so that newer data can be set beside it."""
    bars = _every_answer(topic)
    if len(bars) == 2 and math.isclose(bars[0].value + bars[1].value, 1):
        bars = [max(bars, key=lambda each: each.label.casefold())]
    return ((f"{topic.name}: {each.label}", style.chance(each.value)) for each in bars)


def _finding(topic: Topic) -> str:
    """A lead that could be chance is no finding, and nor is its passing to the other side."""
    return "even" if topic.is_even else listed(each.value for each in topic.leaders)


def _aloud(topic: Topic, style: NumberStyle) -> list[str]:
    share, tied = style.chance(topic.featured[0].share), [each.value for each in topic.featured]
    parts = [[each] for each in tied] if len(tied) < _TIED else [tied]
    return [share_who(share, topic.name, each, topic.is_blended) for each in parts]


def _ranges(topics: Sequence[Topic]) -> Iterator[Quoted]:
    for topic in topics[:_TOLD]:
        featured = topic.featured[:_BARS]
        for each in dict.fromkeys([*featured, *topic.shares[:_TIED]]):
            yield Quoted(_label(topic.name, each.value), *each[1:4], each in featured)


def _label(name: str, value: str) -> str:
    """A short answer is not left alone on a line."""
    name = capitalised(brief(name))
    name, value = (name, quoted(value)) if name.endswith("?") else (f"{name}:", value)
    return f"{name}\N{NO-BREAK SPACE}{value}"


def _every_answer(topic: Topic) -> list[Bar]:
    featured = topic.featured
    bars = [_bar(each.value, each, each in featured) for each in topic.shares[:_BARS]]
    return in_scale_order(bars)


def _bar(label: str, share: Share, strong: bool) -> Bar:
    return Bar(label, share.share, share.low, share.high, strong, usual=share.published)


def _chart(title: str, bars: list[Bar]) -> Bars:
    key = " (◆ published)" if any(each.usual is not None for each in bars) else ""
    return Bars(title + key, tuple(bars), Unit.CHANCE, span=(0, 1))
