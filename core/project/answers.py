"""Turns a project's questions into answers, following links and recomputing only what changed."""

from collections import deque
from contextlib import suppress
from dataclasses import replace

from core.answer.estimate import Estimate
from core.answer.model import UNSET_STYLE, Answer, Problem, Standing
from core.errors import InputError
from core.numbers.style import NumberStyle
from core.progress import CancelledError, Progress
from core.project.context import Context
from core.project.last_values import kept_of, stand_ins
from core.project.model import Project
from core.project.question import Link, Question
from core.project.usable import refuse_unusable_figures
from core.tools import TOOLS

_ANSWERS_KEPT = 32


def ask(question: Question, context: Context) -> Answer:
    """The one road from a question to its answer. Bad input is an answer too."""
    try:
        refuse_unusable_figures(question)
        answer = TOOLS[question.tool].logic.answer(question, context)
    except InputError as error:
        problem = Problem(error.place, str(error))
        answer = Answer(str(error), standing=Standing.BAD_INPUT, problems=(problem,))
    style = context.style if answer.style is UNSET_STYLE else answer.style
    answer = replace(answer, style=style, linked=context.estimates)
    return _with_cautions(answer) if answer.advice else answer


def _with_cautions(answer: Answer) -> Answer:
    """They join the headline, which is all that a summary shows, unless it names their case."""
    links = sorted(answer.linked, key=lambda link: (link.question, link.key))
    level = {link for link, turn in answer.turning_points.items() if turn.is_level and turn.whom}
    said = dict.fromkeys(filter(None, (answer.linked[e].caution for e in links if e not in level)))
    terms = [answer.linked[link].terms for link in links]
    footnotes = [answer.linked[link].footnote for link in links]
    detail = "\n".join(dict.fromkeys(filter(None, [*terms, answer.detail, *footnotes])))
    return replace(answer, headline=" ".join([answer.headline, *said]), detail=detail)


class Answers:
    """Recent answers by their inputs. Several workers may use it at once."""

    def __init__(self, style: NumberStyle) -> None:
        self._style = style
        self._recent: deque[tuple[Question, Context, Answer]] = deque(maxlen=_ANSWERS_KEPT)

    def style_for(self, project: Project) -> NumberStyle:
        return replace(self._style, currency=project.currency)

    def answer(
        self, project: Project, question: Question, progress: Progress | None = None
    ) -> Answer:
        return self._answer(project, question, progress or Progress(), {})

    def _answer(
        self, project: Project, question: Question, progress: Progress, met: dict[str, Answer]
    ) -> Answer:
        """`met` holds the sources answered so far, since many links may lead to each."""
        linked = {link: self._estimate(project, link, progress, met) for link in question.links()}
        context = Context(
            tables=tuple(table for table in project.tables if question.uses(table.id)),
            estimates={link: estimate for link, estimate in linked.items() if estimate},
            wanted=frozenset(link.key for link in project.links() if link.question == question.id),
            style=self.style_for(project),
            progress=progress,
        )
        for at, (asked, given, answer) in enumerate(self._recent.copy()):
            if asked == question and given == context:
                if at > _ANSWERS_KEPT / 2:  # Still in use, so it must outlast newer ones.
                    self._recent.appendleft((asked, given, answer))
                return answer
        progress.report()
        answer = ask(question, context)
        self._recent.appendleft((question, context, answer))
        return answer

    def remembering(self, project: Project, before: Project, wait: bool) -> Project:
        """The project, with the value that each of its links had in `before`.

        Unless told to wait, it takes only answers already worked out, and so is instant.
        """
        progress = Progress()
        progress.cancelled = not wait
        known = {last.link: last for last in (*before.last_values, *project.last_values)}
        links = sorted(project.links(), key=lambda link: (link.question, link.key))
        met: dict[str, Answer] = {}
        for link in links:
            with suppress(CancelledError):
                if estimate := self._estimate(before, link, progress, met):
                    known[link] = kept_of(link, estimate)
        last_values = tuple(known[link] for link in links if link in known)
        return (
            project
            if last_values == project.last_values
            else replace(project, last_values=last_values)
        )

    def _estimate(
        self, project: Project, link: Link, progress: Progress, met: dict[str, Answer]
    ) -> Estimate | None:
        if source := project.question(link.question):
            if source.id not in met:
                met[source.id] = self._answer(project, source, progress, met)
            for estimate in met[source.id].estimates:
                if estimate.key == link.key:
                    return estimate
        return stand_ins((e for e in project.last_values if e.link == link), lost=True).get(link)
