"""Every question's present answer, what feeds what, and what newer data has changed."""

from dataclasses import dataclass, replace

from core.answer.model import Answer
from core.names import counted, listed, quoted
from core.progress import Progress
from core.project.answers import Answers
from core.project.model import Project
from core.project.question import Question

_SHORT_LIST = 12


@dataclass(frozen=True)
class Entry:
    question: Question
    answer: Answer
    tables: list[tuple[str, str]]
    """Ids and names, as are the two lists of questions."""
    fed_by: list[tuple[str, str]]
    feeds: list[tuple[str, str]]
    earlier: Answer | None = None
    """What the same question gave with the older data, if that was different."""

    when_opened: Answer | None = None
    """What a decision gave in the saved file, if the user's own changes have moved it since."""

    @property
    def has_turned(self) -> bool:
        """Whether the advice itself has changed, and not just its figures."""
        return bool(self.earlier and _differ(self.earlier, self.answer))

    @property
    def news(self) -> str:
        if not self.earlier:
            return ""
        said = [_verdict(self.earlier, self.answer)]
        if self.earlier.headline != self.answer.headline:
            said.append(f"With the older data it would be: {self.earlier.headline}")
        if titles := _relisted(self.earlier, self.answer):
            said.append(f"What is listed under {listed(map(quoted, titles))} has changed.")
        return " ".join(filter(None, said))

    @property
    def own_changes(self) -> str:
        if not (was := self.when_opened):
            return ""
        return f"{_verdict(was, self.answer)} When you opened the project it was: {was.headline}"


def overview(
    project: Project,
    older: Project | None,
    opened: Project | None,
    answers: Answers,
    progress: Progress,
) -> list[Entry]:
    """`older` is the project with its tables as they were before they were last updated."""
    entries = [entry_for(each, project, older, answers, progress) for each in project.questions]
    for at, entry in enumerate(entries):
        saved = opened and opened.question(entry.question.id)
        if opened and saved and opened.currency == project.currency and not entry.earlier:
            was = answers.answer(opened, saved, progress)
            is_same_choice = _options(was) and _options(was) == _options(entry.answer)
            if is_same_choice and was.advice and was.headline != entry.answer.headline:
                entries[at] = replace(entry, when_opened=was)
    return entries


def entry_for(
    question: Question,
    project: Project,
    older: Project | None,
    answers: Answers,
    progress: Progress | None,
) -> Entry:
    answer = answers.answer(project, question, progress)
    earlier = answers.answer(older, question, progress) if older else answer
    cited = {source.table for source in answer.basis.sources}
    return Entry(
        question,
        answer,
        [(t.id, t.name) for t in project.tables if t.name in cited and question.uses(t.id)],
        [(q.id, q.title) for q in project.questions if _feeds(q, question)],
        [(q.id, q.title) for q in project.questions if _feeds(question, q)],
        earlier if earlier.headline != answer.headline or _relisted(earlier, answer) else None,
    )


def changes_in_words(entries: list[Entry]) -> str:
    turned = [quoted(each.question.title) for each in entries if each.has_turned]
    moved = sum(bool(each.earlier) for each in entries) - len(turned)
    said = [f"The advice has changed for {listed(turned)}."] if turned else []
    if not turned and any(each.earlier and each.answer.advice for each in entries):
        said.append("The advice is the same.")
    if moved:
        answers = f"{moved}{' other' * bool(turned)} {counted(moved, 'answer')}"
        said.append(f"The figures have moved in {answers}.")
    return " ".join(said) or "No answer has changed."


def _differ(earlier: Answer, now: Answer) -> bool:
    if earlier.advice and now.advice:
        return not earlier.advice.is_like(now.advice)
    return earlier.advice != now.advice


def _verdict(earlier: Answer, now: Answer) -> str:
    if _differ(earlier, now):
        return "The advice has changed."
    return "The advice is the same." if now.advice else ""


def _options(answer: Answer) -> set[str]:
    return {row[0] for table in answer.tables if table.name == "options" for row in table.rows}


def _relisted(earlier: Answer, now: Answer) -> list[str]:
    """The sections in view whose short tables name other things, such as other groups to target."""

    def names(answer: Answer) -> dict[str, set[str]]:
        return {
            section.title: {row[0] for row in table.rows if isinstance(row[0], str)}
            for section in answer.sections
            for table in section.tables[:1]
            if section.title and not section.folded and len(table.rows) <= _SHORT_LIST
        }

    before = names(earlier)
    return [title for title, each in names(now).items() if before.get(title, each) != each]


def _feeds(source: Question, user: Question) -> bool:
    return any(link.question == source.id for link in user.links())
