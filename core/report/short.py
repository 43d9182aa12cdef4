"""An answer as a short report gives it: the gist of each section."""

from dataclasses import replace

from core.answer.model import Answer, Gist, Section

_TOP_ROWS = 10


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
    tops = tuple(replace(table, rows=table.rows[:_TOP_ROWS]) for table in tables)
    text = section.text
    for told in detail.splitlines():
        if told and text.startswith(told):  # A table says the rest.
            text = "" if any(each.shown for each in tops) else text.removeprefix(told).strip()
    charts = section.charts if section.gist is Gist.CHART else ()
    return replace(section, text=text, charts=charts, tables=tops)
