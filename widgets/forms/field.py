"""A control with its caption above it and any problem beneath it."""

from PySide6.QtWidgets import QWidget

from widgets.forms.text_fields import TextField
from widgets.parts import column, label, say


class Field(QWidget):
    def __init__(self, caption: str, control: QWidget, hint: str = "") -> None:
        super().__init__()
        self.control = control
        self._typing_problem = self._answer_problem = ""
        self._problem = label(look="problem")
        self._title, note = label(look="strong"), label(look="quiet")
        self.setLayout(column(self._title, control, note, self._problem, spacing=4))
        self.show_caption(caption)
        say(note, hint)
        self._problem.hide()
        control.setAccessibleDescription(hint)
        if isinstance(control, TextField):
            control.troubled.connect(self._show_typing_problem)

    @property
    def problem(self) -> str:
        return self._typing_problem or self._answer_problem

    def show_caption(self, caption: str) -> None:
        say(self._title, caption)
        if caption:
            self.control.setAccessibleName(caption)

    def show_problem(self, message: str) -> None:
        self._answer_problem = message
        say(self._problem, self.problem)

    def _show_typing_problem(self, message: str) -> None:
        self._typing_problem = message
        say(self._problem, self.problem)
