"""Which lists there are, and which of them were seen."""

from dataclasses import dataclass, replace
from enum import StrEnum

from core.bands import Bands
from core.project.question import Question


class Shape(StrEnum):
    ENTRIES = "entries"
    """A column names the list or page, and the others say what is in it."""
    COLUMNS = "columns"
    ROWS = "rows"
    """A row for each list, with its name first."""


@dataclass(frozen=True, kw_only=True)
class ShortlistQuestion(Question):
    """Whatever is left empty is worked out from the tables."""

    tool = "shortlist"

    table: str = ""
    shape: Shape | None = None
    list_column: str = ""
    about: str = ""
    lead: str = ""
    """With no `about`, the column that the visitors were told by before their log was renewed."""
    seen: tuple[str, ...] = ()
    threshold: float | None = None
    """The least share of the seen lists that a name must be in."""
    log: str | None = None
    """The id of a visit log. Empty uses `seen` instead, and None looks for a log."""
    visitor_column: str = ""
    page_column: str = ""
    visitor: str = ""
    """Empty for every visitor in the log."""
    bands: tuple[Bands, ...] = ()

    def uses(self, table_id: str) -> bool:
        """Any table may turn out to be the log, or to say more about the lists."""
        return True

    def for_keeping(self) -> Question:
        return replace(self, visitor="")
