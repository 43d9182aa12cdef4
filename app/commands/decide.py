"""Finds the best option in a project's tree or a SilverDecisions file, and analyses it."""

import argparse
from dataclasses import replace
from pathlib import Path

from app.output import answered
from app.typed_options import number
from core.answer.model import AnswerTable, Heading, Section
from core.decide.analysis.information import TITLE as FINDING_OUT
from core.decide.figures import Figures
from core.decide.question import DecideQuestion, Goal
from core.decide.rollback import Rollback
from core.decide.silver.reading import read_trees
from core.errors import InputError
from core.names import quoted
from core.numbers.style import NumberStyle, Unit
from core.project.answers import Answers
from core.project.file import open_project
from core.project.model import Project
from core.report.model import Report


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path)
    parser.add_argument("--minimise", "--minimize", action="store_true", help="payoffs are costs")
    parser.add_argument(
        "--risk-tolerance", type=number, metavar="R", help="allow for risk, by exponential utility"
    )


def run(arguments: argparse.Namespace) -> Report:
    path: Path = arguments.file
    is_project = path.suffix.lower() == ".weighpoint"
    project = open_project(path) if is_project else Project(questions=tuple(read_trees(path)))
    trees = [each for each in project.questions if isinstance(each, DecideQuestion)]
    if not trees:
        raise InputError(f"{path.name} holds no decision tree.")
    answers = Answers(NumberStyle())
    first = replace(trees[0], goal=Goal.COST) if arguments.minimise else trees[0]
    if arguments.risk_tolerance is not None:
        first = replace(first, risk_tolerance=arguments.risk_tolerance)
    answer = answers.answer(project.with_question(first), first)
    answered(first.title, answer, path)
    rows = [(tree.title, _value(project, tree, answers)) for tree in trees]
    headings = (Heading("tree", "Tree"), Heading("value", "Value", Unit.MONEY))
    every_tree = Section(
        tables=(AnswerTable("trees", "Every tree", headings, rows, len(rows) > 1),)
    )
    notes = [f"{quoted(title)} cannot be worked out." for title, value in rows if value is None]
    if arguments.json and answer.values["perfect_information"] is None:  # It holds no sections.
        notes += [each.text for each in answer.sections if each.title == FINDING_OUT]
    whole = replace(answer, sections=(*answer.sections, every_tree), notes=(*answer.notes, *notes))
    return Report.of_answer(first.title or "Decide", whole)


def _value(project: Project, tree: DecideQuestion, answers: Answers) -> float | None:
    linked = answers.answer(project, tree).linked if tree.links() else {}
    rollback = Rollback(Figures(tree, linked, NumberStyle()))
    return rollback.expected[0] if rollback.is_complete else None
