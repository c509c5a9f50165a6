"""A scripted model behind OpenAI's chat-completions API. It always chooses well, so it shows nothing about quality.

It keeps no conversations: each answer follows from the request. It knows the mix's wordings, and takes the fewest
calls that the offered tools allow. /SYSTEM/v1 is the base URL, so that calls are counted for each system.
"""

import asyncio
import json
import re
import sys
import uuid
from collections import Counter
from typing import Any

from aiohttp import web

from benchmarks.bench.mix import Ask, understood

Json = dict[str, Any]
ORDER = re.compile(r"ORD-\d+")
ROUTER_OUTPUT = "final_result"


def next_message(request: Json) -> Json:
    messages, tools = request["messages"], {tool["function"]["name"] for tool in request.get("tools", [])}
    last = max(n for n, message in enumerate(messages) if message["role"] == "user")
    said, since = _text(messages[last]), messages[last + 1 :]
    said, searched, found = said.partition("\n\nA search of the documents")  # this product searches before it asks
    said = said.partition("\n\nHow things stand.")[0]  # and tells of open tasks and earlier results
    ask, results = understood(said), _results(since) | ({"search_docs": found.partition("\n")[2]} if searched else {})
    if ask is None:
        return _say("I did not follow that.")
    if not tools:  # a router that answers with a name
        return _say(ask.agent)
    if ask.tool is None:
        return _say("You are welcome.")
    if ask.tool in results:
        return _say(_answer(ask, results[ask.tool]))
    if written := [_text(m) for m in since if m["role"] == "assistant" and _text(m) and not m.get("tool_calls")]:
        return _say(written[-1])  # a supervisor passes on what its agent wrote
    if ask.tool in tools:
        if ask.item and "list_orders" not in results:
            return _call("list_orders", {})
        return _call(ask.tool, _arguments(ask, said, messages[:last], results))
    if f"transfer_to_{ask.agent}" in tools:
        return _call(f"transfer_to_{ask.agent}", {})
    if "transfer" in tools:
        return _call("transfer", {"agent": ask.agent})
    if ROUTER_OUTPUT in tools:
        return _call(ROUTER_OUTPUT, {"agent": ask.agent})
    return _say("I have no tool for that.")


def _arguments(ask: Ask, said: str, earlier: list[Json], results: dict[str, str]) -> Json:
    if ask.tool == "search_docs":
        return {"query": ask.query or next(wording for wording in ask.en + ask.ko if wording.lower() in said.lower())}
    if ask.tool in ("list_orders", "get_customer_summary"):
        return {}
    if ask.item:
        return {"order_id": next(row["id"] for row in _rows(results["list_orders"]) if row["items"] == ask.item)}
    order = ORDER.findall(" ".join([*(_text(m) for m in earlier if m["role"] == "user"), said]))[-1]
    amount = re.search(r"\$(\d+\.\d\d)", said)
    return {"order_id": order} | ({"amount": amount[1]} if amount else {})


def _answer(ask: Ask, result: str) -> str:
    """From the tool's result alone, so a system that loses it gives a wrong answer."""
    rows = _rows(result)
    if ask.tool == "search_docs":
        sentences = [(row["id"], sentence) for row in rows for sentence in re.split(r"(?<=\.) ", row["text"])]
        cited = (f"{sentence} [{id}]" for id, sentence in sentences if re.search(ask.expect, sentence))
        return next(cited, "The documents do not say.")
    facts = [
        f"${value / 100:.2f}" if name.endswith("_minor") else str(value)
        for row in rows
        for name, value in row.items()
        if value
    ]
    return f"Here is what I have: {', '.join(facts)}. {ask.advice}".strip() if facts else "Nothing was changed."


def _results(messages: list[Json]) -> dict[str, str]:
    names = {call["id"]: call["function"]["name"] for m in messages for call in m.get("tool_calls") or []}
    return {names[m["tool_call_id"]]: _text(m) for m in messages if m["role"] == "tool"}


def _rows(result: str) -> list[Json]:
    found = json.loads(result) if result.startswith("{") else {}
    return found.get("rows") or found.get("passages") or []


def _text(message: Json) -> str:
    content = message.get("content") or ""
    return content if isinstance(content, str) else " ".join(part["text"] for part in content)


def _say(text: str) -> Json:
    return {"role": "assistant", "content": text}


def _call(name: str, arguments: Json) -> Json:
    function = {"name": name, "arguments": json.dumps(arguments)}
    call = {"id": f"call_{uuid.uuid4().hex[:24]}", "type": "function", "function": function}
    return {"role": "assistant", "content": None, "tool_calls": [call]}


class ScriptedModel:
    def __init__(self) -> None:
        self.delay, self.calls = 0.0, Counter[str]()

    async def complete(self, request: web.Request) -> web.Response:
        body = await request.read()
        self.calls[request.match_info["system"]] += 1
        message = next_message(json.loads(body))
        await asyncio.sleep(self.delay)
        read, written = len(body) // 4, len(json.dumps(message)) // 4
        finish = "tool_calls" if "tool_calls" in message else "stop"
        return web.json_response(
            {
                "id": f"chatcmpl-{uuid.uuid4().hex}",
                "object": "chat.completion",
                "created": 1,
                "model": "scripted",
                "choices": [{"index": 0, "message": message, "finish_reason": finish}],
                "usage": {"prompt_tokens": read, "completion_tokens": written, "total_tokens": read + written},
            }
        )

    async def set_delay(self, request: web.Request) -> web.Response:
        self.delay = await request.json()
        return web.Response()

    async def count(self, request: web.Request) -> web.Response:
        return web.json_response(self.calls)


if __name__ == "__main__":
    model, app = ScriptedModel(), web.Application()
    app.router.add_post("/{system}/v1/chat/completions", model.complete)
    app.router.add_put("/delay", model.set_delay)
    app.router.add_get("/calls", model.count)
    app.router.add_get("/readyz", model.count)
    web.run_app(app, host="127.0.0.1", port=int(sys.argv[1]), backlog=2048, access_log=None, print=None)
