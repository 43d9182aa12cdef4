"""The example projects in `data/examples`: manifests whose cells are the bundled tables."""

import json
from dataclasses import dataclass, replace
from pathlib import Path

from core.bundle import DATA
from core.project.model import Project


@dataclass(frozen=True)
class Example:
    path: Path
    title: str
    summary: str
    tool: str
    """The tool that it shows off. It opens at its first question for that tool."""

    def open(self) -> Project:
        # Imported here because the start page lists examples before these libraries have loaded.
        from core.project.manifest import read_manifest
        from core.tables.files import load_table

        project = read_manifest(self.path.read_bytes(), lambda name: load_table(DATA / name).grid)
        return replace(project, report=replace(project.report, title=self.title))


def examples() -> list[Example]:
    return [
        Example(path, **json.loads(path.read_bytes())["example"])
        for path in sorted((DATA / "examples").glob("*.json"))
    ]
