"""The answer to "who are they?": every attribute in one picture."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from core.answer.advice import Advice
from core.answer.charts import Bar, Bars
from core.answer.model import Answer, AnswerTable, Basis, Heading, Section, Standing
from core.names import capitalised, counted, listed, name_key, quoted, some_of
from core.narrow import portrait
from core.narrow.alike import can_pick_by, rows_like
from core.narrow.best_estimates import BestEstimates
from core.narrow.comparison import beside_the_published
from core.narrow.findings import infer
from core.narrow.gathering import Library
from core.narrow.grounds import SMALL_SAMPLE, Grounds
from core.narrow.network import Network
from core.narrow.portrait import MOST_TOPICS, Share, Topic
from core.narrow.question import Finding
from core.narrow.verdict import in_scale_order, scope, what_is_known
from core.narrow.wording import on_matches
from core.numbers.style import NumberStyle, Unit
from core.project.context import Context
from core.spelling import is_vague
from core.statistics.statement import YES
from core.tables.sheet import read_sheet
from core.tables.table import Table
from core.tables.visit_logs import tells_of_visits

_TOLD, _TIED, _BARS, _LONGEST_NAME = 3, 3, 10, 56
_RANGES = "A likely range holds the true share nine times in ten."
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


def everything(
    library: Library, network: Network, findings: list[Finding], population: str, context: Context
) -> Answer:
    if table := portrait.main_records(library, [each.attribute for each in findings]):
        return _from_records(library, table, findings, population, context)
    return _from_published(network, findings, population, context)


def _from_records(
    library: Library, table: Table, findings: list[Finding], population: str, context: Context
) -> Answer:
    records, title, style = library.records[table], quoted(table.name), context.style
    used = [each for each in findings if can_pick_by(records, each)]
    rows = rows_like(records, used)
    columns = portrait.columns_by_topic(library, table, {name_key(f.attribute) for f in used})
    topics, best = [], BestEstimates(library, table, population, context)
    for name, names in list(columns.items())[:MOST_TOPICS]:
        topic = portrait.counted_topic(library, table, name, names, rows)
        if topic.shares and names == [name] and not findings and best.can_speak_for_all:
            topic = best.of(topic, name)
        topics += [topic] * bool(topic.shares)
    blended = [each for each in topics if each.shares[0].counted]
    count = f"{style.fixed(len(rows))} {counted(len(rows), 'row')}"
    comparison = None if used else beside_the_published(library, "", True, style)
    notes = list(dict.fromkeys(best.notes))
    if unused := [quoted(each.attribute) for each in findings if each not in used]:
        notes.append(
            f"Knowing {some_of(unused)} was of no use here: only what is certain, and a column of "
            f"{title}, can pick out its rows."
        )
    assumptions = [*on_matches(library, records.columns), *dict.fromkeys(best.assumptions)]
    if others := [quoted(each.name) for each in library.records if each is not table]:
        has_a_log = any(tells_of_visits(read_sheet(each)) for each in library.records)
        only = f"This answer counts the rows of {title}, and not those of {some_of(others)}."
        (assumptions if has_a_log else notes).append(only)  # A log is another question.
    if 0 < len(rows) < SMALL_SAMPLE:
        own = f"{count}{' of your own' * bool(blended)}"
        advice = "so give the ranges too" if blended else "so go by the ranges"
        notes.append(f"This rests on only {own}{f', {advice}' * (not best.notes)}.")
    whom, detail = f" in {title}", f"Counted from {count} of {title}. {what_is_known(used, style)}"
    method = "Plain counts, with 90% Jeffreys ranges."
    if blended:
        whom = " among all your people"
        which = "These" if len(blended) == len(topics) else _figures_for(blended)
        detail = (
            f"{which} are best estimates, and the ones to quote. They add "
            f"{some_of(map(quoted, sorted(best.added)))} to the {count} of {title}."
        )
        detail += " The rest are plain counts." * (len(blended) < len(topics))
        detail = " ".join([detail, *dict.fromkeys(best.discounts)])
        method += " Published tables are pooled with them as in a question about one thing."
    return _described(
        topics,
        len(columns),
        scope(population, used, style) or whom,
        detail.strip(),
        notes,
        comparison and replace(comparison, charts=()),  # The other charts mark the same figures.
        method,
        style,
        assumptions,
    )


def _figures_for(topics: Sequence[Topic]) -> str:
    return f"The figures for {some_of(quoted(_brief(each.name)) for each in topics)}"


def _from_published(
    network: Network, findings: list[Finding], population: str, context: Context
) -> Answer:
    style, inference = context.style, infer(network, findings)
    skipped = {each.attribute for each in findings}.union(*network.counted.values())
    linked = set().union(*(network.connected_to(each.attribute) for each in findings))
    described = dict.fromkeys([*(each.about for each in network.shown), *network.attributes])
    names = [n for n in described if n not in skipped and (n in linked or not findings)]
    topics = list(portrait.inferred_topics(inference, names[:MOST_TOPICS], context.progress))
    grounds = [Grounds(inference, each.name, findings, style) for each in topics]
    used = [each for each in findings if any(each in one.used for one in grounds)]
    notes = [note for each in grounds for note in each.cautions(population)]
    if unused := [quoted(each.attribute) for each in findings if each not in used]:
        notes.insert(0, f"Knowing {some_of(unused)} was of no use: it changes nothing here.")
    scaled = [each.name for each in topics if network.attributes[each.name].is_scaled]
    if scaled:
        notes.append(
            f"The published shares of {some_of(map(quoted, scaled))} do not quite add up to 100%. "
            "They are scaled so that they do, and can differ a little from the table."
        )
    return _described(
        topics,
        len(names),
        scope(population, used, style),
        what_is_known(used, style),
        list(dict.fromkeys(notes)),
        None,
        "Exact inference in a Bayesian network, with 90% ranges where sample sizes are known.",
        style,
        dict.fromkeys(
            said for each in topics for said in network.attributes[each.name].assumptions
        ),
    )


def _described(
    topics: Sequence[Topic],
    in_all: int,
    whom: str,
    detail: str,
    notes: list[str],
    comparison: Section | None,
    method: str,
    style: NumberStyle,
    assumptions: Iterable[str] = (),
) -> Answer:
    values = {"verdict": None, "bounds": None}
    if not topics:
        headline = f"Not enough information{whom}: the tables say nothing more of such cases."
        return Answer(headline, detail, Standing.UNSURE, values, notes=tuple(notes))
    if in_all > MOST_TOPICS:
        detail += (
            f" These are the first {MOST_TOPICS} of {style.fixed(in_all)} things to ask about."
        )
    told = listed(_in_words(each, style) for each in topics[:_TOLD])
    bars = [
        _bar(_label(topic.name, top.value), top, True)
        for topic in topics
        for top in topic.leaders[:_TIED]
    ]
    charts = tuple(_chart(capitalised(topic.name), _every_answer(topic)) for topic in topics)
    sections = (
        Section(charts=(_chart("The commonest answer to each", bars),), tables=_tables(topics)),
        comparison,
        Section("Every answer", charts=charts),
    )
    sources = tuple(dict.fromkeys(source for each in topics for source in each.sources))
    return Answer(
        f"The commonest {counted(len(topics), f'answer{whom} is', f'answers{whom} are')} {told}.",
        detail.strip(),
        values=values,
        sections=tuple(filter(None, sections)),
        notes=tuple(notes),
        basis=Basis(sources, (*assumptions, _RANGES), method=method),
        given={
            _label(topic.name, each.value): style.chance(each.share)
            for topic in topics[:_TOLD]
            for each in topic.shares
            if name_key(each.value) == YES  # The commonest answer can flip from yes to no.
        },
        advice=Advice(
            listed(top.value for topic in topics[:_TOLD] for top in topic.leaders), is_finding=True
        ),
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
        if (top := topic.shares[0]).counted
    ]
    best = _BEST if made else tuple(replace(each, title="") for each in _BEST)  # For spreadsheets.
    titles = ("Your rows", "Published", "Best estimate", "Likely from", "To")
    headings = (Heading("", "Answer"), *(Heading("", each, Unit.CHANCE) for each in titles))
    return (
        AnswerTable("everything", "", (*_HEADINGS, *best), rows, shown=False),
        *[AnswerTable("", "What each best estimate is made from", headings, made)] * bool(made),
    )


def _in_words(topic: Topic, style: NumberStyle) -> str:
    name, top, is_tied = topic.name, topic.shares[0], len(topic.leaders) > 1
    said = listed((quoted(each.value) for each in topic.leaders[:_TIED]), "or")
    said += " or others" * (len(topic.leaders) > _TIED)
    if is_vague(top.value):
        is_a_question = _brief(name).endswith("?")
        said = f"{said} to {quoted(_brief(name))}" if is_a_question else f"{_brief(name)} {said}"
    return f"{said} ({style.chance(top.share)}{' each' * is_tied})"


def _label(name: str, value: str) -> str:
    """A short answer is not left alone on a line."""
    name = capitalised(_brief(name))
    name, value = (name, quoted(value)) if name.endswith("?") else (f"{name}:", value)
    return f"{name}\N{NO-BREAK SPACE}{value}"


def _every_answer(topic: Topic) -> list[Bar]:
    bars = [_bar(each.value, each, each in topic.leaders) for each in topic.shares[:_BARS]]
    return in_scale_order(bars)


def _brief(name: str) -> str:
    """A form's long question, without its instructions."""
    if len(name) > _LONGEST_NAME:
        name = name.partition(" (")[0]
    return name if len(name) <= _LONGEST_NAME else f"{name[:_LONGEST_NAME].rsplit(' ', 1)[0]}…"


def _bar(label: str, share: Share, strong: bool) -> Bar:
    return Bar(label, share.share, share.low, share.high, strong, usual=share.published)


def _chart(title: str, bars: list[Bar]) -> Bars:
    key = " (◆ published)" if any(each.usual is not None for each in bars) else ""
    return Bars(title + key, tuple(bars), Unit.CHANCE, span=(0, 1))
