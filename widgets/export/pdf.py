"""The report on paper: as a PDF, or from a printer."""

from PySide6.QtCore import QBuffer, QLocale, QMarginsF, QSizeF
from PySide6.QtGui import QPagedPaintDevice, QPageLayout, QPageSize, QPainter, QPdfWriter

from core.errors import InputError
from core.progress import Progress
from core.report.model import Report
from widgets.export.pages import Pages

DOTS_AN_INCH = 96


def page_layout() -> QPageLayout:
    letter = QLocale().measurementSystem() is QLocale.MeasurementSystem.ImperialUSSystem
    paper = QPageSize(QPageSize.PageSizeId.Letter if letter else QPageSize.PageSizeId.A4)
    margins = QMarginsF(18, 18, 18, 12)
    return QPageLayout(
        paper, QPageLayout.Orientation.Portrait, margins, QPageLayout.Unit.Millimeter
    )


def as_pdf(report: Report, progress: Progress) -> bytes:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(report.title)
    writer.setCreator("Weighpoint")
    writer.setResolution(DOTS_AN_INCH)
    writer.setPageLayout(page_layout())
    print_report(report, writer, progress)
    return bytes(buffer.data().data())


def print_report(report: Report, device: QPagedPaintDevice, progress: Progress) -> None:
    scale = device.logicalDpiX() / DOTS_AN_INCH
    pages = Pages(report, QSizeF(device.width(), device.height()) / scale, progress)
    painter = QPainter()
    if not painter.begin(device):
        raise InputError("The printer could not be reached.")
    with painter:
        painter.scale(scale, scale)
        for page in range(len(pages)):
            progress.report(page / len(pages))
            if page:
                device.newPage()
            pages.paint(painter, page)
