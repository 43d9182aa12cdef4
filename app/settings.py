"""What is remembered between runs, in the platform's usual place."""

from pathlib import Path

from PySide6.QtCore import QByteArray, QSettings, QStandardPaths

_RECENT_KEPT = 10
_READ_KEPT = 500


def keep_settings_in(folder: str | Path) -> None:
    """From now on, the user's own settings and recovery files are neither read nor changed."""
    QStandardPaths.setTestModeEnabled(True)
    QSettings.setDefaultFormat(QSettings.Format.IniFormat)
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(folder))


class Settings:
    def __init__(self) -> None:
        self._store = QSettings()

    def recent(self) -> list[Path]:
        return [path for path in map(Path, self._names("recent")) if path.is_file()]

    def remember(self, path: Path) -> None:
        self._put_first("recent", str(path.resolve()), _RECENT_KEPT)

    def last_seen_of(self, pages: list[str]) -> str:
        """The one that was in view when its project was last saved here, if any was."""
        return next((each for each in self._names("seen") if each in pages), "")

    def remember_seen(self, page: str) -> None:
        self._put_first("seen", page, _READ_KEPT)

    def has_read(self, path: Path) -> bool:
        """Whether the user has loaded this table here before. It does not touch the file."""
        return str(path) in self._names("read")

    def remember_read(self, path: Path) -> None:
        self._put_first("read", str(path), _READ_KEPT)

    @property
    def folder(self) -> Path:
        """Where file dialogs start."""
        documents = QStandardPaths.writableLocation(
            QStandardPaths.StandardLocation.DocumentsLocation
        )
        last = Path(str(self._store.value("folder", documents)))
        return last if last.is_dir() else Path.home()

    @folder.setter
    def folder(self, folder: Path) -> None:
        self._store.setValue("folder", str(folder))

    @property
    def appearance(self) -> str:
        return str(self._store.value("appearance", ""))

    @appearance.setter
    def appearance(self, appearance: str) -> None:
        self._store.setValue("appearance", appearance)

    @property
    def geometry(self) -> QByteArray:
        saved = self._store.value("geometry")
        return saved if isinstance(saved, QByteArray) else QByteArray()

    @geometry.setter
    def geometry(self, geometry: QByteArray) -> None:
        self._store.setValue("geometry", geometry)

    def _put_first(self, key: str, name: str, most: int) -> None:
        self._store.setValue(key, list(dict.fromkeys([name, *self._names(key)]))[:most])

    def _names(self, key: str) -> list[str]:
        names = self._store.value(key, [], list)
        return names if isinstance(names, list) else []
