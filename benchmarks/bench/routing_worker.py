"""How the harness talks to a router in another process: a JSON line of messages in, a JSON line of results out."""

import json
import sys
import time
from collections.abc import Awaitable, Callable


async def answer_lines(route: Callable[[str], Awaitable[list[str]]]) -> None:
    """`route` gives a message's agents, or its `agent/tool` pairs. Messages go one at a time, as a server gets them."""
    for line in sys.stdin:
        messages, started = json.loads(line), time.process_time()
        routes = [await route(message) for message in messages]
        print(json.dumps({"routes": routes, "cpu": time.process_time() - started}), flush=True)
