"""Where an answer's sentences end. A full stop inside quotes is the user's own."""

import re

_NO_TITLE = r"(?<!\b(?:Dr|Mr|Ms|Mt|St)\.)(?<!\bMrs\.)"
"""In a name that is not in quotes."""
_END = re.compile(rf"(?<=[a-z\d%)”]\.){_NO_TITLE} (?=[A-Z“])(?![^“]*”)")
_SHORT_HEADLINE, _SHORTEST_LEAD = 120, 40


def sentences(text: str) -> list[str]:
    return _END.split(text)


def lead_and_rest(headline: str) -> tuple[str, str]:
    """Only the lead of a long headline is set large, or its answer would be lost in the rest.

    The lead takes in a short opening sentence, and any that starts with “But”.
    """
    least = max(_SHORTEST_LEAD, headline.rfind(" But ") + 1)
    if len(headline) > _SHORT_HEADLINE and (end := _END.search(headline, least)):
        return headline[: end.start()], headline[end.end() :]
    return headline, ""
