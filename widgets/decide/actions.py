"""Everything that can be done to the selected branch, with its shortcuts and menus."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QMimeData, QObject, QPoint, Qt
from PySide6.QtGui import QAction, QGuiApplication, QKeySequence
from PySide6.QtWidgets import QMenu

from core.answer.tree_chart import Shape
from core.decide import editing
from core.decide.clipping import MIME_TYPE, as_outline, clip, pasted
from core.errors import InputError
from core.names import name_key, quoted
from core.project.question import Link
from widgets.charts.tree_canvas import ZOOM_STEP
from widgets.decide.items_dialog import ItemsDialog, can_itemise
from widgets.decide.keyboard import KeyboardCanvas
from widgets.decide.link_picker import pick_link
from widgets.parts import pop_up_menu, verbatim
from widgets.theme import icon

_Keys = QKeySequence.StandardKey
_MODELS_OFFERED = 25
_KINDS = {
    Shape.DECISION: ("choice", "A choice"),
    Shape.CHANCE: ("chance", "Left to chance"),
    Shape.END: ("end", "An end"),
}


class TreeActions(QObject):
    def __init__(self, canvas: KeyboardCanvas) -> None:
        super().__init__(canvas)
        self._canvas = canvas
        self._state = state = canvas.state
        self._adding = [
            self._action("Add a branch from here\tTab", canvas.add_branch),
            self._action("Add a branch below\tEnter", canvas.add_neighbour),
            self._action("Rename", canvas.edit, "F2"),
        ]
        self._kinds = [
            self._action(
                text,
                partial(state.apply, "change a node's kind", editing.with_shape, shape),
                f"Ctrl+{number}",
                glyph,
            )
            for number, (shape, (glyph, text)) in enumerate(_KINDS.items(), 1)
        ]
        self._steps = [
            self._action(text, partial(self._insert, shape), glyph=glyph)
            for shape, (glyph, text) in list(_KINDS.items())[:2]
        ]
        self._arranging = [
            self._action("Move up", partial(self._shift, -1), "Ctrl+Up"),
            self._action("Move down", partial(self._shift, 2), "Ctrl+Down"),
            self._action("Fold or unfold", self._fold, "Space"),
        ]
        self._clipboard = [
            self._action("Cut", self._cut, _Keys.Cut),
            self._action("Copy", self._copy, _Keys.Copy),
            self._action("Paste", self._paste, _Keys.Paste),
            self._action("Delete", self.delete, _Keys.Delete),
        ]
        self.list_items = self._action(
            "List its gains and costs…", self._list_items, "Ctrl+L", "table"
        )
        self._action("Zoom in", partial(canvas.zoom_by, ZOOM_STEP), _Keys.ZoomIn)
        self._action("Zoom in", partial(canvas.zoom_by, ZOOM_STEP), "Ctrl+=")
        self._action("Zoom out", partial(canvas.zoom_by, 1 / ZOOM_STEP), _Keys.ZoomOut)
        self._action("Fit to the window", canvas.fit, "Ctrl+0")
        canvas.menu_wanted.connect(self.show_menu)
        canvas.plus_clicked.connect(self._add_at_handle)
        canvas.link_clicked.connect(self._show_link_menu)

    def show_menu(self, corner: QPoint) -> None:
        menu = pop_up_menu(self._canvas)
        menu.addActions(self._adding)
        menu.addMenu("Make this").addActions(self._kinds)
        menu.addMenu("Insert a step before this").addActions(self._steps)
        self._add_sharing(menu)
        self._add_items(menu)
        menu.addAction(icon("link"), "Link to an answer…", self.pick_link).setEnabled(
            self._state.selected > 0
        )
        for group in (self._arranging, self._clipboard):
            menu.addSeparator()
            menu.addActions(group)
        menu.popup(corner)

    def pick_link(self) -> None:
        pick_link(self._canvas, self._state)

    def delete(self) -> None:
        self._state.apply("delete a branch", editing.without)

    def unlink(self, field: str) -> None:
        estimate = self._state.figures.estimates.get(getattr(self._state.node, field))
        self._state.set_field(field, estimate.value if estimate else None)

    def find(self, text: str) -> bool:
        """Selects the next node that has this in any of its words, unfolding the way to it."""
        state, wanted = self._state, name_key(text)
        nodes = state.question.nodes
        for at in (*range(state.selected + 1, len(nodes)), *range(state.selected + 1)):
            node = state.outline.nodes[at]
            formulas = (each for each in (node.chance, node.payoff) if isinstance(each, str))
            if wanted in name_key(" ".join([node.label, node.name, node.note, *formulas])):
                shut = {
                    each for each in state.outline.above(at) if each != at and nodes[each].folded
                }
                if shut:
                    opened = (
                        replace(n, folded=False) if i in shut else n for i, n in enumerate(nodes)
                    )
                    state.change("unfold a branch", nodes=tuple(opened))
                state.select(at)
                return True
        return False

    def _action(
        self,
        text: str,
        action: Callable[[], object],
        keys: QKeySequence.StandardKey | str = "",
        glyph: str = "",
    ) -> QAction:
        made = QAction(text, self, shortcutContext=Qt.ShortcutContext.WidgetShortcut)
        made.setShortcut(QKeySequence(keys))
        made.setShortcutVisibleInContextMenu(True)
        if glyph:
            made.setIcon(icon(glyph))
        made.triggered.connect(lambda: action())
        self._canvas.addAction(made)
        return made

    def _add_at_handle(self, corner: QPoint) -> None:
        if self._state.node.shape is not Shape.END:
            self._canvas.add_branch()
            return
        menu = pop_up_menu(self._canvas)
        self._add_items(menu)
        menu.addAction(
            icon("chance"), "Then it could go several ways", partial(self._go_on, Shape.CHANCE)
        )
        menu.addAction(
            icon("choice"), "Then I have another choice", partial(self._go_on, Shape.DECISION)
        )
        self._add_sharing(menu)
        menu.popup(corner)

    def _add_items(self, menu: QMenu) -> None:
        if can_itemise(self._state):
            menu.addAction(self.list_items)

    def _list_items(self) -> None:
        if can_itemise(self._state):
            self._canvas.setFocus()  # The keyboard comes back to where it was.
            ItemsDialog(self._canvas, self._state).open()

    def _go_on(self, shape: Shape) -> None:
        if self._state.apply("add what happens next", editing.with_shape, shape):
            self._state.select(self._state.selected + 1)
            self._canvas.edit()

    def _insert(self, shape: Shape) -> None:
        if self._state.apply("insert a step", editing.with_step_before, shape):
            self._state.select(self._state.selected + 1)
            self._canvas.edit()

    def _add_sharing(self, menu: QMenu) -> None:
        state, outline = self._state, self._state.outline
        if state.node.same_chances or state.node.same_part:
            menu.addAction(
                "Stop sharing, and edit this by itself",
                partial(state.apply, "stop sharing", editing.unshared),
            )
            return
        path = set(outline.above(state.selected)) | set(
            range(state.selected, outline.ends[state.selected])
        )
        for title, whole in (
            ("Use the same chances as", False),
            ("Keep as an exact copy of", True),
        ):
            models: dict[object, int] = {}
            for at, node in enumerate(outline.nodes):
                fits = node.shape is Shape.CHANCE or (whole and node.shape is Shape.DECISION)
                if fits and at not in path and len(models) < _MODELS_OFFERED:
                    models.setdefault((node.same_part if whole else node.same_chances) or at, at)
            if models:
                offers = menu.addMenu(icon("copy"), title)
                for at in models.values():
                    name = " ".join(
                        filter(None, [outline.nodes[at].name, f"after {quoted(outline.trail(at))}"])
                    )
                    offers.addAction(
                        verbatim(name), partial(state.apply, "share", editing.shared, at, whole)
                    )

    def _show_link_menu(self, field: str, corner: QPoint) -> None:
        link: Link = getattr(self._state.node, field)
        workspace, menu = self._state.workspace, pop_up_menu(self._canvas)
        if source := workspace.project.question(link.question):
            menu.addAction(
                icon("link"),
                verbatim(f"Go to {quoted(source.title)}"),
                partial(workspace.go_to, source.id),
            )
        menu.addAction("Unlink, and keep the number", partial(self.unlink, field))
        menu.popup(corner)

    def _shift(self, places: int) -> None:
        state = self._state
        if state.selected:
            parent = state.outline.parents[state.selected]
            place = state.outline.children[parent].index(state.selected) + places
            if 0 <= place <= len(state.outline.children[parent]):
                state.apply("move a branch", editing.moved, parent, place)

    def _fold(self) -> None:
        if self._state.outline.children[self._state.selected]:
            self._state.apply("fold or unfold", editing.changed, folded=not self._state.node.folded)

    def _copy(self) -> None:
        content = QMimeData()
        content.setData(MIME_TYPE, clip(self._state.figures, self._state.selected))
        content.setText(as_outline(self._state.figures, self._state.selected))
        QGuiApplication.clipboard().setMimeData(content)

    def _cut(self) -> None:
        self._copy()
        self._state.apply("cut a branch", editing.without)

    def _paste(self) -> None:
        state, content = self._state, QGuiApplication.clipboard().mimeData()
        if not content or not content.hasFormat(MIME_TYPE):
            state.workspace.tell("Copy a branch first.")
            return
        try:
            clipping = bytes(content.data(MIME_TYPE).data())
            question, edit = pasted(
                state.workspace.project, state.question, state.selected, clipping
            )
            question = replace(question, nodes=edit.nodes)
        except InputError as error:
            state.workspace.complain(str(error))
            return
        if state.propose(question, "paste a branch"):
            state.select(edit.selected)
