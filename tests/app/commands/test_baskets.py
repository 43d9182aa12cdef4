import pandas as pd
import pytest

from tests.core.baskets.shop import USUAL, WITH_DEAL, till
from tests.samples import data_file

CAFE, TWELVE = data_file("cafe_sales"), data_file("sports_shop_sales")


def receipts_with(item):
    return set(pd.read_csv(CAFE).query("Item == @item and Quantity > 0")["Receipt"])


def test_only_rules_worth_acting_on_are_listed_unless_all_are_asked_for(command):
    few, every = (command("baskets", TWELVE, "--support", "0.5", *more) for more in ([], ["--all"]))
    assert few["values"] == every["values"]
    assert (few["tables"]["rules"], len(every["tables"]["rules"])) == ([], 8)
    assert every["tables"]["rules"][0] == {
        "if": ["glove"],
        "then": "headband",
        "baskets": 6,
        "support": 0.5,
        "confidence": 1,
        "lift": 1.5,
    }


def test_a_short_list_rule_has_the_counts_of_the_file(command):
    result = command("baskets", CAFE, "--basket", "receipt", "--item", "item", "--without", "tip")
    rule = result["tables"]["rules"][0]
    ifs, thens = receipts_with(*rule["if"]), receipts_with(rule["then"])
    assert (result["values"]["baskets"], rule["baskets"]) == (3000, len(ifs & thens))
    assert rule["lift"] == pytest.approx(len(ifs & thens) * 3000 / len(ifs) / len(thens))


def test_it_suggests_and_weighs_a_deal_at_the_files_prices(command):
    assert command("baskets", CAFE, "--has", "soup")["values"]["suggestion"] == "Bread roll"
    both = len(receipts_with("Coffee") & receipts_with("Croissant"))
    deal = command("baskets", CAFE, "--deal", "coffee", "croissant")["values"]
    assert deal["given_away"] == pytest.approx(both * 0.57)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (("--item", "Itme"), "cafe_sales.csv: There is no column called “Itme”"),
        (("--support", "1.5"), "between 0% and 100%"),
        (("--has", "sopu"), "Did you mean “Soup”"),
        (("--deal", "tea", "Tea"), "two different items"),
        (("--layout", "flags"), "only 0 and 1"),
    ],
)
def test_bad_options_are_named(refusal, options, message):
    assert message in refusal("baskets", CAFE, *options)


def test_a_deal_that_has_run_is_measured_from_its_date(command, tmp_path):
    (path := tmp_path / "till.csv").write_text(till(USUAL, WITH_DEAL))
    deal = ("baskets", path, "--deal", "Coffee", "Toast", "--prices", "3", "2")
    assert command(*deal)["values"]["jumped_on"] == "2026-03-02"
    assert command(*deal, "--no-deal")["values"]["jumped_on"] is None
    assert command(*deal, "--deal-from", "2026-03-02")["values"]["take_up"] == pytest.approx(0.5)
