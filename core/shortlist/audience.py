"""The answer for a whole visit log: what each visitor looks at, and how many do so."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from scipy.sparse import csr_array

from core.answer.charts import Bar, Bars
from core.answer.estimate import finding_on
from core.answer.model import AnswerTable, Gist, Heading, Note, Section, Standing
from core.names import capitalised, counted, listed, quoted, some_of, unused_name
from core.numbers.style import NumberStyle, Unit
from core.project.context import Context
from core.shortlist.estimates import Shares
from core.shortlist.lists import NEARLY_EVERY, Lists, Trait
from core.shortlist.study import ShortlistAnswer
from core.shortlist.tally import Tally, suggest, tally
from core.shortlist.visits import Visits
from core.shortlist.wording import band_limits, out_of
from core.spelling import is_vague
from core.tables.grid import Positions
from core.tables.sheet import source_of

_SUGGESTED = 3
_BARS_SHOWN, _COLUMNS_CHARTED = 8, 5
_GROUPS_LISTED = 20
_MOST_PAIRS = 500_000_000
_FEW_VISITORS = 20


@dataclass(frozen=True, eq=False)
class _Groups(Shares):
    by_chance: Callable[[int], float]


def audience(
    lists: Lists,
    visits: Visits,
    about: Trait | None,
    lead: str,
    threshold: float | None,
    context: Context,
) -> ShortlistAnswer:
    style = context.style
    pages = np.diff(visits.opened.indptr)
    cases = int((pages > 0).sum())
    tallies = [tally(trait, visits.opened, context.progress) for trait in lists.traits]
    source = replace(source_of(visits.table), sample_size=cases)
    groups = [
        _Groups(
            each.trait,
            _sizes(each, each.mostly(threshold)),
            cases,
            "visitors",
            source,
            exclusive=True,
            by_chance=partial(each.mostly_by_chance, threshold=threshold),
        )
        for each in tallies
    ]
    # The clearest column puts many visitors in one group that is not just what every page has.
    groups.sort(key=lambda each: -(each.counts * (1 - each.trait.usual)).max())
    clearest = groups[0]
    groups.sort(key=lambda each: each.trait is not about if about else each.trait.name != lead)
    main = groups[0]
    largest = (main.trait.values[at] for at in np.flatnonzero(main.counts == main.counts.max()))
    leading = (main.estimate(int(at)) for at in np.argsort(-main.counts, kind="stable"))
    suggests = len(visits.visitors) * len(lists.names) <= _MOST_PAIRS
    suggestions, reasons = (
        _suggestions(lists, tallies, visits.opened, context) if suggests else ([], [])
    )
    each = _each(visits, tallies, threshold, suggestions)
    how = "over half" if threshold is None else f"at least {style.chance(threshold)}"
    is_crowd = len(visits.visitors) > _FEW_VISITORS
    one_by_one = Gist.NOTHING if is_crowd else Gist.AS_IN_VIEW
    charted = groups[1:_COLUMNS_CHARTED] if is_crowd else []
    charted.sort(key=lambda each: each.trait.name)  # So that newer data keeps their order.
    charts = tuple(chart for other in charted for chart in _chart(other, style))
    sections = (
        Section(charts=_chart(main, style), tables=(_groups("answer", [main]),)),
        *([Section("What else they look at", charts=charts)] if charts else []),
        Section(
            "Each visitor",
            f"What each visitor looked at most, if that was on {how} of their pages. "
            "A blank means that nothing was, or that several tie.",
            tables=(each,),
            gist=one_by_one,
        ),
        *(replace(s, gist=one_by_one) for s in _to_suggest(visits.visitors, suggestions, reasons)),
        Section("Groups in every column", tables=(_groups("groups", groups),), folded=True),
    )
    notes = list(_cautions(main, int((pages == 1).sum()), style))
    if not about and clearest is not main and _is_a_preference(clearest):
        fact = f"Another column now shows more. {_in_words(clearest, style)[0]}"
        notes.insert(0, Note(fact, "Choose it under “Look at” for its chart."))
    if not suggests:
        notes.append("There are too many visitors and pages to match them all. Choose a visitor.")
    headline, detail = _in_words(main, style)
    detail += f" “Mostly” means on {how} of a visitor’s pages." * bool(main.counts.any())
    return ShortlistAnswer(
        headline,
        f"{detail} {'' if about else _by_other_columns(groups[1:], style)}".strip(),
        Standing.ANSWERED if main.counts.any() else Standing.UNSURE,
        {"visitors": cases, "lists": len(lists.names), "about": main.trait.name},
        sections,
        tuple(notes),
        estimates=tuple(one for each in groups for one in each.estimates(context.wanted)),
        spreads=tuple(one for each in groups for one in each.spreads()),
        advice=finding_on(listed(sorted(largest)), leading) if _is_a_preference(main) else None,
        to_keep=_as_favourites(each),
        given={
            f"{shares.trait.name}: {shares.trait.values[at]}": style.chance(
                shares.counts[at] / cases
            )
            for shares in groups[:_COLUMNS_CHARTED]
            for at in sorted(_largest(shares, _BARS_SHOWN))
        },
    )


def _as_favourites(each: AnswerTable) -> AnswerTable:
    """To look at women's races is not to be a woman, so no column may pass for that."""
    named = (replace(h, title=h.title and f"Favourite {h.key}") for h in each.headings[2:])
    return replace(each, headings=(*each.headings[:2], *named))


def _sizes(found: Tally, who: np.ndarray) -> Positions:
    return np.bincount(found.values[who, 0], minlength=len(found.trait.values))


def _largest(groups: Shares, most: int) -> list[int]:
    order = np.lexsort((groups.trait.totals, -groups.counts))[:most]
    return [at for at in order.tolist() if groups.counts[at]]


def _is_a_preference(main: _Groups) -> bool:
    return any((main.estimate(at).low or 0) > main.by_chance(at) for at in _largest(main, 1))


def _in_words(main: _Groups, style: NumberStyle) -> tuple[str, str]:
    if not main.counts.any():
        return f"Not enough information: no visitor favours one {quoted(main.trait.name)}.", ""
    (top,) = _largest(main, 1)
    share, count = main.estimate(top), int(main.counts[top])
    part, value = out_of(count, main.cases, style), quoted(main.trait.values[top])
    pages = f"{value} pages"
    if is_vague(main.trait.values[top]):
        pages = f"pages whose {quoted(main.trait.name)} is {value}"
    looks = f"{counted(count, 'looks', 'look')} mostly at {pages}"
    level = [main.trait.values[at] for at in np.flatnonzero(main.counts == count)]
    others = main.cases - int(main.counts.sum())
    most = f" Another {style.fixed(others)} visitors have no clear favourite."
    most *= others > 1 and others >= count / 2
    if len(level) > 1:
        between = f"split evenly between {some_of(map(quoted, level))} pages"
        return f"Visitors are {between}: {part} each.{most}", ""
    offered = style.chance(float(main.trait.usual[top]))
    low, high = (style.show(end, Unit.CHANCE) for end in (share.low, share.high))
    headline = f"{part} {counted(main.cases, 'visitor')} {looks}: {style.chance(share.value)}."
    headline += most
    likely = f"Among visitors like these, the share is likely between {low} and {high}."
    if not _is_a_preference(main):
        mirror = f"That may only reflect the site, where {offered} of the pages are like that."
        return f"{headline} {mirror}", likely
    return (
        headline,
        f"{likely} Clicking at random would give {style.chance(main.by_chance(top))}.",
    )


def _by_other_columns(others: list[_Groups], style: NumberStyle) -> str:
    tops = [
        f"{quoted(each.trait.values[at])} pages ({out_of(each.counts[at], each.cases, style)} "
        f"visitors, {'more' if _is_a_preference(each) else 'not clearly more'} than "
        "clicking at random would give)"
        for each in others
        for at in _largest(each, 1)
        if each.counts[at] > each.cases / 2
    ]
    return f"Most visitors also look mostly at {some_of(tops)}." if tops else ""


def _cautions(main: Shares, brief: int, style: NumberStyle) -> Iterator[str]:
    for top in _largest(main, 1):
        if main.trait.usual[top] >= NEARLY_EVERY:
            name = quoted(main.trait.values[top])
            yield f"{name} is on nearly every page, so a match means little."
    if 4 * brief >= main.cases or (brief and main.cases <= _FEW_VISITORS):
        visitors = f"{out_of(brief, main.cases, style)} {counted(main.cases, 'visitor')}"
        yield f"{visitors} opened only one page, which says little about them."


def _chart(main: Shares, style: NumberStyle) -> tuple[Bars, ...]:
    bars: list[Bar] = []
    held = band_limits(main.trait, style)
    for at in _largest(main, _BARS_SHOWN):
        share, count = main.estimate(at), main.counts[at]
        text = out_of(count, main.cases, style)
        name = main.trait.values[at]
        name += f" ({held[name]})" if name in held else ""
        bars.append(
            Bar(name, share.value, share.low, share.high, count == main.counts.max(), text=text)
        )
    if bars and (others := main.cases - int(main.counts.sum())):
        text = out_of(others, main.cases, style)
        bars.append(Bar("No clear favourite", others / main.cases, text=text))
    name = f"Visitors by the {quoted(main.trait.name)} that they look at most"
    return (Bars(name, tuple(bars), Unit.CHANCE, span=(0, 1)),) if bars else ()


def _groups(name: str, columns: Sequence[Shares]) -> AnswerTable:
    several = name != "answer"
    headings = (
        Heading("attribute", "Column" if several else ""),
        Heading("name", "Looks mostly at"),
        Heading("count", "Visitors", Unit.COUNT),
        Heading("share", "Share", Unit.CHANCE),
        Heading("low", "Likely from", Unit.CHANCE),
        Heading("high", "To", Unit.CHANCE),
        Heading("usual_share", "Share of the site’s pages", Unit.CHANCE),
    )
    rows = []
    for each in columns:
        for at in _largest(each, _GROUPS_LISTED if several else len(each.counts)):
            trait, share = each.trait, each.estimate(at)
            figures = int(each.counts[at]), share.value, share.low, share.high
            rows.append((trait.name, trait.values[at], *figures, float(trait.usual[at])))
    return AnswerTable(name, "", headings, rows, shown=bool(rows))


def _suggestions(
    lists: Lists, tallies: Sequence[Tally], opened: csr_array, context: Context
) -> tuple[list[list[str]], list[str]]:
    """For each visitor, the pages that fit best, and the main reason for the first."""
    best, fits = suggest(tallies, opened, _SUGGESTED, context.progress)
    names = [
        [lists.names[page] for page in pages if page >= 0]
        for pages in np.where(fits > 0, best, -1).tolist()
    ]
    return names, _reasons(tallies, best[:, 0], context.style)


def _reasons(tallies: Sequence[Tally], pages: Positions, style: NumberStyle) -> list[str]:
    pulls = np.array([each.pull_towards(pages) for each in tallies])
    reasons = []
    for visitor, trait in enumerate(pulls.max(axis=2).argmax(axis=0).tolist()):
        found, at = tallies[trait], pulls[trait, visitor].argmax()
        seen = out_of(found.counts[visitor, at], found.pages[visitor], style)
        where = f"{seen} pages" if found.pages[visitor] > 1 else "the only page"
        name = found.trait.values[found.values[visitor, at]]
        is_extra = at and not found.trait.is_single  # It would pass for a second favourite.
        reasons.append(f"{name} (on {where} seen{', though not their top one' * bool(is_extra)})")
    return reasons


def _to_suggest(
    visitors: list[str], suggestions: list[list[str]], reasons: list[str]
) -> Iterator[Section]:
    if any(suggestions):
        headings = (
            Heading("visitor", "Visitor"),
            Heading("first", "Best fit"),
            Heading("", "What it shares"),
            Heading("second", "Second"),
            Heading("third", "Third"),
        )
        rows = []
        for visitor, pages, reason in zip(visitors, suggestions, reasons, strict=True):
            padded = [*pages, *[None] * (_SUGGESTED - len(pages))]
            rows.append((visitor, padded[0], padded[0] and reason, *padded[1:]))
        table = AnswerTable("suggestions", "", headings, rows)
        yield Section("What to suggest next", tables=(table,))


def _each(
    visits: Visits,
    tallies: Sequence[Tally],
    threshold: float | None,
    suggestions: list[list[str]],
) -> AnswerTable:
    headings = [Heading("visitor", "Visitor"), Heading("pages", "Pages", Unit.COUNT)]
    columns: list[Sequence[object]] = [visits.visitors, tallies[0].pages.tolist()]
    for each in tallies:
        key = unused_name(each.trait.name, ["suggestions", *(one.key for one in headings)])
        headings += [Heading(key, capitalised(key)), Heading(f"{key} count", "", Unit.COUNT)]
        names, mostly = np.array([*each.trait.values, None], object), each.mostly(threshold)
        columns.append(names[np.where(mostly, each.values[:, 0], -1)].tolist())
        columns.append(np.where(mostly, each.counts[:, 0].astype(object), np.array(None)).tolist())
    if suggestions:
        headings.append(Heading("suggestions", ""))
        columns.append(suggestions)
    return AnswerTable("visitors", "", tuple(headings), list(zip(*columns, strict=True)))
