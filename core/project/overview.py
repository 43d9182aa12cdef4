"""Every question's present answer, what feeds what, and what newer data has changed."""

import re
from dataclasses import dataclass, replace

from core.answer.model import Answer
from core.names import counted, listed, quoted, some_of
from core.progress import Progress
from core.project.answers import Answers
from core.project.model import Project
from core.project.question import Question

_SHORT_LIST, _FEW_NEW = 12, 2
_SENTENCE_END = re.compile(r"(?<=[a-z\d%)”]\.) (?=[A-Z“])")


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
        earlier, now = self.earlier, self.answer
        if not earlier:
            return ""
        said = [_verdict(earlier, now), _in_contrast("With the older data", earlier, now)]
        if (relisted := _relisted(earlier, now)) and not _differ(earlier, now) and now.advice:
            said[0] = "The main advice is the same."
        return " ".join(filter(None, [*said, *relisted]))

    @property
    def own_changes(self) -> str:
        if not (was := self.when_opened):
            return ""
        contrast = _in_contrast("With the earlier figures", was, self.answer)
        return f"{_verdict(was, self.answer)} {contrast}".strip()

    @property
    def for_the_report(self) -> str:
        """The user's own changes are mostly corrections, so they are news only if advice turns."""
        has_turned = self.when_opened and _differ(self.when_opened, self.answer)
        return self.own_changes if has_turned else self.news


@dataclass(frozen=True)
class Past:
    """What the present answers are compared with."""

    older: Project | None = None
    """The project as it was before its tables were last updated."""
    opened: Project | None = None
    """The project as its file held it."""


def overview(project: Project, past: Past, answers: Answers, progress: Progress) -> list[Entry]:
    return [entry_for(each, project, past, answers, progress) for each in project.questions]


def entry_for(
    question: Question, project: Project, past: Past, answers: Answers, progress: Progress | None
) -> Entry:
    answer = answers.answer(project, question, progress)
    cited = {source.table for source in answer.basis.sources}
    entry = Entry(
        question,
        answer,
        [(t.id, t.name) for t in project.tables if t.name in cited and question.uses(t.id)],
        [(q.id, q.title) for q in project.questions if _feeds(q, question)],
        [(q.id, q.title) for q in project.questions if _feeds(question, q)],
    )
    asked = past.older.question(question.id) if past.older else None
    earlier = answers.answer(past.older, asked, progress) if past.older and asked else answer
    if earlier.headline != answer.headline or _relisted(earlier, answer):
        return replace(entry, earlier=earlier)
    opened = past.opened if past.opened and past.opened.currency == project.currency else None
    if opened and (options := _options(answer)) and (saved := opened.question(question.id)):
        was = answers.answer(opened, saved, progress)
        if was.advice and _options(was) == options and was.headline != answer.headline:
            return replace(entry, when_opened=was)
    return entry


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
    """What has come and gone in the short tables in view, such as the groups to target."""

    def names(answer: Answer) -> dict[str, set[str]]:
        return {
            section.title: {row[0] for row in table.rows if isinstance(row[0], str)}
            for section in answer.sections
            for table in section.tables[:1]
            if section.title and not section.folded and len(table.rows) <= _SHORT_LIST
        }

    before, said = names(earlier), []
    for title, after in names(now).items():
        was = before.get(title, after)
        changes = [
            f"{verb} {some_of(map(quoted, sorted(which)), 2)}"
            for verb, which in (("now has", after - was), ("no longer has", was - after))
            if which
        ]
        has_just_grown = was < after and len(after - was) > _FEW_NEW  # As a list of visitors does.
        if changes and not has_just_grown:
            said.append(f"{quoted(title)} {', and '.join(changes)}.")
    return said


def _in_contrast(when: str, earlier: Answer, now: Answer) -> str:
    """Leaves out the sentences that the two share."""
    same = set(_SENTENCE_END.split(now.headline))
    old = [each for each in _SENTENCE_END.split(earlier.headline) if each not in same]
    return f"{when}: {' '.join(old)}" if old else ""


def _feeds(source: Question, user: Question) -> bool:
    return any(link.question == source.id for link in user.links())
