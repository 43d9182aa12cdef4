"""What gets exported: one answer, or a project's answers under one title."""

from dataclasses import dataclass, replace

from core.answer.estimate import Source
from core.answer.model import Answer
from core.names import UNTITLED, capitalised, counted
from core.numbers.style import NumberStyle
from core.progress import Progress
from core.project.answers import Answers
from core.project.contrast import Contrast
from core.project.feedback import as_decided
from core.project.model import Project
from core.project.overview import changes_to
from core.project.question import Question
from core.tools import TOOLS

BASIS_TITLE = "What this rests on"


@dataclass(frozen=True)
class Part:
    title: str
    answer: Answer
    note: str = ""
    """The user's own."""
    changes: Contrast | None = None
    """How newer data has changed the answer."""

    @property
    def news(self) -> str:
        return self.changes.in_words if self.changes else ""


@dataclass(frozen=True)
class Report:
    title: str
    parts: tuple[Part, ...]
    author: str = ""
    introduction: str = ""
    is_short: bool = False
    """Pages leave out the detail. Spreadsheets and JSON always hold it."""

    @classmethod
    def of_answer(cls, title: str, answer: Answer) -> "Report":
        return cls(title, (Part(title, answer),))

    @property
    def is_one_answer(self) -> bool:
        return [part.title for part in self.parts] == [self.title]


def in_report_order(project: Project) -> list[Question]:
    """Unless the user has chosen, advice comes first: a question that feeds another follows it."""
    places = {question_id: at for at, question_id in enumerate(project.report.order)}
    feeding = {link.question for link in project.links()}
    # One that follows a decision gives the same advice, in its own plainer words.
    leading = {each.id for each in project.questions if each.decided_field and each.id in feeding}

    def place(question: Question) -> tuple[int, bool, bool, bool]:
        return (
            places.get(question.id, len(places)),
            question.id not in leading,
            question.id in feeding,
            question.tool != "decide",
        )

    return sorted(project.questions, key=place)


def heading_for(question: Question, about: str = "") -> str:
    """A tool's name, which a question has until it is renamed, means nothing to a reader."""
    tool = TOOLS[question.tool]
    number = question.title.removeprefix(tool.title)
    is_usual = not number or (number != question.title and number.strip().isdecimal())
    which = f" ({about})" if number and about else number
    return (
        f"{question.usual_heading or tool.heading or tool.title}{which}"
        if is_usual
        else question.title
    )


def usual_title(project: Project, name: str, to_save: bool = False) -> str:
    """That of a decision that the rest feed or of a lone question, or else the project's `name`.

    Only a project that is about `to_save` borrows a name from the first of several questions.
    """
    shown = [q for q in in_report_order(project) if q.id not in project.report.left_out]
    if first := next((each for each in shown if each.title), None):
        heading = heading_for(first)
        is_lone = heading.endswith("?") and len(project.questions) == 1
        is_all_for_it = all(each is first or first.is_fed_by(each.id) for each in shown)
        is_unnamed = name == UNTITLED and (to_save or is_all_for_it)
        if is_unnamed or (first.tool == "decide" and is_all_for_it) or is_lone:
            return heading
        if name in (UNTITLED, heading.rstrip("?")):  # Or its first page would say so three times.
            return heading if is_all_for_it else "Findings"
    return capitalised(name)


def project_report(
    project: Project,
    name: str,
    answers: Answers,
    progress: Progress | None = None,
    opened: Project | None = None,
) -> Report:
    """Given the project as it was `opened`, it also tells of decisions reversed since."""
    settings, parts = project.report, []
    for question in in_report_order(project):
        if question.id not in settings.left_out:
            answer = as_decided(answers, project, question, progress)
            kept = (s for s in answer.sections if (question.id, s.title) not in settings.skipped)
            answer = replace(answer, sections=tuple(kept))
            note = dict(settings.notes).get(question.id, "")
            news = changes_to(question, project, opened, answers, progress)
            heading = heading_for(question, answer.values.get("about") or "")
            parts.append(Part(heading, answer, note, news))
    title = settings.title or name
    return Report(title, tuple(parts), settings.author, settings.introduction, not settings.in_full)


def cite(source: Source, style: NumberStyle) -> str:
    """A source in one line, after its table's name."""
    size, how_many = source.sample_size, "Sample size unknown"
    if size and size > 0:
        rows = f"{style.fixed(size)} {counted(round(size), source.counts)}"
        how_many = rows if source.counts else f"Sample size {style.fixed(size)}"
    citation = source.citation.rstrip(".") or "No source given"
    return ". ".join(filter(None, (citation, source.date, source.population, how_many))) + "."
