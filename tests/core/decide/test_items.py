from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.decide.figures import Figures
from core.decide.formula.entry import read_amount
from core.decide.items import Item, items_on, names_beside, with_items
from core.decide.question import DecideQuestion, Goal, Input
from core.decide.sketch import branch, choice
from core.numbers.style import NumberStyle

LEASE = [Item("takings", "70000 to 90000", False), Item("rent", 24_000.0, True)]


def figures_of(question):
    return Figures(question, {}, NumberStyle())


def leases(first=None, second=None, **fields):
    nodes = choice("", branch("High St.", first), branch("Mill Lane", second))
    return figures_of(DecideQuestion(nodes=nodes, **fields))


@pytest.mark.parametrize(("goal", "total"), [(Goal.PROFIT, 56_000), (Goal.COST, -56_000)])
def test_items_become_named_inputs_and_read_back(goal, total):
    made = figures_of(with_items(leases(goal=goal), 1, LEASE))
    assert made.payoffs[1] == total
    assert made.question.inputs == (
        Input("High St takings", 80_000, 70_000, 90_000),
        Input("High St rent", 24_000),
    )
    assert items_on(made, 1) == LEASE
    assert with_items(made, 1, LEASE[1:]).inputs == made.question.inputs[1:]
    assert with_items(made, 1, []) == replace(leases(goal=goal).question, id=made.question.id)


def test_an_item_can_be_a_share_of_another():
    share = Item("stock", read_amount("30% of Takings", NumberStyle()), True)
    made = figures_of(with_items(leases(), 1, [share, *LEASE]))
    assert made.payoffs[1] == 32_000
    assert items_on(made, 1) == [replace(share, amount="30% * takings"), *LEASE]
    assert with_items(made, 1, items_on(made, 1)) == made.question
    assert names_beside(made, 2) == ["stock", "takings", "rent"]


@pytest.mark.parametrize(("amount", "total"), [(-300.0, -300), ("-400 to -200", -300)])
def test_a_cost_typed_with_a_minus_is_still_a_cost(amount, total):
    assert figures_of(with_items(leases(), 1, [Item("rent", amount, True)])).payoffs[1] == total


@pytest.mark.parametrize(
    "payoff", [-500.0, 1e-7, "rent * 2 - 5", "-rent + 5", "-fit out", "=1 - 3"]
)
def test_what_was_there_is_kept_whole_with_the_inputs_that_others_use(payoff):
    inputs = (Input("rent", 100.0), Input("fit out", 10.0, 5, 40))
    before = leases(payoff, "rent", inputs=inputs)
    after = figures_of(with_items(before, 1, items_on(before, 1)))
    assert (after.payoffs, after.question.inputs) == (before.payoffs, inputs)


@given(st.lists(st.tuples(st.text(max_size=6), st.integers(0, 10**7), st.booleans()), max_size=5))
def test_any_names_add_up_and_saving_again_changes_nothing(rows):
    items = [Item(what, float(amount), is_cost) for what, amount, is_cost in rows]
    made = figures_of(with_items(leases(), 1, items))
    assert made.payoffs[1] == sum(-amount if is_cost else amount for _, amount, is_cost in rows)
    assert with_items(made, 1, items_on(made, 1)) == made.question
