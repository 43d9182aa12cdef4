from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.answer.tree_chart import Shape
from core.decide.accounts import accounts, itemised
from core.decide.clipping import clip, pasted
from core.decide.editing import changed, shared, with_step_before
from core.decide.figures import Figures
from core.decide.formula.entry import range_in, read_amount
from core.decide.formula.rates import read_with_rate
from core.decide.inputs import with_input
from core.decide.item import Item, former_rate, with_its_rate
from core.decide.listing import Listing
from core.decide.naming import name_and_phrase
from core.decide.period import period_of, recounted, with_period
from core.decide.question import REST, DecideQuestion, Goal, Input
from core.decide.recurring import counted_once
from core.decide.rollback import Rollback
from core.decide.sketch import branch, choice, gamble
from core.errors import InputError
from core.numbers.style import NumberStyle
from core.project.model import Project
from tests.trees import advice
from tests.trees import rows as rows_in

STYLE = NumberStyle()
LEASE = [("takings", "70,000 to 90,000", False), ("rent", "24,000", True)]


def figures_of(question):
    return Figures(question, {}, STYLE)


def leases(first=None, second=None, **fields):
    nodes = choice("", branch("High St.", first), branch("Mill Lane", second))
    return figures_of(DecideQuestion(nodes=nodes, **fields))


def typed(figures, rows, at=1):
    return figures_of(Listing(figures, at).with_items(Item.read(*row, STYLE) for row in rows))


def shown(figures, at=1):
    return [(each.what, each.typed(STYLE), each.is_cost) for each in Listing(figures, at).items]


@pytest.mark.parametrize(("goal", "total"), [(Goal.PROFIT, 56_000), (Goal.COST, -56_000)])
def test_items_become_named_inputs_and_read_back(goal, total):
    made = typed(leases(goal=goal), LEASE)
    assert made.payoffs[1] == total
    assert made.question.inputs == (
        Input("High St takings", 80_000, 70_000, 90_000, "takings"),
        Input("High St rent", 24_000, item="rent"),
    )
    assert shown(made) == LEASE
    assert Listing(made, 2).rows_beside() == Listing(made, 1).items
    assert typed(made, LEASE[1:]).question.inputs == made.question.inputs[1:]
    assert typed(made, []).question == replace(leases(goal=goal).question, id=made.question.id)


@pytest.mark.parametrize(
    ("text", "again"),
    [
        ("30% of Takings", "30% of takings"),
        ("-30% of takings", "30% of takings"),
        ("25-35% of takings", "25% to 35% of takings"),
        ("Takings * 0.3", "takings * 0.3"),
        ("2000 x 12", "2000 * 12"),
        ("-24k", "24,000"),
        ("-25k to -23k", "23,000 to 25,000"),
    ],
)
def test_a_cost_is_a_cost_however_it_is_typed(text, again):
    made = typed(leases(), [("stock", text, True), *LEASE])
    assert made.payoffs[1] == 32_000
    assert shown(made) == [("stock", again, True), *LEASE]
    assert typed(made, shown(made)).question == made.question
    assert len(typed(made, LEASE).question.inputs) == 2


def test_a_row_counts_before_an_input_of_the_same_name():
    rows = [("food & drink", "100", False), ("stock", "30% of food & drink", True)]
    made = typed(leases(None, "food drink", inputs=(Input("food drink", 50.0),)), rows)
    assert made.payoffs[1] == typed(made, shown(made)).payoffs[1] == 70


@pytest.mark.parametrize(
    ("text", "period", "amount"),
    [
        ("$2,500 a month", "a year", 30_000),
        ("2k to 3k per month", "one year", 30_000),
        ("100/week", "Year", 5_200),
        ("12k a year", "a month", 1_000),
        ("900 a month", "a quarter", 2_700),
        ("900 + 100 a month", "a year", 12_000),
        ("80 a day", "a day", 80),
        ("400 to 600 a day, 6 days a week", "a year", 156_000),
        ("$80 per day 5 days per week", "a week", 400),
        ("15k-25k one-off", "5 years", 20_000),
        ("None", "a year", 0),
        ("900/wk", "a year", 46_800),
        ("about 9k p.a.", "2 years", 18_000),
        ("100 monthly", "a year", 1_200),
        ("12k per annum", "a month", 1_000),
        ("2,800 a month", "three years", 100_800),
        ("6k a year", "18 months", 9_000),
        ("1.5m a year", "0.5 years", 750_000),
        ("(100 + 50) a month", "twelve months", 1_800),
    ],
)
def test_a_rate_is_counted_over_the_trees_period(text, period, amount):
    rent = Item.read("rent", text, True, STYLE)
    figures = figures_of(Listing(leases(), 1).with_items([rent], period))
    assert figures.payoffs[1] == pytest.approx(-amount)
    again = Listing(figures, 1)
    assert again.items == [rent]
    assert again.with_items(again.items, period) == figures.question


def test_no_cost_has_to_fall_below_nothing_to_turn_the_advice():
    figures = typed(leases(second=500.0), [("takings", "400", False), ("rates", "20", True)])
    assert {row["input"] for row in rows_in(advice(figures.question), "switch_points")} == {
        "High St.: takings",
        "Mill Lane: amount",
    }


@pytest.mark.parametrize("text", ["2 * rent a month", "12 * wages monthly", "2 * fit out once"])
def test_a_name_that_ends_like_a_rate_is_no_rate(text):
    assert Item.read("deposit", text, True, STYLE) == Item("deposit", text, True)


def test_a_turning_point_below_nothing_is_kept_if_the_range_reaches_it():
    figures = typed(leases(second=0.0), [("profit", "-20k to 60k", False), ("grant", "5k", False)])
    turns = {r["input"]: r["switch_at"] for r in rows_in(advice(figures.question), "switch_points")}
    assert turns["High St.: profit"] == pytest.approx(-5000)


@pytest.mark.parametrize(("cost", "span"), [("50k a year", "a year"), ("50k once", "over a year")])
def test_a_total_is_yearly_only_if_all_of_it_recurs(cost, span):
    items = [Item.read("takings", "10k a month", False, STYLE), Item.read("a", cost, True, STYLE)]
    made = Listing(leases(), 1).with_items(items, "a year")
    assert f"worth $70,000 {span}" in advice(made).headline


def test_a_name_that_begins_with_about_is_no_rough_figure():
    assert read_amount("About 50 guests - 10", STYLE) == "About 50 guests - 10"
    assert read_amount("about 50k", STYLE) == 50_000


def test_a_new_period_counts_every_options_rates_again():
    figures = leases()
    rows = (
        [("takings", "10k to 12k a month", False), ("stock", "30% of takings", True)],
        [("takings", "2k a week", False), ("fit-out", "9k", True)],
    )
    for at, each in enumerate(rows, 1):
        items = (Item.read(*row, STYLE) for row in each)
        figures = figures_of(Listing(figures, at).with_items(items, "a year"))
    first = Listing(figures, 1)
    longer = figures_of(first.with_items(first.items, "3 years"))
    assert longer.payoffs[1:] == pytest.approx([0.7 * 11_000 * 36, 2000 * 156 - 9000])
    assert shown(longer, 2) == shown(figures, 2)
    answer = advice(longer.question)
    turns = {row["input"]: row["change"] for row in rows_in(answer, "switch_points")}
    assert turns["Mill Lane: takings a week"] == "below $1,835 (now $2,000)"
    assert not answer.notes
    assert counted_once(longer) == ["“fit-out”"]

    def noted(question, note):
        return recounted(replace(question, nodes=changed(question.nodes, 0, note=note).nodes))

    renamed = with_input(longer.question, 0, replace(longer.question.inputs[0], name="t", item=""))
    monthly = noted(renamed, "Amounts are for a month. Ask about VAT.")
    assert figures_of(monthly).payoffs[1] == pytest.approx(0.7 * 11_000)
    assert not advice(monthly).notes
    for note in ("amounts are for a month", "Ask Sam. Amounts are for a month."):
        assert noted(renamed, note).inputs == monthly.inputs
    assert not period_of(noted(monthly, "Check whether the amounts are for a year"))
    assert "not counted over a stated time" in advice(noted(monthly, "")).notes[0]
    assert "“fit-out” is taken as a total for a month." in [
        e.text for e in advice(monthly).sections
    ]
    assert with_period(monthly, "1,5 years").nodes[0].note.endswith("years. Ask about VAT.")
    assert (
        "not counted over the lease"
        in advice(noted(monthly, "Amounts are for the lease.")).notes[0]
    )
    stepped = with_step_before(monthly.nodes, 0, Shape.DECISION).nodes
    assert period_of(replace(monthly, nodes=stepped)) == "a month"


@pytest.mark.parametrize(("text", "period"), [("80 a day", "a year"), ("80 a week", "the lease")])
def test_a_rate_that_cannot_be_counted_for_sure_is_refused(text, period):
    with pytest.raises(InputError, match="so it cannot be added up"):
        Listing(leases(), 1).with_items([Item.read("rent", text, True, STYLE)], period)


@pytest.mark.parametrize(
    ("rows", "said"),
    [
        ([("rent", "-2000 x 12", True)], "Type a cost with no minus"),
        ([("", "-2000 x 12", True)], "Type a cost with no minus"),
        ([("stock", "30% of sales", True)], "In “stock”: “sales” is not a number"),
        ([("rent", "1,250 a month", True)], "Say below what time the amounts are all for"),
        ([("stock", "30%", True)], "30% of what"),
        ([("stock", "30% monthly", True)], "30% of what"),
        ([("stock", "about 30%", True)], "30% of what"),
        ([("stock", "25 to 35%", True)], "of what"),
        ([("a", "9", False), ("b", "30% of -a", True)], "No row is called “-a”"),
        ([("bar", "9", False), ("bar", "4", True), ("", "5% of bar", True)], "Two amounts"),
    ],
)
def test_what_cannot_be_added_up_for_sure_is_refused(rows, said):
    with pytest.raises(InputError, match=said):
        typed(leases(), rows)


@pytest.mark.parametrize("goal", Goal)
@pytest.mark.parametrize(
    "payoff", [-500.0, 1e-7, "rent * 2 - 5", "-rent + 5", "-fit out", "=1 - 3", "5 - refund"]
)
def test_saving_what_was_there_changes_no_figure(payoff, goal):
    inputs = {Input("rent", 100.0), Input("fit out", 10.0, 5, 40), Input("refund", -15.0, -20, -10)}
    before = leases(payoff, "rent", inputs=tuple(inputs), goal=goal)
    after = typed(before, shown(before))
    assert (after.payoffs, set(after.question.inputs)) == (before.payoffs, inputs)


def test_a_pasted_list_is_its_own_and_takes_its_new_branchs_name():
    rows = [*LEASE, ("stock", "30% of takings", True)]
    made = typed(leases(), rows)
    question, edit = pasted(Project(), made.question, 0, clip(made, 1))
    both = figures_of(replace(question, nodes=changed(edit.nodes, 3, label="Quay").nodes))
    assert shown(both, 1) == shown(both, 3) == rows
    unnamed = figures_of(replace(question, nodes=edit.nodes))
    assert shown(typed(unnamed, rows, 3), 3) == rows
    both = typed(both, [rows[0], ("rent", "4,000", True), rows[2]], 3)
    assert (both.payoffs[1], both.payoffs[3], both.values["quay rent"]) == (32_000, 52_000, 4000)
    assert not both.unused_inputs


def test_inputs_that_the_user_named_are_neither_renamed_nor_copied():
    made = leases("sales - refund", inputs=(Input("sales", 100.0), Input("refund", -15.0)))
    assert typed(made, shown(made)).question == made.question
    assert pasted(Project(), made.question, 0, clip(made, 1))[0].inputs == made.question.inputs
    assert typed(made, [("", "sales", False), ("rebate", "refund", True)]).payoffs[1] == 115


def test_a_sum_with_no_name_leaves_the_other_rows_theirs():
    rows = [*LEASE, ("", "12 * 100", True)]
    assert shown(typed(typed(leases(), rows), rows)) == rows


def test_a_tax_on_a_loss_is_allowed():
    rows = [("profit", "-100 to 50", False), ("tax", "20% of profit", True)]
    assert typed(leases(), rows).payoffs[1] == -20


def test_a_list_in_a_shared_part_opens_from_either_copy():
    toss = gamble("", branch("Up", None, 0.5), branch("Down", 0.0, REST))
    nodes = shared(choice("", branch("A", then=toss), branch("B")), 4, 1, True).nodes
    made = typed(figures_of(DecideQuestion(nodes=nodes)), LEASE, 2)
    assert shown(made, 2) == shown(made, 5) == LEASE
    made = typed(made, LEASE[:1], 5)
    assert (made.payoffs[2], made.payoffs[5], len(made.inputs)) == (80_000, 80_000, 1)


@given(st.lists(st.tuples(st.text(max_size=6), st.integers(0, 10**7), st.booleans()), max_size=5))
def test_any_names_add_up_and_saving_again_changes_nothing(rows):
    made = typed(leases(), [(what, str(amount), is_cost) for what, amount, is_cost in rows])
    assert made.payoffs[1] == sum(-amount if is_cost else amount for _, amount, is_cost in rows)
    assert typed(made, shown(made)).question == made.question


@pytest.mark.parametrize(("goal", "sign"), [(Goal.PROFIT, 1), (Goal.COST, -1)])
def test_the_lists_stand_side_by_side_and_add_up(goal, sign):
    other = [("Rent", "9,000", True), ("Takings", "50,000", False), ("", "10% of takings", True)]
    figures = typed(typed(leases(goal=goal), LEASE), other, 2)
    (table,) = accounts(Rollback(figures), itemised(figures)).tables
    assert [each.title for each in table.headings] == ["Item", "High St.", "Mill Lane"]
    assert table.rows == [
        ("Takings", sign * 80_000, sign * 50_000),
        ("Rent", sign * -24_000, sign * -9_000),
        ("10% of Takings", None, sign * -5_000),
        ("Total", sign * 56_000, sign * 36_000),
    ]
    assert not itemised(leases(1.0, 2.0))


def test_a_lists_total_takes_in_what_comes_before_and_after_it():
    trade = gamble("", branch("Good", None, 0.6), branch("Poor", 60_000.0, REST))
    nodes = choice("", branch("High St.", then=trade), branch("Mill Lane", 1.0))
    figures = typed(figures_of(DecideQuestion(nodes=nodes)), [("Rent", "36,000", True)])
    figures = typed(figures, [("Takings", "130,000", False)], 2)
    (table,) = accounts(Rollback(figures), itemised(figures)).tables
    assert table.rows[2:] == [
        ("What comes before", None, -36_000),
        ("Good or Poor, on average", pytest.approx(102_000), None),
        ("Total", pytest.approx(66_000), 94_000),
    ]


def test_an_option_still_to_be_listed_is_pointed_out_first():
    answer = advice(typed(leases(None, None), LEASE).question)
    assert answer.detail.startswith("No amount is given for “Mill Lane”, so that counts as $0.")


def test_an_edited_list_keeps_its_place_and_its_figures_follow_the_branchs_name():
    both = typed(typed(leases(), LEASE), LEASE, 2)
    edited = typed(both, [LEASE[0], ("Rent", "25,000", True)]).question
    renamed = replace(edited, nodes=changed(edited.nodes, 1, label="The Parade").nodes)
    (used,) = advice(renamed).basis.figures
    assert [row[0].lower() for row in used.rows] == [
        "the parade: takings",
        "the parade: rent",
        "mill lane: takings",
        "mill lane: rent",
    ]


def test_a_listed_figure_is_named_after_its_own_branch_and_no_two_alike():
    listed = typed(leases(), [("rent", "1k to 2k", True), ("rent", "300", True)], 2).question
    borrowed = changed(listed.nodes, 1, payoff="9000 - Mill Lane rent / 2").nodes
    figures = figures_of(replace(listed, nodes=borrowed))
    names = [name_and_phrase(figures, key)[0] for key in figures.inputs]
    assert names == ["Mill Lane: rent", "Mill Lane: rent 2"]


@pytest.mark.parametrize(
    ("at", "what", "per"),
    [
        (0, "RENT", "month"),
        (0, "shop rent", "month"),
        (5, "rent", "month"),
        (0, "fit-out", ""),
        (2, "rent", ""),
        (5, "deposit", ""),
    ],
)
def test_a_rate_goes_with_its_rows_name_or_else_its_place(at, what, per):
    rows = [
        Item("rent", 9.0, True, per="month"),
        Item("fit-out", 8.0, True),
        Item("rent", 7.0, True),
    ]
    assert former_rate(rows, at, what, is_cost=True) == per
    assert not former_rate(rows, at, what, is_cost=False)


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("3,000", "3,000 a month"),
        ("2k to 3k", "2k to 3k a month"),
        ("3000 once", ""),
        ("36k a year", ""),
        ("30% of takings", ""),
        ("2 * rent", ""),
        ("none", ""),
        ("0", ""),
        ("", ""),
    ],
)
def test_only_a_plain_figure_takes_its_rows_rate(text, kept):
    assert Item.at_the_rate(text, "month", STYLE) == kept


@pytest.mark.parametrize(
    ("text", "amount", "is_cost"),
    [
        ("-900 a month", 900, True),
        ("-900 a day, 5 days a week", 4500, True),
        ("-1000 to -800 a month", "800 to 1000", True),
        ("-800 to 1000 a month", "-800 to 1000", False),
        ("-500 + 2000 a month", "-500 + 2000", False),
        ("30% a month", "30% a month", False),
    ],
)
def test_a_rate_from_the_tree_is_a_cost_only_if_all_of_it_is_below_zero(text, amount, is_cost):
    item = with_its_rate(Item("", text, False))
    assert (item.amount, item.is_cost) == (amount, is_cost)


@given(st.integers(-(10**6), 10**6), st.integers(1, 10**6), st.sampled_from([".,", ",."]))
def test_a_ranged_rate_typed_on_the_tree_reaches_the_list_whole(low, width, marks):
    style = NumberStyle(*marks)
    text = f"{style.fixed(low)} to {style.fixed(low + width)} a month"
    item = with_its_rate(Item("", read_with_rate(text, style, "year"), False))
    ends = sorted(-each if item.is_cost else each for each in range_in(item.amount))
    assert (ends, item.per) == ([low, low + width], "month")


@pytest.mark.parametrize("unit", ["month", "year"])
def test_a_percentage_a_month_is_not_taken_for_pennies(unit):
    assert read_with_rate("5% a month", NumberStyle(), unit) == "5% a month"


@pytest.mark.parametrize("text", ["30k to 45k - 12k", "30k to 45k - 12k a month"])
def test_a_range_in_a_sum_is_sent_to_a_row_of_its_own(text):
    with pytest.raises(InputError, match="a row of its own"):
        Item.read("Profit", text, False, NumberStyle())
