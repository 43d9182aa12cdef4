"""A tree in points is told by its outcomes, since a reader has no feel for the points."""

from itertools import zip_longest

from core.answer.model import AnswerTable, Heading
from core.answer.tree_chart import Shape
from core.decide.analysis.study import Study
from core.names import listed

_MOST_OUTCOMES, _MOST_OPTIONS = 3, 3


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
    if not (study.is_scored and study.is_plain_average) or len(study.ranked) < 2:
        return False
    return len(rollback.picks[0]) == 1 and bool(odds_of(study, study.ranked[0]))


def odds_in_words(study: Study) -> str:
    """For a sheet that is read without the tree."""
    if not is_told_by_odds(study):
        return ""
    ours, theirs = (odds_of(study, at) for at in study.ranked[:2])
    rival = f" With {study.named(study.ranked[1])} they are {theirs}." * bool(theirs)
    return f"With this choice, the odds are {ours}.{rival}"


def odds_side_by_side(study: Study) -> AnswerTable:
    """A column of ends for each option that has few."""
    outline, shown = study.outline, study.figures.chance_in_words
    options = [at for at in study.ranked if odds_of(study, at)][:_MOST_OPTIONS]
    columns = (
        [f"{outline.label(end)}: {shown(end)}" for end in outline.children[at]] for at in options
    )
    headings = tuple(Heading("", outline.label(at)) for at in options)
    return AnswerTable("", "The odds", headings, list(zip_longest(*columns, fillvalue="")))


def against_the_rival(study: Study) -> str:
    best, rival = study.ranked[:2]
    ours, theirs = (study.style.money(study.rollback.expected[at]) for at in (best, rival))
    if ours == theirs:
        return f"{study.named(rival)} scores a shade less."
    return f"That averages {ours}, against {theirs} for {study.named(rival)}."
