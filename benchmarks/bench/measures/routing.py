"""Routing alone, with no HTTP: beside semantic-router, and in a large workspace."""

from dataclasses import dataclass, field
from itertools import islice

from benchmarks.bench import large_workspace
from benchmarks.bench.customers import ROUNDS
from benchmarks.bench.mix import MIX, conversations
from benchmarks.bench.stage import OURS, SEMANTIC_ROUTER, Stage
from benchmarks.bench.table import Row

LARGE = "large"
KINDS = {False: "new wordings", True: "new wordings with an unseen name for the subject"}


@dataclass
class Routed:
    routes: list[list[str]] = field(default_factory=list)
    cpu: float = 0

    @property
    def rate(self) -> float:
        return len(self.routes) / self.cpu


async def _in_rounds(stage: Stage, messages: dict[str, list[str]]) -> dict[str, Routed]:
    routed = {name: Routed() for name in messages}
    for n in range(ROUNDS):
        for name, its in messages.items():
            routes, cpu = await stage.routers[name].route(its[n * len(its) // ROUNDS : (n + 1) * len(its) // ROUNDS])
            routed[name].routes += routes
            routed[name].cpu += cpu
    return routed


def _openings(count: int) -> list[str]:
    return [conversation.turns[0].message for conversation in islice(conversations(MIX, seed=5), count)]


def _agents(routes: list[str]) -> set[str]:
    """Small talk beside a request is ignored, and alone it is out of scope."""
    return {route.partition("/")[0] for route in routes} - {"small_talk"} or {"out_of_scope"}


def _rate_row(what: str, routed: dict[str, Routed]) -> Row:
    rates = {name: its.rate for name, its in routed.items()}
    lead = rates[OURS] / rates[SEMANTIC_ROUTER]
    measure = f"messages routed for each CPU second: {what}"
    return Row(measure, rates, "{:,.0f}", "4 times semantic-router", lead >= 4, f"{lead:.1f} times")


async def start_routers(stage: Stage) -> None:
    await stage.router(OURS)
    await stage.router(SEMANTIC_ROUTER)


async def routing(stage: Stage) -> list[Row]:
    both = [OURS, SEMANTIC_ROUTER]
    openings = _openings(stage.size(300, 60))
    rows = [_rate_row("the mix", await _in_rounds(stage, dict.fromkeys(both, openings)))]
    bar = "no lower than semantic-router"
    if not (labelled := stage.labelled):
        return [*rows, Row("right agent on labelled messages", {}, "", bar, margin="not measured: give --labelled")]
    routed = await _in_rounds(stage, {name: [row["text"] for row in labelled] for name in both})
    right = {
        name: sum(_agents(routes) <= set(row["routes"]) for routes, row in zip(its.routes, labelled, strict=True))
        / len(labelled)
        for name, its in routed.items()
    }
    return [
        *rows,
        _rate_row(f"{len(labelled)} labelled messages", routed),
        Row("right agent on those messages", right, "{:.1%}", bar, right[OURS] >= right[SEMANTIC_ROUTER]),
    ]


async def start_large_router(stage: Stage) -> None:
    await stage.router(OURS)
    await stage.router(LARGE, large_workspace.write(stage.folder / "large-workspace"))


async def large(stage: Stage) -> list[Row]:
    """Each workspace routes its own customers' messages."""
    held_out = large_workspace.held_out()[:: stage.size(1, 7)]
    routed = await _in_rounds(stage, {OURS: _openings(len(held_out)), LARGE: [case.text for case in held_out]})
    shop_ms, large_ms = 1000 / routed[OURS].rate, 1000 / routed[LARGE].rate
    same_ms = 1000 / (await _in_rounds(stage, {OURS: [case.text for case in held_out]}))[OURS].rate
    rows = [
        Row(
            f"CPU to route among {large_workspace.AGENTS} agents and {large_workspace.TOOLS} tools",
            {OURS: large_ms},
            "{:.2f} ms",
            "at most 2 times the sample shop's",
            large_ms <= 2 * shop_ms,
            f"{large_ms / shop_ms:.2f} times {shop_ms:.2f} ms",
        ),
        Row("CPU to route those same messages in the sample shop", {OURS: same_ms}, "{:.2f} ms"),
    ]
    for new_name, what in KINDS.items():
        cases = [pair for pair in zip(held_out, routed[LARGE].routes, strict=True) if pair[0].new_name == new_name]
        agent = sum(_agents(routes) == {case.agent} for case, routes in cases) / len(cases)
        tool = sum(routes == [f"{case.agent}/{case.tool}"] for case, routes in cases) / len(cases)
        rows.append(Row(f"right agent there: {len(cases)} {what}", {OURS: agent}, "{:.1%}", margin=f"tool {tool:.1%}"))
    return rows
