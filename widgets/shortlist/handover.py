"""Handing a leaning to Narrow down, as a finding that may be wrong."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from core.errors import InputError
from core.names import name_key, quoted, unused_name
from core.narrow.gathering import Library
from core.narrow.question import Finding, NarrowQuestion
from core.numbers.style import Unit
from core.spelling import closest
from core.tables.table import Table
from widgets.forms.controls import Choice, Search
from widgets.forms.field import Field
from widgets.forms.text_fields import NumberField
from widgets.parts import button, column, framed, label, say
from widgets.workspace import Workspace

if TYPE_CHECKING:
    from core.shortlist.study import Leaning

Attributes = Mapping[str, Sequence[str]]


class Handover(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._leanings: Sequence[Leaning] = ()
        self._attributes: Attributes = {}
        self._title = ""
        self._own: tuple[str, ...] = ()
        self._trust = 1.0
        self.leaning, self.target = Choice(), Choice()
        self.meaning = Search()
        self.trust = NumberField(lambda: workspace.number_style, Unit.CHANCE)
        self.hand_button = button("Hand it over", self._hand_over, glyph="narrow")
        self._hint = label(look="quiet")
        self._trust_field = Field("How sure", self.trust)
        fields = (
            Field("The leaning", self.leaning),
            Field("In your other tables, that is", self.meaning),
            self._trust_field,
            Field("Add it to", self.target),
        )
        self._form = framed(column(*fields, self.hand_button))
        self.setLayout(column(self._hint, self._form))
        self._form.hide()
        self.leaning.changed.connect(self._take)
        self.meaning.changed.connect(self._enable)
        self.target.changed.connect(self._look_up)
        self.trust.changed.connect(self._set_trust)
        self.trust.troubled.connect(self._enable)

    def offer(self, leanings: "Sequence[Leaning]", title: str, own: tuple[str, ...]) -> None:
        """`title` names the Narrow down question that is about the same person.

        `own` are the ids of Shortlist's tables. Their rows are not people, so none is learnt from.
        """
        is_another = title != self._title
        self._leanings, self._title, self._own = leanings, title, own
        project = self._workspace.project
        asked = [each for each in project.questions if isinstance(each, NarrowQuestion)]
        self.target.offer([("", "A new question"), *((each.id, each.title) for each in asked)])
        if is_another or not self._question():
            self.target.show_value(next((each.id for each in asked if each.title == title), ""))
        self.leaning.offer(
            (each, f"{each.attribute}: {each.value} ({each.count} of {each.pages})")
            for each in leanings
        )
        self._look_up()

    def _question(self) -> NarrowQuestion | None:
        question = self._workspace.project.question(self.target.value or "")
        return question if isinstance(question, NarrowQuestion) else None

    def _look_up(self) -> None:
        question = self._question() or NarrowQuestion()
        others = (each for each in self._workspace.project.tables if each.id not in self._own)
        tables = tuple(each for each in others if question.learns_from(each.id))
        if not self._leanings:
            self._show({})
            return
        self.hand_button.setEnabled(False)
        self._workspace.run(
            "handover", "Reading the tables", lambda _: _attributes(tables), self._show
        )

    def _show(self, attributes: Attributes) -> None:
        is_as_it_was = attributes == self._attributes and self.leaning.value in self._leanings
        self._attributes = attributes
        self._form.setVisible(bool(attributes))
        if not self._leanings:
            say(self._hint, "Nothing is on most of these, and more than usual, to hand over.")
        elif not attributes:
            say(self._hint, "First add a table for Narrow down to use, such as a survey.")
        elif is_as_it_was:  # What the user has chosen stands.
            self._enable()
        else:
            self.meaning.offer(
                ((name, value), f"{name}: {value}")
                for name in sorted(attributes, key=name_key)
                for value in attributes[name]
            )
            known = (one for one in self._leanings if closest(one.attribute, one.value, attributes))
            self._take(next(known, self._leanings[0]))

    def _take(self, leaning: "Leaning") -> None:
        self.leaning.show_value(leaning)
        self.meaning.show_value(closest(leaning.attribute, leaning.value, self._attributes))
        self._trust = round(leaning.trust, 2)
        self.trust.show_value(self._trust)
        self._enable()

    def _set_trust(self, trust: float) -> None:
        self._trust = trust

    def _enable(self) -> None:
        self.hand_button.setEnabled(bool(self.meaning.value) and not self._trust_field.problem)
        leaning = self.leaning.value
        unmatched = leaning and not self.meaning.value
        words = f"No table says {quoted(leaning.value)}. Choose what fits." if unmatched else ""
        say(self._hint, words)

    def _hand_over(self) -> None:
        project, (attribute, value) = self._workspace.project, self.meaning.value
        title = unused_name(self._title, (each.title for each in project.questions))
        question = self._question() or NarrowQuestion(
            title=title, about=attribute, left_out=self._own
        )
        kept = (
            each for each in question.findings if name_key(each.attribute) != name_key(attribute)
        )
        findings = (*kept, Finding(attribute, (value,), trust=self._trust))
        self._workspace.edit(
            project.with_question(replace(question, findings=findings)), "hand over a leaning"
        )
        self._workspace.go_to(question.id)


def _attributes(tables: tuple[Table, ...]) -> Attributes:
    try:
        return {name: tuple(values) for name, values in Library(tables).values.items()}
    except InputError:  # Narrow down's own page says what is wrong.
        return {}
