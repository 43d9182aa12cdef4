"""Words in braces, such as {faster time}, stand for what a linked estimate calls them today."""

import re
from collections.abc import Mapping
from dataclasses import replace

from core.answer.estimate import Estimate
from core.decide.outline import Outline
from core.decide.question import Node
from core.project.question import Link

Words = dict[str, str]

_BRACED = re.compile(r"\{([^{}]+)\}")


def worded(nodes: tuple[Node, ...], estimates: Mapping[Link, Estimate]) -> tuple[Node, ...]:
    """Braces around anything else are the user's own text."""
    if not any(each.words for each in estimates.values()):
        return nodes

    def filled(text: str, words: Words) -> str:
        return _BRACED.sub(lambda found: words.get(found[1], found[0]), text)

    return tuple(
        replace(n, label=filled(n.label, w), name=filled(n.name, w), note=filled(n.note, w))
        for n, w in zip(nodes, words_at(nodes, estimates), strict=True)
    )


def words_at(nodes: tuple[Node, ...], estimates: Mapping[Link, Estimate]) -> list[Words]:
    """Two runners' branches can share a tree, so each node goes by the nearest link."""
    parents = Outline(nodes).parents
    own = (estimates.get(each.chance) if isinstance(each.chance, Link) else None for each in nodes)
    found = [dict(each.words) if each else {} for each in own]
    for at in reversed(range(1, len(nodes))):
        found[parents[at]] = found[at] or found[parents[at]]
    found[0] = dict(sorted(pair for each in estimates.values() for pair in each.words)) | found[0]
    for at in range(1, len(nodes)):
        found[at] = found[parents[at]] | found[at]
    return found


def braced_again(typed: str, old: str, words: Words) -> str:
    """People edit the words that they see. Those that were live and are still there stay live."""
    names = {words[name]: name for name in _BRACED.findall(old) if name in words}
    whole = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    live = rf"(?<![\w:])(?:{whole})(?!:?\w)"
    return re.sub(live, lambda found: f"{{{names[found[0]]}}}", typed) if names else typed
