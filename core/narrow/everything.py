"""The answer to "who are they?": every attribute in one picture."""

from dataclasses import replace

from core.answer.model import Answer, Note
from core.names import counted, name_key, quoted, some_of
from core.narrow import portrait
from core.narrow.alike import can_pick_by, rows_like
from core.narrow.best_estimates import BestEstimates
from core.narrow.comparison import beside_the_published
from core.narrow.description import described
from core.narrow.findings import infer
from core.narrow.gathering import Library
from core.narrow.grounds import SMALL_SAMPLE, Grounds
from core.narrow.network import Network
from core.narrow.phrases import brief
from core.narrow.portrait import MOST_TOPICS
from core.narrow.question import Finding
from core.narrow.verdict import scope, what_is_known
from core.narrow.wording import on_matches
from core.project.context import Context
from core.tables.sheet import read_sheet
from core.tables.table import Table
from core.tables.visit_logs import tells_of_visits

_MORE = "The published figures also cover things that your rows do not."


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
    blended = [each for each in topics if each.is_blended]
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
        fact = f"This rests on only {count}"
        quote = "Quote the best estimates, with their ranges." * (not best.notes)
        notes.append(
            Note(f"{fact} of your own, so a figure can move within its range by chance.", quote)
            if blended
            else f"{fact}, so go by the ranges."
        )
    whom, detail = f" in {title}", f"Counted from {count} of {title}. {what_is_known(used, style)}"
    method = "Plain counts, with 90% Jeffreys ranges."
    if blended:
        whom, which = "", "They"
        if len(blended) < len(topics):
            which = f"Those for {some_of(quoted(brief(each.name)) for each in blended)}"
        detail = (
            "These are best estimates for all your people, and not just those who answered. "
            f"{which} add {some_of(map(quoted, sorted(best.added)))} to the {count} of {title}. "
            "The more alike the two are, the more the published figures count."
        )
        detail += " The rest are plain counts." * (len(blended) < len(topics))
        method += " Published tables are pooled with them as in a question about one thing."
    return described(
        topics,
        len(columns),
        scope(population, used, style) or whom,
        detail.strip(),
        notes,
        comparison and replace(comparison, charts=()),  # The other charts mark the same figures.
        method,
        style,
        assumptions,
        _MORE * bool(set(map(name_key, library.published)) - set(map(name_key, records.columns))),
    )


def _from_published(
    network: Network, findings: list[Finding], population: str, context: Context
) -> Answer:
    style, inference = context.style, infer(network, findings)
    skipped = {each.attribute for each in findings}.union(*network.counted.values())
    linked = set().union(*(network.connected_to(each.attribute) for each in findings))
    known = dict.fromkeys([*(each.about for each in network.shown), *network.attributes])
    names = [n for n in known if n not in skipped and (n in linked or not findings)]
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
    return described(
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
