"""The answer for one set of lists: those that the user ticked, or that one visitor opened."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from core.answer.charts import Bar, Bars
from core.answer.model import AnswerTable, Heading, Section, Standing
from core.names import capitalised, counted, listed, quoted
from core.numbers.style import NumberStyle, Unit
from core.project.context import Context
from core.shortlist.estimates import Shares
from core.shortlist.lists import Lists, Trait, incidence
from core.shortlist.ranking import Ranking
from core.shortlist.study import Leaning, ShortlistAnswer
from core.shortlist.tally import Tally, suggest, tally, trust_in
from core.shortlist.wording import out_of
from core.tables.grid import Positions
from core.tables.sheet import source_of

_SUGGESTED = 5
_IN_A_HEADLINE = 4
_FEW = 3


def profile(
    lists: Lists,
    seen: Positions,
    about: Trait | None,
    threshold: float | None,
    who: str,
    context: Context,
) -> ShortlistAnswer:
    style = context.style
    opened = incidence(np.zeros_like(seen), seen, (1, len(lists.names)))
    tallies = [tally(trait, opened, context.progress) for trait in lists.traits]
    tallies.sort(key=lambda each: (not each.mostly(threshold)[0], -each.counts[0, 0]))
    rankings = [Ranking(each.trait, seen, threshold, style) for each in tallies]
    main = next((each for each in rankings if each.trait is about), rankings[0])
    best, fits = (each[0] for each in suggest(tallies, opened, _SUGGESTED, context.progress))
    suggested = _suggested(lists, tallies, best[fits > 0], fits[fits > 0].tolist())
    ranked = Section(charts=(main.chart(),) if len(main.order) else (), tables=(main.table(),))
    overview = _overview(rankings, style)
    if about:
        headline, detail = main.in_words()
        rest = [replace(overview, title="Every column")] if len(rankings) > 1 else []
        sections = [ranked, *suggested, *main.the_rest(), *rest]
        found = bool(main.listed.any())
    else:
        mostly = [each for each in tallies if each.mostly(threshold)[0]]
        mostly = [each for each in mostly if not each.is_everywhere[0, 0]] or mostly
        headline = _in_words(mostly, len(seen), who, style)
        detail = " ".join(
            f"{quoted(_leaning(each).value)} is a band of {quoted(each.trait.name)}."
            for each in mostly[:_IN_A_HEADLINE]
            if each.trait.bands
        )
        closer = replace(ranked, title=f"More on {quoted(main.trait.name)}", folded=True)
        sections, found = [overview, *suggested, closer], bool(mostly)
    notes = [note for each in ([main] if about else rankings) for note in each.cautions()]
    if len(seen) < _FEW and not about:
        pages = f"{len(seen)} {counted(len(seen), 'page')}"
        notes.append(f"This rests on only {pages}, so take it as a hint.")
    shares = [
        Shares(
            each.trait,
            each.counts,
            len(seen),
            "those seen",
            replace(source_of(each.trait.table), sample_size=len(seen)),
            each.trait.is_single,
        )
        for each in (main, *(other for other in rankings if other is not main))
    ]
    return ShortlistAnswer(
        headline,
        detail,
        Standing.ANSWERED if found else Standing.UNSURE,
        {"seen": len(seen), "lists": len(lists.names), "about": main.trait.name},
        tuple(sections),
        tuple(notes),
        estimates=tuple(one for each in shares for one in each.estimates(context.wanted)),
        spreads=tuple(one for each in shares for one in each.spreads()),
        leanings=tuple(_leaning(each) for each in tallies if each.leans(threshold)[0]),
    )


def _leaning(found: Tally) -> Leaning:
    count, pages = int(found.counts[0, 0]), int(found.pages[0])
    value = found.trait.values[found.values[0, 0]]
    return Leaning(found.trait.name, value, count, pages, trust_in(count, pages))


def _in_words(mostly: Sequence[Tally], pages: int, who: str, style: NumberStyle) -> str:
    if not mostly:
        whose = f"{who}’s" if who else "the"
        return f"Not enough information: {whose} {style.fixed(pages)} pages lean no one way."
    parts = listed(
        f"{quoted(each.value)} ({out_of(each.count, pages, style)})"
        for each in map(_leaning, mostly[:_IN_A_HEADLINE])
    )
    return f"{capitalised(who)} looked mostly at {parts}." if who else f"These are mostly {parts}."


def _overview(rankings: Sequence[Ranking], style: NumberStyle) -> Section:
    rows, bars = [], []
    for each in rankings:
        if not len(each.order):
            continue
        telling = each.order[~each.everywhere[each.order]]
        leaders = each.leaders(each.order if each.trait.is_single or not len(telling) else telling)
        top, trait = leaders[0], each.trait
        names = [trait.values[at] for at in leaders]
        count, usual = int(each.counts[top]), float(trait.usual[top])
        ((_, verdict),) = each.judged(np.array([top]))
        name = names[0] if len(names) == 1 else f"{style.fixed(len(names))} tied"
        rows.append((trait.name, ", ".join(names), count, count / each.seen, usual, verdict))
        leans = len(names) == 1 and count / each.seen > max(usual, 0.5) and not each.everywhere[top]
        bars.append(
            Bar(f"{trait.name}: {name}", count / each.seen, strong=leans, text=each.score(top))
        )
    headings = (
        Heading("attribute", "Column"),
        Heading("name", "Most often"),
        Heading("count", "", Unit.COUNT),
        Heading("share", "Share of seen", Unit.CHANCE),
        Heading("usual_share", "Share of all", Unit.CHANCE),
        Heading("verdict", "The match"),
    )
    chart = Bars("What comes up most in each column", tuple(bars), Unit.CHANCE, span=(0, 1))
    return Section(
        charts=(chart,) if bars else (), tables=(AnswerTable("profile", "", headings, rows),)
    )


def _suggested(
    lists: Lists, tallies: Sequence[Tally], pages: Positions, fits: list[float]
) -> list[Section]:
    rows = [
        (lists.names[page], fit, list(_reasons(tallies, page)))
        for page, fit in zip(pages, fits, strict=True)
    ]
    headings = (
        Heading("name", capitalised(lists.name)),
        Heading("fit", "Fit", Unit.CHANCE),
        Heading("because", "What it shares"),
    )
    table = AnswerTable("suggestions", "", headings, rows, shown=bool(rows))
    return [Section("What to suggest next" if rows else "", tables=(table,))]


def _reasons(tallies: Sequence[Tally], page: int) -> Iterator[str]:
    """The value that earned the page its points in each column, the weightiest first."""
    found = []
    for each in tallies:
        pulls = each.pull_towards(np.array([page]))[0]
        if pulls.max() > 0:
            found.append((pulls.max(), each.trait.values[each.values[0, pulls.argmax()]]))
    return (name for _, name in sorted(found, key=lambda pair: -pair[0]))
