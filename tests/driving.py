"""Using the window as a person does."""

from contextlib import contextmanager

from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QTextDocumentFragment
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QLineEdit


def settle(qtbot, window):
    """Waits until background work is done and on screen."""
    QApplication.processEvents()
    qtbot.waitUntil(lambda: not window.work.jobs, timeout=60_000)
    QApplication.processEvents()


def click(parent, text):
    """Clicks the visible button with this text or accessible name."""
    (found,) = (
        each
        for each in parent.findChildren(QAbstractButton)
        if each.isVisible() and text in (each.text(), each.accessibleName())
    )
    QTest.mouseClick(found, Qt.MouseButton.LeftButton, pos=QPoint(8, found.height() // 2))


def keys(*presses):
    for press in presses:
        target = QApplication.focusWidget()
        if isinstance(press, str):
            for character in press:
                QTest.keyClicks(QApplication.focusWidget(), character)
        else:
            QTest.keyClick(target, *(press if isinstance(press, tuple) else (press,)))


def type_into(field, text, then=Qt.Key.Key_Return):
    field.setFocus()
    (field.findChild(QLineEdit) or field).selectAll()
    QTest.keyClick(field, Qt.Key.Key_Delete)
    QTest.keyClicks(field, text)
    if then:
        QTest.keyClick(field, then)


def choose(choice, text):
    """Picks an entry from a drop-down list."""
    at = choice.findText(text)
    assert at >= 0, [choice.itemText(each) for each in range(choice.count())]
    choice.setCurrentIndex(at)
    choice.activated.emit(at)


def pick(text):
    """Picks an entry from the menu that is open."""
    menu = QApplication.activePopupWidget()
    action = next(each for each in menu.actions() if each.text().replace("&", "").startswith(text))
    menu.setActiveAction(action)
    QTest.keyClick(menu, Qt.Key.Key_Return)


def drop(window, *paths):
    content = QMimeData()
    content.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
    how = (
        Qt.DropAction.CopyAction,
        content,
        Qt.MouseButton.LeftButton,
        Qt.KeyboardModifier.NoModifier,
    )
    QApplication.sendEvent(window, QDragEnterEvent(QPointF(600, 400), *how))
    QApplication.sendEvent(window, QDropEvent(QPointF(600, 400), *how))


def visible_text(parent):
    return "\n".join(_as_read(each) for each in parent.findChildren(QLabel) if each.isVisible())


def _as_read(label):
    is_markup = label.textFormat() is Qt.TextFormat.RichText
    return QTextDocumentFragment.fromHtml(label.text()).toPlainText() if is_markup else label.text()


@contextmanager
def answering(*replies):
    """Each reply is called with the next modal dialog that opens. All must be used."""
    waiting = list(replies)
    answered = []

    def look():
        dialog = QApplication.activeModalWidget()
        if dialog and waiting and dialog not in answered:
            answered.append(dialog)
            waiting.pop(0)(dialog)

    timer = QTimer(interval=10)
    timer.timeout.connect(look)
    timer.start()
    try:
        yield
    finally:
        timer.stop()
    assert not waiting


def file_named(path):
    def reply(dialog):
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()

    return reply
