"""Words in braces, such as {faster time}, stand for what a linked estimate calls them today."""

import re
from collections.abc import Iterable
from dataclasses import replace

from core.answer.estimate import Estimate
from core.decide.question import Node

_BRACED = re.compile(r"\{([^{}]+)\}")


def worded(nodes: tuple[Node, ...], estimates: Iterable[Estimate]) -> tuple[Node, ...]:
    """Braces around anything else are the user's own text."""
    if not (words := _words_of(estimates)):
        return nodes

    def filled(text: str) -> str:
        return _BRACED.sub(lambda found: words.get(found[1], found[0]), text)

    return tuple(
        replace(node, label=filled(node.label), name=filled(node.name), note=filled(node.note))
        for node in nodes
    )


def braced_again(typed: str, old: str, estimates: Iterable[Estimate]) -> str:
    """People edit the words that they see. Those that were live and are still there stay live."""
    words = _words_of(estimates)
    names = {words[name]: name for name in _BRACED.findall(old) if name in words}
    whole = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    live = rf"(?<![\w:])(?:{whole})(?!:?\w)"
    return re.sub(live, lambda found: f"{{{names[found[0]]}}}", typed) if names else typed


def _words_of(estimates: Iterable[Estimate]) -> dict[str, str]:
    return dict(sorted(pair for each in estimates for pair in each.words))
