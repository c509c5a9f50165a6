"""One of the sample shop's customers, who checks every answer and notes each request as a sample."""

import json
import os
import random
import re
import time
import uuid
from collections.abc import Callable
from typing import Any

import gevent
import jwt
from locust.contrib.fasthttp import FastHttpSession

KOREAN_SHARE = 0.3
Answer = dict[str, Any]
Fault = tuple[str, str] | None
"""The outcome (error, misroute or wrong) and its cause."""


class GaveUp(Exception):
    """The conversation cannot go on."""


class Customer:
    def __init__(
        self, client: FastHttpSession, number: int, group: dict[str, Any], log: dict[str, Any], due: float | None = None
    ) -> None:
        self._client, self._group, self._log, self._due = client, group, log, due
        token = jwt.encode({"sub": f"g{number}", "exp": int(time.time()) + 86_400}, os.environ["LOAD_SECRET"], "HS256")
        self._headers = {"Authorization": f"Bearer {token}"}
        self._own = [str(100_000 + 10 * number + n) for n in (1, 2, 3, 4)]
        self.backpack, self.bottle, self.lamp, self.espresso = (f"ORD-{digits}" for digits in self._own)
        self.start_conversation()

    @property
    def clock(self) -> float:
        return time.monotonic() - self._log["started"]

    def start_conversation(self) -> None:
        self._conversation, self._language = None, "ko" if random.random() < KOREAN_SHARE else "en"

    def words(self, english: list[str], korean: list[str]) -> str:
        return random.choice(korean if self._language == "ko" else english).format_map(vars(self))

    def did(self, order: str, what: str, value: str) -> None:
        """For comparing with the database afterwards."""
        self._log["effects"].append([order, what, value])

    def say(
        self,
        message: str,
        agent: str,
        tool: str | None,
        *,
        status: str = "answered",
        holds: str = "",
        lacks: str | None = None,
        cites: str | None = None,
        action: str | None = None,
    ) -> Answer:
        def fault(turn: Answer) -> Fault:
            routes, reply = [(route["agent"], route["tool"]) for route in turn["routes"]], turn["reply"]
            if turn["status"] in {"failed", "budget_exceeded"} - {status}:
                return "error", f"{message!r} ended as {turn['status']}"
            if routes != [(agent, tool)]:
                return "misroute", f"{message!r} went to {routes}"
            right = (
                (turn["status"], turn["language"]) == (status, self._language)
                and holds in reply
                and not (lacks and lacks in reply)
                and all(
                    digits in self._own or digits in message for digits in re.findall(r"(?:ORD-|TRK555)(\d+)", reply)
                )
                and (not cites or any(citation["document"].endswith(cites) for citation in turn["citations"]))
                and (not action or [each["status"] for each in turn["actions"]] == [action])
            )
            return None if right else ("wrong", f"{message!r} got {turn['status']}: {reply[:200]!r}")

        if self._conversation:
            self.pause()
        turn = self._post("/v1/chat", {"message": message, "conversation_id": self._conversation}, agent, fault)
        self._conversation = turn["conversation_id"]
        return turn

    def confirm_twice(self, action: Answer, domain: str, on_success: Callable[[], None]) -> None:
        def fault(answer: Answer) -> Fault:
            return None if answer["status"] == "succeeded" else ("error", f"a confirmed action is {answer['status']}")

        def confirm() -> bool:
            try:
                return bool(
                    self._post(f"/v1/actions/{action['id']}/confirm", {"token": action["token"]}, domain, fault)
                )
            except GaveUp:
                return False

        self.pause()
        if any([attempt.get() for attempt in [gevent.spawn(confirm), gevent.spawn(confirm)]]):  # noqa: C419  waits for both
            on_success()

    def pause(self) -> None:
        gevent.sleep(random.uniform(0, 2 * self._group["pause"]))

    def _post(self, path: str, body: Answer, domain: str, fault: Callable[[Answer], Fault]) -> Answer:
        """A request that is shed is sent again after its Retry-After, with the same key, as a client should."""
        headers = self._headers | {"Idempotency-Key": uuid.uuid4().hex}
        while True:
            sent, self._due = self._due or self.clock, None
            response = self._client.post(path, json=body, headers=dict(headers), name=domain)
            seconds, answer = self.clock - sent, _json(response)
            wait = (response.headers or {}).get("Retry-After", "") if response.status_code == 503 else ""
            if answer.get("code") == "overloaded" and wait.isdigit():
                outcome, cause = "shed", ""
            elif response.status_code != 200 or not answer:
                outcome, cause = (
                    "error",
                    f"HTTP {response.status_code} {answer.get('code', getattr(response, 'error', ''))}",
                )
            else:
                outcome, cause = fault(answer) or ("ok", "")
            self._log["samples"].append([self._group["name"], domain, sent, seconds, outcome, cause])
            if outcome == "ok":
                return answer
            if outcome != "shed":
                raise GaveUp
            gevent.sleep(int(wait) * random.uniform(1, 1.5))
            if self.clock > self._group["until"]:
                raise GaveUp


def _json(response: Any) -> Answer:
    try:
        return dict(json.loads(response.content))
    except (TypeError, ValueError):
        return {}
