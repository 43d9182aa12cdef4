"""The registry of tools. It imports none of them, so the start page can list them at once."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from core.project.question import Question

if TYPE_CHECKING:
    from core.answer.model import Answer
    from core.project.context import Context
    from core.project.model import Project
    from core.tables.table import Table

Q = TypeVar("Q", bound=Question)


@dataclass(frozen=True)
class Logic(Generic[Q]):
    """What `core/<key>/tool.py` provides, under the name `LOGIC`."""

    question: type[Q]
    answer: Callable[[Q, Context], Answer]
    start: Callable[[Project, Table | None], Q]
    """A new question, with as much already chosen as the project or the given table allows."""
    suits: Callable[[Table], bool]
    """Whether to offer the tool for a table that has just been loaded."""


@dataclass(frozen=True)
class Tool:
    key: str
    """Names its packages in `core` and `widgets`, its icon, and its questions in saved files."""
    title: str
    asks: str
    needs: str = ""
    """What its page says while no table suits it. Empty for a tool that works with no table."""
    blank_table: tuple[str, ...] = ()
    """The header of a table to fill in."""
    heading: str = ""
    """For a report, where its title would mean nothing."""
    is_particular: bool = False
    """Few tables suit it, so it is offered first for one that does."""

    @property
    def manual_page(self) -> str:
        """Its name in `docs`."""
        return self.title.lower().replace(" ", "-")

    @property
    def logic(self) -> Logic[Any]:
        logic: Logic[Any] = import_module(f"core.{self.key}.tool").LOGIC
        return logic


TOOLS = {
    tool.key: tool
    for tool in (
        Tool(
            "decide",
            "Decide",
            "Which option is best, and what would change my mind?",
            heading="The decision",
        ),
        Tool(
            "narrow",
            "Narrow down",
            "Who are they? Given what I know so far, what is likely?",
            needs="Use published shares, such as how each type of customer behaves, or your own "
            "records with a row for each customer.",
            blank_table=("question", "answer", "share"),
            heading="What is likely",
        ),
        Tool(
            "shortlist",
            "Shortlist",
            "Who or what keeps turning up in these lists or visits?",
            needs="Use a website’s visit log, or lists such as meets and the teams at each.",
            blank_table=("list", "name"),
            heading="Shortlist: what keeps turning up",
        ),
        Tool(
            "fill",
            "Fill the gaps",
            "What would the people I didn't ask have said?",
            needs="Use a row for each person and a column for each question, blank if not asked.",
            blank_table=("person", "first question", "second question"),
            heading="What the others would have said",
        ),
        Tool(
            "drivers",
            "What matters",
            "Who leaves, or buys? Which factor matters most?",
            needs="Use a row for each customer or case, with a column for how it turned out.",
            blank_table=("outcome", "first factor", "second factor"),
        ),
        Tool(
            "baskets",
            "Sold together",
            "What do customers buy together? Would a deal pay?",
            needs="Use your till's or web shop's export, or a row for each item sold.",
            blank_table=("sale", "item"),
            is_particular=True,
        ),
        Tool(
            "race",
            "Race predictor",
            "What race time does this training point to?",
            heading="The race forecast",
            is_particular=True,
        ),
        Tool("trend", "Trend", "Where is this heading?"),
        Tool(
            "reweight",
            "Reweight",
            "What would the average be for my own population?",
            needs="Use a row for each person or group, with the figure to average.",
            blank_table=("group", "average", "people"),
            heading="The average for your own population",
        ),
        Tool("odds", "Odds", "How likely is that?"),
    )
}
