"""A small form over the window, with one button to go ahead."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QWidget

from widgets.forms.field import Field
from widgets.parts import column, label, say
from widgets.tab_order import order_tabs, tab_stops

_WIDTH = 520


class FormDialog(QDialog):
    def __init__(self, parent: QWidget, title: str, introduction: str, go_ahead: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.form = column(spacing=12)
        self.problem, self.query = label(look="problem"), label(look="strong")
        buttons = QDialogButtonBox()
        self.go_button = buttons.addButton(go_ahead, QDialogButtonBox.ButtonRole.AcceptRole)
        self.go_button.setProperty("look", "primary")
        buttons.addButton("Cancel", QDialogButtonBox.ButtonRole.RejectRole)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        heading = column(label(title, "heading"), label(introduction, "quiet"), spacing=2)
        self._layout = column(
            heading, self.form, self.problem, self.query, buttons, spacing=14, margins=(20, 18)
        )
        self.setLayout(self._layout)
        self.problem.hide()
        self.query.hide()

    def show_problem(self, message: str) -> None:
        is_beside_its_field = any(message in each.problem for each in self.findChildren(Field))
        say(self.problem, "" if is_beside_its_field else message)
        self.query.hide()
        self._fit()

    def show_query(self, message: str) -> None:
        """Nothing is wrong, but the user should look before going ahead."""
        say(self.query, message)
        self.problem.hide()
        self._fit()

    def event(self, event: QEvent) -> bool:
        """It grows when a field does, as when a problem appears beneath one."""
        is_handled = super().event(event)
        is_relaid = event.type() is QEvent.Type.LayoutRequest and self.isVisible()
        if is_relaid and self._layout.minimumHeightForWidth(self.width()) > self.height():
            self._fit()
        return is_handled

    def showEvent(self, event: QShowEvent) -> None:
        self._fit(afresh=True)
        order_tabs(self)
        next(tab_stops(self)).setFocus()
        super().showEvent(event)

    def _fit(self, afresh: bool = False) -> None:
        """Qt would size wrapped text for a narrower window than this is."""
        self._layout.activate()
        width = max(_WIDTH, self._layout.minimumSize().width())
        usual, least = self._layout.heightForWidth(width), self._layout.minimumHeightForWidth(width)
        self.resize(width, usual if afresh else max(least, min(self.height(), usual)))
