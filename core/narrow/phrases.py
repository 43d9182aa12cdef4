"""A share of one answer as it would be said aloud, such as `58% are male`."""

import re
from collections.abc import Sequence

from core.names import listed, name_key, quoted
from core.spelling import span_of, words_of

_LONGEST_NAME, _LONGEST_NOUN, _TIED = 56, 3, 3
_GENDERS = (frozenset({"male"}), frozenset({"female"}))
_PADDING = words_of("what which is are your you how group band range")
_NO_NOUN = re.compile(
    r"[?:]|^(?:how|wh(?:at|en|ere|ich|o|y)|are|did|do|has|have|is|would)\b"
    r"|\b(?:about|at|by|for|from|in|on|to|via|with)$"
)
_BARE = re.compile(r"true|false|[yn]|[\d.]+")


def share_who(share: str, name: str, values: Sequence[str], is_estimated: bool = False) -> str:
    """Several `values` are tied, with that share each. An estimate must not read as a count."""
    shown, topic, name = values[:_TIED], words_of(name) - _PADDING, brief(name)

    def any_of(words: list[str]) -> str:
        return listed(words + ["others"] * (len(values) > _TIED), "or")

    who, answers = f"{share}{' each' * (len(values) > 1)}", any_of(list(map(quoted, shown)))
    if topic == {"gender"} and all(words_of(each) in _GENDERS for each in shown):
        return f"{who} are {any_of([min(words_of(each)) for each in shown])}"
    if topic in ({"age"}, {"old"}) and all(span_of(each) or each.isdecimal() for each in shown):
        return f"{who} are aged {any_of([each.lower().removeprefix('aged ') for each in shown])}"
    answer = "would answer" if is_estimated else "answer"
    if all(name_key(each) in ("yes", "no") for each in shown):
        return f"{who} {answer} {any_of(list(map(name_key, shown)))} to {quoted(name)}"
    is_a_noun = len(name.split()) <= _LONGEST_NOUN and not _NO_NOUN.search(name_key(name))
    if not is_a_noun or any(map(_BARE.fullmatch, map(name_key, shown))):
        return f"{who} {answer} {answers} to {quoted(name)}"
    name = re.sub("(?i)^your ", "", name)
    return f"{who} have {answers} as their {name.lower() if name[1:].islower() else name}"


def brief(name: str) -> str:
    """A form's long question, without its instructions."""
    if len(name) > _LONGEST_NAME:
        name = name.partition(" (")[0]
    return name if len(name) <= _LONGEST_NAME else f"{name[:_LONGEST_NAME].rsplit(' ', 1)[0]}…"
