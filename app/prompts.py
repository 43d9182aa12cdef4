"""The few questions that must be answered before the window can go on."""

import re
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from core.names import UNTITLED, unused_name

_KEPT_BY_WINDOWS = re.compile(r"(con|prn|aux|nul|com\d|lpt\d) *(\..*)?", re.IGNORECASE)


def ask(parent: QWidget, question: str, detail: str, accept: str, destroy: str = "") -> str:
    """The choice that was made, or nothing for Cancel. Enter takes `accept`."""
    roles = QMessageBox.ButtonRole
    box = QMessageBox(parent)
    box.setWindowTitle("Weighpoint")
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText("\n\n".join(filter(None, [question, detail])))
    box.setDefaultButton(box.addButton(accept, roles.AcceptRole))
    if destroy:
        box.addButton(destroy, roles.DestructiveRole)
    box.addButton("Cancel", roles.RejectRole)
    box.exec()
    box.deleteLater()
    chosen = box.buttonRole(box.clickedButton())
    return {roles.AcceptRole: accept, roles.DestructiveRole: destroy}.get(chosen, "")


def ask_for_files(
    parent: QWidget, title: str, folder: Path, kind: str, *suffixes: str
) -> list[Path]:
    kinds = f"{kind} ({' '.join(f'*{each}' for each in suffixes)});;All files (*)"
    dialog = QFileDialog(parent, title, str(folder), kinds)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFiles)
    return _chosen(dialog)


def ask_where(parent: QWidget, title: str, like: Path, kind: str) -> Path | None:
    """Where to write a file, which always gets the extension of the one suggested."""
    suffix = like.suffix
    dialog = QFileDialog(parent, title, str(like.parent), f"{kind} (*{suffix})")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suffix)
    dialog.selectFile(like.name)
    chosen = next(iter(_chosen(dialog)), None)
    if chosen is None or chosen.suffix.lower() == suffix:
        return chosen
    # "plan v1.2" seems to have an extension, so the dialog never checked this name.
    taken = (each.stem for each in chosen.parent.glob(f"*{suffix}"))
    return chosen.with_name(unused_name(chosen.name, taken) + suffix)


def file_name(name: str, suffix: str) -> str:
    """One that every system allows."""
    allowed = re.sub(r'[<>:"/\\|?*“”\x00-\x1f]', "", name).strip(" .")[:80] or UNTITLED
    return f"{'My ' if _KEPT_BY_WINDOWS.fullmatch(allowed) else ''}{allowed}{suffix}"


def _chosen(dialog: QFileDialog) -> list[Path]:
    # Where Qt draws the dialog, it clips the details.
    dialog.setViewMode(QFileDialog.ViewMode.List)
    paths = [Path(name) for name in dialog.selectedFiles()] if dialog.exec() else []
    dialog.deleteLater()
    return paths
