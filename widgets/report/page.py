"""The report's page."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QSplitter, QWidget

from core.progress import Progress
from core.project.answers import Answers
from core.project.model import Project, ReportSettings
from core.report.model import Report, heading_for, in_report_order, project_report, usual_title
from core.report.short import shortened
from widgets.export.formats import FORMATS
from widgets.export.pdf import page_layout, print_report
from widgets.forms.controls import Choice, Tick
from widgets.forms.field import Field
from widgets.forms.text_fields import ProseField, TextField
from widgets.help import REPORT_PAGE
from widgets.pages.page import Page, header
from widgets.parts import (
    STRETCH,
    button,
    column,
    framed,
    label,
    pop_up_menu,
    readable,
    scrolling,
    under,
)
from widgets.report.contents import Contents, Listing
from widgets.report.preview import Preview
from widgets.workspace import PAGE_WORK, Workspace

_TEXTS = {"title": "Title", "author": "Prepared by", "introduction": "A few words to open with"}
_LENGTHS = ((False, "Short: the main findings"), (True, "Full: every chart and table"))


class ReportPage(Page):
    manual_page = REPORT_PAGE

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.texts: dict[str, TextField | ProseField] = {
            "title": TextField(),
            "author": TextField(),
            "introduction": ProseField(),
        }
        for name, text in self.texts.items():
            text.changed.connect(partial(self._type, name))
        self.length = Choice(_LENGTHS)
        self.length.changed.connect(self._set_length)
        self.changes = Tick("Say which answers have changed")
        self.changes.changed.connect(self._set_changes)
        self.contents, self.preview = Contents(), Preview()
        self.contents.changed.connect(self._change)
        fields = (Field(caption, self.texts[name]) for name, caption in _TEXTS.items())
        form = column(
            *fields,
            Field("Length", self.length),
            self.changes,
            Field("What to include", self.contents),
            STRETCH,
            spacing=14,
            margins=(18, 18),
        )
        sides = QSplitter(childrenCollapsible=False, handleWidth=1)
        sides.addWidget(scrolling(framed(form)))
        self._pages = readable(self.preview, "Preview of the report")
        sides.addWidget(self._pages)
        sides.setSizes([310, 845])
        sides.setStretchFactor(1, 1)
        self._buttons = (
            button("Print…", self.print_out),
            others := button("Other formats", lambda: self._offer_formats(others)),
            button("Export PDF…", self.export_pdf, "primary", "export"),
        )
        self.setLayout(
            layout := column(
                header("report", label("Report", "heading"), *self._buttons), sides, spacing=0
            )
        )
        layout.setStretch(1, 1)

    def first_control(self) -> QWidget:
        return self._pages

    def refresh(self) -> None:
        space = self.workspace
        for name, text in self.texts.items():
            text.show_value(getattr(space.project.report, name))
        self.texts["title"].setPlaceholderText(self._usual_title())
        self.changes.show_value(space.project.report.with_changes)
        self.changes.setVisible(bool(space.project.earlier or space.as_opened))
        self.length.show_value(space.project.report.in_full)
        self.contents.show_listing(space.project.report)
        work = partial(_prepare, space.project, space.answers, self._report())
        space.run(PAGE_WORK, "Laying out the report", work, lambda both: self._show(*both))

    def export_pdf(self) -> None:
        self._export(".pdf")

    def print_out(self) -> None:
        printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        printer.setDocName(self._title())
        printer.setPageLayout(page_layout())
        dialog, report = QPrintDialog(printer, self), self._report()
        if dialog.exec():
            self.workspace.run(
                "print",
                "Printing",
                lambda progress: print_report(report(progress), printer, progress),
                lambda _: self.workspace.tell("Sent to the printer."),
            )
        dialog.deleteLater()

    def _show(self, report: Report, listing: Listing) -> None:
        self.contents.show_listing(self.workspace.project.report, listing)
        self.preview.show_report(report)
        for each in self._buttons:
            each.setEnabled(bool(report.parts))

    def _title(self) -> str:
        return self.workspace.project.report.title or self._usual_title()

    def _usual_title(self) -> str:
        return usual_title(self.workspace.project, self.workspace.name)

    def _report(self) -> Callable[[Progress], Report]:
        space = self.workspace
        return partial(
            project_report, space.project, self._title(), space.answers, opened=space.as_opened
        )

    def _offer_formats(self, beneath: QWidget) -> None:
        menu = pop_up_menu(self)
        for suffix, each in FORMATS.items():
            if not each.one_chart and suffix != ".pdf":
                menu.addAction(f"{each.title}…", partial(self._export, suffix))
        menu.popup(under(beneath))

    def _export(self, suffix: str) -> None:
        self.workspace.export(self._title(), suffix, self._report())

    def _type(self, name: str, text: str) -> None:
        settings = replace(self.workspace.project.report, **{name: text})  # type: ignore[arg-type]
        self._change(settings, f"change the report's {name}", typing=True)

    def _set_length(self, in_full: bool) -> None:
        settings = replace(self.workspace.project.report, in_full=in_full)
        self._change(settings, "change the report's length", typing=False)

    def _set_changes(self, wanted: bool) -> None:
        settings = replace(self.workspace.project.report, with_changes=wanted)
        self._change(settings, "change what the report includes", typing=False)

    def _change(self, settings: ReportSettings, description: str, typing: bool) -> None:
        self.workspace.edit(replace(self.workspace.project, report=settings), description, typing)


def _prepare(
    project: Project, answers: Answers, report: Callable[[Progress], Report], progress: Progress
) -> tuple[Report, Listing]:
    listing = []
    for question in in_report_order(project):
        answer = answers.answer(project, question, progress)
        sections = (answer if project.report.in_full else shortened(answer)).sections
        titles = dict.fromkeys(section.title for section in sections if section.title)
        listing.append((question.id, heading_for(question), list(titles)))
    return report(progress), listing
