"""What open chats cost a real server while no one writes, and how soon one of them hears of a change.

python -m benchmarks.idle_chats [--chats 1000] [--seconds 50] [--redis]

It exits with 1 where they cost 5% of a core or more. Mail and the webhook are on, so that all chores run.
It needs Linux.
"""

import argparse
import asyncio
import os
import resource
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from supervisor.workspace.sample import sample_folder
from tests.support.desk import Person, token_for
from tests.support.servers import SECRET, MockService, RedisServer, Served, free_port

TARGET = 0.05
Stream = tuple[asyncio.StreamReader, asyncio.StreamWriter]


async def open_chat(port: int, user: str) -> Stream:
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    writer.write(f"GET /v1/events HTTP/1.1\r\nHost: chat\r\nAuthorization: Bearer {token_for(user)}\r\n\r\n".encode())
    await asyncio.wait_for(reader.readuntil(b"event: ready"), 60)
    return reader, writer


def resident_bytes(process: int) -> int:
    return int(Path(f"/proc/{process}/statm").read_text().split()[1]) * resource.getpagesize()


async def share_of_a_core(processes: list[int], seconds: float) -> float:
    def spent() -> float:
        stats = [Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split() for process in processes]
        return sum(int(stat[11]) + int(stat[12]) for stat in stats) / os.sysconf("SC_CLK_TCK")  # user and system

    before, began = spent(), time.monotonic()
    await asyncio.sleep(seconds)
    return (spent() - before) / (time.monotonic() - began)


async def measure(server: Served, processes: list[int], chats: int, seconds: float) -> float:
    await asyncio.sleep(3)
    print(f"no chats: {await share_of_a_core(processes, seconds / 2):.1%} of a core")
    memory = resident_bytes(processes[0])
    streams = [await open_chat(server.http.base_url.port, f"g{n + 1}") for n in range(chats)]
    share = await share_of_a_core(processes, seconds)
    each = (resident_bytes(processes[0]) - memory) / chats
    print(f"{chats} idle chats: {share:.1%} of a core, {each / 1000:.0f} KB each")

    turn = await asyncio.to_thread(Person(server.http, f"g{chats}").say, "hello")
    began = time.monotonic()
    await asyncio.wait_for(streams[-1][0].readuntil(turn["conversation_id"].encode()), 10)
    print(f"a change is heard {(time.monotonic() - began) * 1000:.0f} ms after its reply")

    began = time.monotonic()
    server.process.terminate()
    await asyncio.to_thread(server.process.wait)
    print(f"shutdown with all of them open: {time.monotonic() - began:.1f} s")
    for _, writer in streams:
        writer.close()
    return share


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--chats", type=int, default=1000)
    parser.add_argument("--seconds", type=float, default=50, help="50 covers two pings of each stream")
    parser.add_argument("--redis", action="store_true", help="Redis's own time is counted too")
    options = parser.parse_args()
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        settings = {"webhook_url": stack.enter_context(MockService()).url, "webhook_secret": SECRET}
        settings["smtp_url"] = f"smtp://127.0.0.1:{free_port()}"  # nothing is mailed
        stores = [stack.enter_context(RedisServer(folder))] if options.redis else []
        settings |= {"redis_url": stores[0].url, "redis_disposable": "true"} if stores else {}
        server = stack.enter_context(Served(folder / "data", "--workspace", sample_folder(), **settings))
        processes = [each.process.pid for each in (server, *stores)]
        return int(asyncio.run(measure(server, processes, options.chats, options.seconds)) >= TARGET)


if __name__ == "__main__":
    raise SystemExit(main())
