"""What to find out, what is known so far, and which tables to use."""

from dataclasses import replace
from functools import partial

from core.answer.model import Answer
from core.errors import InputError
from core.names import name_key
from core.narrow.gathering import Library
from core.narrow.question import EVERYTHING, WHO, Finding, NarrowQuestion
from core.narrow.records import renamed_column
from core.numbers.style import Unit
from core.statistics.layout import layout_of
from core.tables.sheet import read_sheet
from core.tables.table import Kind
from core.tables.visit_logs import tells_of_visits
from core.tools import TOOLS
from widgets.forms.controls import Choice, Search
from widgets.forms.panel import FormPanel
from widgets.narrow.finding import FindingCard
from widgets.narrow.matches import MatchOffer
from widgets.narrow.number_bands import NumberBands
from widgets.narrow.tables import TableWeights
from widgets.parts import STRETCH, Fold, button, column, framed, row
from widgets.workspace import Workspace

_VISITS = "What do visitors look at?"


class NarrowPanel(FormPanel[NarrowQuestion]):
    def __init__(self, workspace: Workspace, question: NarrowQuestion) -> None:
        super().__init__(workspace, question)
        self.match_offer = MatchOffer(workspace)
        self.form.addWidget(self.match_offer)
        self.about = Search("Search or choose")
        self.about.changed.connect(self._ask_about)
        self.add("about", "What do you want to know?", self.about)
        self.everything = button(
            f"{WHO} See everything at once", partial(self._ask_about, EVERYTHING), "flat"
        )
        self.form.addLayout(row(self.everything, STRETCH))
        self.visits = button(_VISITS, self._ask_shortlist, "flat", "shortlist")
        self.form.addLayout(row(self.visits, STRETCH))
        self._library, self._has_a_log = Library(()), False
        self._values: dict[str, list[str]] = {}
        self.cards: list[FindingCard] = []
        self._card_list = column(spacing=6)
        self.adder = Search("Add something that you know", self._typed_figure)
        self.adder.setAccessibleName("Add a finding")
        self.adder.changed.connect(self._add)
        self.add(
            "findings", "What do you know?", framed(column(self._card_list, self.adder, spacing=6))
        )
        hint = "Below this, the answer is “not enough information”."
        self.threshold = self.bind_number("threshold", "Sure enough at", Unit.CHANCE, hint=hint)
        self.each = Choice()
        self.each.changed.connect(self._choose_cases)
        self.add("each", "Answer for", self.each)
        self.tables, self.bands = TableWeights(self), NumberBands(self)
        self.match_offer.declined.connect(lambda table_id: self.tables.use(table_id, False))
        self._bands_fold = Fold("Bands for numbers", self.bands)
        self.form.addLayout(column(Fold("Tables to use", self.tables), self._bands_fold, spacing=4))
        self.begin_at(self.adder)

    def refresh(self) -> None:
        question, tables = self.question, self.workspace.project.tables
        library = Library.of(question, tables)
        if library.is_quick:  # Otherwise the answer's worker goes through the tables first.
            self._learn(library)
        values = self._values
        is_everything = question.about == EVERYTHING
        self.about.offer([*((name, name) for name in values), (EVERYTHING, "Everything at once")])
        self.everything.setVisible(len(values) > 1 and not is_everything)
        self.about.show_value(question.about)
        self.visits.setVisible(is_everything and self._has_a_log)
        self.adder.offer(
            (Finding(name, (value,)), f"{name}: {value}")
            for name in self._unknown()
            for value in values[name]
        )
        by_key = {name_key(name): each for name, each in values.items()}
        self._match_cards()
        for card, finding in zip(self.cards, question.findings, strict=True):
            key = name_key(finding.attribute)
            card.show_finding(finding, by_key.get(key, ()), self.bands.in_use.get(key))
        cases = [
            (t.id, f"Each row of {t.name}") for t in tables if layout_of(t).kind is Kind.RECORDS
        ]
        self.each.offer([("", "One person or case"), *cases])
        self.each.show_value(question.each)
        self.fields["each"].setVisible(bool(cases or question.each) and not is_everything)
        self.fields["threshold"].setVisible(not is_everything)
        self.tables.refresh()
        self._bands_fold.setVisible(bool(self.bands.figures))
        super().refresh()

    def show_answer(self, answer: Answer) -> None:
        super().show_answer(answer)
        if Library.of(self.question, self.workspace.project.tables) is not self._library:
            self.refresh()

    def _learn(self, library: Library) -> None:
        def place(pair: tuple[str, list[str]]) -> tuple[bool, str]:
            """The user's own columns come first."""
            return name_key(pair[0]) not in own, name_key(pair[0])

        self._library = library
        try:
            own = {name_key(name) for each in library.records.values() for name in each.columns}
            self._values = dict(sorted(library.values.items(), key=place))
        except InputError:  # The answer says what is wrong.
            library, self._values = Library(()), {}
        self._has_a_log = any(tells_of_visits(read_sheet(each)) for each in library.records)
        self.bands.show_library(library)
        self.match_offer.show_library(library)

    def _match_cards(self) -> None:
        """Cards are reused, so the one being typed in keeps the keyboard."""
        findings = self.question.findings
        while len(self.cards) > len(findings):
            card = self.cards.pop()
            card.hide()
            card.deleteLater()
        for at in range(len(self.cards), len(findings)):
            card = FindingCard(findings[at], self.number_style)
            card.changed.connect(partial(self._replace, at))
            card.removed.connect(partial(self._remove, at))
            self.cards.append(card)
            self._card_list.addWidget(card)

    def _ask_about(self, about: str) -> None:
        """Until the user names the question, it is named after what it asks."""
        title = self.question.title
        is_unnamed = title.startswith(TOOLS["narrow"].title) or title == _title(self.question.about)
        self.change(
            "change what is asked", about=about, title=_title(about) if is_unnamed else title
        )

    def _ask_shortlist(self) -> None:
        space = self.workspace
        asked = next((each for each in space.project.questions if each.tool == "shortlist"), None)
        if asked is None:
            asked = replace(TOOLS["shortlist"].logic.start(space.project, None), title=_VISITS)
            space.edit(space.project.with_question(asked), "add a question")
        space.go_to(asked.id)

    def _unknown(self) -> list[str]:
        named = (self.question.about, *(each.attribute for each in self.question.findings))
        known = set(map(name_key, named))
        return [name for name in self._values if name_key(name) not in known]

    def _typed_figure(self, text: str) -> Finding | None:
        return self.bands.typed_finding(text, self._unknown())

    def _add(self, finding: Finding) -> None:
        self.adder.show_value(None)
        findings, bands = (*self.question.findings, finding), self.bands.suited_to(finding)
        self.change("add a finding", findings=findings, bands=bands)
        is_a_band = name_key(finding.attribute) in self.bands.in_use
        if self.cards and is_a_band and not self.cards[-1].figure.text():
            self.cards[-1].figure.setFocus()

    def _replace(self, at: int, finding: Finding, typing: bool) -> None:
        findings = (*self.question.findings[:at], finding, *self.question.findings[at + 1 :])
        bands = self.bands.suited_to(finding)
        self.change("change a finding", typing, findings=findings, bands=bands)

    def _remove(self, at: int) -> None:
        findings = self.question.findings
        self.adder.setFocus()
        self.change("remove a finding", findings=findings[:at] + findings[at + 1 :])

    def _choose_cases(self, table_id: str) -> None:
        """A file with no column for the answer has nothing to teach, so it is only answered for."""
        table, left_out = self.workspace.project.table(table_id), self.question.left_out
        columns = (
            {name_key(renamed_column(table, each)) for each in read_sheet(table).columns}
            if table
            else ()
        )
        if table and name_key(self.question.about) not in columns:
            left_out = tuple(dict.fromkeys([*left_out, table_id]))
        self.change("choose whom to answer for", each=table_id, left_out=left_out)


def _title(about: str) -> str:
    return WHO if about == EVERYTHING else f"About {about}"


PANEL = NarrowPanel
