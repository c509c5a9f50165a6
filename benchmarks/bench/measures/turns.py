"""Whole turns over HTTP, beside the peers."""

import asyncio
import statistics
from contextlib import AsyncExitStack
from itertools import islice

from benchmarks.bench.customers import Tally, counting, in_rounds, play, play_all, warmed
from benchmarks.bench.mix import MIX, OPEN_REQUESTS, POLICY_QUESTIONS, READS, conversations
from benchmarks.bench.stage import OURS, PEERS, SYSTEMS, Stage
from benchmarks.bench.table import Row, faults_of

SECONDS_BETWEEN_ARRIVALS = 0.08


async def direct(stage: Stage) -> list[Row]:
    tallies = await in_rounds(stage, SYSTEMS, READS, stage.size(300, 30))
    rates = {name: tally.turns / tally.cpu for name, tally in tallies.items()}
    lead = rates[OURS] / max(rates[peer] for peer in PEERS)
    measure, bar = "direct turns for each CPU second", "4 times the best peer"
    return [
        Row(measure, rates, "{:.0f}", bar, lead >= 4, f"{lead:.1f} times", faults_of(tallies)),
        Row("model calls in such a turn", {name: tally.calls_a_turn for name, tally in tallies.items()}, "{:.2f}"),
    ]


async def mix(stage: Stage) -> list[Row]:
    """Conversations arrive at a steady pace, each at every system in turn, whether or not earlier ones have ended."""
    servers, tallies = await warmed(stage, SYSTEMS), {name: Tally() for name in SYSTEMS}
    await stage.set_delay(0.3)
    async with AsyncExitStack() as stack:
        for server in servers:
            await stack.enter_async_context(counting(stage, server, tallies[server.name]))
        playing = await stack.enter_async_context(asyncio.TaskGroup())
        for conversation in islice(conversations(MIX, seed=2), len(MIX) * stage.size(3, 1)):
            for server in servers:
                playing.create_task(play(stage, server, conversation, tallies[server.name]))
                await asyncio.sleep(SECONDS_BETWEEN_ARRIVALS)
            servers.append(servers.pop(0))
    await stage.set_delay(0)

    median = {name: 1000 * statistics.median(tally.latencies) for name, tally in tallies.items()}
    slow = {name: 1000 * statistics.quantiles(tally.latencies, n=20)[-1] for name, tally in tallies.items()}
    calls = {name: tally.calls_a_turn for name, tally in tallies.items()}
    lead = min(median[peer] for peer in PEERS) / median[OURS]
    share = calls[OURS] / min(calls[peer] for peer in PEERS)
    return [
        Row(
            "median latency on the mix, the model taking 300 ms",
            median,
            "{:,.0f} ms",
            "20 times lower than the best peer",
            lead >= 20,
            f"{lead:.0f} times",
            faults_of(tallies),
        ),
        Row("95th percentile of that latency", slow, "{:,.0f} ms"),
        Row(
            "model calls a turn on the mix",
            calls,
            "{:.2f}",
            "at most 25% of the best peer's",
            share <= 0.25,
            f"{share:.0%}",
            faults_of({OURS: tallies[OURS]}),
        ),
    ]


async def model_turn(stage: Stage) -> list[Row]:
    rows = []
    for kind, deck in {"a policy question": POLICY_QUESTIONS, "a request that no tool serves": OPEN_REQUESTS}.items():
        tallies = await in_rounds(stage, SYSTEMS, deck, stage.size(100, 10))
        cpu = {name: tally.cpu_ms for name, tally in tallies.items()}
        share = cpu[OURS] / cpu["pydantic-ai"]
        measure, bar = f"CPU of a turn that needs the model: {kind}", "at most 90% of pydantic-ai's"
        rows += [
            Row(measure, cpu, "{:.1f} ms", bar, share <= 0.9, f"{share:.0%}", faults_of(tallies)),
            Row("model calls in such a turn", {name: tally.calls_a_turn for name, tally in tallies.items()}, "{:.2f}"),
        ]
    return rows


async def crowd(stage: Stage) -> list[Row]:
    count, servers = stage.size(500, 40), await warmed(stage, SYSTEMS)
    some, tallies = list(islice(conversations(MIX, seed=3), count)), {name: Tally() for name in SYSTEMS}
    await stage.set_delay(1)
    for server in servers:
        async with counting(stage, server, tallies[server.name]):
            await play_all(stage, server, some, tallies[server.name], at_once=count)
    await stage.set_delay(0)
    wrong = {name: tally.faults.total() for name, tally in tallies.items()}
    measure = f"errors and wrong answers in {count} conversations at once, the model taking 1 s"
    return [
        Row(measure, wrong, "{:.0f}", "none", not wrong[OURS], faults=faults_of(tallies)),
        Row("the slowest of those turns", {name: max(tally.latencies) for name, tally in tallies.items()}, "{:.1f} s"),
    ]
