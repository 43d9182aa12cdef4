"""An answer as a short report gives it: the gist of each section."""

from dataclasses import replace

from core.answer.model import Answer, AnswerTable, Gist, Section

_TOP_ROWS = 12


def shortened(answer: Answer) -> Answer:
    kept = (each for each in answer.sections if _is_kept(each))
    basis = replace(answer.basis, arithmetic=(), method="")
    return replace(answer, sections=tuple(_gist(each, answer.detail) for each in kept), basis=basis)


def _is_kept(section: Section) -> bool:
    is_in_view = section.gist is Gist.AS_IN_VIEW
    return not section.folded if is_in_view else section.gist is not Gist.NOTHING


def _gist(section: Section, detail: str) -> Section:
    if section.gist is Gist.AS_IN_VIEW:  # A page gives only the top of a folded long table.
        return replace(section, folded=bool(section.title))
    tables = section.tables[:1] if section.gist is Gist.TABLE else ()
    tops = tuple(map(_top_of, tables))
    text = section.text
    for told in detail.splitlines():
        if told and text.startswith(told):  # A table says the rest.
            text = "" if any(each.shown for each in tops) else text.removeprefix(told).strip()
    charts = section.charts if section.gist is Gist.CHART else ()
    return replace(section, text=text, charts=charts, tables=tops)


def _top_of(table: AnswerTable) -> AnswerTable:
    if len(table.rows) <= _TOP_ROWS:
        return table
    title = f"{table.title} (the first {_TOP_ROWS} of {len(table.rows)})".strip()
    return replace(table, title=title, rows=table.rows[:_TOP_ROWS])
