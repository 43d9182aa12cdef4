"""The rates that a decision can link to."""

from dataclasses import replace

from core.answer.estimate import EACH_CASE, Estimate, Floats, Outcome, Spread
from core.drivers import factor_sections, tree_sections
from core.drivers.asking import path_in_words
from core.drivers.question import CASE
from core.drivers.rates import Rates
from core.drivers.study import Study
from core.drivers.tree_sections import TARGETS
from core.drivers.walk import Walk
from core.names import name_key
from core.numbers.style import NumberStyle

_ANY_CASE = "The amounts are for an average case, as nothing is known of this one."
_FACTORS_OFFERED = 5
_GROUPS_OFFERED = 12


def estimates_of(
    found: Study, walked: Walk | None, shown: Rates, wanted: frozenset[str], closer: str
) -> tuple[tuple[Estimate, ...], tuple[Spread, ...]]:
    """What is on view, and whatever a decision links to, even once it is no longer on view."""
    ranking, style = found.ranking, shown.style
    everyone = ranking.counts, "overall", ("overall",), True
    groups: list[tuple[Floats, str, tuple[str, ...], bool]] = [everyone]
    targeted = tree_sections.segments(found.tree, shown) if found.tree else []
    listed = tuple(tree_sections.as_group(node, shown) for node in targeted)
    if walked and found.tree and found.tree.depth:
        case = walked.counts, f"for {walked.case}", (CASE,), True
        groups.insert(0 if walked.replies else 1, case)
        for node in found.tree.root.descendants()[1:]:
            who = path_in_words(node.path, style)
            key: tuple[str, ...] = ("segment", path_in_words(node.path, NumberStyle()))
            groups.append((node.counts, f"for {who}", key, node in targeted))
    for rank, split in enumerate(each.split for each in ranking.factors):
        leading = rank < _FACTORS_OFFERED or name_key(split.factor) == name_key(closer)
        offered = factor_sections.largest_groups(split, _GROUPS_OFFERED) if leading else []
        labels = split.labels(style)
        for at in range(len(labels)) if wanted else offered:
            key = ("factor", split.factor, split.groups[at])
            groups.append(
                (split.counts[at], f"for {split.factor}: {labels[at]}", key, at in offered)
            )
    values = [shown] + [
        replace(shown, value=at) for at in range(len(ranking.counts)) if at != shown.value
    ]
    known = f"What is known of this case: {walked.known}." if walked and walked.replies else ""
    is_narrower = bool(known and walked and walked.counts.sum() < walked.nodes[-1].counts.sum())
    why = " Its chance comes from the cases most like it, so it can differ from its group’s."
    one_case = "The amounts are for each case like this one." if known else _ANY_CASE
    _, lead_whom, lead_key, _ = groups[0]
    estimates = tuple(
        replace(
            rates.estimate(counts, whom, *key),
            caution=one_case * (key == (CASE,)),
            terms=(known + why * is_narrower) * (key == (CASE,)),
            per=EACH_CASE,
            groups=listed * (rates is shown),
            groups_title=TARGETS,
        )
        for rates in values
        for counts, whom, key, on_view in groups
        if (on_view and rates is shown) or key == lead_key or rates.key(*key) in wanted
    )
    branches = (Outcome(ranking.outcome.values[r.value], r.key(*lead_key)) for r in values)
    return estimates, (Spread(f"{ranking.outcome.name} {lead_whom}", tuple(branches)),)
