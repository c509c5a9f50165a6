"""Backs up a store of generated conversations, moves it to Redis and back, and measures each command. For Linux.

python -m benchmarks.backup [--conversations 100000]
"""

import argparse
import asyncio
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from supervisor.conversations.conversation import Conversation
from supervisor.conversations.transcript import Message, telling
from supervisor.conversations.turn import RouteView, ToolCallView, Turn, Usage
from supervisor.dialogue.state import Details, Task
from supervisor.journal.calls import Call
from supervisor.progress import progress_bars
from supervisor.settings import Settings
from supervisor.store import Operation, open_store
from supervisor.store.portions import RESTORED
from supervisor.store.records import Record, Records
from tests.support.servers import COMMAND, RedisServer

TURNS, AT_ONCE = 3, 100
MOST_SECONDS, MOST_MB = 120, 300
WORDS = (Path(__file__).parents[1] / "README.md").read_text().split()


def conversation(records: Records, number: int) -> Iterator[Record | Operation]:
    """Of a user of its own. Each turn reads with one tool."""
    chance, talk = random.Random(number), Conversation(user=f"user-{number}", language="en")
    for step in range(TURNS):
        message, reply = (" ".join(chance.choices(WORDS, k=length)) for length in (12, 30))
        arguments = {"order_id": f"ORD-{chance.randrange(10**6)}"}
        turn = Turn(
            user=talk.user,
            conversation_id=talk.id,
            message=message,
            reply=reply,
            status="answered",
            language="en",
            routes=[RouteView(agent="orders", tool="get_order", confidence=chance.random(), sure=True)],
            tool_calls=[ToolCallView(tool="get_order", arguments=arguments, outcome="ok")],
            citations=[],
            usage=Usage(model_calls=0, tool_calls=1, input_tokens=0, output_tokens=0, usd=0, seconds=chance.random()),
        )
        talk.state.past += [
            Task(id=step, agent="orders", tool="get_order", text=message, details=Details.of(arguments))
        ]
        where = {"conversation_id": talk.id, "turn_id": turn.id}
        yield turn
        yield Call.model_validate(
            {"user": talk.user, "agent": "orders", "tool": "get_order", "arguments": arguments} | where
        )
        yield telling(records, talk.id, Message(role="user", text=message, turn_id=turn.id))
        yield telling(records, talk.id, Message(role="assistant", text=reply, turn_id=turn.id))
    yield talk


async def fill(folder: Path, count: int) -> None:
    settings = Settings(data_dir=folder, redis_url=None)
    records = Records(open_store(settings), settings.retention_seconds)
    with progress_bars() as bars:
        for first in bars.track(range(0, count, AT_ONCE), description="Filling"):
            numbers = range(first, min(first + AT_ONCE, count))
            await records.save(*(change for number in numbers for change in conversation(records, number)))
    await records.store.close()


async def checksum(folder: Path) -> int:
    """Of everything but the expiries, in any order."""
    store, total = open_store(Settings(data_dir=folder, redis_url=None)), 0
    async for portion, _ in store.portions():
        total += sum(hash(each[:2]) for each in [*portion.values, *portion.members] if each[0] != RESTORED)
        total += sum(hash((key, *each)) for key, start, log, _ in portion.logs for each in enumerate(log, start))
    await store.close()
    return total


def measured(label: str, verb: str, file: Path, folder: Path, redis_url: str = "") -> bool:
    """Whether it kept within the limits."""
    settings = {"SUPERVISOR_REDIS_URL": redis_url, "SUPERVISOR_REDIS_DISPOSABLE": "true"}
    began, command = time.monotonic(), [COMMAND, verb, str(file), "--data-dir", str(folder)]
    process = subprocess.Popen(command, env=os.environ | settings, stdout=subprocess.DEVNULL)
    memory = 0.0
    while not (ended := os.wait4(process.pid, os.WNOHANG))[0]:  # its own `ru_maxrss` counts this process's memory too
        peak = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())
        memory = int(peak[1]) * 1024 / 1e6 if peak else memory
        time.sleep(0.05)
    if ended[1]:
        sys.exit(f"{label} failed.")
    seconds, cpu = time.monotonic() - began, ended[2].ru_utime + ended[2].ru_stime
    print(
        f"| {label} | {seconds:.0f} s | {cpu:.1f} s | {memory:.0f} MB | {file.stat().st_size / 1e6:.0f} MB |",
        flush=True,
    )
    return seconds < MOST_SECONDS and memory < MOST_MB


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--conversations", type=int, default=100_000)
    count = parser.parse_args().conversations
    with tempfile.TemporaryDirectory() as name, RedisServer(name) as redis:
        first, second, file = Path(name, "first"), Path(name, "second"), Path(name, "saved")
        asyncio.run(fill(first, count))
        print("| Command | Time | CPU | Peak memory | File |\n|---|---|---|---|---|", flush=True)
        within = measured("backup of the embedded store", "backup", file, first)
        measured("restore into Redis", "restore", file, first, redis.url)
        within &= measured("backup of Redis", "backup", file, first, redis.url)
        measured("restore into the embedded store", "restore", file, second)
        if asyncio.run(checksum(first)) != asyncio.run(checksum(second)):
            sys.exit("The store is not the same after its way through Redis.")
    print(f"{count:,} conversations came back the same.")
    if not within:
        sys.exit(f"A backup took over {MOST_SECONDS} seconds or {MOST_MB} MB.")


if __name__ == "__main__":
    main()
