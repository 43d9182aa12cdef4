"""Colours, the style sheet and icons, in light and dark."""

from dataclasses import asdict, dataclass
from functools import cache
from string import Template

from PySide6.QtCore import QPoint, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QIcon, QIconEngine, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication

from core.bundle import RESOURCES


@dataclass(frozen=True)
class Colours:
    window: str
    sidebar: str
    surface: str
    hover: str
    line: str
    edge: str
    text: str
    quiet: str
    faint: str
    accent: str
    on_accent: str
    soft: str
    soft_loss: str
    wash: str
    caution: str
    caution_wash: str
    problem: str
    problem_wash: str
    tones: tuple[str, ...]
    """For the series of a chart."""


LIGHT = Colours(
    window="#f6f7f9",
    sidebar="#edf0f3",
    surface="#ffffff",
    hover="#e7ebef",
    line="#e0e5ea",
    edge="#c3cbd4",
    text="#1c2430",
    quiet="#586474",
    faint="#8591a0",
    accent="#0b6e75",
    on_accent="#ffffff",
    soft="#93c5c9",
    soft_loss="#e8bd96",
    wash="#d7ebec",
    caution="#8a5600",
    caution_wash="#fdf5e3",
    problem="#b3261e",
    problem_wash="#fcebe9",
    tones=("#0b6e75", "#c2661a", "#5b56b5", "#a83a6b", "#5d7a1f", "#586474"),
)
DARK = Colours(
    window="#171b21",
    sidebar="#12161b",
    surface="#1f252d",
    hover="#2a323c",
    line="#303844",
    edge="#475261",
    text="#e6eaef",
    quiet="#a2adbb",
    faint="#77828f",
    accent="#4fc3ca",
    on_accent="#08272a",
    soft="#33757b",
    soft_loss="#8f6238",
    wash="#1f4347",
    caution="#ecc06c",
    caution_wash="#322b1b",
    problem="#ff9189",
    problem_wash="#3d2221",
    tones=("#4fc3ca", "#f0a05a", "#a7a3f2", "#ee8db6", "#aecb6a", "#a2adbb"),
)


def colours() -> Colours:
    """Those of the theme in force."""
    return DARK if QApplication.palette().window().color().lightness() < 128 else LIGHT


def apply_theme(appearance: str) -> None:
    """`appearance` is "light", "dark", or empty to follow the system."""
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    system_is_dark = application.styleHints().colorScheme() is Qt.ColorScheme.Dark
    theme = DARK if appearance == "dark" or (system_is_dark and not appearance) else LIGHT
    if application.styleSheet() and theme is colours():
        return
    role = QPalette.ColorRole
    palette = QPalette(QColor(theme.surface), QColor(theme.window))
    for colour, roles in (
        (theme.text, (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)),
        (theme.surface, (role.Base, role.ToolTipBase)),
        (theme.window, (role.AlternateBase,)),
        (theme.accent, (role.Highlight, role.Link, role.Accent)),
        (theme.on_accent, (role.HighlightedText,)),
        (theme.faint, (role.PlaceholderText,)),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(theme.faint))
    application.setPalette(palette)
    points = application.font().pointSizeF()
    sheet = Template((RESOURCES / "theme.qss").read_text(encoding="utf-8"))
    application.setStyleSheet(
        sheet.substitute(
            asdict(theme),
            icons=(RESOURCES / "icons").as_posix(),
            medium=round(points * 1.2, 1),
            large=round(points * 1.45, 1),
            hero=round(points * 2, 1),
        )
    )


@cache
def icon(name: str, colour: str = "quiet") -> QIcon:
    """`colour` names a field of `Colours`. The icon follows the theme when that changes."""
    return QIcon(_ThemedIcon(name, colour))


def paint_icon(painter: QPainter, name: str, colour: str, rect: QRectF) -> None:
    QSvgRenderer(_icon_source(name).replace(b"currentColor", colour.encode())).render(painter, rect)


@cache
def _icon_source(name: str) -> bytes:
    return (RESOURCES / "icons" / f"{name}.svg").read_bytes()


class _ThemedIcon(QIconEngine):
    def __init__(self, name: str, colour: str) -> None:
        super().__init__()
        self._name = name
        self._colour = colour

    def paint(self, painter: QPainter, rect: QRect, mode: QIcon.Mode, state: QIcon.State) -> None:
        colour = "faint" if mode is QIcon.Mode.Disabled else self._colour
        side = min(rect.width(), rect.height())
        square = QRectF(0, 0, side, side)
        square.moveCenter(QRectF(rect).center())
        paint_icon(painter, self._name, getattr(colours(), colour), square)

    def pixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        pixmap = QPixmap(size)
        pixmap.fill(Qt.GlobalColor.transparent)
        if not size.isEmpty():
            with QPainter(pixmap) as painter:
                self.paint(painter, QRect(QPoint(), size), mode, state)
        return pixmap

    def clone(self) -> QIconEngine:
        return _ThemedIcon(self._name, self._colour)
