"""The gains and costs that branches list, side by side."""

from collections import defaultdict

from core.answer.model import AnswerTable, Heading, Section
from core.decide.figures import Figures
from core.decide.item import Item
from core.decide.listing import Listing
from core.decide.period import period_of
from core.decide.question import Rule
from core.decide.recurring import counted_once
from core.decide.rollback import Rollback
from core.names import capitalised, counted, listed, name_key, some_of
from core.numbers.style import Unit

_MOST_BRANCHES, _MOST_ITEMS, _MOST_NAMED = 4, 30, 3


def itemised(figures: Figures) -> dict[int, Listing]:
    """By branch. Empty unless they are few and short enough to set side by side."""
    items = (key for key, each in figures.inputs.items() if each.item)
    places = sorted({at for key in items for at in figures.users.get(key, ())})
    if len(places) > _MOST_BRANCHES:
        return {}
    lists = {at: each for at in places if (each := Listing(figures, at)).is_itemised}
    rows = {name_key(_name(item, figures)) for each in lists.values() for item in each.items}
    return lists if len(rows) <= _MOST_ITEMS else {}


def accounts(rollback: Rollback, lists: dict[int, Listing]) -> Section | None:
    if not lists:
        return None
    figures = rollback.figures
    names: dict[str, str] = {}
    amounts: dict[str, dict[int, float]] = defaultdict(lambda: defaultdict(float))
    for at, listing in lists.items():
        for item, amount in zip(listing.items, listing.signed_amounts(), strict=True):
            name = _name(item, figures)
            names.setdefault(name_key(name), capitalised(name))
            amounts[name_key(name)][at] += amount
    headings = (
        Heading("", "Item"),
        *(Heading("", figures.outline.trail(at, 2), Unit.MONEY) for at in lists),
    )
    rows: list[tuple[str | float | None, ...]] = [
        (name, *map(amounts[key].get, lists)) for key, name in names.items()
    ]
    rows += _to_the_total(rollback, list(lists))
    table = AnswerTable("", "", headings, rows, has_total=True)
    has_rates = any(item.per for each in lists.values() for item in each.items)
    text = _what_counts_once(figures) if has_rates else ""
    hint = "To change one, click that option’s amount on the tree."
    return Section("The gains and costs", text, tables=(table,), hint=hint)


def _to_the_total(rollback: Rollback, places: list[int]) -> list[tuple[str | float | None, ...]]:
    """As on the tree. An option's rent, with no word of its takings, would pass for a loss."""
    paid, outline = rollback.figures.payoffs, rollback.outline
    before = [rollback.so_far[outline.parents[at]] for at in places]
    after = [rollback.expected[at] - paid[at] for at in places]
    is_averaged = rollback.rule is Rule.AVERAGE and any(map(outline.has_luck_from, places))
    ways = {tuple(map(outline.label, outline.children[at])) for at in places} - {()}
    named = listed(min(ways), "or") if len(ways) == 1 and len(min(ways)) <= _MOST_NAMED else ""
    follows = (named or "What follows") + ", on average" * is_averaged
    rows = [
        (name, *(each or None for each in amounts))
        for name, amounts in (("What comes before", before), (follows, after))
        if any(amounts)
    ]
    return [*rows, ("Total", *map(rollback.total, places))]


def _name(item: Item, figures: Figures) -> str:
    return item.what or (item.typed(figures.style) if isinstance(item.amount, str) else "Other")


def _what_counts_once(figures: Figures) -> str:
    period, once = period_of(figures.question), counted_once(figures)
    if not (period and once):
        return ""
    taken = counted(len(once), "is taken as a total", "are taken as totals")
    return f"{some_of(once)} {taken} for {period}."
