"""What an answer rests on: its tables, its assumptions, its caveats and its arithmetic."""

import datetime
import re
from collections.abc import Iterator, Sequence
from itertools import combinations

import numpy as np

from core.answer.estimate import Source
from core.answer.model import AnswerTable, Basis, Heading
from core.names import capitalised, listed, name_key, quoted, some_of
from core.narrow.inference import Inference
from core.narrow.network import Guess
from core.narrow.question import Finding
from core.narrow.why import Step
from core.numbers.style import NumberStyle, Unit

_METHOD = (
    "Exact inference in a Bayesian network (variable elimination). Ranges are 90% credible "
    "intervals from the sample sizes, with Jeffreys priors."
)
_COUNTING = " Findings from records are combined by discriminant analysis of their evidence."
_WEIGHING = (
    "Each thing that you know is counted by itself, and weighed so that columns which go together "
    "do not count twice."
)
_MATCHING = " The more records match on everything, the nearer the answer is to their plain share."
_NOT_MATCHING = (
    " Other tables tie some of them to other things, so this can differ from a plain count."
)
_STEPS_SHOWN, _MOST_DISAGREEMENTS = 4, 3
_OLD_YEARS, SMALL_SAMPLE = 5, 100


class Grounds:
    def __init__(
        self, inference: Inference, about: str, findings: Sequence[Finding], style: NumberStyle
    ) -> None:
        self._network = inference.network
        self._likelihoods = inference.likelihoods
        self._about = about
        self._findings = findings
        self._style = style
        self._needed = inference.needed_for(about)
        involved = {name for each in self._needed for name in (each.name, *each.parents)}
        self.used = [each for each in findings if each.attribute in involved | {about}]
        self.sources = tuple(dict.fromkeys(s for each in self._needed for s in each.sources))
        self.from_records = any(source.table in self._network.counted for source in self.sources)

    @property
    def rests_on_unlisted(self) -> list[Finding]:
        """Findings of a value that some groups may hide under "other"."""
        return [
            finding
            for finding in self.used
            if finding.attribute != self._about
            and any(each.name == finding.attribute for each in self._needed)
            and self._network.attributes[finding.attribute].unlisted & set(finding.values)
        ]

    def never_seen_together(self, findings: Sequence[Finding]) -> list[str]:
        sets = [{each.about, *each.given} for each in self._network.shown]
        sets += map(set, self._network.counted.values())
        names = list(dict.fromkeys([*(each.attribute for each in findings), self._about]))
        sets = [each for each in sets if len(each.intersection(names)) > 1]
        apart: set[str] = set()
        for pair in combinations(names, 2):
            if not apart.issuperset(pair) and not any(each.issuperset(pair) for each in sets):
                apart.update(pair)
        if not apart and len(names) > 2 and not any(each.issuperset(names) for each in sets):
            return names
        return [name for name in names if name in apart]

    def notes(self, population: str, has_range: bool) -> Iterator[str]:
        yield from self._about_findings()
        yield from self.cautions(population)
        yield from self.about_range(has_range)

    def cautions(self, population: str) -> Iterator[str]:
        """The notes on the tables themselves."""
        yield from list(self._disagreements(direct=True))[:_MOST_DISAGREEMENTS]
        guesses = dict.fromkeys(guess for each in self._needed for guess in each.guesses)
        yield from (guess.words for guess in guesses if self._bears_on_this(guess))
        if apart := self.never_seen_together(self.used):
            yield (
                f"No table shows {_some(apart)} together, so they are taken to be "
                "unrelated except in the ways that the tables do show."
            )
        yield from self._about_sources(population)

    def about_range(self, has_range: bool) -> Iterator[str]:
        if self._needed and not has_range:
            unsized = [
                s.table
                for each in self._needed
                if not each.has_range
                for s in each.sources
                if not s.sample_size
            ]
            if unsized:
                yield f"There is no range, because no sample size is given for {_some(unsized)}."
            elif all(each.has_range for each in self._needed):
                yield "There is no range, because working one out would take too long."
            else:
                yield "There is no range, because some shares have no sample size behind them."

    def basis(self, path: list[Step], more: list[str]) -> Basis:
        assumptions = dict.fromkeys(said for each in self._needed for said in each.assumptions)
        if self.from_records and len(self.used) > 1:
            evidence = self._network.evidence
            is_matched = evidence and all(each.attribute in evidence.untied for each in self.used)
            more = [_WEIGHING + (_MATCHING if is_matched else _NOT_MATCHING), *more]
        method = _METHOD + _COUNTING * self.from_records
        return Basis(
            self.sources,
            (*assumptions, *self._disagreements(direct=False), *more),
            tuple(self._arithmetic(path)),
            method,
        )

    def _bears_on_this(self, guess: Guess) -> bool:
        """Not if it was made only for groups that the findings rule out."""

        def is_open(name: str, value: str) -> bool:
            fit = self._likelihoods.get(name)
            return fit is None or bool(fit[self._network.attributes[name].values.index(value)])

        return not guess.groups or any(all(map(is_open, guess.given, key)) for key in guess.groups)

    def _disagreements(self, direct: bool) -> Iterator[str]:
        """Those that move the answer directly are notes. The rest are assumptions.

        Records tie every column to every other, so there only those on what is asked are direct.
        """
        names = {self._about}
        if not self.from_records:
            names |= {each.attribute for each in self.used}
            names |= {each.name for each in self._needed}
        for said in dict.fromkeys(said for each in self._needed for said in each.disagreements):
            if any(f"“{name}: " in said for name in names) == direct:
                yield said

    def _about_findings(self) -> Iterator[str]:
        connected, about = self._network.connected_to(self._about), quoted(self._about)
        unused = [each.attribute for each in self._findings if each not in self.used]
        if apart := [name for name in unused if name not in connected]:
            it = "it" if len(apart) == 1 else "them"
            yield f"Knowing {_some(apart)} was of no use: no table connects {it} to {about}."
        if idle := [name for name in unused if name in connected]:
            yield f"Knowing {_some(idle)} was of no use here: by these tables it changes nothing."
        for finding in self.rests_on_unlisted:
            yield (
                f"Only the commonest cases of {quoted(finding.attribute)} are listed. Groups that "
                "count yours under “other” are left out, so this answer is surer than the truth."
            )

    def _about_sources(self, population: str) -> Iterator[str]:
        """Tables with the same weaknesses share a sentence."""
        alike: dict[tuple[str, ...], list[str]] = {}
        for source in self.sources:
            if weaknesses := tuple(self._weaknesses(source, population)):
                alike.setdefault(weaknesses, []).append(source.table)
        for weaknesses, tables in alike.items():
            yield f"The figures in {_some(tables)} {listed(weaknesses)}."

    def _weaknesses(self, source: Source, population: str) -> Iterator[str]:
        years = [int(year) for year in re.findall(r"\b(?:19|20)\d\d\b", source.date)]
        if years and datetime.date.today().year - max(years) >= _OLD_YEARS:
            yield f"date from {max(years)}"
        if source.sample_size and source.sample_size < SMALL_SAMPLE:
            yield f"rest on only {self._style.fixed(source.sample_size)} cases"
        if source.population and name_key(source.population) != name_key(population):
            ours = quoted(population) if population else "yours"
            yield f"describe {quoted(source.population)}, who may differ from {ours}"

    def _arithmetic(self, path: list[Step]) -> Iterator[str | AnswerTable]:
        """Bayes' rule a finding at a time, for each value of the attribute."""
        if not self.used:
            yield f"No finding counts, so these are the overall shares of {quoted(self._about)}."
            return
        one_by_one = len(self.used) <= _STEPS_SHOWN
        names = [each.attribute for each in self.used] if one_by_one else ["the findings"]
        columns = [path[0][1]]
        for _, after in path[1:] if one_by_one else path[-1:]:
            before = np.prod(columns, axis=0)
            weight = np.divide(after, before, out=np.zeros_like(after), where=before > 0)
            columns.append(weight / weight.max())
        product = np.prod(columns, axis=0)
        yield (
            "Each starting share is multiplied by how well that value fits each finding, where "
            "the best fit counts as 1. The results are then scaled to add up to 100%."
        )
        headings = (
            Heading("name", capitalised(self._about)),
            Heading("start", "To start with", Unit.CHANCE),
            *(Heading(f"fit {at}", f"× {name}", Unit.NUMBER) for at, name in enumerate(names)),
            Heading("product", "= result", Unit.NUMBER),
            Heading("end", "Chance", Unit.CHANCE),
        )
        values = self._network.attributes[self._about].values
        figures = np.column_stack([*columns, product, product / product.sum()]).tolist()
        rows = [(value, *row) for value, row in zip(values, figures, strict=True) if row[0] > 0]
        yield AnswerTable("arithmetic", "", headings, rows)


def _some(names: list[str]) -> str:
    return some_of(map(quoted, dict.fromkeys(names)))
