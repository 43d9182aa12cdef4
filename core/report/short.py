"""An answer as a short report gives it: what is in view on screen, and the gist of the rest."""

from dataclasses import replace

from core.answer.model import Answer, Gist, Section


def shortened(answer: Answer) -> Answer:
    kept = (each for each in answer.sections if not each.folded or each.gist is not Gist.NOTHING)
    basis = replace(answer.basis, arithmetic=())
    return replace(answer, sections=tuple(map(_gist, kept)), basis=basis)


def _gist(section: Section) -> Section:
    if not section.folded:
        return section
    charts = section.charts[:1] if section.gist is Gist.FIRST_CHART else ()
    return replace(section, charts=charts, tables=())
