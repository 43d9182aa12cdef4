"""A What matters question's answer."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from core.answer.estimate import finding_on
from core.answer.model import Answer, Basis, Note, Standing
from core.drivers import factor_sections, tree_sections
from core.drivers.asking import path_in_words
from core.drivers.choices import suits
from core.drivers.estimates import estimates_of
from core.drivers.question import DriversQuestion
from core.drivers.ranking import RESTATES, Ranking
from core.drivers.rates import Rates
from core.drivers.study import Study, study
from core.drivers.tree import FOLDS, MOST_ROWS
from core.drivers.walk import Walk, walk
from core.names import conditions_not_in, counted, find_name, listed, name_key, quoted, some_of
from core.project.context import Context
from core.tables.sheet import source_of

_NAMED = 3
_DISAGREEMENT = 0.02


@dataclass(frozen=True, eq=False, kw_only=True)
class DriversAnswer(Answer):
    """Tells the panel what was chosen for the user, and what the tree asks."""

    study: Study
    walked: Walk | None
    value: str
    closer: str


def answer(question: DriversQuestion, context: Context) -> Answer:
    suitable = filter(suits, context.tables)
    table = context.table(question.table) if question.table else next(suitable, None)
    if table is None:
        return Answer("Add a table with a row for each case to begin.", standing=Standing.WAITING)
    found = study(table, question, context)
    ranking, tree = found.ranking, found.tree
    source = source_of(table)
    source = replace(source, sample_size=source.sample_size or round(ranking.counts.sum()))
    rates = Rates(ranking.outcome, _value(ranking, question.value), source, context.style)
    walked = walk(tree, question.facts) if tree else None
    named = (f for f in ranking.factors if name_key(f.split.factor) == name_key(question.closer))
    closer = next(named, ranking.factors[0] if ranking.factors else None)
    main, figures, detail = _in_words(found, rates)
    headline = f"{main} {figures}".strip()
    sections = [factor_sections.closer_look(closer, rates)] if closer else []
    sections += [factor_sections.ranking_section(ranking, rates)] if closer else []
    if tree and walked:
        drawn = tree_sections.tree_section(tree, walked, ranking.matter, rates)
        sections.insert(1, tree_sections.segments_section(tree, rates))
        sections.insert(0 if walked.replies else len(sections), drawn)
        if walked.replies:
            of_case, how_sure = _case_in_words(walked, ranking, rates)
            headline = f"{of_case} In general, {main[0].lower()}{main[1:]}"
            detail = f"{how_sure}\n{figures}".strip()
    sections += [factor_sections.groups_section(ranking, rates)] if closer else []
    sections.append(factor_sections.set_aside_section(ranking))
    estimates, spreads = estimates_of(found, walked, rates, context.wanted, question.closer)
    of_the_case = estimates[:1] if walked and walked.replies else ()
    value = ranking.outcome.values[rates.value]
    is_open = ranking.outcome.yes is None and not ranking.outcome.is_halved
    return DriversAnswer(
        headline,
        detail,
        Standing.ANSWERED if ranking.matter or (tree and tree.depth) else Standing.UNSURE,
        values={
            "about": ranking.outcome.name,
            "value": value,
            "cases": round(ranking.counts.sum()),
            "rate": rates.rate(ranking.counts),
            "best": next(iter(ranking.matter), None),
            "depth": tree.depth if tree else None,
            "accuracy": tree.accuracies[tree.depth] if tree else None,
            "guessing_accuracy": tree.accuracies[0] if tree else None,
            "case_chance": rates.rate(walked.counts) if walked and walked.replies else None,
        },
        sections=tuple(sections),
        notes=(*_unused(question, walked), *_notes(found, rates)),
        basis=_basis(found, rates),
        estimates=estimates,
        spreads=spreads,
        advice=finding_on(ranking.matter[0], of_the_case) if ranking.matter else None,
        pinned=replace(question, about=ranking.outcome.name, value=value) if is_open else None,
        study=found,
        walked=walked,
        value=value,
        closer=closer.split.factor if closer else "",
    )


def _value(ranking: Ranking, wanted: str) -> int:
    """Unless told: yes, or the rarer of two, or the value that the best factor moves most."""
    outcome = ranking.outcome
    if wanted:
        what = f"value of {quoted(outcome.name)}"
        return outcome.values.index(find_name(wanted, outcome.values, what, "value"))
    if outcome.yes is not None:
        return outcome.yes
    if len(outcome.values) == 2 or not ranking.factors:
        return int(np.argmin(ranking.counts))
    counts = ranking.factors[0].split.counts
    expected = np.outer(counts.sum(axis=1), counts.sum(axis=0)) / counts.sum()
    return int(np.abs(counts - expected).sum(axis=0).argmax())


def _in_words(found: Study, rates: Rates) -> tuple[str, str, str]:
    """The finding, its figures, and the detail."""
    factors = found.ranking.factors
    if not factors:
        return "Not enough information: no column is left to compare.", "", ""
    first = factors[0].split
    if not factors[0].matters:
        nearest = (
            f"The nearest is {quoted(first.factor)}: {factor_sections.contrast(first, rates)}."
        )
        if found.tree and found.tree.depth:
            return f"No one factor decides {rates.name}, but some do together.", "", nearest
        return (
            f"Not enough information: every difference in {rates.name} could be chance.",
            "",
            f"{nearest} More cases would show whether that is real.",
        )
    figures = f"The rate of {rates.name} is {factor_sections.contrast(first, rates)}."
    real = [quoted(each.split.factor) for each in factors[1:] if each.matters]
    lucky = [quoted(each.split.factor) for each in factors if not each.matters]
    if len(lucky) > _NAMED:
        lucky = [f"{len(lucky)} factors"]
    sentences = (
        f"Next {counted(len(real), 'comes', 'come')} {listed(real[:_NAMED])}." if real else "",
        f"The differences by {listed(lucky)} could be chance." if lucky else "",
    )
    return f"{quoted(first.factor)} matters most.", figures, " ".join(filter(None, sentences))


def _case_in_words(walked: Walk, ranking: Ranking, rates: Rates) -> tuple[str, str]:
    style = rates.style
    cases, _, low, high = rates.cells(walked.counts)
    hits = walked.counts[rates.value]
    chance = rates.spelt(walked.counts)
    if hits in (0, cases):  # None so far is not never.
        chance = f"under {style.chance(high)}" if hits == 0 else f"over {style.chance(low)}"
    headline = (
        f"For {walked.case}, the chance of {rates.name} is {chance}, "
        f"against {rates.spelt(ranking.counts)} overall."
    )
    detail = (
        f"This case’s chance is likely between {style.chance(max(low, 1e-9))} and "
        f"{style.chance(min(high, 1 - 1e-9))}, going by {style.fixed(cases)} "
        f"{counted(cases, 'case')} like it ({path_in_words(walked.replies, style)})."
    )
    group = walked.nodes[-1]
    if (wider := rates.spelt(group.counts)) != rates.spelt(walked.counts):
        which = conditions_not_in(*(path_in_words(e, style) for e in (group.path, walked.replies)))
        who = style.fixed(group.counts.sum()) + f", with {which}" * bool(which)
        detail += f" In a wider group of {who}, it is {wider}."
    if walked.next_column:
        detail += f" Find out {quoted(walked.next_column)} next."
    return headline, detail


def _unused(question: DriversQuestion, walked: Walk | None) -> Iterator[str]:
    names = walked.unused(question.facts) if walked else [f.column for f in question.facts]
    if idle := list(map(quoted, names)):
        it = counted(len(idle), "it", "them")
        yield Note(
            f"This does not count {listed(idle)}: for cases like this one, the tree does not ask "
            f"about {it}.",
            f"To count {it}, choose “Add other facts”.",
        )


def _notes(found: Study, rates: Rates) -> Iterator[str]:
    ranking, style = found.ranking, rates.style
    for name, reason in ranking.set_aside.items():
        if reason == RESTATES:
            yield (
                f"{quoted(name)} gives the answer away: it merely restates "
                f"{quoted(ranking.outcome.name)}, so it is set aside. Keep it only if you would "
                "know it beforehand."
            )
    yield from found.notes
    for column in found.unreadable:
        count, row = len(column.unreadable), column.unreadable[0]
        yield (
            f"{quoted(column.name)} has {style.fixed(count)} {counted(count, 'cell')} that could "
            f"not be read, counted as blank. Row {column.grid_rows[row] + 1} holds "
            f"{quoted(column.cells[row].strip())}. Correct it to count it."
        )
    if blanks := found.blank_outcomes:
        yield (
            f"{style.fixed(blanks)} {counted(blanks, 'row is', 'rows are')} left out, because "
            f"{quoted(ranking.outcome.name)} is blank there."
        )
    if groups := list(map(quoted, ranking.incomplete)):
        yield (
            f"{some_of(groups)} {counted(len(groups), 'is', 'are')} left out, for want of a size "
            "or a share."
        )
    implied = {f.split.factor: rates.rate(f.split.counts.sum(axis=0)) for f in ranking.factors}
    if implied and max(implied.values()) - min(implied.values()) > _DISAGREEMENT:
        shares = listed(
            f"{style.fixed(100 * rate, 1)}% by {quoted(name)}" for name, rate in implied.items()
        )
        yield (
            f"The breakdowns imply different overall rates of {rates.name}: {shares}. They may "
            "not describe the same people, so each is judged by itself."
        )


def _basis(found: Study, rates: Rates) -> Basis:
    assumptions = [
        "These are patterns, not proof of cause: changing a factor may not change the outcome.",
        "Each factor is judged by itself, so two that go together can tell the same story.",
        "The cases are separate from each other, and typical of those to come.",
    ]
    method = (
        "Gini gain, less what so many groups would gain by luck; Pearson’s chi-square test, "
        "allowing for the cuts tried, with Holm’s correction at 5%; 90% Jeffreys ranges"
    )
    arithmetic = (
        "Purity is the sum of each group’s squared shares of the outcome, weighted by the group’s "
        "size. It is 1 when every group turns out one way. Gain is purity less that of the same "
        "cases unsplit.",
        factor_sections.purities_table(found.ranking),
    )
    if not (tree := found.tree):
        return Basis((rates.source,), tuple(assumptions), arithmetic, f"{method}.")
    assumptions.append(
        "The groups were picked for standing out, so new cases may differ a little less."
    )
    if len(tree.root.rows) > MOST_ROWS:
        assumptions.append(
            f"The tree’s questions were chosen on {rates.style.fixed(MOST_ROWS)} rows drawn at "
            "random. Its rates, and the ranking, count every row."
        )
    return Basis(
        (rates.source,),
        tuple(assumptions),
        (*arithmetic, tree_sections.depths_table(tree)),
        f"{method}; a CART tree, its depth chosen by {FOLDS}-fold cross-validation "
        "of the Brier score.",
    )
