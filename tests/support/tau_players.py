"""A scripted model that plays every part of a τ²-bench trial from the task's expected calls. It shows no quality."""

import json
import re

from tests.support.scripted import Calls

STEP = re.compile(r"errand (\w+) step (\d+)")


def text_of(message):
    content = message.get("content") or ""
    return content if isinstance(content, str) else " ".join(part["text"] for part in content)


class GoldPlayer:
    """The customer names one expected call in each message. `alter(task id, arguments)` can make the agents err."""

    def __init__(self, tasks, agents, as_sent, alter=lambda task, arguments: arguments):
        self._tasks, self._agents = {str(task["id"]): task for task in tasks}, agents
        self._as_sent, self._alter = as_sent, alter

    def __call__(self, request):
        messages = request["messages"]
        system = " ".join(text_of(m) for m in messages if m["role"] in ("system", "developer"))
        if "You play a customer" in system:
            return self._customer(system, messages)
        at, (id, step) = [
            (n, found.groups())
            for n, m in enumerate(messages)
            if m["role"] == "user" and (found := STEP.search(text_of(m)))
        ][-1]
        criteria = self._tasks[id]["evaluation_criteria"]
        call = next(iter(criteria["actions"][int(step) :]), None)
        owner = next((name for name, tools in self._agents.items() if call and call["name"] in tools), "orders")
        if "Route the customer's" in system:
            return "orders"  # so that the rest is reached by transfers
        if not call or any(message["role"] == "tool" for message in messages[at:]):
            return "Noted." if call else "; ".join(criteria.get("communicate_info") or ["Noted"]) + "."
        offered = [tool["function"]["name"] for tool in request["tools"]]
        arguments = self._alter(id, call["arguments"])
        if "transfer_to_human_agents" in offered:
            return Calls((call["name"], arguments))
        if call["name"] == "transfer_to_human_agents":
            return Calls(("handoff", {}))
        return Calls(
            (call["name"], self._as_sent(arguments)) if call["name"] in offered else ("transfer", {"agent": owner})
        )

    def _customer(self, system, messages):
        id, task = next((id, task) for id, task in self._tasks.items() if _is_of(task, system))
        if "go ahead" in text_of(messages[-1]):
            return "yes"
        step = len(STEP.findall(json.dumps([m for m in messages if m["role"] == "assistant"])))
        return "###STOP###" if step > len(task["evaluation_criteria"]["actions"]) else f"Now errand {id} step {step}"


def _is_of(task, system):
    return all(
        f"{key}: {text}\n" in f"{system}\n" for key, text in task["user_scenario"]["instructions"].items() if text
    )
