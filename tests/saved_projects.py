"""`python -m tests.saved_projects` saves a project for each tool that this version has none for.

It never rewrites one: they stand for the files that users already have.
"""

from dataclasses import replace
from datetime import date
from functools import partial
from pathlib import Path

from core.numbers.style import NumberStyle
from core.progress import Progress
from core.project.answers import Answers
from core.project.examples import examples
from core.project.file import save_project
from core.project.manifest import FORMAT_VERSION
from core.project.model import Project
from core.project.newer_data import effects_of, with_newer
from core.tables.table import Kind, ReadAs, Reading, Role
from core.tools import TOOLS
from tests.samples import table

FOLDER = Path(__file__).parent / "core" / "project" / "saved"


def project_for(tool):
    showing = (each.open() for each in examples() if each.tool == tool)
    return next(showing, None) or Project(questions=(TOOLS[tool].logic.start(Project(), None),))


def corrected_table():
    reading = Reading(
        separator="semicolon",
        header_row=2,
        columns=(("votes", ReadAs.DECIMAL_COMMA),),
        in_doubt=(ReadAs.DAY_FIRST,),
        filled_down=(("pet", False),),
        kind=Kind.SHARES,
        roles=(("votes", Role.COUNT),),
        attribute_names=(("pet", "animal"),),
        value_names=(("pet", "kitten", "cat"),),
    )
    cells = table("Invented\npet;votes\ncat;1.000\nkitten;2.000\ndog;1.000")
    return replace(cells, reading=reading, origin="pets.csv", edited=True, usual_decimal="")


def renewed_club():
    project = project_for("race")
    log = project.table("log")
    newer = replace(log, grid=log.grid.without_rows(list(range(1, log.grid.height, 3))))
    effects = effects_of(newer, project, Answers(NumberStyle()), Progress())
    return with_newer(project, newer, effects, date(2027, 1, 1))


def main():
    folder = FOLDER / str(FORMAT_VERSION)
    folder.mkdir(parents=True, exist_ok=True)
    makers = {"corrections": lambda: Project((corrected_table(),)), "renewed": renewed_club}
    for name, make in (makers | {tool: partial(project_for, tool) for tool in TOOLS}).items():
        if not (path := folder / f"{name}.weighpoint").exists():
            save_project(make(), path)
            print(f"Added {path.name}")


if __name__ == "__main__":
    main()
