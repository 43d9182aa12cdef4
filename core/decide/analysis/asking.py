"""What one more finding in a linked question would be worth, in the tree's own money."""

from collections import defaultdict

from core.answer.charts import Bar, Bars
from core.answer.estimate import Inquiry
from core.answer.model import AnswerTable, Heading, Section
from core.decide.analysis.information import gain
from core.decide.analysis.study import Study
from core.decide.variation import Variation
from core.names import quoted, some_of
from core.numbers.style import Unit
from core.project.question import Link

_BARS, _MOST_WORK = 8, 100_000
_HALF_A_CENT = 0.005


def worth_asking(study: Study) -> dict[str, Section]:
    """By the id of each linked question that has something left to ask."""
    by_source: dict[str, dict[str, dict[Link, Inquiry]]] = defaultdict(lambda: defaultdict(dict))
    for link, estimate in study.figures.estimates.items():
        for name, inquiry in (estimate.inquiries() if estimate.inquiries else {}).items():
            by_source[link.question][name][link] = inquiry
    sections = {}
    for source, questions in by_source.items():
        rows, lucky, work = [], [], 0
        for name, inquiries in questions.items():
            variation = Variation(study.rollback, inquiries, study.progress)
            if (work := work + variation.cost) > _MOST_WORK:
                break
            worth = variation.run({link: each.values for link, each in inquiries.items()}).worth[0]
            replies = next(iter(inquiries.values()))
            value = gain(study, worth, replies.chances)
            rows.append((name, 0.0 if replies.could_be_chance else value))
            lucky += [name] * (replies.could_be_chance and value >= _HALF_A_CENT)
        if rows:
            sections[source] = _section(study, sorted(rows, key=lambda row: -row[1]), lucky)
    return sections


def _section(study: Study, rows: list[tuple[str, float]], lucky: list[str]) -> Section:
    (name, worth), decision = rows[0], quoted(study.question.title or "the decision")
    headings = (Heading("attribute", "Ask about"), Heading("value", "Worth", Unit.MONEY))
    table = AnswerTable(
        "worth_asking", "What one more finding is worth", headings, rows, shown=False
    )
    title = f"What is worth asking, for {decision}"
    aside = f" The differences by {some_of(map(quoted, lucky))} could be chance." if lucky else ""
    so_far = "".join(
        f"On what is known so far, choose {study.named(at)}. " for at in study.ranked[:1]
    )
    if worth < _HALF_A_CENT:
        text = f"{so_far}No single question that is left is worth asking.{aside}"
        return Section(title, text, tables=(table,))
    worthwhile = [row for row in rows[:_BARS] if row[1] >= _HALF_A_CENT]
    bars = tuple(Bar(*row, strong=not at) for at, row in enumerate(worthwhile))
    text = f"Asking about {quoted(name)} before you choose is worth {study.style.money(worth)}."
    chart = Bars("What each answer is worth", bars, Unit.MONEY)
    return Section(title, so_far + text + aside, (chart,), (table,))
