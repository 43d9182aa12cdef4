import pandas as pd

from tests.driving import answering, choose, click, drop, file_named, settle, type_into
from tests.samples import data_file, example


def test_an_owner_joins_two_surveys_and_saves_the_filled_table(qtbot, window, tmp_path):
    frame = pd.read_csv(data_file("films_and_cocktails"))
    for name in ("film", "cocktail"):
        frame[["person", name]].dropna().to_csv(tmp_path / f"{name}.csv", index=False)
    window.ask("fill")
    question = window.project.questions[0].id
    drop(window, tmp_path / "film.csv", tmp_path / "cocktail.csv")
    settle(qtbot, window)
    window.go_to(question)
    settle(qtbot, window)
    page = window.page
    assert page.panel.key.currentText() == "person"
    type_into(page.panel.about, "cocktail")
    settle(qtbot, window)
    assert page.view.headline.text().startswith("About 103 of the 1,050")
    with answering(file_named(tmp_path / "filled.csv")):
        click(page.panel, "Export the filled table…")
        qtbot.waitUntil((tmp_path / "filled.csv").exists, timeout=30_000)
    saved = pd.read_csv(tmp_path / "filled.csv")
    assert round(saved["chance of White Russian"].sum()) == 103
    assert (saved["known or estimate"] == "estimate").sum() == 500


def test_the_target_and_the_columns_can_be_changed(qtbot, window):
    window.show_project(example("films-and-cocktails").open())
    settle(qtbot, window)
    page = window.page
    type_into(page.panel.threshold, "90%")
    settle(qtbot, window)
    assert "No one else has a chance of 90%" in page.answer.sections[2].text
    choose(page.panel.value, "another cocktail")
    click(page.panel, "Columns to go by")
    settle(qtbot, window)
    click(page.panel, "film")
    assert page.panel.using.ticks["film"].isChecked()  # The only one cannot be taken away.
    assert page.view.headline.text().startswith("About 947")
    type_into(page.panel.about, "Every column")
    settle(qtbot, window)
    assert page.view.headline.text() == "1,000 blanks in 2 columns now have an estimate."


def test_a_sites_few_responses_are_spread_over_all_its_visitors(qtbot, window, tmp_path):
    pages = ("Women's 100 m", "Women's 400 m"), ("Men's 400 m", "Men's 1600 m")
    log = [f"v{at},{page}" for at in range(100) for page in pages[at % 4 == 0]]
    said = [f"v{at},{'male' if at % 4 == 0 else 'female'}" for at in range(30)]
    (tmp_path / "log.csv").write_text("\n".join(["visitor,race", *log]))
    (tmp_path / "responses.csv").write_text("\n".join(["visitor,gender", *said]))
    files = data_file("runner_survey"), data_file("races"), *tmp_path.glob("*.csv")
    drop(window, *files)
    settle(qtbot, window)
    window.ask("shortlist")
    settle(qtbot, window)
    click(window.page.panel, "Use the visitors in other tools")
    settle(qtbot, window)
    window.ask("fill")
    settle(qtbot, window)
    assert window.page.view.headline.text().startswith("About 75 of the 100 would say “female”")
