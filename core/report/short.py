"""An answer as a short report gives it: what is in view on screen, and the gist of the rest."""

from dataclasses import replace

from core.answer.model import Answer, Gist, Section

_TOP_ROWS = 10


def shortened(answer: Answer) -> Answer:
    kept = (each for each in answer.sections if not each.folded or each.gist is not Gist.NOTHING)
    basis = replace(answer.basis, arithmetic=(), method="")
    return replace(answer, sections=tuple(_gist(each, answer.detail) for each in kept), basis=basis)


def _gist(section: Section, detail: str) -> Section:
    if not section.folded:
        return section
    tables = section.tables[:1] if section.gist is Gist.TABLE else ()
    tops = tuple(replace(table, rows=table.rows[:_TOP_ROWS]) for table in tables)
    text = section.text
    for told in detail.splitlines() if section.gist is Gist.SENTENCE else ():
        text = text.removeprefix(told).strip()
    return replace(section, text=text, charts=(), tables=tops)
