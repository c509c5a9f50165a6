"""One worker: its memory, its start, and its cost as the store grows."""

import statistics
from collections.abc import Iterator
from itertools import takewhile

from benchmarks.bench.customers import AT_ONCE, ROUNDS, Tally, counting, in_rounds, play_all, say, signed, warmed
from benchmarks.bench.mix import MIX, Conversation, conversations
from benchmarks.bench.stage import OURS, PEERS, SYSTEMS, BenchError, Server, Stage, stop
from benchmarks.bench.table import Row, faults_of

STORES = ["small-store", "large-store"]
PAGE = 50


async def memory(stage: Stage) -> list[Row]:
    server, tally, source = await stage.start("memory"), Tally(), conversations(MIX, seed=4)
    early, late, megabytes = stage.size(5000, 100), stage.size(20_000, 500), []

    for turns in (early, late):
        await _play_until(stage, server, source, tally, turns)
        megabytes.append(server.megabytes())
    await stop(server.process)
    pair, pairs_tally = await stage.start("two-workers", workers=2), Tally()
    await _play_until(stage, pair, source, pairs_tally, early)
    added = pair.megabytes() - megabytes[0]
    await stop(pair.process)
    growth = megabytes[1] / megabytes[0] - 1
    return [
        Row(f"memory of a worker after {early:,} turns of the mix", {OURS: megabytes[0]}, "{:.0f} MB"),
        Row(
            f"memory of a worker after {late:,} turns of the mix",
            {OURS: megabytes[1]},
            "{:.0f} MB",
            "at most 500 MB, and at most 5% more",
            max(megabytes) <= 500 and growth <= 0.05,
            f"{growth:+.1%}",
            faults_of({OURS: tally}),
        ),
        Row(
            f"memory that a second worker adds, after {early:,} turns",
            {OURS: added},
            "{:.0f} MB",
            "at most 300 MB",
            added <= 300,
            faults=faults_of({OURS: pairs_tally}),
        ),
    ]


async def _play_until(stage: Stage, server: Server, source: Iterator[Conversation], tally: Tally, turns: int) -> None:
    async with counting(stage, server, tally):
        await play_all(stage, server, takewhile(lambda _: tally.turns < turns, source), tally, 4 * AT_ONCE)


async def start(stage: Stage) -> list[Row]:
    """Every cache is there, since each system has already served."""
    await warmed(stage, SYSTEMS)
    seconds: dict[str, list[float]] = {name: [] for name in SYSTEMS}
    for name in SYSTEMS * stage.size(3, 1):
        server = await stage.start(name)
        seconds[name].append(server.start_seconds)
        await stop(server.process)
    median = {name: statistics.median(times) for name, times in seconds.items()}
    share = median[OURS] / min(median[peer] for peer in PEERS)
    return [
        Row("warm start to ready", median, "{:.1f} s", "no slower than the quickest peer", share <= 1, f"{share:.0%}")
    ]


def _store_sizes(stage: Stage) -> tuple[int, int]:
    return 1000, stage.size(100_000, 3000)


async def fill_stores(stage: Stage) -> None:
    for server, count in zip(await warmed(stage, STORES), _store_sizes(stage), strict=True):
        # The mix has left a succeeded action. This one waits for staff.
        await say(stage, server, signed(stage, "c1"), message="Refund ORD-1004")
        await stage.run_ours("fill", server.folder, count)


async def stored(stage: Stage) -> list[Row]:
    """Each server has had its store filled by `fill_stores`."""
    tallies = await in_rounds(stage, STORES, MIX, len(MIX) * ROUNDS * stage.size(4, 1))
    pages, page_ms = stage.size(40, 4), dict.fromkeys(STORES, 0.0)
    for name in STORES * ROUNDS:
        page_ms[name] += 1000 * await _read_pages(stage, stage.servers[name], pages) / (pages * ROUNDS)
    few, many = _store_sizes(stage)
    turn_ms = {name: tally.cpu_ms for name, tally in tallies.items()}
    faults = faults_of({OURS: Tally(faults=tallies[STORES[0]].faults + tallies[STORES[1]].faults)})
    rows = []
    for what, cost, wrong in (("a turn", turn_ms, faults), ("a page of the admin list", page_ms, {})):
        small, large = cost.values()
        rows.append(
            Row(
                f"CPU of {what} with {many:,} stored conversations and actions",
                {OURS: large},
                "{:.1f} ms",
                f"at most 1.5 times that with {few:,}",
                large <= 1.5 * small,
                f"{large / small:.2f} times {small:.1f} ms",
                wrong,
            )
        )
    return rows


async def _read_pages(stage: Stage, server: Server, count: int) -> float:
    """CPU seconds for the first two pages, over and over, of the pending actions and of all actions."""
    headers, cpu = signed(stage, "staff", "admin"), server.cpu()
    for query in [{"status": "pending"}, {}] * (count // 4):
        for _ in range(2):
            url, asked = f"{server.url}/v1/admin/actions", query | {"limit": PAGE}
            async with stage.http.get(url, params=asked, headers=headers, raise_for_status=True) as response:
                page = await response.json()
            if len(page["items"]) != PAGE:
                raise BenchError(f"A page of {server.name} has {len(page['items'])} actions, not {PAGE}.")
            query = query | {"cursor": page["next"]}
    return server.cpu() - cpu
