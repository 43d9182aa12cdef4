"""A new tree around another question's estimate: go ahead, or don't?"""

from dataclasses import dataclass, replace
from enum import Enum, auto

from core.answer.estimate import Estimate, Spread
from core.decide.linking import outcomes_of, payoff_from
from core.decide.question import REST, Amount, DecideQuestion, Input
from core.decide.sketch import END, Nodes, branch, choice, gamble
from core.numbers.style import NumberStyle, Unit
from core.project.question import Link, new_id

_STAKE, _COST, _WORKS = "what is at stake", "what it costs", "how often it works"
_ROOT = "Do it?"


class Aim(Enum):
    """What going ahead has to do with the event."""

    BET_ON = auto()
    PREVENT = auto()
    BRING_ABOUT = auto()


_LABELS = {
    Aim.PREVENT: ("Prevented", "Happens anyway", "At risk", "Not at risk"),
    Aim.BRING_ABOUT: ("Brought about", "Still doesn't", "Happens by itself", "Needs a push"),
}


@dataclass(frozen=True)
class Action:
    """Whatever is None is left to be filled in on the tree."""

    name: str = "Go ahead"
    cost: float | None = None
    aim: Aim = Aim.BET_ON
    stake: float | None = None
    """What it is worth when things go the user's way."""
    works: float | None = None
    """How often going ahead turns a case that would have gone the other way."""
    verb: str = ""
    """The event in the user's own word, such as "leave"."""


def is_event(offered: Estimate | Spread) -> bool:
    return isinstance(offered, Estimate) and offered.unit is Unit.CHANCE


def started_from(
    source: str, offered: Estimate | Spread, title: str, action: Action, times: float = 1.0
) -> DecideQuestion:
    inputs: tuple[Input, ...] = ()
    if isinstance(offered, Spread):
        ahead, inputs = outcomes_of(source, offered, times, inputs)
        if any(each.amount for each in offered.outcomes):
            otherwise = END
        else:  # Such as a customer's type, which is what it is whatever the user does.
            ahead = otherwise = _marked(ahead, new_id())
    elif is_event(offered):
        ahead, otherwise = _around_an_event(Link(source, offered.key), action)
        if action.aim is not Aim.BET_ON:  # It appears three times.
            inputs = (Input(_STAKE, action.stake and abs(action.stake)),)
            if action.works is not None:
                inputs += (Input(_WORKS, NumberStyle().typed(action.works, Unit.CHANCE)),)
    else:
        payoff, inputs = payoff_from(Link(source, offered.key), offered.label, times, inputs)
        options = branch(action.name, payoff), branch("Don't")
        return DecideQuestion(title=title, nodes=choice(_ROOT, *options), inputs=inputs)
    cost = f"-{_COST}" if action.cost else None
    inputs += (Input(_COST, abs(action.cost)),) if action.cost else ()
    options = branch(action.name, cost, then=ahead), branch("Don't", then=otherwise)
    return DecideQuestion(title=title, nodes=choice(_ROOT, *options), inputs=inputs)


def _around_an_event(chance: Link, action: Action) -> tuple[Nodes, Nodes]:
    """What follows going ahead, and what follows not. Untitled, the event goes by its link."""
    if action.aim is Aim.BET_ON:
        happens = branch("It happens", action.stake, chance)
        return gamble("", happens, branch("It doesn't", chance=REST)), END
    # Amounts are counted from the event's not happening, so one to be prevented is a loss.
    prevents = action.aim is Aim.PREVENT
    turned, not_turned, if_left, if_not = _LABELS[action.aim]
    if verb := action.verb.removeprefix("to "):
        if_left, if_not = f"Would {verb}", f"Would not {verb}"
        turned = f"Does not {verb}" if prevents else f"Does {verb}"
        not_turned = f"Would still {verb}" if prevents else f"Still does not {verb}"
    good, bad = (0.0, f"-{_STAKE}") if prevents else (_STAKE, 0.0)
    works = None if action.works is None else _WORKS
    tries = gamble("Does it work?", branch(turned, good, works), branch(not_turned, bad, REST))
    mark = new_id()

    def event(amount: Amount, then: Nodes) -> Nodes:
        """The amount and what follows are for the outcome that the user does not want."""
        unwanted, wanted = (amount, then), (good, END)
        yes, no = (unwanted, wanted) if prevents else (wanted, unwanted)
        outcomes = (
            branch(if_left, yes[0], chance, yes[1]),
            branch(if_not, no[0], REST, no[1]),
        )
        return _marked(gamble(verb and f"Would they {verb}?", *outcomes), mark)

    return event(None, tries), event(bad, END)


def _marked(nodes: Nodes, mark: str) -> Nodes:
    return (replace(nodes[0], same_chances=mark), *nodes[1:])
