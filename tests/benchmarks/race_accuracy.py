"""How well race times are predicted, on other people's real results.

A rival to the published formulas is fitted without the athlete whom it predicts. Its gain is
given with a standard error that counts each athlete once.
"""

from itertools import pairwise

import numpy as np
import pandas as pd
from sklearn.ensemble import BaggingRegressor
from sklearn.linear_model import QuantileRegressor
from sklearn.model_selection import GroupKFold, cross_val_predict

from core.progress import Progress
from core.race import formulas
from core.race.club.comparison import compare
from core.race.club.features import filled_features
from core.race.club.past import read_past
from core.race.distances import MARATHON
from core.race.forecast import Method, Runner, forecast
from core.race.logs.reading import read_log
from core.race.logs.squad_sheet import read_squad
from core.race.question import Result
from core.tables.files import load_table
from tests.benchmarks.timing import show
from tests.samples import OUTSIDE

RUNNING = OUTSIDE / "running"


def report(name, forecasts, actual, most):
    predicted = np.array([each.finish.seconds for each in forecasts])
    riegel = np.array([each.methods[Method.RIEGEL] for each in forecasts])
    error = np.abs(predicted - actual).mean()
    target = f"at most {most}; Riegel {np.abs(riegel - actual).mean():.0f}"
    show(f"{name}: mean absolute error of {len(actual)}", f"{error:.0f} s", target, error <= most)
    held = share_inside(forecasts, actual)
    show("  inside the 80% range", f"{held:.1%}", "75% to 87%", 0.75 <= held <= 0.87)
    for chance in (0.25, 0.5, 0.75):
        goals = [each.finish.time_beaten_with(chance) for each in forecasts]
        show(f"  beat a goal that was given {chance:.0%}", f"{np.mean(actual < goals):.0%}")
    return predicted


def share_inside(forecasts, actual):
    pairs = zip(forecasts, actual, strict=True)
    return np.mean([each.finish.low <= time <= each.finish.high for each, time in pairs])


def rival(name, predicted, usual, actual, athletes):
    gains = np.abs(usual - actual) - np.abs(predicted - actual)
    noise = np.linalg.norm(np.bincount(athletes, gains - gains.mean())) / len(gains)
    error = np.abs(predicted - actual).mean()
    show(f"  {name}", f"{error:.0f} s", f"gain {gains.mean():.0f} ± {noise:.0f} s")


def corrected(figures, usual, actual, athletes):
    """The forecast, with a median regression of its own errors."""
    ratios, model = np.log(actual / usual), QuantileRegressor(alpha=0)
    folds = {"groups": athletes, "cv": GroupKFold(10)}
    return usual * np.exp(cross_val_predict(model, np.array(figures), ratios, **folds))


def survey():
    path = RUNNING / "survey_marathoners.csv"
    people, runners = pd.read_csv(path), read_squad(load_table(path), MARATHON).runners.values()
    actual, athletes = people["marathon_s"].to_numpy(float), np.arange(len(people))
    forecasts = [forecast(each) for each in runners]
    usual = report("Survey", forecasts, actual, 710)
    one = np.array([each.methods[Method.VICKERS_ONE] for each in forecasts])
    rival("one race only", one, usual, actual, athletes)
    rival("mean of the one- and two-race models", np.sqrt(one * usual), usual, actual, athletes)
    figures = np.column_stack(
        [
            np.log([usual, people["weekly_km"], people["age"]]).T,
            people["sex"] == "F",
            [[each.basis[-1].km == km for km in (5, 10)] for each in forecasts],
        ]
    )
    refitted = corrected(figures, usual, actual, athletes)
    rival("corrected for age, sex, distances and speed", refitted, usual, actual, athletes)
    unknown = [forecast(Runner(results=each.results)) for each in runners]
    times = np.array([each.finish.seconds for each in unknown])
    rival("with no weekly distance given", times, usual, actual, athletes)
    show("    inside the 80% range", f"{share_inside(unknown, actual):.1%}")
    pairs = [each.results[-2:] for each in runners if len(each.results) > 1]
    for way, step in (("longer", 1), ("shorter", -1)):
        known, wanted = zip(*(pair[::step] for pair in pairs), strict=True)
        made = [forecast(Runner(results=(a,)), b.km) for a, b in zip(known, wanted, strict=True)]
        held = share_inside(made, [each.seconds for each in wanted])
        show(f"  up to the half, the {way} of {len(pairs)} pairs: inside the range", f"{held:.1%}")


def repeats(races):
    """Marathons run within a year of the same runner's last, which is given as a result."""
    in_order = sorted(races, key=lambda race: (race.athlete, race.date))
    pairs = [
        (last, race)
        for last, race in pairwise(in_order)
        if last.athlete == race.athlete and (race.date - last.date).days <= 365
    ]
    actual = np.array([race.seconds for _, race in pairs])
    athletes = np.array([int(race.athlete) for _, race in pairs])
    made = [
        forecast(Runner(results=(Result(MARATHON, last.seconds),), training=race.build_up.training))
        for last, race in pairs
    ]
    last, log = (np.array([e.methods[m] for e in made]) for m in (Method.LONG_RACE, Method.BLEND))
    to_beat = round(np.abs(log - actual).mean())
    usual = report("Club logs and the last marathon", made, actual, to_beat)
    then = [forecast(Runner(training=race.build_up.training)).finish.seconds for race, _ in pairs]
    rival("the last marathon alone", last, usual, actual, athletes)
    rival("the log alone", log, usual, actual, athletes)
    rival("the last marathon, moved as the log has", last * log / then, usual, actual, athletes)


def club():
    log = read_log(load_table(RUNNING / "club_logs.csv"))
    races = read_past(load_table(RUNNING / "club_marathons.csv"), log).races
    actual = np.array([race.seconds for race in races])
    athletes = np.array([int(race.athlete) for race in races])
    trainings = [race.build_up.training for race in races]
    usual = report("Club logs", [forecast(Runner(training=t)) for t in trainings], actual, 850)
    comparison = compare(races, Progress())
    for trial in comparison.trials[1:]:
        name = f"{trial.method}, {trial.features}" if trial.features else trial.method
        rival(name, trial.predicted, usual, actual, athletes)
    show("  the method chosen", comparison.chosen.method)
    figures = filled_features([race.build_up for race in races])
    peer = BaggingRegressor(n_estimators=100, random_state=0)
    bagged = cross_val_predict(peer, figures, actual, groups=athletes, cv=GroupKFold(10))
    rival("scikit-learn's bagging, combined", bagged, usual, actual, athletes)
    rival(
        "blend, rescaled",
        corrected(np.zeros((len(races), 1)), usual, actual, athletes),
        usual,
        actual,
        athletes,
    )
    parts = [[formulas.tanda(t.weekly_km, t.pace), t.runs.km.max()] for t in trainings]
    refitted = corrected(np.log(np.column_stack([parts, usual])), usual, actual, athletes)
    rival("blend, reweighted and with the longest run", refitted, usual, actual, athletes)
    repeats(races)


if __name__ == "__main__":
    if RUNNING.is_dir():
        survey()
        club()
    else:
        print("Skipped: the real results are absent.")
