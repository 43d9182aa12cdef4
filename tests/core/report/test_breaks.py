from hypothesis import given
from hypothesis import strategies as st

from core.report.breaks import Band, Break, paginate

bands = st.builds(
    Band,
    height=st.floats(30, 70),
    before=st.sampled_from(Break),
    space=st.floats(0, 10),
    header=st.floats(0, 20),
    shrink=st.floats(0, 20),
    stretch=st.floats(0, 20),
)


def starts(bands):
    return [leaf.bands.start for leaf in paginate(bands, 100)]


@given(st.lists(bands, max_size=30))
def test_every_band_is_placed_once_in_order_and_no_page_overflows(bands):
    leaves = paginate(bands, 200)
    assert [at for leaf in leaves for at in leaf.bands] == list(range(len(bands)))
    for leaf in leaves:
        first, *rest = (bands[at] for at in leaf.bands)
        used = sum(each.space_at(leaf.fit) + each.height_at(leaf.fit) for each in rest)
        assert first.header + first.height_at(leaf.fit) + used <= 200 + 1e-6
        assert all(each.before is not Break.ALWAYS for each in rest)


def test_a_chart_gives_way_to_save_a_page():
    chart = Band(height=60, shrink=20)
    (leaf,) = paginate([Band(height=50), chart], 100)
    assert chart.height_at(leaf.fit) == 50


def test_a_heading_goes_over_with_what_it_heads():
    assert starts([Band(height=80), Band(height=10), Band(height=30, before=Break.UGLY)]) == [0, 1]


def test_the_last_page_is_not_left_with_one_line():
    assert starts([Band(height=10)] * 11) == [0, 8]


def test_spaces_give_way_to_save_a_page():
    assert starts([Band(height=10, space=10)] * 5 + [Band(height=4, space=10)]) == [0]
