"""A Fill the gaps question's answer."""

from dataclasses import replace

from core.answer.model import Problem, Standing
from core.errors import InputError
from core.fill import sections
from core.fill.cautions import cautions, contrast
from core.fill.cautions import people as headcount
from core.fill.choices import settled, value_to_target
from core.fill.estimates import of_groups, of_totals, spread_of
from core.fill.every_column import every_column
from core.fill.filled import Guesses, filled_table
from core.fill.filling import Filling, Totals, fill
from core.fill.grounds import arithmetic, basis, of_the_join, sources_of
from core.fill.people import MOST_VALUES, Asked, Clues, People, read_people
from core.fill.question import FillQuestion
from core.fill.study import FillAnswer
from core.names import find_name, listed, quoted
from core.project.context import Context
from core.tables.notes import on_stray_cells


def answer(question: FillQuestion, context: Context) -> FillAnswer:
    """Even a refusal carries what was worked out, so that the panel can offer a way to mend it."""
    people, about = None, None
    try:
        question = settled(question, context)
        if not question.table:
            return FillAnswer("Add a table with some blanks to begin.", standing=Standing.WAITING)
        tables = tuple(context.table(each) for each in (question.table, question.other) if each)
        keys = question.key, question.other_key
        people = read_people(tables, keys, question.bands, context.style)
        if question.every_column:
            made = every_column(people, _clues(question, people), bool(question.using), context)
        elif about := _about(question, people):
            made = _one_column(question, people, about, context)
        else:
            made = FillAnswer(
                "There are no gaps to fill yet.",
                "This needs a column that some people answered and others left blank, or a second "
                "table to join.",
                Standing.WAITING,
            )
        made = replace(made, notes=(*of_the_join(people, context.style), *made.notes))
    except InputError as error:
        place = error.place if error.place[:1].isalpha() or not question.other else "key"
        made = FillAnswer(
            str(error), "", Standing.BAD_INPUT, problems=(Problem(place, str(error)),)
        )
    return replace(made, question=question, people=people, about=about)


def _about(question: FillQuestion, people: People) -> Asked | None:
    if question.about:
        return _few_valued(people.column(question.about, "about"), "about")
    gappy = [each for each in reversed(people.columns) if each.is_usual and each.blanks]
    return max(gappy, key=lambda each: each.blanks, default=None)


def _few_valued(column: Asked, place: str) -> Asked:
    if len(column.values) > MOST_VALUES:
        raise InputError(
            f"{quoted(column.name)} has {len(column.values):,} different answers, and the limit is "
            f"{MOST_VALUES}. Choose a column with fewer.",
            place,
        )
    return column


def _clues(question: FillQuestion, people: People) -> Clues:
    if not question.using:
        return Clues(tuple(each for each in people.columns if each.is_usual))
    chosen = (_few_valued(people.column(name, "using"), "using") for name in question.using)
    return Clues(tuple(each for each in dict.fromkeys(chosen) if each.values))


def _one_column(
    question: FillQuestion, people: People, about: Asked, context: Context
) -> FillAnswer:
    if not 0 <= question.threshold <= 1:
        raise InputError("The threshold must lie between 0% and 100%.", "threshold")
    clues, style = _clues(question, people), context.style
    if question.using and clues.columns == (about,):
        raise InputError(f"{quoted(about.name)} cannot be filled in from itself.", "using")
    if not about.values:
        return _nothing(people, about, f"no one answered {quoted(about.name)}", context)
    target = value_to_target(about.values, about.counts.tolist())
    if question.value:
        target = about.values.index(find_name(question.value, about.values, "answer", "value"))
    if not about.blanks:
        totals = Totals(about, about.counts.astype(float), [])
        return FillAnswer(
            f"There are no gaps to fill: everyone answered {quoted(about.name)}.",
            values={"value": about.values[target]},
            sections=(sections.totals_section(about, totals, about.values[target], style),),
            estimates=tuple(of_totals(totals, sources_of(people))),
            spreads=(spread_of(totals),),
        )
    if filling := fill(about, clues, bool(question.using), context.progress):
        return _filled(question, people, filling, target, context)
    others = [each for each in clues.columns if each is not about]
    if any(((each.codes >= 0) & (about.codes >= 0)).any() for each in others):
        return _nothing(people, about, "no one with a blank is like anyone who answered", context)
    other = quoted(others[0].name) if len(others) == 1 else "another question"
    return _nothing(
        people, about, f"no one answered both {quoted(about.name)} and {other}", context
    )


def _nothing(people: People, about: Asked, why: str, context: Context) -> FillAnswer:
    return FillAnswer(
        f"Nothing can be inferred: {why}.",
        "Ask some people both questions. About 30 would make a start.",
        Standing.UNSURE,
        {"people": people.count, "blanks": about.blanks, "value": None},
        (sections.totals_section(about, None, "", context.style),),
    )


def _filled(
    question: FillQuestion, people: People, filling: Filling, target: int, context: Context
) -> FillAnswer:
    about, totals, check, style = filling.about, filling.totals, filling.check, context.style
    value, unlike, sources = about.values[target], contrast(filling), sources_of(people)
    expected, low, high = (style.fixed(each[target]) for each in (totals.expected, *totals.range))
    together, chances = sections.together(filling, target, style)
    columns = (column for each in (about, *filling.used) for column, _ in each.parts)
    notes = [*on_stray_cells(columns), *cautions(filling, unlike, style)]
    wanted = (people.column(name, "using") for name in question.using)
    if unused := [quoted(each.name) for each in wanted if each not in (about, *filling.used)]:
        notes.append(
            f"Not used: {listed(unused)}. No one who answered gave it, or others tell more."
        )
    detail = f"Likely between {low} and {high}. Known so far: {style.fixed(about.counts[target])}."
    if people.in_both:
        detail += f" {headcount(people.in_both, style)} matched on {quoted(question.key)}."
    return FillAnswer(
        f"About {expected} of the {style.fixed(people.count)} would say {quoted(value)} for "
        f"{quoted(about.name)}.",
        detail,
        values={
            "people": people.count,
            "blanks": len(filling.blanks),
            "overlap": filling.in_both,
            "value": value,
            "using": [clue.name for clue in filling.used],
            **chances,
            "unlike_p_value": unlike and unlike.p_value,
            "accuracy": check and check.accuracy,
            "guessing_accuracy": check and check.guessing_accuracy,
            "skill": check and check.skill,
        },
        sections=(
            sections.totals_section(about, totals, value, style),
            together,
            sections.targets(people, filling, target, question.threshold, style),
            sections.checked(filling, target, style),
            sections.each_person(people, filling, target),
        ),
        notes=tuple(notes),
        basis=basis(people, tuple(arithmetic(filling, target, unlike, style))),
        estimates=(
            *of_groups(filling, target, sources[0], context.wanted),
            *of_totals(totals, sources),
        ),
        spreads=(spread_of(totals),),
        used=tuple(filling.used),
        filled=filled_table(people, {about: Guesses.of(filling)}, style, filling),
    )
