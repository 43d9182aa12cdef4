"""A Shortlist question's answer."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from core.answer.model import Basis, Problem, Standing
from core.errors import InputError
from core.names import counted, find_name, quoted, some_of
from core.numbers.style import NumberStyle
from core.project.context import Context
from core.shortlist.audience import audience
from core.shortlist.choices import settled
from core.shortlist.lists import Lists, Trait, positions_in, read_lists, with_linked
from core.shortlist.profile import profile
from core.shortlist.question import Shape, ShortlistQuestion
from core.shortlist.study import ShortlistAnswer, Study
from core.shortlist.visits import Visits, read_visits
from core.shortlist.wording import bands_in_words, visitor_in_words
from core.tables.notes import on_stray_cells
from core.tables.sheet import read_sheet, source_of

_NO_TABLE = "Add a visit log, or a table of lists such as meets with their teams, to begin."


def answer(question: ShortlistQuestion, context: Context) -> ShortlistAnswer:
    """Even a refusal carries what was worked out, so that the panel can offer a way to mend it."""
    study = Study(question)
    try:
        for table in context.tables:
            if table.id in (question.table, question.log) and not len(read_sheet(table)):
                return _waiting(f"Add some rows to {table.name}.", study)
        study = Study(question := settled(question, context))
        if not question.table:
            return _waiting(_NO_TABLE, study)
        study = replace(study, lists=(lists := _lists(question, context)))
        lists, about = _about(question, lists)
        study = replace(study, about=about)
        if question.log:
            log = context.table(question.log, "log")
            visits = read_visits(log, question.visitor_column, question.page_column, lists)
            study = replace(study, visits=visits)
        return replace(_answer(study, lists, context), study=study)
    except InputError as error:
        problems = (Problem(error.place, str(error)),)
        return ShortlistAnswer(str(error), "", Standing.BAD_INPUT, problems=problems, study=study)


def _waiting(headline: str, study: Study) -> ShortlistAnswer:
    return ShortlistAnswer(headline, standing=Standing.WAITING, study=study)


def _lists(question: ShortlistQuestion, context: Context) -> Lists:
    table, shape = context.table(question.table), question.shape or Shape.ENTRIES
    lists = read_lists(table, shape, question.list_column, question.bands, context.style)
    if not lists.names:
        raise InputError(f"Nothing is written under {quoted(lists.name)}.", "list_column")
    others = [each for each in context.tables if each.id not in (table.id, question.log)]
    return with_linked(lists, others, question.bands, context.style)


def _about(question: ShortlistQuestion, lists: Lists) -> tuple[Lists, Trait | None]:
    """Lists of names are ranked by name. Pages are profiled over every column."""
    known = [each for each in (*lists.traits, *lists.details) if each.values]
    if not known:
        raise InputError(f"{lists.table.name} needs a column of what is in each list.", "table")
    traits = [each for each in lists.traits if each.values] or known[:1]
    if question.about:
        names = [each.name for each in known]
        alone = len(known) == 1 and lists.rows is None  # Its names have no heading to go by.
        about = known[
            0 if alone else names.index(find_name(question.about, names, "column", "about"))
        ]
        return replace(lists, traits=tuple(dict.fromkeys([*traits, about]))), about
    lists = replace(lists, traits=tuple(traits))
    members = [each for each in traits if not each.is_single and each.table is lists.table]
    if members or len(traits) == 1:
        return lists, max(members or traits, key=lambda each: len(each.values))
    return lists, None


def _answer(study: Study, lists: Lists, context: Context) -> ShortlistAnswer:
    question, visits, threshold = study.question, study.visits, study.question.threshold
    if threshold is not None and not 0 <= threshold <= 1:
        raise InputError("The threshold must lie between 0% and 100%.", "threshold")
    if visits and not question.visitor:
        if not visits.opened.nnz:
            raise InputError("No row has both a visitor and a known page.", "visitor_column")
        made = audience(lists, visits, study.about, question.lead, threshold, context)
        if not study.about and made.standing is Standing.ANSWERED:
            made = replace(made, pinned=replace(study.question, lead=made.values["about"]))
    elif visits:
        name = find_name(question.visitor, visits.visitors, "visitor", "visitor")
        seen = visits.opened[[visits.visitors.index(name)]].indices.astype(np.intp)
        if not len(seen):
            headline = f"Not enough information: {name} opened no page in {lists.table.name}."
            return ShortlistAnswer(headline, standing=Standing.UNSURE)
        made = profile(lists, seen, study.about, threshold, visitor_in_words(name), context)
    elif question.seen:
        seen = positions_in(lists.names, question.seen)
        for at in np.flatnonzero(seen < 0):
            name = find_name(question.seen[at], lists.names, lists.name, "seen")
            seen[at] = lists.names.index(name)
        made = profile(lists, np.unique(seen), study.about, threshold, "", context)
    else:
        return _waiting("Choose the ones that were seen.", study)
    strays = on_stray_cells(each.figures for each in lists.traits if each.figures)
    notes = (*made.notes, *strays, *(_left_out(visits, lists, context.style) if visits else ()))
    return replace(made, notes=notes, basis=_basis(lists, visits, context.style))


def _left_out(visits: Visits, lists: Lists, style: NumberStyle) -> Iterator[str]:
    def rows(count: int) -> str:
        return f"{style.fixed(count)} {counted(count, 'row')} of {visits.table.name}"

    if visits.unknown:
        pages = some_of(map(quoted, visits.unknown))
        yield f"Left out: {rows(visits.unknown_rows)}, as {lists.table.name} lacks {pages}."
    if visits.unsigned_rows:
        yield f"Left out: {rows(visits.unsigned_rows)} with no visitor."


def _basis(lists: Lists, visits: Visits | None, style: NumberStyle) -> Basis:
    tables = {each.table.id: each.table for each in (lists, *lists.traits, visits) if each}
    sources = tuple(
        replace(source_of(each), sample_size=len(read_sheet(each)), counts="row")
        for each in tables.values()
    )
    assumptions = [
        "A list or page counts once, however often it was seen.",
        "What people look at is a hint of who they are. It could be a parent, a coach or a rival.",
    ]
    for trait in lists.traits:
        if trait.table is not lists.table:
            assumptions.append(f"{quoted(trait.name)} is looked up in {trait.table.name}.")
        if bands := bands_in_words(trait, style):
            assumptions.append(f"Under {quoted(trait.name)}, {bands}.")
    arithmetic = (
        f"The share of all is out of the {style.fixed(len(lists.names))} in {lists.table.name}. "
        "A match means little when the name is in 80% of all of them, and in half of the unseen.",
        "A match stands out when lists picked at random would give any name so good a one at most "
        "1 time in 20.",
        "For each column, an unseen page earns the share of the seen pages that have its value, "
        "squared, times the share of all pages that lack it. Its fit is its points out of the most "
        "possible.",
    )
    method = (
        "Counts of set membership; hypergeometric tail with a Bonferroni correction; "
        "content-based suggestions; 90% Jeffreys ranges."
    )
    return Basis(sources, tuple(assumptions), arithmetic, method)
