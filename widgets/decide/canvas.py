"""The tree under the mouse: selecting, typing in place, the + handles, and dragging."""

from bisect import bisect_right

from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QContextMenuEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QApplication

from core.answer.tree_chart import Shape, Slot
from core.decide.editing import moved
from core.decide.listing import Listing
from core.project.question import Link
from widgets.charts.ink import pen, stroke
from widgets.charts.tree_canvas import TreeCanvas
from widgets.charts.tree_layout import FORK, RADIUS
from widgets.decide.items_dialog import ItemsDialog
from widgets.decide.slot_editor import Leave, SlotEditor
from widgets.decide.tree_state import FIELDS, TreeState
from widgets.theme import colours

_PROMPTS = {Slot.LABEL: "name it", Slot.CHANCE: "chance", Slot.AMOUNT: "amount", Slot.NAME: "title"}
_HINTS = {
    Slot.LABEL: "Name",
    Slot.CHANCE: "60%, or rest",
    Slot.AMOUNT: "1200 or -45k",
    Slot.NAME: "Title",
}
_HANDLE, _SMALL_TREE = 7.5, 30
_SMALLEST_WITH_HANDLES = 0.45


class EditingCanvas(TreeCanvas):
    """Its chart leaves out folded nodes, so a `position` in the chart is not a node's `at`."""

    plus_clicked = Signal(QPoint)
    link_clicked = Signal(str, QPoint)
    menu_wanted = Signal(QPoint)

    def __init__(self, state: TreeState) -> None:
        super().__init__(state.diagram.chart, state.figures.style, _PROMPTS)
        self.state = state
        self.editor = SlotEditor(self.viewport())
        self.editor.left.connect(self._take_typing)
        self._editing: Slot | None = None
        self._pressed: QPoint | None = None
        self._drop: tuple[int, int, QRectF] | None = None
        self._dragging = False
        self._pointed_at = -1
        self._clicked_shape = -1
        """The position whose square or circle was clicked last. Typing then gives it a title."""
        self.setMouseTracking(True)
        state.changed.connect(self._show_tree)
        state.selected_changed.connect(self._show_selection)

    @property
    def position(self) -> int:
        """Of the selected node, or of the folded one that hides it."""
        return bisect_right(self.state.diagram.shown, self.state.selected) - 1

    def select_position(self, position: int) -> None:
        if position != self._clicked_shape:
            self._clicked_shape = -1
        self.state.select(self.state.diagram.shown[position])

    def slots(self, position: int) -> list[Slot]:
        return [slot for slot in FIELDS if slot in self.tree.caption(position).texts]

    def point_of(self, position: int, slot: Slot | None = None) -> QPoint:
        """Where to click for a slot, or with none, for the node's + handle."""
        if slot is None:
            return self.mapFromScene(self._handle(position))
        rect = self.tree.rect(position, slot)
        return self.mapFromScene(QPointF(rect.center().x(), rect.bottom() - 8))

    def edit(self, slot: Slot | None = None, first_text: str = "") -> None:
        self.select_position(self.position)
        slots = self.slots(self.position)
        is_titling = self._clicked_shape == self.position and Slot.NAME in slots
        slot = self._editing = slot or (Slot.NAME if is_titling else slots[0])
        self._show_selection()
        self.editor.setText(self.state.typed(FIELDS[slot]))
        self.editor.setPlaceholderText(_HINTS[slot])
        self.editor.setAccessibleName(
            f"{_PROMPTS[slot] if slot is not Slot.LABEL else 'Name'} of this branch"
        )
        self.editor.selectAll()
        if first_text:
            self.editor.insert(first_text)
        self._place_editor()
        self.editor.show()
        self.editor.setFocus()

    def finish_typing(self) -> None:
        self._leave_editor(Leave.STAY)

    def attended(self) -> tuple[int, ...]:
        """Until an amount has been typed, that is all of them."""
        nodes = self.state.question.nodes
        if len(nodes) < _SMALL_TREE and not any(node.payoff for node in nodes):
            return tuple(range(len(nodes)))
        return self.position, self._pointed_at

    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        theme = colours()
        focused = self.hasFocus() or self._editing
        painter.setPen(pen(theme.accent if focused else theme.line))
        painter.setBrush(QColor(theme.window))
        painter.drawRoundedRect(self.tree.outline(self.position).adjusted(0, 0, 4, 0), 6, 6)
        super().drawBackground(painter, rect)
        for position in (
            self.tree.within(QRectF(rect)) if self.zoom >= _SMALLEST_WITH_HANDLES else ()
        ):
            x, y = (centre := self._handle(position)).x(), centre.y()
            painter.setPen(pen(theme.edge))
            painter.setBrush(QColor(theme.surface))
            painter.drawEllipse(centre, _HANDLE, _HANDLE)
            stroke(painter, pen(theme.accent, 1.5), x - 4, y, x + 4, y)
            stroke(painter, pen(theme.accent, 1.5), x, y - 4, x, y + 4)
        if self._drop:
            painter.setPen(pen(theme.accent, 2))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(self._drop[2], 4, 4)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.finish_typing()
        point = event.position().toPoint()
        position = self._handle_at(point)
        position = self.node_at(point) if position is None else position
        if position is None:
            super().mousePressEvent(event)
            return
        self._pressed = point if event.button() is Qt.MouseButton.LeftButton else None
        self.select_position(position)
        reach = (self.tree.centre(position) - self.mapToScene(point)).manhattanLength()
        self._clicked_shape = position if reach <= 1.5 * RADIUS else -1

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if self._pressed is not None:
            far = (point - self._pressed).manhattanLength() >= QApplication.startDragDistance()
            self._dragging |= far and self.position > 0
            if self._dragging:
                self._drop = self._drop_at(point)
                self.viewport().setCursor(Qt.CursorShape.ClosedHandCursor)
                self.ensureVisible(QRectF(self.mapToScene(point), self.mapToScene(point)), 20, 20)
                self.viewport().update()
            return
        super().mouseMoveEvent(event)
        if not event.buttons():
            position = self.node_at(point)
            if (position := -1 if position is None else position) != self._pointed_at:
                self._pointed_at = position
                self.viewport().update()
            cursors = Qt.CursorShape
            over_text = cursors.IBeamCursor if self._slot_at(point) else cursors.ArrowCursor
            self.viewport().setCursor(
                over_text if self._handle_at(point) is None else cursors.PointingHandCursor
            )

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, dragged, drop = self._pressed, self._dragging, self._drop
        self._pressed, self._dragging, self._drop = None, False, None
        super().mouseReleaseEvent(event)
        self.viewport().update()
        if drop:
            self.state.apply("move a branch", moved, *drop[:2])
        elif pressed is not None and not dragged:
            self._click(pressed)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if not self._editing and self.node_at(event.position().toPoint()) is not None:
            self.edit()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_mouse = event.reason() is QContextMenuEvent.Reason.Mouse
        corner = self.viewport().mapToGlobal(self.point_of(self.position))
        self.menu_wanted.emit(event.globalPos() if by_mouse else corner)

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        super().scrollContentsBy(dx, dy)
        self._place_editor()

    def tip_at(self, point: QPoint) -> str:
        if (position := self._handle_at(point)) is None:
            return super().tip_at(point)
        return {
            Shape.DECISION: "Add an option",
            Shape.CHANCE: "Add another way that it could turn out",
            Shape.END: "Add what happens next",
        }[self.tree.chart.shapes[position]]

    def _click(self, point: QPoint) -> None:
        corner = self.viewport().mapToGlobal(point)
        if self._handle_at(point) is not None:
            self.plus_clicked.emit(corner)
        elif slot := self._slot_at(point):
            if isinstance(getattr(self.state.node, FIELDS[slot]), Link):
                self.link_clicked.emit(FIELDS[slot], corner)
            elif slot is Slot.AMOUNT and Listing(self.state.figures, self.position).is_itemised:
                ItemsDialog(self, self.state).open()
            else:
                self.edit(slot)

    def _handle(self, position: int) -> QPointF:
        return self.tree.stem_end(position) + QPointF(FORK / 2 - 3, 0)

    def _handle_at(self, point: QPoint) -> int | None:
        spot = self.mapToScene(point)
        nearby = self.tree.within(QRectF(spot, spot)) if self.zoom >= _SMALLEST_WITH_HANDLES else []
        return next(
            (at for at in nearby if (self._handle(at) - spot).manhattanLength() <= 1.8 * _HANDLE),
            None,
        )

    def _slot_at(self, point: QPoint) -> Slot | None:
        if (position := self.node_at(point)) is None:
            return None
        spot = self.mapToScene(point)
        return next(
            (s for s in self.slots(position) if self.tree.rect(position, s).contains(spot)), None
        )

    def _drop_at(self, point: QPoint) -> tuple[int, int, QRectF] | None:
        """On a node, a branch joins that node's. On a branch, it goes above or below it."""
        position, outline, dragged = self.node_at(point), self.state.outline, self.state.selected
        if (
            position is None
            or dragged <= (at := self.state.diagram.shown[position]) < outline.ends[dragged]
        ):
            return None
        spot, centre, box = (
            self.mapToScene(point),
            self.tree.centre(position),
            self.tree.outline(position),
        )
        if spot.x() >= centre.x() - RADIUS or at == 0:
            ring = QRectF(centre, centre).adjusted(-16, -16, 16, 16)
            return at, len(outline.children[at]), ring
        parent, below = outline.parents[at], spot.y() > centre.y()
        line = QRectF(box.left(), box.bottom() if below else box.top(), box.width(), 1)
        return parent, outline.children[parent].index(at) + below, line

    def _show_tree(self) -> None:
        self.show_chart(self.state.diagram.chart, self.state.figures.style)
        self._place_editor()

    def _show_selection(self) -> None:
        if self._pressed is None:  # Scrolling under a pressed button would move what was clicked.
            self.ensureVisible(self.tree.outline(self.position).adjusted(0, 0, FORK, 0), 12, 12)
        texts = self.tree.caption(self.position).texts.values()
        self.setAccessibleDescription(", ".join([self.state.node.shape, *filter(None, texts)]))
        self.viewport().update()

    def _place_editor(self) -> None:
        if self._editing:
            rect = self.mapFromScene(self.tree.rect(self.position, self._editing)).boundingRect()
            height, width = self.fontMetrics().height() + 6, max(rect.width() + 8, 130)
            left = max(0, min(rect.left() - 4, self.viewport().width() - width))
            above = self._editing in (Slot.LABEL, Slot.NAME)
            self.editor.setGeometry(
                left, rect.bottom() - height + 2 if above else rect.top() - 1, width, height
            )

    def _take_typing(self, how: Leave) -> None:
        is_by_key = self.editor.hasFocus() and how is not Leave.CANCEL
        is_an_amount = self._editing is Slot.AMOUNT and self.editor.isModified()
        slot = self._leave_editor(how)
        if is_by_key and is_an_amount and self.state.holds_a_rate:
            ItemsDialog(self, self.state).open()
        elif slot and how not in (Leave.CANCEL, Leave.STAY):
            self._edit_next(slot, how)

    def _leave_editor(self, how: Leave) -> Slot | None:
        slot, self._editing = self._editing, None
        if slot is None:
            return None
        if self.editor.hasFocus():
            self.setFocus()
        self.editor.hide()
        if how is not Leave.CANCEL and self.editor.isModified():
            field = FIELDS[slot]
            self.state.set_field(field, self.state.read(field, self.editor.text().strip()))
        self.viewport().update()
        return slot

    def _edit_next(self, slot: Slot, how: Leave) -> None:
        """Tab goes through the texts in reading order. Arrows keep to one kind of text."""
        step = 1 if how in (Leave.NEXT, Leave.DOWN) else -1
        order, start = list(FIELDS), self.position
        for position in range(start, len(self.tree.chart.parents) if step > 0 else -1, step):
            for each in self.slots(position)[::step]:
                if how in (Leave.UP, Leave.DOWN):
                    fits = each is slot and position != start
                else:
                    beyond = position != start or (order.index(each) - order.index(slot)) * step > 0
                    fits = beyond and each is not Slot.NAME
                if fits:
                    self.select_position(position)
                    self.edit(each)
                    return
