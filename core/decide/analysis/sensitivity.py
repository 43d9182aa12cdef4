"""What would change my mind?"""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from core.answer.charts import Axis, Chart, Look, Mark, Plot, Series
from core.answer.estimate import Floats
from core.answer.model import AnswerTable, Gist, Heading, Section
from core.decide.analysis.levers import Lever
from core.decide.analysis.study import MOST_LISTED, OPTIONS_CHARTED, Study
from core.decide.analysis.switches import Search, Switch
from core.decide.analysis.tornado import swing, tornado
from core.decide.scores import is_told_by_odds
from core.decide.variation import Variation
from core.names import listed, quoted, without_a_long_aside
from core.numbers.style import Unit
from core.project.question import Link

TITLE = "What would change my mind?"

_LINE_POINTS, _MAP_POINTS = 121, 41
_SMALL_CHANCE, _NEAR_CHANCE, _HAIR = 0.25, 0.015, 0.002
_TOLD_FROM, _FAR, _ABOUT_AS_NEAR = 12, 3, 2
_MOST_MAP_WORK = 20_000
_ALONE = "Each holds only while the other figures stay as they are."
_MOST_TOLD = 4
_OTHERS = "Other figures could turn it too."


def what_would_change(study: Study, search: Search, level_with: int | None) -> tuple[Section, str]:
    """The section, and its opening. An option that is `level_with` the best is no runner-up."""
    tried, found = search.tried, search.found
    # What changes the first choice is told before what changes a later one.
    near = sorted(found[:_TOLD_FROM], key=lambda each: (each.lever.is_nothing, each.decision > 0))
    # A chance that was guessed is usually the least sure figure, so the nearest is always told.
    guessed = [each for each in near if each.is_of_a_guess]
    unsure = guessed or [
        each for each in near if each.lever.span and isinstance(each.lever.targets[0], str)
    ]
    leading = [each for each in unsure[:1] if each.distance < _ABOUT_AS_NEAR * near[0].distance]
    leading = [each for each in leading if each.decision == near[0].decision]
    in_range = list(filter(_is_in_range, near))
    if is_told_by_odds(study):  # A reader has no feel for the points.
        leading = [each for each in near if isinstance(each.lever.targets[0], Link)][:1] or leading
    told = list(dict.fromkeys([*leading, *near[:2], *guessed[:1], *in_range[:1]]))
    tables = _tables(study, found, told[:1], level_with is not None)
    is_tabled = len(tables[0].rows) > _MOST_TOLD
    in_words = list(dict.fromkeys([*told[:1], *guessed[:1]])) if is_tabled else told
    sentences = [
        switch_in_words(study, switch, before)
        for before, switch in pairwise([None, *in_words])
        if switch
    ]
    if len({e.lever for e in found if e.distance < _FAR and not e.lever.is_nothing}) > 1:
        sentences[0] += f" {_OTHERS}"
    if tipping := [each for each in found if each.instead == level_with]:
        sentences = [_either_way(study, tipping)]
    charts: list[Chart] = []
    if tried:
        if (swings := tornado(study, tried)).bars:
            charts.append(swings)
        charted = _charted(study, [lever for lever, _ in tried], [*told, *found])
        charts.append(_one_figure(study, charted[0], found))
        if len(charted) > 1 and len(study.ranked) > 1:
            charts += _two_figures(study, charted[0], charted[1], found)
    is_tied = bool(study.ranked) and len(study.rollback.picks[0]) > 1
    if is_tied:
        sentences.insert(0, "Even a slight change in favour of one would settle the tie.")
    elif not found and tried and len(study.ranked) > 1:
        which = "No one figure" if len(tried) == len(study.levers) else "No figure that was tried"
        sentences = [f"{which}, however far it moves, changes the advice."]
    section = Section(
        TITLE,
        " ".join([*sentences, *[_ALONE] * (len(found) > 1 and not tipping)]),
        tuple(charts),
        tables,
        folded=True,
        gist=Gist.NOTHING if is_told_by_odds(study) else Gist.TABLE,
    )
    nearest = sentences[:1] if found or is_tied else []
    return section, " ".join(nearest)


def _either_way(study: Study, found: list[Switch]) -> str:
    """Of a choice that is all but level, so that neither option is said to be best."""
    switch = next((each for each in found if each.is_of_a_guess), found[0])
    said, rival = _as_said(switch), study.named(switch.instead)
    return f"The tree tips to {rival} if {said.lever.phrase} is {_limit(study, said)}."


def switch_in_words(study: Study, switch: Switch, before: Switch | None = None) -> str:
    where = f"After {study.named(switch.decision)}, " if switch.decision else ""
    chosen = listed(map(study.named, study.rollback.picks[switch.decision][:3]), "or")
    said = _as_said(switch)
    change = f"{said.lever.phrase} {'rises' if said.rises else 'falls'} {_limit(study, said)}"
    if said.lever.is_mid_range:  # The user typed the ends, and never this figure.
        change = f"{change.removesuffix(')')}, the middle of its range)"
    link = said.lever.targets[0]
    if isinstance(link, Link) and study.figures.estimates[link].is_a_guess:
        change = change.replace("(now ", "(guessed at ")  # Or it would pass for today's share.
    if before and before.instead == switch.instead:
        return f"{study.named(switch.instead)} also wins if {change}."
    return (
        f"{where}{chosen} stays best unless {change}; then {study.named(switch.instead)} is better."
    )


def _is_in_range(switch: Switch) -> bool:
    span = switch.lever.span
    return bool(span and span[0] <= switch.at <= span[1])


def _as_said(switch: Switch) -> Switch:
    """People speak of a cost without its minus sign."""
    if switch.lever.as_a_cost and switch.at <= 0:
        return replace(switch, lever=switch.lever.cost, at=-switch.at, rises=not switch.rises)
    return switch


def _limit(study: Study, switch: Switch) -> str:
    lever, style = switch.lever, study.style
    at, now = lever.show(switch.at, style), lever.show(lever.base, style)
    way, usual = "above" if switch.rises else "below", style.show(lever.base, lever.unit)
    if lever.unit is Unit.CHANCE or lever.is_percentage:
        is_on_the_edge = 0 < abs(switch.at - lever.base) < _HAIR * abs(lever.base)
    else:
        is_on_the_edge = switch.at != lever.base and style.show(switch.at, lever.unit) == usual
    if is_on_the_edge:
        return f"{way} where it is (now {now})"
    if (
        lever.unit is Unit.CHANCE
        and abs(switch.at - lever.base) < _NEAR_CHANCE
        and lever.base > 0.1
    ):
        digits = 3 if abs(switch.at - lever.base) > 0.001 else 4
        at, now = (f"{style.number(100 * each, digits)}%" for each in (switch.at, lever.base))
    elif lever.unit is Unit.CHANCE and not at[0].isdigit():  # Not “above under 0.1%”.
        at = f"{style.number(100 * switch.at, 1 if switch.at < 0.5 else 6)}%"
    elif lever.unit is Unit.CHANCE and style.fine_chance(switch.at) == now:
        now = f"{style.number(100 * lever.base, 4)}%"
    return f"{way} {at} (now {now})"


def _tables(
    study: Study, found: list[Switch], first: list[Switch], is_level: bool
) -> tuple[AnswerTable, AnswerTable]:
    """Readers are spared blank amounts and far-fetched changes. Programs get them all."""
    headings = (
        Heading("input", ""),
        Heading("", "Figure"),
        Heading("base", ""),
        Heading("switch_at", ""),
        Heading("change", "If it goes"),
        Heading("then", "Then choose"),
    )
    rows = {
        each: (
            each.lever.name,
            _as_said(each).lever.name,
            each.lever.base,
            each.at,
            _limit(study, _as_said(each)),
            study.outline.trail(each.instead, 2).removeprefix("… › ")
            + " again" * (each.instead in study.rollback.picks[each.decision]),
        )
        for each in found[:MOST_LISTED]
    }
    near = [
        (*row[:-2], row[-2].replace("(now ", "(now\N{NO-BREAK SPACE}"), row[-1])
        for each, row in sorted(
            rows.items(), key=lambda pair: (pair[0] not in first, not _is_in_range(pair[0]))
        )
        if not each.lever.is_nothing and each.distance < _FAR
    ]
    title, shown = "Where the tree tips" if is_level else "Where the advice turns", headings
    if len(winners := {row[-1] for row in near}) == 1:  # That leaves room in a narrow panel.
        title += f" to {quoted(*winners)}"
        shown = (*headings[:-1], replace(headings[-1], title=""))
    return (
        AnswerTable("", title, shown, near, bool(near)),
        AnswerTable("switch_points", "Every switch point", headings, list(rows.values()), False),
    )


def _charted(study: Study, levers: list[Lever], found: list[Switch]) -> list[Lever]:
    by_name = {lever.name: lever for lever in study.levers}
    chosen = [by_name[name] for name in study.question.charted if name in by_name]
    return list(dict.fromkeys([*chosen, *(switch.lever for switch in found), *levers]))[:2]


def _reach(lever: Lever, found: list[Switch]) -> tuple[float, float]:
    """Wide enough to show its range and its nearest switch points."""
    near = [each.at for each in found if each.lever is lever][:2]
    points = [*swing(lever), lever.base, *near]
    if lever.unit is Unit.CHANCE:
        return 0.0, (2 * max(points) if 0 < max(points) < _SMALL_CHANCE else 1.0)
    margin = (max(points) - min(points)) * 0.3 or lever.size / 2
    return min(points) - margin, max(points) + margin


def _one_figure(study: Study, lever: Lever, found: list[Switch]) -> Plot:
    values = np.linspace(*_reach(lever, found), _LINE_POINTS)
    worth, valid = Variation(study.rollback, lever.targets, study.progress).run(
        lever.moved_to(values)
    )
    series = tuple(
        Series(
            study.outline.label(at) if at else "",
            Look.LINE,
            _as_charted(lever, values[valid]),
            study.in_money(worth[at])[valid],
            tone=tone,
        )
        for tone, at in enumerate(study.ranked[:OPTIONS_CHARTED] or [0])
    )
    return Plot(
        "The options as one figure changes",
        _axis(lever),
        Axis(study.worth_title, Unit.MONEY),
        series,
    )


def _two_figures(study: Study, one: Lever, other: Lever, found: list[Switch]) -> list[Plot]:
    variation = Variation(study.rollback, (*one.targets, *other.targets), study.progress)
    if variation.cost > _MOST_MAP_WORK:
        return []
    spans = [_reach(lever, found) for lever in (one, other)]
    middles = (np.arange(_MAP_POINTS) + 0.5) / _MAP_POINTS
    x, y = (
        each.ravel() for each in np.meshgrid(*(low + middles * (high - low) for low, high in spans))
    )
    worth, valid = variation.run(one.moved_to(x) | other.moved_to(y))
    x, y = _as_charted(one, x), _as_charted(other, y)
    best = np.where(valid, np.argmax([worth[at] for at in study.ranked], axis=0), -1)
    series = tuple(
        Series(study.outline.label(at), Look.TILES, x[best == tone], y[best == tone], tone=tone)
        for tone, at in enumerate(study.ranked)
        if np.any(best == tone)
    )
    across, up = map(_axis, (one, other), spans)
    return [Plot("The best option as two figures change", across, up, series)]


def _as_charted(lever: Lever, values: Floats) -> Floats:
    return -values if lever.as_a_cost else values


def _axis(lever: Lever, span: tuple[float, float] | None = None) -> Axis:
    if lever.as_a_cost:
        lever, span = lever.cost, span and (-span[1], -span[0])
    unit = Unit.CHANCE if lever.is_percentage else lever.unit
    return Axis(without_a_long_aside(lever.name), unit, span=span, marks=(Mark(lever.base, "now"),))
