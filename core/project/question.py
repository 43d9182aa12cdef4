"""What the questions of all tools have in common."""

import secrets
from dataclasses import dataclass, field
from typing import ClassVar


def new_id() -> str:
    return secrets.token_hex(6)


@dataclass(frozen=True)
class Link:
    """Points at one estimate of another question."""

    question: str
    key: str


@dataclass(frozen=True, kw_only=True)
class Question:
    """Everything that the user entered for one question, as plain data.

    Fields are saved as they are. They hold text, numbers, tuples and other frozen dataclasses,
    and a new one needs a default so that older files still open.
    """

    tool: ClassVar[str]
    self_checked: ClassVar[tuple[str, ...]] = ()
    """Fields in which the tool itself marks a figure that is infinite or no number."""
    view_field: ClassVar[str] = ""
    """A field that only chooses what is in view, and changes no estimate."""
    decided_field: ClassVar[str] = ""
    """A field for the figure that a decision fed by it has settled on. It changes no estimate."""
    subject_fields: ClassVar[tuple[str, ...]] = ()
    """While these stay, an edit asks about the same thing. With none, any edit asks anew."""

    id: str = field(default_factory=new_id)
    title: str = ""

    @property
    def in_view(self) -> str:
        return str(getattr(self, self.view_field, ""))

    @property
    def usual_heading(self) -> str:
        """For a report, where its tool's own would not say what is asked."""
        return ""

    def has_subject_of(self, other: "Question") -> bool:
        same = [getattr(self, name) == getattr(other, name) for name in self.subject_fields]
        return bool(same) and all(same)

    def uses(self, table_id: str) -> bool:
        """Whether the answer may depend on that table."""
        return False

    def for_keeping(self) -> "Question":
        """The question whose answer has the rows `to_keep`, whatever is in view."""
        return self

    def links(self) -> frozenset[Link]:
        return frozenset()

    def is_fed_by(self, question_id: str) -> bool:
        return any(link.question == question_id for link in self.links())
