import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.bands import Bands, banded, bands_for, limits, read_figure, spelled, usual_bands, written
from core.errors import InputError
from core.tables.sheet import read_sheet
from tests.samples import table

EVENTS = Bands("size", (400, 1600), ("sprint", "middle distance", "distance"), "field")


def column_of(*cells):
    lines = [f"row {at},{cell}" for at, cell in enumerate(cells)]
    return read_sheet(table("\n".join(["name,size", *lines]))).column("size")


def test_an_edge_belongs_to_the_band_beneath_it():
    found = banded(column_of(100, 400, 401, 1600, 5000, ""), EVENTS)
    assert list(found) == ["sprint"] * 2 + ["middle distance"] * 2 + ["distance", "field"]


def test_a_blank_with_no_name_is_not_known():
    found = banded(column_of(100, "", 2000), Bands("size", (400, 1600)))
    assert list(found.categories) == ["up to 400", "over 400 and up to 1,600", "over 1,600"]
    assert list(found.codes) == [0, -1, 2]


def test_bands_with_one_name_are_one_band():
    found = banded(column_of(1, 5, 9), Bands("size", (2, 6), ("Extreme", "usual", "extreme")))
    assert list(found) == ["Extreme", "usual", "Extreme"]


def test_a_cell_that_is_no_figure_stays_as_written():
    found = banded(column_of(*range(1, 30), "about 12"), Bands("size", (10,)))
    assert found[-1] == "about 12"


def test_edges_out_of_order_are_refused():
    with pytest.raises(InputError, match="must rise"):
        banded(column_of(1, 2), Bands("size", (5, 3)))


@pytest.mark.parametrize(
    ("cells", "edge", "words"),
    [
        (("5%", "45%"), 0.25, "up to 25%"),
        (("$5", "$45"), 20, "up to $20"),
        (("5 km", "10 km"), 7.5, "up to 7.5 km"),
        ((1990, 2010), 2000, "up to 2000"),
        (("1:05:00", "2:10:00"), 5400, "up to 1:30:00"),
        (("2024-01-05", "2024-03-01"), 19754, "up to 2024-02-01"),
    ],
)
def test_limits_are_written_like_the_column(cells, edge, words):
    assert limits(Bands("size", (edge,)), column_of(*cells))[0] == words


def test_usual_edges_are_round():
    assert usual_bands(column_of(*range(1, 101))).edges == (20, 50, 80)


def test_a_few_figures_need_no_bands_unless_the_user_has_set_some():
    assert bands_for(column_of(1, 2, 3), ()) is None
    assert bands_for(column_of(1, 2, 3), (EVENTS,)) == EVENTS


@given(st.lists(st.integers(-5000, 5000), min_size=2, max_size=60).filter(lambda v: len({*v}) > 1))
def test_usual_bands_hold_every_row_and_tell_some_apart(values):
    column = column_of(*values)
    bands = usual_bands(column)
    codes = list(banded(column, bands).codes)
    assert codes == [sum(value > edge for edge in bands.edges) for value in values]
    assert len(set(codes)) > 1


@pytest.mark.parametrize(
    ("cells", "typed", "figure", "said"),
    [
        ("{} km", "7km", 7, "7 km"),
        ("{}00 m", "400m", 400, "400 m"),
        ("${}", "$7", 7, "$7"),
        ("{} °C", "20", 20, "20 °c"),
        ("{} °C", "20 C", 20, "20 °c"),
        ("{}%", "15", 0.15, "15%"),
        ("{}%", "0.5%", 0.005, "0.5%"),
        ("{}:00:00", "20 min", 1200, "20:00"),
        ("0:{:02}:30", "22:30.999", 1350.999, "22:31"),
        ("2026-03-{:02}", "2026-03-07", 20519, "2026-03-07"),
    ],
)
def test_a_typed_figure_is_read_as_its_column_holds_it_and_is_kept(cells, typed, figure, said):
    text = "\n".join(["x,y", *(f"{cells.format(at)},a" for at in range(1, 21))])
    figures = read_sheet(table(text)).column("x")
    assert read_figure(typed, figures) == pytest.approx(figure)
    assert read_figure(written(figure, figures), figures) == pytest.approx(figure)
    assert spelled(figure, figures) == said
