import io

import pandas as pd
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from core.baskets.question import Portion
from core.numbers.style import NumberStyle
from core.project.model import Project
from tests.core.baskets.shop import USUAL, WITH_DEAL, till
from tests.driving import choose, click, drop, settle, type_into, visible_text
from tests.samples import example, table
from widgets.baskets.deal import DealPrice


def open_tab(qtbot, window, at):
    tabs = window.page.panel.tabs
    QTest.mouseClick(tabs, Qt.MouseButton.LeftButton, pos=tabs.tabRect(at).center())
    settle(qtbot, window)


def test_a_baker_with_no_prices_weighs_a_deal_and_makes_it_a_tree(qtbot, window, tmp_path):
    baskets = [("Coffee", "Toast")] * 30 + [("Coffee",)] * 200 + [("Tea", "Bun")] * 60
    path = tmp_path / "bakery.csv"
    rows = (f"{at},{item}\n" for at, basket in enumerate(baskets) for item in basket)
    path.write_text("Transaction,Item\n" + "".join(rows))
    window.ask("baskets")
    drop(window, path)
    settle(qtbot, window)
    settle(qtbot, window)
    page, deal_id = window.page, window.page_id
    open_tab(qtbot, window, 2)
    assert not page.panel.tree_button.isEnabled()
    for each, item, price in zip(page.panel.pair, ("cof", "toa"), ("3", "2"), strict=True):
        type_into(each.item, item)
        type_into(each.price, price)
    type_into(page.panel.discount, "0.25")
    settle(qtbot, window)
    assert page.view.headline.text().endswith("which is a guess, the deal just breaks even.")
    assert ", 10 of the 200 who buy Coffee" in page.answer.detail
    type_into(page.panel.take_up, "20%")
    settle(qtbot, window)
    click(page.panel, "Make this a decision tree")
    settle(qtbot, window)
    tree_id = window.page_id
    assert window.page.answer.values["best"] == "Offer it"
    assert window.page.answer.values["value"] == pytest.approx(40 * 0.75 - 30 * 0.25)
    window.go_to(deal_id)
    type_into(window.page.panel.take_up, "12%")
    window.go_to(tree_id)
    settle(qtbot, window)
    assert window.page.answer.values["value"] == pytest.approx(24 * 0.75 - 30 * 0.25)
    window.go_to(deal_id)
    type_into(window.page.panel.discount, "0.9")
    window.go_to(tree_id)
    settle(qtbot, window)
    assert window.page.answer.values["best"] == "Keep prices"
    assert window.project.question(tree_id).title == "Offer Coffee + Toast?"
    window.go_to(deal_id)
    settle(qtbot, window)
    type_into(window.page.panel.pair[1].item, "Bun")
    assert window.project.question(tree_id).title == "Offer Coffee + Bun?"


def test_a_table_that_does_not_look_like_sales_can_be_used_anyway(qtbot, window):
    rows = "".join(
        f"{who},{what},{at}\n"
        for at, (who, what) in enumerate(zip("pqrpqr", "xyzyzx", strict=True))
    )
    window.show_project(Project(tables=(table(f"a,b,c\n{rows}", "Tabs"),)))
    window.ask("baskets")
    settle(qtbot, window)
    assert "“Tabs” does not look right for this" in visible_text(window.page)
    click(window.page, "Use “Tabs” anyway")
    settle(qtbot, window)
    assert window.page.panel.table.currentText() == "Tabs"
    assert window.page.panel.isVisible()


def test_a_click_on_a_price_that_filled_itself_in_lets_it_be_typed_over(qtbot):
    prices = DealPrice(NumberStyle)
    qtbot.addWidget(prices)
    prices.show_discount(Portion(0.1), 5.2)
    with qtbot.waitActive(prices):
        prices.show()
        prices.activateWindow()
    prices.price.setFocus(Qt.FocusReason.MouseFocusReason)
    qtbot.waitUntil(lambda: prices.price.selectedText() == "4.68")


def test_tips_are_unticked_every_pattern_listed_and_an_item_suggested(qtbot, window):
    window.show_project(example("cafe-sales").open())
    settle(qtbot, window)
    page = window.page
    items = page.answer.values["items"]
    click(page.panel, "Tip")
    click(page.panel, "List every pattern")
    settle(qtbot, window)
    assert page.answer.values["items"] == items - 1
    assert len(page.answer.tables[0].rows) == page.answer.values["rules"] > 100
    open_tab(qtbot, window, 1)
    type_into(page.panel.adder, "soup")
    settle(qtbot, window)
    assert page.view.headline.text().startswith("Suggest Bread roll")


def test_a_wrong_column_is_pointed_out_where_it_was_chosen(qtbot, window):
    window.show_project(example("cafe-sales").open())
    settle(qtbot, window)
    panel = window.page.panel
    click(panel, "How the table is read")
    assert (panel.columns.basket.value, panel.columns.item.value) == ("Receipt", "Item")
    choose(panel.columns.item, "Receipt")
    settle(qtbot, window)
    assert "need different columns" in visible_text(panel)


def test_a_deal_that_worked_is_not_a_reason_to_stop_it(qtbot, window, tmp_path):
    def tree_headline():
        window.go_to(tree_id)
        settle(qtbot, window)
        headline = window.page.answer.headline
        window.go_to(deal_id)
        settle(qtbot, window)
        return headline

    (path := tmp_path / "till.csv").write_text(till(USUAL, WITH_DEAL))
    window.ask("baskets")
    drop(window, path)
    settle(qtbot, window)
    settle(qtbot, window)
    open_tab(qtbot, window, 2)
    panel, deal_id = window.page.panel, window.page_id
    for each, item in zip(panel.pair, ("Coffee", "Toast"), strict=True):
        type_into(each.item, item)
        type_into(each.price, "3")
    type_into(panel.discount, "0.30")
    type_into(panel.take_ups.high, "12%")
    settle(qtbot, window)
    click(panel, "Make this a decision tree")
    tree_id = window.page_id
    assert tree_headline().startswith("Choose “Offer it”")
    assert "Was the deal already on from" in tree_headline()
    click(window.page, "No deal has run: count every sale")
    assert tree_headline().startswith("Choose “Keep prices”")
    click(window.page, "No deal has run: count every sale")
    settle(qtbot, window)
    click(window.page, window.page.panel.began_button.text())
    assert "So far 50% of Coffee buyers add Toast." in tree_headline()
    assert not window.page.panel.take_up.isVisible()


def test_a_baker_types_costs_and_the_price_of_the_pair_and_the_tree_is_for_a_month(qtbot, window):
    sales = table(till(USUAL))
    window.show_project(Project(tables=(sales,)))
    window.ask("baskets", sales)
    settle(qtbot, window)
    open_tab(qtbot, window, 2)
    panel = window.page.panel
    typed = (("Coffee", "2.80", "0.60"), ("Toast", "2.20", "0.50"))
    for each, texts in zip(panel.pair, typed, strict=True):
        for field, text in zip((each.item, each.price, each.cost), texts, strict=True):
            type_into(field, text)
    type_into(panel.discount, "15")
    assert (panel.discount.text(), panel.deal_price.price.text()) == ("15%", "4.25")
    type_into(panel.deal_price.price, "4.50")
    settle(qtbot, window)
    assert panel.discount.text() == "0.50"
    rows = pd.read_csv(io.StringIO(till(USUAL)))
    date, sale, item = rows.columns
    baskets = rows.groupby(sale)[item].agg(set)
    both = sum({"Coffee", "Toast"} <= each for each in baskets)
    gain = 0.05 * (sum("Coffee" in each for each in baskets) - both) * 1.2 - both * 0.5
    assert window.page.answer.values["deal_profit"] == pytest.approx(gain)
    click(panel, "Make this a decision tree")
    settle(qtbot, window)
    days = pd.to_datetime(rows[date])
    months = ((days.max() - days.min()).days + 1) / (365.25 / 12)
    assert window.page.answer.values["value"] == pytest.approx(gain / months)
    assert "each month, if you could live with" in window.page.answer.headline
    assert window.page.answer.detail.startswith("The deal is $4.50 the pair.")
