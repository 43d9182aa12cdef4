import tracemalloc
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.errors import InputError
from core.narrow.combining import network_of
from core.narrow.gathering import Library
from core.narrow.inference import Inference
from core.narrow.network import Attribute, Network
from core.tables.table import Kind
from tests.narrowing import chances, given_findings, narrow, notes, random_network
from tests.samples import example, table
from tests.trees import rows

approx = pytest.approx


def finding(kind, at, width):
    """Its text, and its likelihood."""
    first = np.arange(width) == 0
    return [
        (f"a{at}=v0", first * 1.0),
        (f"a{at}=v0|v1", (np.arange(width) < 2) * 1.0),
        (f"a{at}!=v0", ~first * 1.0),
        (f"a{at}=v0@0.8", np.where(first, 0.8, 0.2 / (width - 1))),
    ][kind]


@settings(max_examples=20)
@given(
    st.integers(0, 999),
    st.integers(0, 5),
    st.dictionaries(st.integers(0, 5), st.integers(0, 3), max_size=4),
)
def test_inference_agrees_with_the_full_joint_in_any_order(seed, about, kinds):
    tables, joint = random_network(seed)
    findings = {at: finding(kind, at, joint.shape[at]) for at, kind in kinds.items()}
    texts, fits = (
        [text for text, _ in findings.values()],
        [(at, fit) for at, (_, fit) in findings.items()],
    )
    found = chances(tables, f"a{about}", *texts)
    assert found == approx(given_findings(joint, about, fits), abs=1e-12)
    assert found == chances(tables, f"a{about}", *reversed(texts))
    everything = Inference(
        network_of(Library(tuple(tables)), ""), {f"a{at}": fit for at, fit in fits}
    ).all_chances()
    for at in range(6):
        assert everything[f"a{at}"] == approx(
            list(given_findings(joint, at, fits).values()), abs=1e-12
        )


@settings(max_examples=12)
@given(st.integers(0, 999))
def test_each_row_agrees_with_the_full_joint_whatever_its_blanks(seed):
    tables, joint = random_network(seed)
    cases = np.random.default_rng(seed).integers(-1, 2, (12, 5))
    lines = [
        ",".join([str(row), *(f"v{i}" if i >= 0 else "" for i in case)])
        for row, case in enumerate(cases)
    ]
    file = table("\n".join(["id,a1,a2,a3,a4,a5", *lines]), "cases")
    answer = narrow([*tables, file], "a0", each=file.id, left_out=(file.id,))
    if not network_of(Library(tuple(tables)), "").connected_to("a0") - {"a0"}:
        assert "none of its columns bears on “a0”" in answer.headline
        return
    for case, row in zip(cases, rows(answer, "each"), strict=True):
        fits = [(at, np.eye(joint.shape[at])[i]) for at, i in enumerate(case, 1) if i >= 0]
        expected = given_findings(joint, 0, fits)
        assert {name: row[name] for name in expected} == approx(expected, abs=1e-12)
    sizes = {row["name"]: row["expected"] for row in rows(answer, "segments")}
    assert sizes["v0"] == approx(sum(row["v0"] for row in rows(answer, "each")))


def test_hundreds_of_unlikely_findings_do_not_underflow():
    lines = ["category,kind,name,probability"]
    for at in range(200):
        lines += [
            f"q{at},{kind},yes,{1e-3 * (2 if at == 0 and kind == 'a' else 1)}" for kind in "ab"
        ]
    assert chances([table("\n".join(lines))], "kind", *(f"q{at}=yes" for at in range(200)))[
        "a"
    ] == approx(2 / 3)


def test_tables_too_tangled_to_work_out_are_refused():
    def even(name, *parents):
        shape = [6] * len(parents)
        return Attribute(
            name, tuple("abcdef"), parents, np.full([*shape, 6], 1 / 6), np.ones(shape)
        )

    pairs = [(f"r{i}", f"c{j}") for i in range(12) for j in range(12)]
    roots = [even(name) for name in sorted({name for pair in pairs for name in pair})]
    network = Network(
        {each.name: each for each in [*roots, *(even(r + c, r, c) for r, c in pairs)]}
    )
    with pytest.raises(InputError, match="too many attributes together"):
        Inference(network, {row + column: np.eye(6)[0] for row, column in pairs}).chances("r0")


def test_too_many_combinations_are_refused_before_any_is_worked_out():
    wide = [
        Attribute(n, tuple(map(str, range(900))), (), np.ones(900), np.array(9)) for n in "abcd"
    ]
    with pytest.raises(InputError, match="too many attributes together"):
        Inference(Network({each.name: each for each in wide}), {}).chances(*"abcd")


def test_records_that_are_said_to_be_a_summary_are_refused_by_name():
    members = example("gym-members").open().table("members")
    members = replace(members, reading=replace(members.reading, kind=Kind.SURVEY))
    assert "Gym members: “left” is split into too many groups" in narrow([members], "left").headline


def test_a_finding_among_thousands_of_values_takes_little_memory():
    rates = table("postcode,rate\n" + "\n".join(f"P{at},{1 + at % 90}%" for at in range(3000)))
    tracemalloc.start()
    found = chances([rates], "rate", "postcode=P5")
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert found["yes"] == approx(0.06)
    assert peak < 8 * 3000**2 / 2


def test_a_zero_in_a_sample_of_known_size_is_half_a_case():
    text = "question,answer,share\npet,cat,0.6\npet,dog,0.4\npet,owl,0"
    assert chances([table(text, sample_size=50)], "pet")["owl"] == approx(0.01 / 1.01)
    assert "impossible" in narrow([table(text)], "pet", "pet=owl").headline


def test_groups_with_no_shares_take_their_sample_sizes_or_are_split_evenly_and_say_so():
    sized = table("category,kind,name,probability,n\nbuys,a,yes,0.5,30\nbuys,b,yes,0.1,10")
    assert chances([sized], "kind") == approx({"a": 0.75, "b": 0.25})
    bare = table("category,kind,name,probability\nbuys,a,yes,0.5\nbuys,b,yes,0.1")
    assert chances([bare], "buys") == approx({"yes": 0.3, "no": 0.7})
    assert "No table gives the overall shares of “kind”" in notes(narrow([bare], "buys"))
    assert "overall shares" not in notes(narrow([bare], "buys", "kind=a"))


def test_a_group_that_one_table_lacks_takes_the_average_and_says_so():
    kinds = table("category,name,probability\nkind,a,0.6\nkind,b,0.2\nkind,c,0.2")
    habits = table("category,kind,name,probability\nbuys,a,yes,0.5\nbuys,b,yes,0.1", "habits")
    assert chances([kinds, habits], "buys", "kind=c")["yes"] == approx(0.4)
    assert "“habits” has no figures on “buys” for “c”" in notes(narrow([kinds, habits], "buys"))


def test_the_range_is_the_jeffreys_interval_and_never_changes():
    shares = table("question,answer,count\nwell,yes,26\nwell,no,24")
    first, again = (rows(narrow([shares], "well"), "answer")[0] for _ in range(2))
    assert (first["low"], first["high"]) == approx((0.405, 0.633), abs=0.006)
    assert first == again


def test_the_threshold_includes_its_edge_and_a_tie_gives_no_verdict():
    assert narrow([table("answer,share\na,0.6\nb,0.4")], "answer").values["verdict"] == "a"
    assert (
        narrow([table("answer,share\na,0.5\nb,0.5")], "answer", threshold=0.5).values["verdict"]
        is None
    )
