"""Plain text, for the terminal and the clipboard."""

from collections.abc import Iterator

from core.answer.model import AnswerTable
from core.numbers.style import NumberStyle, Unit
from core.report.legible import legible
from core.report.model import BASIS_TITLE, Part, Report, cite

_ROWS_SHOWN = 100


def as_text(report: Report) -> str:
    if report.is_one_answer:
        return legible("\n\n".join(_paragraphs(report.parts[0]))) + "\n"
    paragraphs = [report.title, report.author, report.introduction]
    for part in report.parts:
        paragraphs += [f"{part.title}\n{'=' * len(part.title)}", *_paragraphs(part)]
    return legible("\n\n".join(filter(None, paragraphs))) + "\n"


def _paragraphs(part: Part) -> Iterator[str]:
    answer = part.answer
    said = (answer.headline, answer.reversal, answer.detail, part.news, part.note)
    yield "\n".join(filter(None, said))
    if answer.notes:
        yield "\n".join(f"Note: {note}" for note in answer.notes)
    for section in answer.sections:
        if section.title or section.text:
            yield "\n".join(filter(None, [section.title, section.text]))
        yield from (_table(table, answer.style) for table in section.tables if table.shown)
    basis = answer.basis
    lines = [f"{source.table}: {cite(source, answer.style)}" for source in basis.sources]
    lines += filter(None, [*basis.assumptions, basis.method])
    if lines:
        yield "\n".join([BASIS_TITLE, *(f"- {line}" for line in lines)])


def _table(table: AnswerTable, style: NumberStyle) -> str:
    columns = []
    for at, heading in table.titled:
        cells = [heading.title]
        cells += map(table.spelling(at, style), (row[at] for row in table.rows[:_ROWS_SHOWN]))
        pad = str.ljust if heading.unit is Unit.TEXT else str.rjust
        width = max(map(len, cells))
        columns.append([pad(cell, width) for cell in cells])
    lines = ["  ".join(cells).rstrip() for cells in zip(*columns, strict=True)]
    if len(table.rows) > _ROWS_SHOWN:
        lines.append(f"… and {style.fixed(len(table.rows) - _ROWS_SHOWN)} more rows")
    return "\n".join(lines)
