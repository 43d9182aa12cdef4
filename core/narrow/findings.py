"""Findings as likelihoods, and what to say of those that clash or do not help."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from core.answer.estimate import Floats
from core.bands import spelled
from core.errors import InputError
from core.names import find_name, listed, name_key, quoted
from core.narrow.inference import Inference
from core.narrow.network import Network
from core.narrow.question import Finding
from core.numbers.style import NumberStyle

PLACE = "findings"


def matched(finding: Finding, network: Network, style: NumberStyle) -> Finding:
    """The finding under the network's spelling of its names."""
    name = find_name(finding.attribute, list(network.attributes), "attribute", PLACE)
    if not 0 <= finding.trust <= 1:
        raise InputError(f"How sure you are of {quoted(name)} must be 0% to 100%.", PLACE)
    values, banding = network.attributes[name].values, network.bands.get(name)
    found, said = [], ""
    for each in finding.values:
        is_named = name_key(each) in map(name_key, values)  # As a published table's "5" may be.
        if banding and not is_named and (figure := banding.figure_in(each)) is not None:
            each, said = banding.name_for(figure), spelled(figure, banding.column, style)
        found.append(find_name(each, values, f"value of {quoted(name)}", PLACE))
    said *= len(found) == 1
    return replace(finding, attribute=name, values=tuple(dict.fromkeys(found)), figure=said)


def likelihoods_of(network: Network, findings: Sequence[Finding]) -> dict[str, Floats]:
    likelihoods: dict[str, Floats] = {}
    for finding in findings:
        fit = _likelihood(finding, network.attributes[finding.attribute].values)
        likelihoods[finding.attribute] = likelihoods.get(finding.attribute, 1.0) * fit
    return likelihoods


def infer(network: Network, findings: Sequence[Finding]) -> Inference:
    likelihoods = likelihoods_of(network, findings)
    plain, evidence = Inference(network, likelihoods), network.evidence
    if not evidence or not evidence.untied & likelihoods.keys() or not plain.is_possible:
        return plain
    # Findings from records bear on the answer by their weighed evidence. The network keeps them,
    # for the sake of the other attributes, with whatever correction makes it agree.
    about, others = (
        evidence.about,
        {n: fit for n, fit in likelihoods.items() if n not in evidence.untied},
    )
    wanted = Inference(network, others).chances(about) * evidence.of_case(likelihoods)
    given = plain.chances(about)
    correction = np.divide(wanted, given, out=np.zeros_like(given), where=given > 0)
    return Inference(
        network, likelihoods | {about: likelihoods.get(about, 1.0) * correction / correction.max()}
    )


def refuse_impossible(network: Network, findings: Sequence[Finding], style: NumberStyle) -> None:
    """Names a set of findings that clash, none of which could be left out of it."""
    if infer(network, findings).is_possible:
        return
    clash = list(findings)
    for finding in findings:
        without = list(clash)
        without.remove(finding)
        if not infer(network, without).is_possible:
            clash = without
    words = listed(finding.in_words(style) for finding in clash)
    if any(network.attributes[each.attribute].unlisted & set(each.values) for each in clash):
        message = f"The tables list no case where {words}. Any such cases are counted as “other”."
    elif len(clash) > 1:
        message = f"These findings are impossible together: {words}. Change or remove one of them."
    else:
        message = f"By these tables it is impossible that {words}. Change or remove that finding."
    raise InputError(message, PLACE)


def _likelihood(finding: Finding, values: tuple[str, ...]) -> Floats:
    """The trust goes to the values that fit, and the rest is shared among those that don't."""
    fits = np.array([(value in finding.values) != finding.ruled_out for value in values])
    right, wrong = max(1, int(fits.sum())), max(1, int((~fits).sum()))
    return np.where(fits, finding.trust / right, (1 - finding.trust) / wrong)
