import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.baskets.layout import find_layout, layout_for, suits
from core.baskets.question import Aim, Layout, Shape
from core.baskets.reading import read_takings
from core.tables.files import load_table
from tests.core.baskets.shop import asked, baskets_in
from tests.samples import OUTSIDE, bundled, needs_outside, table

SALES = [{"tea", "cake"}, {"tea", "jam", "bun"}, {"cake"}, {"bun", "tea"}]
MONTHS = ("January", "February", "March", "April", "May", "June")
WAYS = {
    "lines": "tea,cake\ntea,jam,bun\ncake\nbun,tea",
    "numbered lines": "1,tea,cake\n2,tea,jam,bun\n3,cake\n4,bun,tea",
    "lines that end in a number": "tea,cake,T1\ntea,jam,bun,T2\ncake,T3\nbun,tea,T4",
    "lines that end in a price": "1,tea,cake,4.50\n2,tea,jam,bun,6\n3,cake,2.50\n4,bun,tea,4.50",
    "lines under one word": "Values\ntea,cake\ntea,jam,bun\ncake\nbun,tea",
    "headed lines": "Item 1,Item 2,Item 3\ntea,cake,\ntea,jam,bun\ncake,,\nbun,tea,",
    "headed, numbered lines": """
        Sale,Item 1,Item 2,Item 3
        1,tea,cake,
        2,tea,jam,bun
        3,cake,,
        4,bun,tea,
    """,
    "lines with gaps": "tea,,cake\n,tea,jam,bun\n,cake,,\nbun,tea,,",
    "brackets before a remark": "[tea, cake],ok\n[tea, jam, bun],ok\n[cake],\n[bun, tea],late",
    "rows with tags": """
        order,item,tags
        1,tea,[hot]
        1,cake,[]
        2,tea,[hot]
        2,jam,[]
        2,bun,[]
        3,cake,[]
        4,bun,[]
        4,tea,[hot]
    """,
    "brackets": "[tea, cake]\n[tea, jam, bun]\n[cake]\n[bun, tea]",
    "quoted brackets": "['tea', 'cake'],\n['tea', 'jam', 'bun'],\n['cake'],\n['bun', 'tea']",
    "JSON lines": '["tea", "cake"]\n["tea", "jam", "bun"]\n["cake"]\n["bun", "tea"]',
    "one line": "[[tea, cake], [tea, jam, bun], [cake], [bun, tea]]",
    "braces after a number": "sale,items\n1,{tea, cake}\n2,{tea, jam, bun}\n3,{cake}\n4,{bun, tea}",
    "brackets in a cell": """
        sale,items,total
        1,"['tea', 'cake']",4
        2,"[tea, jam, bun]",5
        3,[cake],2
        4,"[bun, tea]",3
    """,
    "a list in a cell": 'sale,items\n1,"tea, cake"\n2,"tea, jam, bun"\n3,cake\n4,"bun, tea"',
    "WooCommerce": """
        Order #,Status,Product(s),Items sold
        1,completed,"2× tea, 1× cake",3
        2,completed,"1× tea, 1× jam, 1× bun",3
        9,cancelled,1× jam,1
        3,completed,1× cake,1
        4,completed,"1× bun, 1× tea",2
    """,
    "rows": "Receipt,Product\n1,tea\n1,cake\n2, Tea\n2,jam\n2,bun\n2,bun\n3,cake\n4,bun\n4,tea",
    "rows out of order": "item,order_id\ntea,1\ntea,2\ncake,3\nbun,4\ncake,1\njam,2\nbun,2\ntea,4",
    "rows in other words": "Bon,Ware\n1,tea\n1,cake\n2,tea\n2,jam\n2,bun\n3,cake\n4,bun\n4,tea",
    "rows in other words, with titles and a remark": """
        Café
        March
        Kunde,Ware,Notiz
        Ann,tea
        Ann,cake,gift
        Bob,tea
        Bob,jam
        Bob,bun
        Cy,cake
        Di,bun
        Di,tea
    """,
    "rows with no headings": "T1,tea\nT1,cake\nT2,tea\nT2,jam\nT2,bun\nT3,cake\nT4,bun\nT4,tea",
    "customer and day": """
        Member,Date,Item
        7,2025-01-01,tea
        7,2025-01-01,cake
        7,2025-01-02,tea
        7,2025-01-02,jam
        7,2025-01-02,bun
        8,2025-01-02,cake
        9,2025-01-02,bun
        9,2025-01-02,tea
    """,
    "flags": "tea,cake,jam,bun\n1,1,0,0\n1,0,1,1\n0,1,0,0\n1,0,0,1",
    "numbered flags": """
        id,tea,cake,jam,bun
        1,True,True,False,False
        2,True,False,True,True
        3,False,True,False,False
        4,True,False,False,True
    """,
    "quantities": "sale,tea,cake,jam,bun\n1,2,1,,\n2,1,,1,3\n3,,1,,\n4,1,,,1",
}


def read(text, left_out=()):
    typed = table(text)
    assert suits(typed)
    return read_takings(typed, layout_for(typed), left_out)


@pytest.mark.parametrize("way", WAYS)
def test_each_way_of_writing_sales_gives_the_same_baskets(way):
    assert baskets_in(read(WAYS[way]).sales) == SALES


@pytest.mark.parametrize("text", ["a,b\na,c\nb,c\na,b", "a,b\nb,c", "a,b,c\na,b,d\na,b,c\na,c,d"])
def test_a_first_sale_is_not_taken_for_headings(text):
    assert baskets_in(read(text).sales) == [set(line.split(",")) for line in text.split()]


@pytest.mark.parametrize(
    "text",
    [
        "soap milk,eggs milk,rice,cake,cola,bread milk,eggs",
        "tea,milk tea,milk cake,bun cake,bun,jam",
        "figs,tea kale bread,cake,ham,figs nuts,eggs,jam,bun",
        "eggs figs figs milk figs,bread bun,soap",
    ],
)
def test_a_few_sales_whose_items_barely_repeat_are_all_read(text):
    typed = table(text.replace(" ", "\n"))
    found = read_takings(typed, layout_for(typed)).sales
    assert baskets_in(found) == [set(line.split(",")) for line in text.split()]


@given(
    st.lists(st.lists(st.sampled_from(["tea", "jam", "bun", "7up"]), min_size=1, unique=True)),
    st.sampled_from(["T{}", "{}", "{}.50", "£{}.99", "2025-01-01 09:{:02}"]),
)
def test_a_figure_after_the_last_item_is_never_an_item(more, figure):
    sales = [*map(sorted, SALES), *more[:40]]
    text = "\n".join(",".join([*sale, figure.format(10 + at)]) for at, sale in enumerate(sales))
    assert baskets_in(read(text).sales) == [set(sale) for sale in sales]


def test_one_sale_may_lack_its_closing_figure():
    found = read(WAYS["lines that end in a number"] + "\njam,tea").sales
    assert baskets_in(found) == [*SALES, {"jam", "tea"}]


def test_remarks_after_a_price_are_no_items():
    text = "a,b,c,total,notes\ntea,cake,,4,\ntea,jam,bun,6,late\ncake,,,2,\nbun,tea,,4,\njam,,,3,"
    found = read_takings(table(text), Layout(Shape.LINES)).sales
    assert baskets_in(found) == [*SALES, {"jam"}]


@pytest.mark.parametrize("item", ["Value bread", "Purchase cover"])
def test_a_first_item_may_have_a_word_like_a_heading(item):
    assert baskets_in(read(f"{item}\n{WAYS['lines']}").sales) == [{item}, *SALES]


def test_a_first_row_that_could_be_headings_or_a_sale_is_pointed_out():
    answer = asked(table("snack,drink\nnuts\nbread,cola\nfigs"))
    assert answer.values["baskets"] == 3
    assert answer.notes == ("Left out: 1 line taken for headings.",)


def test_items_parted_by_spaces_get_the_cause():
    assert "separator" in asked(table("tea cake\ntea jam bun\ncake\nbun tea")).detail


def test_shopify_orders_that_were_cancelled_or_refunded_go_whole():
    takings = read("""
        Name,Financial Status,Lineitem quantity,Lineitem name,Lineitem price,Cancelled at,Id
        #1,paid,1,Mug,8.00,,11
        #1,,2,"Tea, loose",4.50,,
        #1,,1,Tip,2.00,,
        #2,refunded,1,Mug,8.00,,12
        #2,,1,Spoon,1.00,,
        #3,paid,1,Mug,8.00,2025-05-11 09:55:16 -0400,13
        #3,,1,Spoon,1.00,,
        #4,partially_refunded,1,Mug,9.00,,14
        #5,voided,1,Spoon,1.00,,15
    """)
    assert baskets_in(takings.sales) == [{"Mug", "Tea, loose", "Tip"}, {"Mug"}]
    assert takings.skipped == {"from cancelled orders": 2, "for returns or refunds": 2, "voided": 1}
    assert (takings.extras, takings.prices["Mug"]) == (["Tip"], 8.5)


def test_a_till_voids_and_returns_single_lines():
    takings = read("""
        Order Id,Menu Item,Gross Price,Qty,Void?
        900000000000000001,Soup,10.00,2,false
        900000000000000001,Roll,1.00,1,True
        900000000000000002,Roll,1.00,1,false
        900000000000000002,NONE,0,1,false
        900000000000000002,,0,1,false
        900000000000000003,Soup,-5.00,-1,false
    """)
    assert baskets_in(takings.sales) == [{"Soup"}, {"Roll"}]
    assert takings.skipped == {"voided": 1, "for returns or refunds": 1, "with no item": 2}
    assert takings.prices == {"Soup": 5, "Roll": 1}


def test_postage_stays_until_it_is_unticked():
    text = "order,item\n1,Mug\n1,POSTAGE\n2,Postage\n3,Mug"
    assert len(read(text).sales) == 3
    assert "“POSTAGE” may not be goods" in asked(table(text)).notes[0]
    assert "no “postge” to leave out" in asked(table(text), left_out=("postge",)).notes[0]
    assert baskets_in(read(text, ("postage",)).sales) == [{"Mug"}, {"Mug"}]


def test_the_columns_can_be_changed():
    typed = table("order,item,kind\n1,tea,drink\n1,cola,drink\n2,bun,food\n2,tea,drink")
    by_kind = read_takings(typed, Layout(Shape.ROWS, ("order",), "kind"))
    assert baskets_in(by_kind.sales) == [{"drink"}, {"drink", "food"}]
    (problem,) = asked(typed, layout=Layout(Shape.ROWS, ("order",), "order")).problems
    assert problem.place == "layout"


def test_nothing_but_returns_is_refused():
    assert (
        "only lines are those for returns"
        in asked(table("order,item,qty\n1,Mug,-1\n2,Cup,-1")).headline
    )


def test_other_tables_are_not_taken_for_sales():
    others = bundled("gym_members", "video_game_groups", "mile_records", "cafe_habits")
    assert [each.name for each in others if suits(each)] == []


def test_a_year_is_not_a_sale_of_its_months():
    rows = [f"{year},{month},{year + len(month)}" for year in (2025, 2026) for month in MONTHS]
    assert not suits(table("\n".join(["Year,Month,Sales", *rows])))


@needs_outside
def test_real_records_are_not_taken_for_sales():
    for name in ("telco", "steak_survey", "apiclus1"):
        assert find_layout(load_table(OUTSIDE / "records" / f"{name}.csv")) is None


def test_a_gap_in_a_list_is_not_the_item_above():
    text = "jam,bun,tea\n,tea,bun\n,bun,tea\n,tea,jam\n,,bun"
    assert read(text).sales.sizes.tolist() == [3, 2, 2, 2, 1]


def test_padded_titles_are_shortened_and_still_told_apart():
    text = 'order,item\n1,"Mug | tea, gift"\n1,"Star | sheet, gift"\n1,"Star | flakes, gift"'
    assert read(text).sales.short_names == ["Mug", "Star", "Star (title 2)"]


@given(
    st.sampled_from(["", "order,item,qty,price", "a,b", "items", "Item 1,Item 2"]),
    st.lists(
        st.lists(st.sampled_from([*"ab01[]", "", "-1", "NONE", "[a]"]), max_size=4), max_size=8
    ),
    st.sampled_from([None, Layout(Shape.LINES), Layout(Shape.FLAGS)]),
    st.sampled_from(Aim),
)
def test_any_table_gets_counts_that_fit_it_or_a_message(header, rows, layout, aim):
    typed = table("\n".join([header or "b", *map(",".join, rows)]))
    answer = asked(typed, layout=layout, aim=aim, has=("a",))
    assert answer.problems or 1 <= answer.values["baskets"] <= typed.grid.height * typed.grid.width


def test_a_stray_word_among_the_flags_is_named():
    answer = asked(table("tea,cake,jam\nabout 1,1,0\n1,0,1\n0,1,0\n1,0,0"))
    assert answer.headline == "typed, row 2, column “tea”: “about 1” should be 0 or 1."
