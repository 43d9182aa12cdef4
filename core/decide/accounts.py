"""The gains and costs that branches list, side by side."""

from collections import defaultdict

from core.answer.model import AnswerTable, Heading, Section
from core.decide.figures import Figures
from core.decide.listing import Listing
from core.decide.period import period_of
from core.decide.recurring import counted_once
from core.names import capitalised, counted, name_key, quoted, some_of
from core.numbers.style import Unit

_MOST_BRANCHES, _MOST_ITEMS = 4, 30


def accounts(figures: Figures) -> Section | None:
    """None unless a few branches list theirs."""
    items = (key for key, each in figures.inputs.items() if each.item)
    places = sorted({at for key in items for at in figures.users.get(key, ())})
    if len(places) > _MOST_BRANCHES:
        return None
    lists = {at: each for at in places if (each := Listing(figures, at)).is_itemised}
    names: dict[str, str] = {}
    amounts: dict[str, dict[int, float]] = defaultdict(lambda: defaultdict(float))
    for at, listing in lists.items():
        for item, amount in zip(listing.items, listing.signed_amounts(), strict=True):
            name = item.what or (
                item.typed(figures.style) if isinstance(item.amount, str) else "Other"
            )
            names.setdefault(name_key(name), capitalised(name))
            amounts[name_key(name)][at] += amount
    if not 0 < len(names) <= _MOST_ITEMS:
        return None
    headings = (
        Heading("", "Item"),
        *(Heading("", figures.outline.trail(at, 2), Unit.MONEY) for at in lists),
    )
    rows = [(name, *map(amounts[key].get, lists)) for key, name in names.items()]
    rows.append(("Total", *(figures.payoffs[at] for at in lists)))
    table = AnswerTable("", "", headings, rows, has_total=True)
    has_rates = any(item.per for each in lists.values() for item in each.items)
    text = _what_counts_once(figures) if has_rates else ""
    return Section("The gains and costs", text, tables=(table,))


def _what_counts_once(figures: Figures) -> str:
    period, once = period_of(figures.question), list(map(quoted, counted_once(figures)))
    if not (period and once):
        return ""
    return f"{some_of(once)} {counted(len(once), 'counts', 'count')} just once in {period}."
