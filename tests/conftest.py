import os

import pytest
from hypothesis import settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

settings.register_profile("quick", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def qapp_args():
    return ["weighpoint-tests"]


@pytest.fixture
def window(qtbot, qapp, tmp_path):
    """The real main window, with settings of its own."""
    from PySide6.QtCore import QLocale

    from app.settings import keep_settings_in
    from app.window import MainWindow

    keep_settings_in(tmp_path)
    QLocale.setDefault(QLocale("en_US"))
    qapp.setOrganizationName("Weighpoint tests")
    qapp.setStyle("Fusion")
    made = MainWindow()
    made.resize(1366, 768)
    with qtbot.waitActive(made):
        made.show()
        made.activateWindow()
    yield made
    made.work.shut_down()
    made.hide()
    made.deleteLater()
    qapp.clipboard().clear()  # The offscreen one outlives Python, and crashes freeing a copy.


@pytest.fixture
def command(capsys):
    """Runs the command line with --json and returns its object."""
    import json

    from app.command_line import run

    def call(*arguments):
        status = run([*map(str, arguments), "--json"])
        out, err = capsys.readouterr()
        assert status == 0, err
        return json.loads(out)

    return call


@pytest.fixture
def refusal(capsys):
    """Runs a command that must refuse its input, and returns its one message."""
    from app.command_line import run

    def call(*arguments):
        status = run([*map(str, arguments)])
        out, err = capsys.readouterr()
        assert (status, out) == (2, "")
        return err

    return call
