from core.names import UNTITLED
from core.numbers.style import NumberStyle
from core.project.answers import Answers
from core.project.model import Project
from core.report.model import project_report, usual_title
from core.report.page import as_html
from core.shortlist.question import ShortlistQuestion
from tests.samples import bundled, example, table


def page(project, title="Report"):
    report = project_report(project, title, Answers(NumberStyle()))
    return as_html(report, lambda chart, style: "")


def test_two_questions_on_one_log_are_told_apart_and_share_their_tables():
    questions = (
        ShortlistQuestion(title="Shortlist", about="team"),
        ShortlistQuestion(title="Shortlist 2", about="field"),
    )
    html = page(Project(tables=bundled("races", "meets", "visits"), questions=questions))
    assert "<h2>Shortlist: what keeps turning up (field)</h2>" in html
    assert html.count("<h3>Each visitor</h3>") == 1


def test_a_short_report_sums_up_a_crowd_of_visitors_and_names_none():
    pages = ("Women's 100 m", "Women's 400 m", "Men's 400 m")
    rows = (f"visitor {at // 2},{pages[at % 3]}" for at in range(180))
    tables = (*bundled("races"), table("\n".join(["visitor,race", *rows]), "visits"))
    html = page(Project(tables=tables, questions=(ShortlistQuestion(title="Shortlist"),)))
    assert "What else they look at" in html
    assert "visitor 1" not in html


def test_a_title_is_not_repeated_as_the_first_heading():
    project = Project(bundled("meets"), (ShortlistQuestion(title="Which team?"),))
    assert page(project, "Which team?").count(">Which team?</h") == 1


def test_a_short_report_ranks_the_factors_by_a_chart_alone():
    html = page(example("gym-members").open())
    assert "Each factor’s strength" in html
    assert "Highest and lowest rates" not in html


def test_several_questions_lend_their_report_no_heading_as_its_title():
    project = example("gym-members").open()
    first = project.questions[0].title
    assert usual_title(project, UNTITLED) == usual_title(project, first.rstrip("?")) == "Findings"
    assert usual_title(project, UNTITLED, to_save=True) == first
    assert usual_title(project, "spring review") == "Spring review"
