"""A deal as a decision, linked to the sales, prices and take-up that it came from."""

from dataclasses import replace

from core.baskets.question import (
    GIVEN_AWAY,
    POSSIBLE_TAKERS,
    PROFIT_ON_EACH,
    TAKE_UP,
    BasketsQuestion,
)
from core.baskets.sales import shortened
from core.decide.question import DecideQuestion, Input
from core.decide.sketch import branch, choice
from core.project.model import Project
from core.project.question import Link


def deal_title(deal: BasketsQuestion) -> str:
    return f"Offer {' + '.join(map(shortened, deal.pair or ()))}?"


def with_deal(project: Project, old: BasketsQuestion, new: BasketsQuestion) -> Project:
    """A tree's figures follow its deal, and so must its name, unless the user has changed that."""
    project = project.with_question(new)
    was, now = deal_title(old), deal_title(new)
    for each in project.questions:
        if was in each.title and each.is_fed_by(new.id):
            project = project.with_question(replace(each, title=each.title.replace(was, now)))
    return project


def deal_tree(deal: BasketsQuestion, title: str) -> DecideQuestion:
    """It has no chance node, since past sales give no odds on how many would take a deal."""
    profit = f"{TAKE_UP} * {POSSIBLE_TAKERS} * {PROFIT_ON_EACH} - {GIVEN_AWAY}"
    nodes = choice("Offer the deal?", branch("Offer it", profit), branch("Keep prices", 0))
    keys = (TAKE_UP, POSSIBLE_TAKERS, PROFIT_ON_EACH, GIVEN_AWAY)
    return DecideQuestion(
        title=title,
        nodes=nodes,
        inputs=tuple(Input(key, Link(deal.id, key)) for key in keys),
    )
