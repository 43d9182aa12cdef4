from dataclasses import replace

import numpy as np
import pytest

from core.decide.linking import linked, places_for
from core.decide.sketch import branch, choice, gamble
from core.decide.starting import Action, Aim, started_from
from core.errors import InputError
from core.narrow.question import Finding
from core.numbers.style import NumberStyle
from core.project.answers import Answers
from core.project.question import Link
from tests.samples import example
from tests.trees import rows, tree


@pytest.fixture
def answers():
    return Answers(NumberStyle())


def cafe(**findings):
    project = example("cafe").open()
    known = tuple(Finding(name.replace("_", " "), (value,)) for name, value in findings.items())
    return project.with_question(replace(project.question("who"), findings=known))


@pytest.mark.parametrize(
    ("findings", "joins", "worth", "best"),
    [
        ({}, 0.375, 0.75, "Offer a card"),
        ({"time_of_visit": "morning", "seating": "takeaway"}, 0.520364, 3.366554, "Offer a card"),
        ({"time_of_visit": "afternoon", "seating": "sits in"}, 0.256473, -1.383482, "Don't offer"),
    ],
)
def test_a_finding_changes_the_cafes_advice(answers, findings, joins, worth, best):
    project = cafe(**findings)
    answer = answers.answer(project, project.question("card"))
    assert [each.value for each in answer.linked.values()] == [pytest.approx(joins, abs=1e-6)]
    offer = next(row for row in rows(answer, "options") if row["option"] == "Offer a card")
    assert (offer["value"], answer.values["best"]) == (pytest.approx(worth, abs=1e-6), best)


@pytest.mark.parametrize("removed", ["who", "habits"])
def test_deleting_a_source_keeps_the_last_value_and_says_so(answers, removed):
    before = cafe()
    after = answers.remembering(before.without(removed), before, wait=True)
    answer = answers.answer(after, after.question("card"))
    assert answer.values["value"] == pytest.approx(0.75)
    assert "no longer has a source, so its last value, 38%, is used" in answer.notes[0]


def test_a_loop_of_links_is_refused():
    project = cafe()
    outer = tree(choice("", branch("Open", Link("card", "worth"))), title="Outer")
    card = project.question("card")
    looped = replace(card, nodes=choice("", branch("Back", Link(outer.id, "worth"))))
    with pytest.raises(InputError, match=r"loop.*“Offer a card\?” and “Outer”"):
        project.with_question(outer).with_question(looped)


def test_estimates_from_one_table_vary_together_across_questions(answers):
    project = cafe()
    who = project.question("who")
    first, second = (
        answers.answer(project, replace(who, id=name, threshold=t))
        for name, t in (("a", 0.5), ("b", 0.9))
    )
    draws = [
        first.estimates[0].draw(50),
        second.estimates[1].draw(50),
        second.estimates[2].draw(50),
    ]
    assert np.std(draws[0]) > 0
    assert np.sum(draws, axis=0) == pytest.approx(np.ones(50))


def test_linking_a_chance_makes_another_branch_take_the_rest(answers):
    project = cafe()
    commuter = answers.answer(project, project.question("who")).estimates[0]
    bet = tree(gamble("", branch("Yes", 100, 0.5), branch("No", 0, 0.5)))
    bet = linked(bet, places_for(bet, commuter, {})[0], "who", commuter)
    assert answers.answer(project.with_question(bet), bet).values["value"] == pytest.approx(45)


def test_an_attributes_values_become_linked_branches(answers):
    project = cafe()
    (spread,) = answers.answer(project, project.question("who")).spreads
    new = started_from("who", spread, "New", Action())
    chances = answers.answer(project.with_question(new), new).linked
    assert [chances[node.chance].value for node in new.nodes[2:5]] == pytest.approx(
        [0.45, 0.3, 0.25]
    )


@pytest.mark.parametrize(
    ("aim", "ahead", "otherwise"),
    [
        (Aim.BET_ON, 0.45 * 800 - 60, 0),
        (Aim.PREVENT, -0.45 * 3 / 4 * 800 - 60, -0.45 * 800),
        (Aim.BRING_ABOUT, (0.45 + 0.55 / 4) * 800 - 60, 0.45 * 800),
    ],
)
def test_a_chance_and_a_few_figures_make_a_whole_decision(answers, aim, ahead, otherwise):
    project = cafe()
    commuter = answers.answer(project, project.question("who")).estimates[0]
    new = started_from("who", commuter, "New", Action("Offer", 60, aim, 800, 0.25))
    options = rows(answers.answer(project.with_question(new), new), "options")
    assert [(each["option"], each["value"]) for each in options] == [
        ("Offer", pytest.approx(ahead)),
        ("Don't", pytest.approx(otherwise)),
    ]
