from dataclasses import replace
from datetime import date, timedelta

import pytest

from core.baskets.question import Aim, BasketsQuestion
from core.decide.question import REST, DecideQuestion
from core.decide.sketch import branch, choice, gamble
from core.drivers.question import DriversQuestion
from core.narrow.estimates import estimate_key
from core.narrow.matching import matches
from core.narrow.question import NarrowQuestion
from core.narrow.records import records_of
from core.numbers.style import NumberStyle
from core.progress import Progress
from core.project.answers import Answers
from core.project.contrast import contrast
from core.project.file import open_project, save_project
from core.project.kept_tables import cells_of
from core.project.model import Project
from core.project.newer_data import effects_of, with_newer
from core.project.overview import changes_in_words, overview
from core.project.question import Link
from core.project.said import Said
from core.report.model import project_report
from core.shortlist.question import ShortlistQuestion
from core.tables.sheet import read_sheet
from tests.samples import table

TODAY = date.today()
LAST_MONTH = TODAY - timedelta(30)


def members(left, name="members"):
    rows = ["a,yes"] * left + ["a,no"] * (100 - left)
    return replace(table("\n".join(["plan,left", *rows]), name), id=name)


def log(*pages):
    rows = (f"v{at},{page}" for at, page in enumerate(pages * 3))
    return replace(table("\n".join(["visitor,page", *rows]), "log"), id="log")


def renewed(project, newer, day=TODAY):
    effects = effects_of(newer, project, Answers(NumberStyle()), Progress())
    return with_newer(project, newer, effects, day)


def parts(project):
    return {each.title: each for each in project_report(project, "", Answers(NumberStyle())).parts}


@pytest.fixture
def project():
    """The offer is worth 100 × the chance of leaving − 50."""
    leaves = Link("leaving", estimate_key("left", "yes"))
    outcomes = gamble("Leaves?", branch("Yes", 100.0, leaves), branch("No", 0.0, REST))
    nodes = choice("Offer?", branch("Offer", -50.0, then=outcomes), branch("Don't", 0.0))
    questions = (
        NarrowQuestion(id="leaving", title="leaving", about="left"),
        DecideQuestion(id="offer", title="offer", nodes=nodes),
    )
    return Project((members(80),), questions)


def test_what_changed_is_still_told_after_saving_and_opening(project, tmp_path):
    save_project(renewed(project, members(20), LAST_MONTH), path := tmp_path / "a.weighpoint")
    assert parts(open_project(path))["offer"].news.startswith(
        f"The data was updated on {LAST_MONTH}. The advice has changed from “Offer” to “Don't”. "
        "With the older data: Choose “Offer”: it is worth $30"
    )


def test_reloading_a_file_that_is_unchanged_forgets_nothing(project):
    once = renewed(project, members(20))
    assert renewed(once, members(20)).earlier == once.earlier != ()


def test_the_older_answer_follows_a_change_of_currency(project):
    news = parts(replace(renewed(project, members(20)), currency="£"))["offer"].news
    assert "it is worth £30" in news


def test_the_next_update_is_compared_with_the_last(project):
    news = parts(renewed(renewed(project, members(70)), members(60)))["offer"].news
    assert news.startswith(
        "The advice is the same, with new figures. "
        "With the older data: Choose “Offer”: it is worth $20"
    )


@pytest.mark.parametrize(("first_day", "worth"), [(TODAY, "$30"), (LAST_MONTH, "$25")])
def test_tables_renewed_on_one_day_are_one_update(project, first_day, worth):
    project = renewed(project.with_table(members(80, "others")), members(70), first_day)
    assert f"it is worth {worth}" in parts(renewed(project, members(60, "others")))["offer"].news


def test_asking_something_else_is_not_blamed_on_the_data(project):
    project = renewed(project, members(20))
    leaving, offer = project.questions
    renamed = project.with_question(replace(leaving, title="who"))
    assert "80%" in parts(renamed)["who"].news
    edited = project.with_question(replace(leaving, about="plan"))
    edited = edited.with_question(replace(offer, risk_tolerance=500.0))
    assert not parts(edited)["leaving"].news
    assert "newer data and edits: Choose “Offer”" in parts(edited)["offer"].news


def test_an_edit_to_what_feeds_a_decision_is_owned_up_to(project):
    project = renewed(project, members(70))
    assert "and edits" not in parts(project)["offer"].news
    by_hand = project.with_table(members(20))
    asked_anew = project.with_question(replace(project.questions[0], threshold=0.9))
    for each in (by_hand, asked_anew):
        assert "Before newer data and edits" in parts(each)["offer"].news


@pytest.mark.parametrize(("deleted", "kept"), [("members", []), ("offer", ["leaving"])])
def test_what_is_deleted_leaves_no_old_answer_in_the_file(project, deleted, kept):
    project = renewed(project, members(20)).without(deleted)
    assert [each.question for each in project.earlier] == kept


def test_the_visitors_are_still_told_by_the_same_column():
    pages = table(
        "page,sex,level\np1,girls,junior\np2,girls,senior\np3,boys,junior\np4,boys,senior"
    )
    asked = ShortlistQuestion(title="who", table=pages.id, log="log")
    project, newer = Project((pages, log("p1", "p2")), (asked,)), log("p1", "p3")
    assert parts(project)["who"].answer.values["about"] == "sex"
    assert parts(project.with_table(newer))["who"].answer.values["about"] == "level"
    project = renewed(project, newer)
    answer = parts(project)["who"].answer
    assert (answer.values["about"], project.questions[0].about) == ("sex", "")
    assert "6 of 6 visitors look mostly at “junior” pages" in answer.notes[0]


def test_a_question_that_another_table_pinned_meanwhile_still_tells_what_changed():
    pages = table("page,sex,level\np1,girls,a\np2,boys,b\np3,boys,a\np4,girls,b")
    asked = ShortlistQuestion(title="who", table=pages.id, log="log")
    project = Project((pages, log("p1", "p1", "p2"), members(80)), (asked,))
    newer = members(20), log("p2", "p2", "p3")
    effects = [effects_of(each, project, Answers(NumberStyle()), Progress()) for each in newer]
    for each, effect in zip(newer, effects, strict=True):
        project = with_newer(project, each, effect, TODAY)
    assert "With the older data: 6 of 9 visitors" in parts(project)["who"].news


def test_the_rate_shown_is_still_of_the_same_value():
    def shoppers(cash):
        rows = ["a,cash", "b,cash"] * cash + ["a,card", "b,card"] * (50 - cash)
        return replace(table("\n".join(["shop,paid by", *rows])), id="shoppers")

    project = Project((shoppers(20),), (DriversQuestion(title="paid", about="paid by"),))
    assert parts(project.with_table(shoppers(30)))["paid"].answer.values["value"] == "card"
    assert parts(renewed(project, shoppers(30)))["paid"].answer.values["value"] == "cash"


@pytest.mark.parametrize(("edited", "visitors"), [(False, 9), (True, 6)])
def test_a_kept_table_follows_its_log_unless_it_was_edited(edited, visitors, tmp_path):
    pages = replace(table("page,field\na,women\nb,men\nc,men", "pages"), id="pages")
    question = ShortlistQuestion(table="pages", log="log")
    project = Project((pages, log("a", "b")), (question,))
    cells = cells_of(Answers(NumberStyle()).answer(project, question))
    kept = replace(table("a\n1", "kept"), grid=cells, kept_from=question.id, edited=edited)
    project = project.with_question(replace(question, visitor="v0"))
    save_project(project.with_table(kept), path := tmp_path / "a.weighpoint")
    kept = renewed(open_project(path), log("a", "b", "c")).table(kept.id)
    assert len(read_sheet(kept)) == visitors
    assert list(records_of(kept, ()).columns) == ["Pages", "Favourite field"]
    assert matches(kept, {"gender": ["female", "male"]}) == []


def test_a_users_own_change_is_named(project):
    offer = project.question("offer")
    nodes = (offer.nodes[0], replace(offer.nodes[1], payoff=-90.0), *offer.nodes[2:])
    edited = project.with_question(replace(offer, nodes=nodes))
    news = project_report(edited, "", Answers(NumberStyle()), opened=project).parts[0].news
    assert news.endswith("What moved: the cost of “Offer” went from $50 to $90.")


@pytest.mark.parametrize(
    ("title", "heading"),
    [("Narrow down", "What is likely"), ("Narrow down 2", "What is likely 2"), ("2027", "2027")],
)
def test_a_report_does_not_head_an_answer_with_a_tools_name(title, heading):
    question = NarrowQuestion(title=title, about="left")
    assert list(parts(Project((members(80),), (question,)))) == [heading]


def test_looking_at_another_tab_keeps_what_changed():
    def sales(rows):
        return replace(table(f"sale,item\n{rows}", "sales"), id="sales")

    def pairs(item):
        return "".join(f"{n},tea\n{n},{item}\n{n + 100},soup\n" for n in range(40))

    question = BasketsQuestion(title="q", table="sales", aim=Aim.SUGGEST, has=("tea",))
    project = renewed(Project((sales(pairs("jam")),), (question,)), sales(pairs("bun")))
    away = project.with_question(replace(question, aim=Aim.PATTERNS))
    assert not parts(away)["q"].news
    assert parts(away.with_question(question))["q"].news == parts(project)["q"].news != ""


def test_a_finding_that_newer_data_takes_away_is_not_called_advice():
    question = NarrowQuestion(id="leaving", title="leaving", about="left")
    later = renewed(Project((members(80),), (question,)), members(50))
    assert parts(later)["leaving"].news.startswith("The finding has changed.")
    entries = overview(later, None, Answers(NumberStyle()), Progress())
    assert changes_in_words(entries) == "The finding has changed for “leaving”."


def test_news_outlasts_a_look_at_another_attribute(project):
    later = renewed(project, members(40))
    news, question = parts(later)["leaving"].news, later.question("leaving")
    aside = later.with_question(replace(question, about="plan"))
    assert (parts(aside)["leaving"].news, bool(news)) == ("", True)
    assert parts(aside.with_question(question))["leaving"].news == news


def test_a_group_that_changed_one_condition_names_just_that_one():
    was, now = (Said("", lists=(("Targets", (f"plan: a; age: {n}",)),)) for n in (3, 5))
    assert contrast(was, now, "").in_words.endswith(
        "now has “plan: a; age: 5”, in place of “age: 3”."
    )


def test_a_full_stop_in_a_name_ends_no_sentence():
    was, now = (Said(f"Choose “St. John”: it is worth ${n}. It is a close call.") for n in (5, 6))
    assert contrast(was, now, "").answers[0] == "Choose “St. John”: it is worth $5."
