from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QTabWidget

from core.answer.tree_chart import Slot
from core.decide.question import BLANK_TREE, Input
from core.decide.sketch import branch, choice
from core.project.model import Project
from tests.driving import choose, click, keys, pick, settle, type_into, visible_text
from tests.samples import example
from tests.trees import either, goferbroke, rows, three_businesses, tree
from widgets.decide.inputs_tab import InputsTab
from widgets.parts import Fold

Key, CTRL, LEFT = Qt.Key, Qt.KeyboardModifier.ControlModifier, Qt.MouseButton.LeftButton


def click_on(canvas, position, slot=None):
    QTest.mouseClick(canvas.viewport(), LEFT, pos=canvas.point_of(position, slot))


def headline(qtbot, window):
    settle(qtbot, window)
    return window.page.view.headline.text()


def labels(window):
    return [node.label for node in window.page.panel.question.nodes if node.depth == 1]


@pytest.fixture
def show(qtbot, window):
    def open_with(question):
        window.show_project(Project(questions=(question,)))
        settle(qtbot, window)
        return window.page.panel

    return open_with


def test_the_three_businesses_are_typed_without_the_mouse_and_undone(qtbot, window):
    click(window, "Decide")
    tab, enter = Key.Key_Tab, Key.Key_Return
    keys(Key.Key_Right, "Food truck", enter, tab, "Well", tab, "60%", tab, "$290,500", tab)
    keys("Badly", tab, tab, "-45k", tab, "Restaurant", enter, tab, "Well", tab, "0.52", tab, "600k")
    keys(tab, "Badly", tab, tab, "(128,000)", enter, Key.Key_Left, enter, "Yogurt shop", enter, tab)
    keys("Well", tab, "1/2", tab, "400000", tab, "Badly", tab, tab, "-75,000", enter)
    assert headline(qtbot, window) == (
        "Choose “Restaurant”: it is worth $250,560 on average, $88,060 more than “Yogurt shop”, "
        "with a 48% chance of a loss."
    )
    while window.document.history.index() > 1:
        keys((Key.Key_Z, CTRL))
    assert window.page.panel.question.nodes == BLANK_TREE


def test_a_rate_typed_on_the_tree_is_counted_over_its_period(qtbot, window, show):
    panel = show(tree(choice("", branch("High St."), branch("Mill Lane"))))
    click_on(panel.canvas, 1, Slot.AMOUNT)
    keys("-3,000 a month", Key.Key_Return)
    dialog = window.findChild(QDialog)
    assert (dialog.typed_rows()[0], dialog.period.text()) == (["", "", "3,000 a month"], "a year")
    click(dialog, "Add them up")
    with qtbot.waitActive(window):
        window.activateWindow()
    settle(qtbot, window)
    click_on(panel.canvas, 2, Slot.AMOUNT)
    keys("50k a year", Key.Key_Return)
    assert panel.state.figures.payoffs[1:] == [-36_000, 50_000]


def test_a_tree_is_built_with_the_mouse(qtbot, window):
    click(window, "Decide")
    canvas = window.page.panel.canvas
    click_on(canvas, 1, Slot.LABEL)
    keys("Bet")
    click_on(canvas, 1)
    pick("Then it could go several ways")
    for position, slot, text in (
        (2, Slot.CHANCE, "25%"),
        (2, Slot.AMOUNT, "100"),
        (3, Slot.AMOUNT, "-20"),
    ):
        canvas.finish_typing()
        click_on(canvas, position, slot)
        keys(text, Key.Key_Return)
    assert headline(qtbot, window).startswith("Choose “Bet”: it is worth $10 on average")
    click_on(canvas, 0)
    assert len(labels(window)) == 3


def test_a_bad_chance_is_marked_where_it_was_typed_and_stays(qtbot, window, show):
    panel = show(three_businesses())
    click_on(panel.canvas, 2, Slot.CHANCE)
    keys("1.4", Key.Key_Return)
    assert "needs mending" in headline(qtbot, window)
    caption = panel.canvas.tree.caption(2)
    assert (caption.texts[Slot.CHANCE], caption.faulty) == ("1.4", {Slot.CHANCE})
    assert "1.4 does not" in panel.branch.problem.text()
    assert panel.canvas.tree.caption(4).texts[Slot.VALUE] == "$250,560"


def test_what_is_still_being_typed_is_taken_before_a_save(window, show):
    click_on(show(three_businesses()).canvas, 2, Slot.AMOUNT)
    keys("777")
    window.finish_typing()
    assert window.project.questions[0].nodes[2].payoff == 777


def test_a_branch_is_dragged_above_another(window, show):
    canvas = show(three_businesses()).canvas
    start, end = canvas.point_of(7, Slot.LABEL), canvas.point_of(1, Slot.LABEL)
    QTest.mousePress(canvas.viewport(), LEFT, pos=start)
    QTest.mouseMove(canvas.viewport(), end + QPoint(0, 2))
    QTest.mouseRelease(canvas.viewport(), LEFT, pos=end)
    assert labels(window) == ["Yogurt shop", "Food truck", "Restaurant"]


def test_a_branch_is_cut_and_pasted_into_another_project(qtbot, window, show):
    show(goferbroke())
    keys(Key.Key_Right, (Key.Key_X, CTRL))
    assert labels(window) == ["Sell"]
    show(three_businesses())
    keys((Key.Key_V, CTRL))
    assert labels(window)[-1] == "Drill"
    assert window.page.panel.state.rollback.total(10) == 100


def test_find_unfolds_the_way_to_what_it_finds(window, show):
    panel = show(goferbroke())
    keys(Key.Key_Right, Key.Key_Space)
    assert len(panel.canvas.tree.chart.parents) == 3
    type_into(panel.search, "dry")
    assert (panel.state.node.label, len(panel.canvas.tree.chart.parents)) == ("Dry", 5)


def test_the_canvas_zooms_and_fits(show):
    canvas = show(three_businesses()).canvas
    keys((Key.Key_Equal, CTRL), (Key.Key_Equal, CTRL))
    assert canvas.zoom == pytest.approx(1.44)
    keys((Key.Key_0, CTRL))
    assert canvas.zoom == pytest.approx(1)


def test_renaming_an_input_and_changing_it_moves_the_advice(qtbot, window, show):
    panel = show(goferbroke())
    panel.tabs.setCurrentWidget(panel.inputs)
    view = panel.inputs.view
    view.setFocus()
    view.setCurrentIndex(view.model().index(0, 0))
    keys("chance of oil", Key.Key_Tab, "10%")
    panel.finish_typing()
    assert headline(qtbot, window).startswith("Choose “Sell”")
    assert panel.question.nodes[2].chance == "chance of oil"


def test_one_question_sets_the_risk_tolerance(qtbot, window, show):
    panel = show(three_businesses())
    panel.tabs.setCurrentIndex(3)
    type_into(panel.risk.controls["risk_tolerance"], "100k")
    assert headline(qtbot, window).startswith("Choose “Food truck”")
    click(window, "How much risk can I bear?")
    assert "as good to you as a sure $88,845" in visible_text(window.page.view)


def test_adding_a_test_says_whether_it_pays(qtbot, window, show):
    show(goferbroke())
    click(window, "Add a survey or test…")
    dialog = window.findChild(QDialog)
    type_into(dialog.cost, "30", then=None)
    type_into(dialog.right[0], "60%", then=None)
    assert dialog.verdict.text() == "It pays: it is worth up to $53, and costs $30."
    click(dialog, "Add it to the tree")
    assert headline(qtbot, window).startswith("Choose “Survey first”: it is worth $123")


def test_a_list_of_options_makes_the_tree(qtbot, window):
    click(window, "Decide")
    click(window, "Start from…")
    pick("A list of options")
    dialog = window.findChild(QDialog)
    settle(qtbot, window)
    with qtbot.waitActive(dialog):
        dialog.activateWindow()
    for cell in (
        "Lease A",
        "Busy",
        "70%",
        "50k",
        "",
        "Quiet",
        "",
        "-20k",
        "Lease B",
        "",
        "",
        "25k",
    ):
        keys(cell, Key.Key_Tab)
    click(dialog, "Make the tree")
    assert headline(qtbot, window).startswith("Choose “Lease A”: it is worth $29,000")


def test_a_template_never_replaces_work(qtbot, window, show):
    show(three_businesses())
    click(window, "Start from…")
    pick("Buy or lease")
    assert headline(qtbot, window).startswith("It is a close call. Choose “Buy”")
    assert window.project.questions[0].nodes == three_businesses().nodes


def test_a_link_is_made_followed_and_outlives_its_source(qtbot, window):
    project = example("cafe").open()
    card = project.question("card")
    typed = replace(
        card, nodes=tuple(replace(n, chance=0.1) if n.label == "Joins" else n for n in card.nodes)
    )
    window.show_project(project.with_question(typed), tool="narrow")
    type_into(window.page.panel.about, "joins")
    settle(qtbot, window)
    click(window, "Use in a decision")
    click(window.findChild(QDialog), "Link it")
    assert headline(qtbot, window).startswith("Choose “Offer a card”: it is worth $3.37")
    assert window.page.panel.canvas.tree.caption(2).linked == {Slot.CHANCE}

    click_on(window.page.panel.canvas, 2, Slot.CHANCE)
    pick("Go to “Who is this?”")
    for card, value in zip(window.page.panel.cards, ("afternoon", "sits in"), strict=True):
        choose(card.value, value)
    window.remove("who")
    window.go_to("card")
    assert headline(qtbot, window).startswith("Choose “Don't offer”")
    assert "its last value, 26%, is used" in visible_text(window.page.view)


def test_a_branch_picks_its_own_link(qtbot, window):
    project = example("cafe").open()
    question = goferbroke()
    window.show_project(project.without("card").with_question(question), tool="decide")
    window.page.panel.state.select(2)
    settle(qtbot, window)
    click(window, "Link to an answer…")
    settle(qtbot, window)
    click(window.findChild(QDialog), "Link it")
    assert headline(qtbot, window).startswith(
        "Choose “Drill”: it is worth $625.49"
    )  # 0.906859 × 800 − 100


def test_a_survey_of_the_same_trade_under_two_leases_is_valued_once_and_typed_into_at_once(
    qtbot, window, show
):
    leases = (
        branch(name, rent, then=either("", 0.6, *takings))
        for name, rent, takings in (("High", -240, (500, 150)), ("Side", -110, (250, 150)))
    )
    show(tree(choice("", *leases)))
    click(window, "Add a survey or test…")
    dialog = window.findChild(QDialog)
    assert dialog.focusWidget() is dialog.subject
    # It says "Bad" 44 times in 100. Side street then gains 0.32 × 130 − 0.12 × 120 = 27.2.
    assert dialog.verdict.text().startswith("It pays: it is worth up to $27.20")
    type_into(dialog.cost, "30", then=None)
    click(dialog, "Add it to the tree")
    assert headline(qtbot, window).startswith("It is a close call. Choose “No survey”, then “High”")
    rents = [
        row[0]
        for table in window.page.answer.tables
        if table.name == "switch_points"
        for row in table.rows
    ]
    assert not [name for name in rents if "amount" in name]


def test_an_untitled_question_goes_by_its_first_node_and_enter_opens_a_part(qtbot, window):
    click(window, "Decide")
    keys("Which lease?", Key.Key_Return, Key.Key_Right, "High street", Key.Key_Tab, "5")
    keys(Key.Key_Return)
    settle(qtbot, window)
    assert window.project.questions[0].title == "Which lease?"
    fold = window.page.view.findChildren(Fold)[-1]
    QTest.keyClick(fold.header, Key.Key_Return)
    assert fold.header.isChecked()


@pytest.mark.parametrize("on_the_tree", [True, False])
def test_typing_over_a_cost_without_its_minus_is_pointed_out(qtbot, window, show, on_the_tree):
    panel = show(tree(choice("", branch("High", -48_000.0), branch("Side", -24_000.0))))
    if on_the_tree:
        click_on(panel.canvas, 1, Slot.AMOUNT)
        keys("56,000", Key.Key_Return)
    else:
        panel.state.select(1)
        type_into(panel.branch.controls["payoff"], "56,000")
    settle(qtbot, window)
    assert window.news.message.text() == "“High” was a cost. With no minus sign, $56,000 is a gain."
    type_into(panel.branch.controls["label"], "High Street")
    click(window.news, "Make it a cost")
    assert (panel.question.nodes[1].label, panel.question.nodes[1].payoff) == (
        "High Street",
        -56_000,
    )
    assert not window.news.isVisible()


def test_a_range_stays_a_range_in_its_box_and_can_be_retyped(window, show):
    panel = show(tree(choice("", branch("High", 10.0), branch("Side", 20.0))))
    panel.state.select(1)
    box = panel.branch.controls["payoff"]
    for high in (30, 50):
        type_into(box, f"10-{high}")
        panel.state.select(2)
        panel.state.select(1)
        assert box.text() == f"10 to {high}"
        assert [(each.name, each.high) for each in panel.question.inputs] == [("High amount", high)]


@pytest.fixture
def listing(qtbot, window, show):
    panel = show(tree(choice("", branch("High St"), branch("Mill Lane", 53_000.0))))
    panel.state.select(1)
    click(panel, "List its gains and costs…")
    dialog = window.findChild(QDialog)
    settle(qtbot, window)
    with qtbot.waitActive(dialog):
        dialog.activateWindow()
    return panel, dialog


def test_a_longer_period_asks_about_the_rows_that_have_no_rate(qtbot, window, listing):
    panel, dialog = listing
    keys("takings", Key.Key_Tab, "5k a month", Key.Key_Return, "fit-out", Key.Key_Tab)
    keys(Key.Key_Tab, "9k")
    type_into(dialog.period, "a year", then=None)
    click(dialog, "Add them up")
    settle(qtbot, window)
    click_on(panel.canvas, 1, Slot.AMOUNT)
    (again,) = (each for each in window.findChildren(QDialog) if each.isVisible())
    assert again.table.texts(0) == ["takings", "5,000 a month", ""]
    type_into(again.period, "3 years", then=None)
    click(again, "Add them up")
    assert again.query.text().startswith("“fit-out” and “Mill Lane” will count just once")
    click(again, "Add them up")
    assert headline(qtbot, window).startswith("Choose “High St”: it is worth $171,000")
    click_on(panel.canvas, 1, Slot.AMOUNT)
    (again,) = (each for each in window.findChildren(QDialog) if each.isVisible())
    again.table.item(0, 0).setText("sales")
    again.table.item(0, 1).setText("6000")
    click(again, "Add them up")
    assert "“sales” as 6000 a month." in again.query.text()
    assert again.table.texts(0) == ["sales", "6000 a month", ""]
    click(again, "Add them up")
    assert headline(qtbot, window).startswith("Choose “High St”: it is worth $207,000")
    click_on(panel.canvas, 1, Slot.AMOUNT)
    (again,) = (each for each in window.findChildren(QDialog) if each.isVisible())
    again.table.item(0, 1).setText("100k once")
    click(again, "Add them up")
    assert headline(qtbot, window).startswith("Choose “High St”: it is worth $91,000")


def test_a_one_off_with_the_name_of_a_rate_stays_a_one_off(qtbot, window, listing):
    panel, dialog = listing
    keys("solar", Key.Key_Tab, "9k a month", Key.Key_Tab, "8k")
    type_into(dialog.period, "a year", then=None)
    click(dialog, "Add them up")
    settle(qtbot, window)
    click_on(panel.canvas, 1, Slot.AMOUNT)
    (again,) = (each for each in window.findChildren(QDialog) if each.isVisible())
    click(again, "Add them up")
    assert not again.isVisible()
    assert headline(qtbot, window).startswith("Choose “High St”: it is worth $100,000")


def test_a_leases_takings_and_rent_are_listed_and_the_advice_names_the_rent(qtbot, window, listing):
    panel, dialog = listing
    keys("takings", Key.Key_Tab, "70k to 90k", Key.Key_Return)
    QApplication.processEvents()
    keys("rent", Key.Key_Tab)
    click(dialog, "Add them up")
    assert dialog.problem.text() == "Give “rent” a gain or a cost."
    dialog.table.setFocus()
    keys(Key.Key_Tab, "30% of sales")
    click(dialog, "Add them up")
    assert "“sales” is not a number" in dialog.problem.text()
    dialog.table.setFocus()
    keys("24,000")
    type_into(dialog.period, "a year", then=None)
    click(dialog, "Add them up")
    assert headline(qtbot, window).startswith("Choose “High St”: it is worth $56,000")
    turns = {row["input"]: row["switch_at"] for row in rows(window.page.answer, "switch_points")}
    assert turns["High St: rent"] == pytest.approx(27_000)
    assert not window.page.answer.notes
    assert "$56,000 over a year" in window.page.answer.headline
    assert panel.branch.working.text().startswith("Gains: takings $80,000. Costs: rent $24,000.")
    click_on(panel.canvas, 1, Slot.AMOUNT)
    (again,) = (each for each in window.findChildren(QDialog) if each.isVisible())
    assert again.typed_rows()[:2] == [["takings", "70,000 to 90,000", ""], ["rent", "", "24,000"]]
    assert again.period.text() == "a year"


def test_the_keyboard_leaves_a_grid_and_one_escape_loses_nothing(listing):
    _, dialog = listing
    keys("rent", Key.Key_Tab, Key.Key_Tab, "900", *[Key.Key_Tab] * 4)
    assert QApplication.focusWidget() is dialog.period
    dialog.table.setFocus()
    keys(Key.Key_Escape)
    assert (dialog.isVisible(), QApplication.focusWidget()) == (True, dialog.period)
    assert dialog.typed_rows()[0] == ["rent", "", "900"]
    keys(Key.Key_Escape)
    assert not dialog.isVisible()


def test_escape_leaves_the_inputs(qtbot, window, show):
    panel = show(tree(choice("", branch("A", 1.0), branch("B", 2.0))))
    tabs = panel.findChild(QTabWidget)
    tabs.setCurrentWidget(inputs := panel.findChild(InputsTab))
    inputs.view.setFocus()
    assert QApplication.focusWidget() is inputs.view
    keys(Key.Key_Escape)
    assert QApplication.focusWidget() not in (inputs.view, None)


def test_an_unnamed_tree_goes_by_its_options(window):
    click(window, "Decide")
    keys(Key.Key_Right, "Buy", Key.Key_Down, "Lease", Key.Key_Return)
    assert window.page.panel.question.title == "Buy or Lease?"


def test_the_headline_stays_in_view_when_the_answer_is_scrolled(qtbot, window, show):
    show(three_businesses())
    view = window.page.view
    assert not view.pinned.isVisible()
    click(view, "What would change my mind?")
    settle(qtbot, window)
    assert view.pinned.isVisible()
    assert view.pinned.words.text().startswith("Choose “Restaurant”")


def test_two_costs_that_lose_their_minus_are_mended_together_even_as_a_range(qtbot, window, show):
    panel = show(tree(choice("", branch("High", -48_000.0), branch("Side", -24_000.0))))
    for at, typed in ((1, "50k to 60k"), (2, "30k")):
        click_on(panel.canvas, at, Slot.AMOUNT)
        keys(typed, Key.Key_Return)
        settle(qtbot, window)
    click(window.news, "Make them costs")
    assert panel.state.figures.payoffs[1:] == [-55_000, -30_000]


def two_leases():
    high = branch("High", -42_000, then=either("", 0.6, 110_000, 40_000))
    return tree(choice("", high, branch("Side", -24_000, then=either("", 0.6, 70_000, 45_000))))


@pytest.mark.parametrize(
    ("reply", "turns_at"), [("Yes, always", 23 / 45), ("No, they are separate", 38 / 70)]
)
def test_circles_that_look_alike_are_asked_about(qtbot, window, show, reply, turns_at):
    panel = show(two_leases())
    click(panel, reply)
    settle(qtbot, window)
    assert not panel.lookalikes.isVisible()
    found = [row["switch_at"] for row in rows(window.page.answer, "switch_points")]
    assert pytest.approx(turns_at) in found


def test_typing_after_a_click_on_a_circle_titles_it(show):
    panel = show(two_leases())
    spot = panel.canvas.mapFromScene(panel.canvas.tree.centre(1))
    QTest.mouseClick(panel.canvas.viewport(), LEFT, pos=spot)
    keys("Trade", Key.Key_Return)
    assert (panel.question.nodes[1].label, panel.question.nodes[1].name) == ("High", "Trade")


def test_a_typed_range_is_edited_as_one_and_a_figure_takes_its_place(qtbot, window):
    window.ask("decide")
    settle(qtbot, window)
    state = window.page.panel.state
    state.select(1)
    state.set_field("payoff", state.read("payoff", "60k-80k"))
    assert state.typed("payoff") == "60000 to 80000"
    state.set_field("payoff", state.read("payoff", "60000 to 90000"))
    assert [(each.low, each.high) for each in state.question.inputs] == [(60_000, 90_000)]
    state.set_field("payoff", state.read("payoff", "62000"))
    assert (state.node.payoff, state.question.inputs) == (62_000, ())


def test_a_bare_number_typed_over_a_percentage_is_one(show):
    nodes = choice("", branch("Go", "100 * risk"), branch("Stay", 20))
    panel = show(replace(tree(nodes), inputs=(Input("risk", "50%", 0.25, 0.75),)))
    model = panel.inputs.view.model()
    model.setData(model.index(0, 1), "30")
    model.setData(model.index(0, 3), "60")
    assert panel.question.inputs == (Input("risk", "30%", 0.25, 0.6),)
