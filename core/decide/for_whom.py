"""What a decision says of a case that all but breaks even, and of the groups beside it."""

import numpy as np

from core.answer.estimate import Group
from core.answer.model import AnswerTable, Heading, Section
from core.answer.rounding import roughly
from core.decide.analysis.sensitivity import switch_in_words
from core.decide.analysis.turning import Turn, pooled_rate
from core.names import counted, quoted
from core.numbers.style import Unit


def toss_up(turn: Turn) -> str:
    """A headline, since pennies must not pass for a policy."""
    study, rival = turn.study, turn.switch.instead
    best, other = study.named(study.ranked[0]), study.named(rival)
    lead = f"{best} is just {study.style.money(study.lead_as_shown(rival))} ahead of {other}"
    if rival in study.rollback.picks[0]:
        lead = f"{best} and {other} are level"
    return f"It is a toss-up {turn.point.whom}".strip() + f", so either will do: {lead}."


def for_the_groups(turn: Turn) -> tuple[str, str]:
    """Words for the headline, if its advice goes against them, and a line to go beneath it.

    They never overrule it, as the tree and every section are for its own rate.
    """
    point, chance = turn.point, turn.study.style.fine_chance
    groups = [each for each in point.groups_above if each.rate != point.rate.value]
    if not (groups and (point.is_level or point.rate.value < point.at)):
        return "", ""
    own, theirs, is_one = chance(point.rate.value), chance(pooled_rate(groups)), len(groups) == 1
    who = f"the group {quoted(groups[0].name)}" if is_one else f"{len(groups)} groups"
    why = f"The rate is {own} {point.whom}, and {theirs} for {'that group' if is_one else 'those'}."
    rule = f"for {who}, choose {quoted(point.above)}{_gain(turn, groups)}."
    if point.is_level:  # Groups that are as near the line have nothing to add to a toss-up.
        return "", f"If you want one rule {rule} {why}" * (not all(map(point.is_close_for, groups)))
    return f"But as a rule {rule}", why


def for_whom(turn: Turn) -> Section:
    point, style, above = turn.point, turn.study.style, turn.point.groups_above
    sizes, figures = [each.cases for each in above], [each.rate for each in above]
    last, said = Heading("", "Rate", Unit.CHANCE), [point.rule(style)]
    said.append(point.unlike_the_groups(style))
    paragraphs = [said]
    if turn.gains:
        last, figures = Heading("", "Gain each", Unit.MONEY), list(turn.gains.values())
        total = float(np.dot(sizes, figures))
        cases, rate = style.fixed(sum(sizes)), style.fine_chance(pooled_rate(above))
        gains = f"{quoted(point.above)} gains about {roughly(total, Unit.MONEY, style, total / 10)}"
        doubt = ", but that is a close call" * all(map(point.is_close_for, above))
        said = [
            f"Over the whole of the {counted(len(above), 'group')} below, the rate is {rate}.",
            f"As one rule for all {cases} cases there, {gains} in all{doubt}.",
        ]
        paragraphs.append(said)
    if not above:
        said.append(f"No group under {quoted(point.rate.groups_title)} is above it.")
    elif not point.is_level and point.rate.value < point.at and (guess := turn.guess_for(above)):
        said.append(f"For them, {switch_in_words(*guess)}")
    close = list(map(point.is_close_for, above))
    sure = Heading("", "How sure" * any(close))
    headings = (Heading("", "Who"), Heading("", "Cases", Unit.COUNT), last, sure)
    calls = ("close call" if each else "clear" for each in close)
    rows = list(zip((each.name for each in above), sizes, figures, calls, strict=True))
    table = AnswerTable("", "", headings, rows, bool(rows))
    text = "\n".join(" ".join(filter(None, each)) for each in paragraphs)
    return Section("For whom?", text, tables=(table,))


def _gain(turn: Turn, groups: list[Group]) -> str:
    if not turn.gains:
        return ""
    each = np.average([turn.gains[e] for e in groups], weights=[e.cases for e in groups])
    is_close = all(map(turn.point.is_close_for, groups))
    gains = "though it gains only" if is_close else "where it gains"
    return f", {gains} {turn.study.style.money(float(each))} a case"
