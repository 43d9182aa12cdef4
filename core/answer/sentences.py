"""Where an answer's sentences end. A full stop inside quotes is the user's own."""

import re

_END = re.compile(r"(?<=[a-z\d%)”]\.) (?=[A-Z“])(?![^“]*”)")
_SHORT_HEADLINE, _SHORTEST_LEAD = 120, 40


def sentences(text: str) -> list[str]:
    return _END.split(text)


def lead_and_rest(headline: str) -> tuple[str, str]:
    """Only the lead of a long headline is set large, or its answer would be lost in the rest."""
    if len(headline) > _SHORT_HEADLINE and (end := _END.search(headline, _SHORTEST_LEAD)):
        return headline[: end.start()], headline[end.end() :]
    return headline, ""
