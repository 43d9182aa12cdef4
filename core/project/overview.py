"""Every question's present answer, what feeds what, and what has changed."""

from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property

from core.answer.model import Answer
from core.names import counted, listed, quoted, some_of
from core.numbers.style import Unit
from core.progress import Progress
from core.project.answers import Answers
from core.project.contrast import CLOSE_CALL, Contrast, contrast
from core.project.feedback import as_decided
from core.project.model import Earlier, Project
from core.project.question import Question
from core.project.said import Said


@dataclass(frozen=True)
class Entry:
    question: Question
    answer: Answer
    said: Said
    tables: list[tuple[str, str]]
    """Ids and names, as are the two lists of questions."""
    fed_by: list[tuple[str, str]]
    feeds: list[tuple[str, str]]
    earlier: Earlier | None = None
    """What the question gave with older data, if that was different."""
    when_opened: Said | None = None
    """What a decision gave in the saved file, if the user's own changes have moved it since."""

    @property
    def moved_today(self) -> bool:
        return bool(self.earlier and self.earlier.until == date.today())

    @property
    def has_turned(self) -> bool:
        return bool(self.earlier and self.earlier.said.has_turned(self.said))

    @property
    def subject(self) -> str:
        return (self.earlier.said if self.earlier and not self.said.advice else self.said).subject

    @cached_property
    def news(self) -> Contrast | None:
        if not self.earlier:
            return None
        then = "Before newer data and edits" if self.earlier.is_edited else "With the older data"
        made = contrast(self.earlier.said, self.said, then)
        day = self.answer.style.show(self.earlier.until, Unit.DATE)
        when = "" if self.moved_today else f"The data was updated on {day}. "
        chance = "" if self.earlier.is_edited else self.earlier.said.against_its_ranges(self.said)
        if chance and chance == self.earlier.said.past_half(self.said) and not self.has_turned:
            return replace(made, verdict=when + chance, summary=chance)
        verdict = f"{when}{made.verdict} {chance}".strip()
        return replace(made, verdict=verdict, summary=verdict if self.has_turned else made.summary)

    @property
    def own_changes(self) -> Contrast | None:
        was = self.when_opened
        return contrast(was, self.said, "With the earlier figures") if was else None

    @property
    def reversal(self) -> Contrast | None:
        """The user's own changes are mostly corrections, so they are news only if advice turns."""
        has_turned = self.when_opened and self.when_opened.has_turned(self.said)
        return self.own_changes if has_turned else None


def overview(
    project: Project, opened: Project | None, answers: Answers, progress: Progress
) -> list[Entry]:
    return [entry_for(each, project, opened, answers, progress) for each in project.questions]


def entry_for(
    question: Question,
    project: Project,
    opened: Project | None,
    answers: Answers,
    progress: Progress | None,
) -> Entry:
    """`opened` is the project that the user's own changes are measured from."""
    answer = as_decided(answers, project, question, progress)
    cited, now = {source.table for source in answer.basis.sources}, Said.by(answer)
    own = (
        each
        for each in project.earlier
        if (each.question, each.in_view) == (question.id, question.in_view)
    )
    entry = Entry(
        question,
        answer,
        now,
        [(t.id, t.name) for t in project.tables if t.name in cited and question.uses(t.id)],
        [(q.id, q.title) for q in project.questions if question.is_fed_by(q.id)],
        [(q.id, q.title) for q in project.questions if q.is_fed_by(question.id)],
        next((each for each in own if each.said.has_moved(now)), None),
    )
    if not (opened and now.options and opened.currency == project.currency):
        return entry
    is_moved_by_data = entry.earlier and entry.earlier.said not in [e.said for e in opened.earlier]
    if not is_moved_by_data and (saved := opened.question(question.id)):
        was = Said.by(answers.answer(opened, saved, progress))
        if was.options == now.options and was.headline != now.headline:
            return replace(entry, when_opened=was)
    return entry


def changes_to(
    question: Question,
    project: Project,
    opened: Project | None,
    answers: Answers,
    progress: Progress | None,
) -> Contrast | None:
    """Those that a report tells."""
    if not project.report.with_changes:
        return None
    entry = entry_for(question, project, opened, answers, progress)
    return entry.reversal or entry.news


def changes_in_words(entries: list[Entry]) -> str:
    """Of the entries that newer data has moved."""
    turned = [each for each in entries if each.has_turned]
    lone = turned[0].earlier if len(turned) == 1 else None
    paces = lone.said.figure_moved(turned[0].said) if lone else ""
    said = [
        f"The {what} has changed for {listed(titles)}{', ' * bool(paces)}{paces}."
        for what in ("advice", "finding")
        if (titles := [quoted(e.question.title) for e in turned if e.subject == what])
    ]
    advising = [each for each in entries if each.said.advice and each.said.subject == "advice"]
    if advising and not any(each.has_turned for each in advising):
        moves = (e.earlier.said.figure_moved(e.said) for e in advising if e.earlier)
        moved = listed(dict.fromkeys(filter(None, moves)))
        main = "main " * any(each.news and each.news.remarks for each in entries)
        is_level = all(each.said.advice and each.said.advice.level for each in advising)
        said.append(
            f"The advice has moved a little, {moved}."
            if moved
            else f"The {main}advice is the same{': still a toss-up' * is_level}."
        )
    for each in entries:
        if lists := each.earlier and each.earlier.said.relisted(each.said):
            which, has = counted(len(lists), "list"), counted(len(lists), "has", "have")
            names = listed(map(quoted, lists))
            said.append(f"In {quoted(each.question.title)}, the {which} {names} {has} changed.")
    if noted := [quoted(e.question.title) for e in entries if e.news and e.news.new_notes]:
        said.append(f"There is a new note to read in {some_of(noted, 2)}.")
    others = (
        e
        for e in entries
        if not (e.has_turned or (e.news and (e.news.remarks or e.news.new_notes)))
    )
    if titles := [quoted(each.question.title) for each in others]:
        said.append(f"The figures have moved in {some_of(titles, 2)}.")
    return " ".join(said) or "No answer has changed."


def with_reversal(
    answer: Answer,
    question: Question,
    project: Project,
    opened: Project | None,
    answers: Answers,
    progress: Progress,
) -> Answer:
    """For a decision's own page, if the user's edits have turned it since it was opened."""
    if not (opened and answer.advice and answer.advice.among):
        return answer
    if turned := entry_for(question, project, opened, answers, progress).reversal:
        verdict = turned.verdict.removesuffix(CLOSE_CALL * (CLOSE_CALL in answer.headline))
        return replace(answer, reversal=f"{verdict.strip()} {turned.why}".strip())
    return answer
