"""Picking out the words in which two texts differ."""

import re
from difflib import SequenceMatcher
from html import escape

from core.names import clipped
from core.numbers.style import unbroken

_WORD = re.compile(r"“[^“”]*”|[^\s“(](?:\S*[^\s.,:;)])?|.", re.DOTALL)
"""A name in quotes, or a word or figure less the punctuation around it."""
_MOST_MARKED, _LONGEST = 8, 500


def with_changes_marked(old: str, new: str) -> tuple[str, str]:
    """As HTML. Texts that differ all through get no marks, which would then pick nothing out."""
    texts = [unbroken(clipped(each, _LONGEST)) for each in (old, new)]
    words = [_WORD.findall(each) for each in texts]
    marked, changes = ["", ""], 0
    for kind, *ends in SequenceMatcher(
        str.isspace, words[0], words[1], autojunk=False
    ).get_opcodes():
        parts = words[0][ends[0] : ends[1]], words[1][ends[2] : ends[3]]
        for side, part in enumerate(parts):
            text = escape("".join(part))
            marked[side] += f"<b>{text}</b>" if kind != "equal" and text.strip() else text
        changes += (kind != "equal") * max(sum(not w.isspace() for w in each) for each in parts)
    is_telling = changes <= max(_MOST_MARKED, len(texts[1].split()) / 3)
    return (marked[0], marked[1]) if is_telling else (escape(texts[0]), escape(texts[1]))
