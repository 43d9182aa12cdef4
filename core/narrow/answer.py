"""A Narrow down question's answer."""

from collections.abc import Iterator
from dataclasses import replace

from core.answer.estimate import EACH_CASE, Estimate, Outcome, Spread, finding_on
from core.answer.model import Answer, Standing
from core.errors import InputError
from core.names import find_name, listed, name_key, quoted
from core.narrow import onward, verdict, why
from core.narrow.alike import in_the_records
from core.narrow.bounds import bounds
from core.narrow.combining import network_of
from core.narrow.comparison import beside_the_published
from core.narrow.each_row import EachRow
from core.narrow.estimates import estimate_key, estimates_of, joints_with
from core.narrow.everything import everything
from core.narrow.findings import infer, likelihoods_of, matched, refuse_impossible
from core.narrow.gathering import Library
from core.narrow.grounds import Grounds
from core.narrow.network import Network
from core.narrow.profile import everything_else
from core.narrow.question import EVERYTHING, Finding, NarrowQuestion
from core.narrow.weighing import on_caps, on_discounts, whose_figure
from core.narrow.wording import about_own_values, about_wording
from core.numbers.style import NumberStyle
from core.project.context import Context
from core.statistics.statement import YES


def answer(question: NarrowQuestion, context: Context) -> Answer:
    library = Library.of(question, context.tables)
    names = list(library.values)
    if not names:
        return Answer("Add a table of shares or of records to begin.", standing=Standing.WAITING)
    if not question.about:
        return Answer(
            "Choose what you want to know.",
            "Pick one thing from the list. For a picture of all your people, choose “Who are they? "
            "See everything at once”, just below it.",
            Standing.WAITING,
        )
    if not 0 <= question.threshold <= 1:
        raise InputError("The threshold must lie between 0% and 100%.", "threshold")
    is_everything = question.about == EVERYTHING
    about = "" if is_everything else find_name(question.about, names, "attribute", "about")
    network = network_of(library, about)
    findings = [matched(finding, network, context.style) for finding in question.findings]
    refuse_impossible(network, findings, context.style)
    if is_everything:
        whole = everything(library, network, findings, question.population, context)
        return replace(
            whole,
            estimates=tuple(_still_linked(library, network, "", findings, context)),
        )
    about = find_name(question.about, list(network.attributes), "attribute", "about")
    one = _for_one_case(question, library, network, about, findings, context)
    one = replace(
        one, estimates=(*one.estimates, *_still_linked(library, network, about, findings, context))
    )
    one = replace(one, notes=(*about_wording(library, about, findings), *one.notes))
    if not question.each:
        return one
    table = context.table(question.each, "each")
    each = EachRow(table, network, about, likelihoods_of(network, findings), context.progress)
    headline, detail = each.headline(question.threshold, context.style)
    used = Grounds(infer(network, findings), about, findings, context.style).used
    headline = f"{headline.removesuffix('.')}{verdict.scope('', used, context.style)}."
    typical = replace(one.sections[0], title="With nothing known from the row", folded=True)
    return replace(
        one,
        headline=headline,
        detail=detail,
        standing=Standing.ANSWERED,
        sections=(*each.sections(question.threshold, context.style), typical, *one.sections[1:]),
        notes=(*each.notes(context.style), *one.notes),
    )


def _for_one_case(
    question: NarrowQuestion,
    library: Library,
    network: Network,
    about: str,
    findings: list[Finding],
    context: Context,
) -> Answer:
    style, progress, attribute = context.style, context.progress, network.attributes[about]
    inference = infer(network, findings)
    grounds = Grounds(inference, about, findings, style)
    answered = {finding.attribute for finding in findings}
    estimates = _for_this_case(estimates_of(inference, about, answered, progress), grounds, style)
    named = list(zip(attribute.values, estimates, strict=True))
    ranked = sorted(named, key=lambda pair: -pair[1].value)
    unlisted = [name for name, each in ranked if not each.value and name in attribute.unlisted]
    ranked = [pair for pair in ranked if pair[0] not in unlisted]
    leader, top = ranked[0]
    on_values, said = about_own_values(library, about, grounds.used)
    discounted, by_how_much = on_discounts(library, about, grounds.sources, style)
    said += [*on_caps(library, grounds.sources, style), *by_how_much]
    notes = [
        *discounted,
        *on_values,
        *grounds.notes(question.population, top.low is not None),
    ]
    if unlisted and about not in answered:
        others = listed(map(quoted, unlisted), "or")
        notes.insert(
            0, f"The tables list only the commonest cases. Any of {others} are under “other”."
        )
    decided = verdict.verdict_of(ranked, question.threshold, bool(grounds.rests_on_unlisted))
    joints = joints_with(inference, about, answered, progress)
    useful = onward.by_usefulness(joints, network.evidence)
    path = why.steps(network, about, grounds.used, style, progress)
    limits = None
    if grounds.never_seen_together(findings) and not grounds.from_records:
        limits = bounds(
            network, about, attribute.values.index(leader), likelihoods_of(network, findings)
        )
        said.append(_about_bounds(leader, limits, style))
    sections = (
        verdict.chances(about, ranked, decided, question.threshold, style),
        beside_the_published(library, about, not findings, style),
        onward.what_to_ask(useful, path[-1][1]),
        why.why(network, about, leader, path, answered, style),
        onward.each_reply(inference, about, joints, useful),
        everything_else(library, inference, about, joints, findings, style),
    )
    whom = verdict.scope(question.population, grounds.used, style)
    headline, likely = verdict.in_words(about, whom, ranked, decided, question.threshold, style)
    if not (findings or decided):
        headline, likely = verdict.overall(about, whom, ranked, question.threshold, style)
    known = verdict.what_is_known(grounds.used, style)
    usual, told = "", leader
    if grounds.used and verdict.chance_of_yes(ranked):
        at = [name_key(value) for value in attribute.values].index(YES)
        usual = f"Over all cases, the chance of yes is {style.chance(path[0][1][at])}."
        told = attribute.values[at]
    seen = in_the_records(library, about, told, dict(named)[told].value, grounds.used, style)
    whose = "" if findings else whose_figure(library, about, leader, grounds.sources, style)
    if decided and not (findings or whose) and verdict.chance_of_yes(ranked):
        whose = "That is over all cases."
    return Answer(
        f"{headline} {whose}".strip(),
        " ".join(filter(None, [likely, usual, known, seen])),
        Standing.ANSWERED if decided else Standing.UNSURE,
        values={"verdict": decided, "bounds": limits},
        advice=finding_on(decided, (each for _, each in ranked)) if decided else None,
        sections=tuple(filter(None, sections)),
        notes=tuple(dict.fromkeys(notes)),
        basis=grounds.basis(path, said),
        estimates=tuple(
            each for _, each in sorted(named, key=lambda pair: name_key(pair[0]) != YES)
        ),
        spreads=(
            Spread(about, tuple(Outcome(v, estimate_key(about, v)) for v in attribute.values)),
        ),
    )


def _about_bounds(leader: str, limits: tuple[float, float] | None, style: NumberStyle) -> str:
    if limits is None:
        return "With so many findings, how far unseen links could move this is not worked out."
    low, high = map(style.chance, limits)
    return (
        f"If these things are related in ways that no table shows, the true chance of "
        f"{quoted(leader)} could be anything from {low} to {high}."
    )


def _still_linked(
    library: Library, network: Network, about: str, findings: list[Finding], context: Context
) -> Iterator[Estimate]:
    """Whatever a decision links to stays live when the user looks at another attribute."""
    skipped = {about, *(finding.attribute for finding in findings)}
    for name in network.attributes:
        if name != about and any(key.startswith(estimate_key(name)) for key in context.wanted):
            inference = infer(network_of(library, name), findings)
            estimates = estimates_of(inference, name, skipped, context.progress)
            grounds = Grounds(inference, name, findings, context.style)
            yield from _for_this_case(estimates, grounds, context.style)


def _for_this_case(
    estimates: list[Estimate], grounds: Grounds, style: NumberStyle
) -> list[Estimate]:
    """Advice that rests on them must not be read as advice for everyone."""
    known = verdict.what_is_known(grounds.used, style)
    whom = " like this one" if known else verdict.scope("", grounds.used, style)
    said = f"The amounts are for each case{whom}." * bool(grounds.used)
    return [
        replace(each, caution=said, per=EACH_CASE * bool(said), terms=known) for each in estimates
    ]
