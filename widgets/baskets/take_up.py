"""The take-up to assume for a deal, with its range."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from core.baskets.question import BasketsQuestion
from core.numbers.style import NumberStyle, Unit
from widgets.forms.field import Field
from widgets.forms.text_fields import NumberField
from widgets.parts import column, framed, label, row


class TakeUpFields(QWidget):
    changed = Signal(str, object)
    """The name of the question's field, and its value."""

    def __init__(self, style: Callable[[], NumberStyle]) -> None:
        super().__init__()
        self._style = style
        self.share = NumberField(style, Unit.CHANCE)
        self.low, self.high = (NumberField(style, Unit.CHANCE, optional=True) for _ in range(2))
        figures = row()
        for name, caption, control in (
            ("take_up", "Likely", self.share),
            ("take_up_low", "Lowest", self.low),
            ("take_up_high", "Highest", self.high),
        ):
            control.setAccessibleName(f"{caption} take-up")
            control.changed.connect(lambda value, name=name: self.changed.emit(name, value))
            titled = framed(column(label(caption, "quiet"), Field("", control), spacing=2))
            figures.addWidget(titled, 1, Qt.AlignmentFlag.AlignTop)
        self.setLayout(figures)

    def show_question(self, question: BasketsQuestion) -> None:
        self.share.show_value(question.take_up)
        typed = question.take_up_low, question.take_up_high
        for field, end, used in zip(
            (self.low, self.high), typed, question.take_up_range, strict=True
        ):
            field.show_value(end)
            field.setPlaceholderText(self._style().typed(round(used, 6), Unit.CHANCE))
