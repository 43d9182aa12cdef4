"""What the question that drew up a tree says, once the tree's advice parts from its own."""

from core.decide.analysis.study import Study


def objections(study: Study) -> list[str]:
    if not study.ranked or not (author := study.question.drawn_up_by):
        return []
    best = study.ranked[0]
    chosen = {node.chance for node in study.outline.nodes[best : study.outline.ends[best]]}
    estimates = sorted(study.figures.estimates.items(), key=lambda pair: pair[0].key)
    said = (
        estimate.objection(link in chosen)
        for link, estimate in estimates
        if link.question == author and estimate.objection
    )
    return list(filter(None, said))
