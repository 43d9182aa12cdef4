"""Keeps a long day's work from growing the process, where Qt and glibc would let it."""

import ctypes
import sys

from PySide6.QtWidgets import QApplication

_M_ARENA_MAX = -8
"""From glibc's `malloc.h`."""


def share_one_heap() -> None:
    """Or each thread hoards the memory that it has freed."""
    if sys.platform == "linux":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


def give_back() -> None:
    """Qt keeps what a style sheet gave the insides of each combo box and view, after they go."""
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    application.style().unpolish(application)
    application.style().polish(application)
    if sys.platform == "linux":
        ctypes.CDLL(None).malloc_trim(0)
