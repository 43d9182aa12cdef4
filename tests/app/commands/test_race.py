import csv

import pytest

from tests.samples import OUTSIDE, data_file, needs_outside

LOG, RACES = data_file("running_club_log"), data_file("running_club_races")
RUNNING = OUTSIDE / "running"


def test_results_alone_give_a_forecast(command):
    answer = command("race", "--result", "half=1:45", "--result", "10k=47:00", "--weekly-miles", 35)
    assert answer["values"]["seconds"] == pytest.approx(13937.0, abs=0.06)
    methods = {row["method"]: row["seconds"] for row in answer["tables"]["methods"]}
    assert methods["Riegel"] == pytest.approx(13135.1, abs=0.06)


def test_a_treadmill_run_is_the_best_only_if_it_is_trusted(command, tmp_path):
    runs = [f"2026-10-{day:02},Running,16,1:36:00" for day in range(1, 29)]
    runs += ["2026-10-29,Treadmill Running,8,0:35:00"]
    (log := tmp_path / "log.csv").write_text("\n".join(["date,type,distance (km),time", *runs]))
    for options, km, seconds in (((), 16, 5760), (["--trust-treadmill"], 8, 2100)):
        methods = command("race", log, *options)["tables"]["methods"]
        (riegel,) = (row["seconds"] for row in methods if row["method"] == "Riegel")
        assert riegel == pytest.approx(seconds * (42.195 / km) ** 1.06)


def test_one_jog_outdoors_does_not_speak_for_a_treadmill_runner(command, tmp_path):
    runs = [f"2026-10-{day:02},Treadmill Running,16,1:20:00" for day in range(1, 28)]
    runs += ["2026-10-29,Running,6,0:42:00"]
    (log := tmp_path / "log.csv").write_text("\n".join(["date,type,distance (km),time", *runs]))
    assert command("race", log)["values"] == command("race", log, "--trust-treadmill")["values"]


def test_a_shorter_race_uses_riegel(command):
    answer = command("race", "--result", "10k=47:00", "--distance", "half", "--goal", "1:45")
    assert answer["values"]["seconds"] == pytest.approx(2820 * 2.10975**1.06)
    assert answer["values"]["goal"] == 6300


def test_a_summary_adds_up_the_whole_file(command):
    with LOG.open(encoding="utf-8") as file:
        distances = [float(row["distance (km)"]) for row in csv.DictReader(file)]
    answer = command("race", LOG, "--summary")
    assert answer["values"]["runs"] == len(distances)
    assert answer["values"]["km"] == pytest.approx(sum(distances))
    assert sum(row["km"] for row in answer["tables"]["weeks"]) == pytest.approx(sum(distances))


def test_a_runner_gets_the_same_forecast_alone_as_in_the_squad(command):
    squad = command("race", "--squad", LOG, "--on", "2026-10-11")["tables"]["runners"]
    alone = command("race", LOG, "--on", "2026-10-11", "--athlete", "runner 10")["values"]
    assert [squad[9][key] for key in ("runner", "seconds", "low", "high")] == [
        "Runner 10",
        *(alone[key] for key in ("seconds", "low", "high")),
    ]


def test_features_are_exported_as_one_table(command, tmp_path):
    command("race", LOG, "--past", RACES, "--features", "weekly", "-o", tmp_path / "weekly.csv")
    rows = list(csv.reader((tmp_path / "weekly.csv").read_text("utf-8-sig").splitlines()))
    assert (len(rows), len(rows[0])) == (1 + 24, 3 + 68)


def test_a_unit_is_asked_for_and_a_run_restored(command, refusal, tmp_path):
    (log := tmp_path / "log.csv").write_text(
        "date,distance,time\n2026-03-01,5,45:00\n2026-03-02,40,7:00:00"
    )
    message = refusal("race", log, "--summary")
    assert "log.csv" in message
    assert "--unit miles" in message
    options = ("race", log, "--summary", "--unit", "miles")
    assert command(*options)["values"]["set_aside"] == 1
    assert command(*options, "--restore", 1)["values"]["set_aside"] == 0


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((), "Give a training log"),
        (("--result", "1:45:00"), "needs the form"),
        (("--result", "sprint=1:45:00"), "not a race"),
        (("--result", "half=0:10:00"), "too fast"),
        ((LOG, "--on", "soon"), "not a date"),
        ((LOG, "--athlete", "Runner 99"), "no runner called"),
        ((data_file("cafe_habits"),), "cafe_habits.csv: a training log needs"),
        (("--squad", data_file("cafe_habits")), "squad sheet"),
    ],
)
def test_bad_input_gets_one_message(refusal, arguments, cause):
    assert cause in refusal("race", *arguments)


@needs_outside
def test_a_real_build_up_gives_its_worked_value(command):
    answer = command("race", RUNNING / "club_logs.csv", "--athlete", 2, "--on", "2015-04-12")
    assert answer["values"]["seconds"] == pytest.approx(12586.8, abs=0.06)


@needs_outside
def test_real_marathoners_are_predicted_within_the_target(command):
    survey = RUNNING / "survey_marathoners.csv"
    with survey.open(encoding="utf-8") as file:
        actual = {row["runner"]: float(row["marathon_s"]) for row in csv.DictReader(file)}
    rows = command("race", "--squad", survey)["tables"]["runners"]
    assert len(rows) == 445
    assert sum(abs(row["seconds"] - actual[row["runner"]]) for row in rows) / 445 <= 710
    assert (
        0.75
        <= sum(row["low"] <= actual[row["runner"]] <= row["high"] for row in rows) / 445
        <= 0.87
    )
