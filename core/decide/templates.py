"""Trees to start from. Their figures are made up, for the user to replace."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from core.decide.question import REST, Amount, DecideQuestion, Goal, Input
from core.decide.sketch import Nodes, branch, choice, gamble
from core.numbers.style import POINTS

Row = tuple[str, str, Amount, Amount]
"""An option (blank to go on with the one above), how it could turn out, its chance, its payoff."""

_MADE_UP = "The figures in this template are made up. Replace them with your own."


def from_options(rows: Sequence[Row]) -> Nodes:
    options: dict[str, list[Row]] = {}
    name = ""
    for row in rows:
        name = row[0].strip() or name
        if any(cell not in ("", None) for cell in row):
            options.setdefault(name, []).append(row)
    return choice("", *(_option(name, its_rows) for name, its_rows in options.items()))


def _option(name: str, rows: list[Row]) -> Nodes:
    """A row with no outcome and no chance is what the option gains or costs in any case."""
    sure = [row for row in rows if not row[1].strip() and row[2] is None][:1]
    outcomes = [row for row in rows if not sure or row is not sure[0]]
    payoff = sure[0][3] if sure else None
    if not outcomes:
        return branch(name, payoff)
    blanks = [row for row in outcomes if row[2] is None]
    rest = blanks[0] if len(blanks) == 1 else None
    branches = (branch(row[1], row[3], REST if row is rest else row[2]) for row in outcomes)
    return branch(name, payoff, then=gamble("", *branches))


def _second_site() -> DecideQuestion:
    def years(profit: str) -> str:
        return f"pv_each({profit}, interest, years)"

    trade = gamble(
        "Trade at the new site",
        branch("Busy", years("busy year"), "chance of busy"),
        branch(
            "Quiet",
            None,
            REST,
            choice(
                "Carry on?",
                branch("Carry on", years("quiet year")),
                branch("Close", "-closing cost"),
            ),
        ),
    )
    return DecideQuestion(
        nodes=choice(
            "Open a second site?",
            branch("Open it", "-fitting out", then=trade),
            branch("Stay with one", 0),
        ),
        inputs=(
            Input("fitting out", 80_000.0, 65_000, 110_000),
            Input("chance of busy", "60%", 0.4, 0.75),
            Input("busy year", 45_000.0, 30_000, 60_000),
            Input("quiet year", -4_000.0, -15_000, 8_000),
            Input("closing cost", 10_000.0),
            Input("years", 5.0),
            Input("interest", "8%"),
        ),
    )


def _buy_or_lease() -> DecideQuestion:
    def need(long: str, short: str) -> Nodes:
        head, *rest = gamble(
            "How long we need it",
            branch("Five years", long, "chance of five years"),
            branch("Two years", short, REST),
        )
        return (replace(head, same_chances="need"), *rest)

    buy = need(
        "pv_each(upkeep, interest, 5) - pv(price * 25%, interest, 5)",
        "pv_each(upkeep, interest, 2) - pv(price * 50%, interest, 2)",
    )
    lease = need("pv_each(yearly lease, interest, 5)", "pv_each(yearly lease, interest, 2)")
    return DecideQuestion(
        nodes=choice(
            "Buy or lease?", branch("Buy", "price", then=buy), branch("Lease", then=lease)
        ),
        goal=Goal.COST,
        inputs=(
            Input("price", 30_000.0),
            Input("upkeep", 1_500.0, 800, 3_000),
            Input("yearly lease", 8_400.0),
            Input("chance of five years", "70%", 0.5, 0.9),
            Input("interest", "7%"),
        ),
    )


def _hire() -> DecideQuestion:
    def demand(grows: str, flat: str) -> Nodes:
        head, *rest = gamble(
            "Demand", branch("Grows", grows, "chance of growth"), branch("Stays flat", flat, REST)
        )
        return (replace(head, same_chances="demand"), *rest)

    return DecideQuestion(
        nodes=choice(
            "Hire someone?",
            branch("Hire", "-salary", then=demand("extra profit", "extra profit * 40%")),
            branch("Use a freelancer", then=demand("extra profit * 25%", "extra profit * 5%")),
            branch("Manage without", 0),
        ),
        inputs=(
            Input("salary", 38_000.0),
            Input("extra profit", 70_000.0, 50_000, 90_000),
            Input("chance of growth", "60%", 0.4, 0.8),
        ),
    )


def _bid() -> DecideQuestion:
    head, *rest = gamble(
        "The job",
        branch("Goes to plan", "-job cost", 0.75),
        branch("Overruns", "-job cost * 130%", REST),
    )
    job = (replace(head, same_part="job"), *rest)

    def bid(name: str, price: str, chance: float) -> Nodes:
        result = gamble(
            f"{name} result", branch("Win", price, chance, job), branch("Lose", 0, REST)
        )
        return branch(name, "-bid cost", then=result)

    return DecideQuestion(
        nodes=choice(
            "Bid for it?",
            bid("High bid", "high price", 0.3),
            bid("Low bid", "low price", 0.65),
            branch("Don't bid", 0),
        ),
        inputs=(
            Input("high price", 120_000.0),
            Input("low price", 100_000.0),
            Input("job cost", 80_000.0, 70_000, 95_000),
            Input("bid cost", 3_000.0),
        ),
    )


def _offer() -> DecideQuestion:
    def intention(leaving: Nodes) -> Nodes:
        head, *rest = gamble(
            "The customer", leaving, branch("Was staying anyway", "customer worth", REST)
        )
        return (replace(head, same_chances="customer"), *rest)

    won_back = gamble(
        "The offer", branch("Keeps them", "customer worth", "offer works"), branch("Fails", 0, REST)
    )
    offer = intention(branch("Was leaving", None, "chance of leaving", won_back))
    nothing = intention(branch("Was leaving", 0, "chance of leaving"))
    return DecideQuestion(
        nodes=choice(
            "Make an offer?",
            branch("Make the offer", "-offer cost", then=offer),
            branch("Don't", then=nothing),
        ),
        inputs=(
            Input("chance of leaving", "40%", 0.3, 0.5),
            Input("offer works", "30%", 0.15, 0.45),
            Input("customer worth", 600.0),
            Input("offer cost", 50.0),
        ),
    )


def _race_or_rest() -> DecideQuestion:
    race = gamble(
        "How it goes",
        branch("Runs well", 10, 0.55),
        branch("Runs poorly", 2, REST),
        branch("Breaks down", -40, 0.1),
    )
    head, *rest = choice("Race or rest?", branch("Race", then=race), branch("Rest", 3))
    note = "Points are your own score of each result for the season. Not for medical decisions."
    return DecideQuestion(nodes=(replace(head, note=note), *rest), unit=POINTS)


def _go_or_kick() -> DecideQuestion:
    go = gamble("The play", branch("Makes it", 4.5, 0.5), branch("Stopped", -0.8, REST))
    kick = gamble("The kick", branch("Good", 2.4, 0.8), branch("Missed", -1.2, REST))
    return DecideQuestion(
        nodes=choice("Fourth down", branch("Go for it", then=go), branch("Kick", then=kick)),
        unit=POINTS,
    )


_TEMPLATES: dict[str, Callable[[], DecideQuestion]] = {
    "Open a second site": _second_site,
    "Buy or lease": _buy_or_lease,
    "Hire someone": _hire,
    "Bid for a contract": _bid,
    "Pay to keep a customer": _offer,
    "Race or rest": _race_or_rest,
    "Go for it or kick": _go_or_kick,
}
TEMPLATE_TITLES = tuple(_TEMPLATES)


def template(title: str) -> DecideQuestion:
    question = _TEMPLATES[title]()
    head, *rest = question.nodes
    noted = replace(head, note=f"{_MADE_UP} {head.note}".strip())
    return replace(question, title=title, nodes=(noted, *rest))
