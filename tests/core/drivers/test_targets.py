import pytest

from core.decide.starting import Action, Aim, started_from
from core.numbers.style import NumberStyle
from core.project.answers import Answers
from core.project.feedback import as_decided
from core.project.said import Said
from tests.samples import example


@pytest.mark.parametrize(("cost", "turn"), [(40, "20%"), (100, "50%"), (160, "80%")])
def test_the_groups_to_target_are_told_where_a_linked_offer_stops_paying(cost, turn):
    # It saves 800 one time in four, so it pays above a rate of cost / 200.
    project, answers = example("gym-members").open(), Answers(NumberStyle())
    leavers = project.question("leavers")
    rate = answers.answer(project, leavers).on_offer[0]
    offer = Action("Offer", cost, Aim.PREVENT, 800, 0.25)
    project = project.with_question(started_from(leavers.id, rate, "Offer?", offer, 1))
    split = as_decided(answers, project, leavers, None)
    assert not Said.by(answers.answer(project, leavers)).has_moved(Said.by(split))
    (section,) = (each for each in split.sections if each.title == "Whom to target")
    assert f"“Offer” is best only where the rate is above {turn}" in section.text
    pays, falls_short, whole = section.tables
    assert pays.rows == [row for row in whole.rows if row[2] > cost / 200]
    assert falls_short.rows == whole.rows[len(pays.rows) :]
    is_close = any(low < cost / 200 < high for _, _, _, low, high, _ in whole.rows)
    assert ("could go either way" in section.text) == is_close
    told = as_decided(answers, project, project.questions[-1], None).detail.splitlines()[1]
    assert (pays.rows[0][0] if pays.rows else "No group under “Whom to target”") in told
