"""Matching and listing the names that users give to things."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Sequence

from core.errors import InputError

UNTITLED = "Untitled"

_LISTED_IN_FULL = 8
_TYPOGRAPHY = str.maketrans("‘’“”–—", "''\"\"--", "\N{ZERO WIDTH SPACE}\ufeff")
_LONG_ASIDE = 24


def name_key(name: str) -> str:
    """What two spellings of one name share, whatever their letter case, spacing or full stop."""
    if not name.isascii():
        name = unicodedata.normalize("NFKC", name).translate(_TYPOGRAPHY)
    key = " ".join(name.replace("\0", "").casefold().split())
    return key[:-1] if key.endswith(".") and key[-2:-1].isalpha() else key


def quoted(name: str) -> str:
    return f"“{name}”"


def listed(items: Iterable[str], last: str = "and") -> str:
    """Items as a sentence gives them: "a, b and c"."""
    *first, final = [*items] or [""]
    return f"{', '.join(first)} {last} {final}" if first else final


def some_of(items: Iterable[str], most: int = 4) -> str:
    """As `listed`, but cut short to at most so many parts: "a, b, c and 5 more"."""
    parts = list(items)
    if len(parts) > most:
        parts[most - 1 :] = [f"{len(parts) - most + 1:,} more"]
    return listed(parts)


def conditions_not_in(group: str, other: str) -> str:
    """Of a group named like "plan: monthly; age: over 40", those that the other does not have."""
    return "; ".join(part for part in group.split("; ") if part not in other.split("; "))


def without_a_long_aside(label: str) -> str:
    """One in brackets, such as all that is known of a case."""
    name, _, aside = label.partition(" (")
    return name if len(aside) > _LONG_ASIDE and aside.endswith(")") else label


def clipped(text: str, longest: int) -> str:
    return text if len(text) <= longest else f"{text[: longest - 1].rstrip()}…"


def with_article(chance: str) -> str:
    """Such as `an 8%`. `under 0.1%` takes none."""
    article = "an " if chance.startswith(("8", "11%", "18%")) else "a " * chance[0].isdigit()
    return article + chance


def capitalised(words: str) -> str:
    """To begin a sentence or a heading. A name such as eBay stays as it is."""
    return words if words[1:2].isupper() else words[:1].upper() + words[1:]


def counted(count: int, noun: str, plural: str = "") -> str:
    """The noun that goes with a count, without the count."""
    return noun if count == 1 else plural or f"{noun}s"


def unused_name(wanted: str, taken: Iterable[str]) -> str:
    """`wanted`, numbered if need be to tell it from the names already taken."""
    keys = {name_key(name) for name in taken}
    name, number = wanted, 1
    while name_key(name) in keys:
        number += 1
        name = f"{wanted} {number}"
    return name


def find_name(wanted: str, names: Sequence[str], what: str, place: str = "") -> str:
    """The one of `names` that was meant, or an error that offers the likely ones."""
    by_key = {name_key(name): name for name in names}
    key = name_key(wanted)
    if key in by_key:
        return by_key[key]
    words = _words(key)
    reordered = [name for other, name in by_key.items() if words and _words(other) == words]
    if len(reordered) == 1 and len(words) > 1:
        return reordered[0]
    message = f"There is no {what} called {quoted(wanted)}."
    close = [name for other, name in by_key.items() if key and key in other][:3]
    close = close or [by_key[other] for other in difflib.get_close_matches(key, by_key)]
    if close:
        message += f" Did you mean {listed(map(quoted, close), 'or')}?"
    elif names:
        more = ", …" if len(names) > _LISTED_IN_FULL else "."
        message += f" Choose from {', '.join(map(quoted, names[:_LISTED_IN_FULL]))}{more}"
    raise InputError(message, place)


def _words(key: str) -> list[str]:
    return sorted(filter(None, re.split(r"[\s:()]+", key)))
