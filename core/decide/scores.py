"""A tree in points is told by its outcomes, since a reader has no feel for the points."""

from core.answer.tree_chart import Shape
from core.decide.analysis.study import Study
from core.decide.question import Rule
from core.names import listed

_MOST_OUTCOMES = 3


def odds_of(study: Study, option: int) -> str:
    """Such as `60% for “Wins” and 40% for “Loses”`. Empty unless it has just a few ends."""
    outline, shown = study.outline, study.figures.chance_in_words
    ends = outline.children[option]
    if outline.shapes[option] is not Shape.CHANCE or len(ends) > _MOST_OUTCOMES:
        return ""
    if any(outline.children[at] for at in ends):
        return ""
    return listed(f"{shown(at)} for {study.named(at)}" for at in ends)


def is_told_by_odds(study: Study) -> bool:
    rollback = study.rollback
    is_plain = rollback.rule is Rule.AVERAGE and not (rollback.tolerance or rollback.rate)
    if not (study.is_scored and is_plain) or len(study.ranked) < 2:
        return False
    return len(rollback.picks[0]) == 1 and bool(odds_of(study, study.ranked[0]))


def against_the_rival(study: Study) -> str:
    best, rival = study.ranked[:2]
    ours, theirs = (study.style.money(study.rollback.expected[at]) for at in (best, rival))
    odds = odds_of(study, rival)
    if not odds:
        return f"That averages {ours}, against {theirs} for {study.named(rival)}."
    score = (
        f"That scores less: {theirs} on average, against {ours}."
        if ours != theirs
        else "That scores a shade less."
    )
    return f"With {study.named(rival)} the odds are {odds}. {score}"
