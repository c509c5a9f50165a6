"""A model that follows a script, speaking OpenAI's and Anthropic's wire formats. It shows nothing about quality."""

import itertools
import json

from tests.support.servers import MockService

PRICES = {"price_input": 2, "price_output": 8}
_ids = itertools.count()


class Calls:
    """A step in which the model calls tools: Calls(("name", {"argument": 1}), ...)."""

    def __init__(self, *calls):
        self.calls = calls


class Ends:
    """A step that ends as "cut", "refusal" or "unfinished", whatever the step inside it holds."""

    def __init__(self, how, step=""):
        self.how, self.step = how, step

    def put_on(self, answer):
        refuses = self.how == "refusal"
        if "choices" in answer:
            answer["choices"][0]["finish_reason"] = "stop" if refuses else "length"
            answer["choices"][0]["message"]["refusal"] = "provider-refusal" if refuses else None
        elif "stop_reason" in answer:
            answer["stop_reason"] = {"cut": "max_tokens", "refusal": "refusal", "unfinished": "pause_turn"}[self.how]
        elif refuses:
            content = [{"type": "refusal", "refusal": "provider-refusal"}]
            answer["output"].append({"type": "message", "id": "msg_2", "role": "assistant", "content": content})
        else:
            reason = "max_output_tokens" if self.how == "cut" else "max_messages"
            answer |= {"status": "incomplete", "incomplete_details": {"reason": reason}}


class ScriptedModel(MockService):
    """A step is text, `Calls`, `Ends`, an HTTP error status, (status, body, headers), or a function of the request's
    JSON. The last step repeats."""

    def __init__(self):
        super().__init__(self._answer)
        self.play("Hello.")

    def play(self, *steps, reports_usage=True):
        self._steps, self._reports_usage, self.requests, self.usd = steps, reports_usage, [], 0

    def _answer(self, received):
        request = received.json
        self.requests.append(request)
        step = self._steps[min(len(self.requests), len(self._steps)) - 1]
        step = step(request) if callable(step) else step
        ending, step = (step, step.step) if isinstance(step, Ends) else (None, step)
        if isinstance(step, tuple):
            return step
        if isinstance(step, int):
            return step, {"error": {"type": "api_error", "message": "provider-private-detail"}}
        cap = next(
            (request[key] for key in ("max_completion_tokens", "max_output_tokens", "max_tokens") if key in request),
            10**9,
        )
        text, calls = ("", step.calls) if isinstance(step, Calls) else (step, ())
        calls = [(f"call_{next(_ids)}", name, arguments) for name, arguments in calls]
        read, written = len(received.body) // 4, min(len(text) // 4 + 1 + 10 * len(calls), cap)
        self.usd += (read * PRICES["price_input"] + written * PRICES["price_output"]) / 1e6
        wire = {"completions": _chat, "responses": _responses, "messages": _anthropic}[
            received.path.split("?")[0].rpartition("/")[2]
        ]
        answer = {"id": "reply", "model": request["model"]} | wire(
            text[: 4 * cap], calls, len(text) > 4 * cap, read, written
        )
        if ending:
            ending.put_on(answer)
        return answer if self._reports_usage else answer | {"usage": None}


def _chat(text, calls, cut, read, written):
    made = [
        {"id": id, "type": "function", "function": {"name": name, "arguments": json.dumps(a)}} for id, name, a in calls
    ]
    message = {"role": "assistant", "content": text or None} | ({"tool_calls": made} if made else {})
    finish = "length" if cut else "tool_calls" if made else "stop"
    return {
        "object": "chat.completion",
        "created": 1,
        "choices": [{"index": 0, "message": message, "finish_reason": finish}],
        "usage": {"prompt_tokens": read, "completion_tokens": written, "total_tokens": read + written},
    }


def _responses(text, calls, cut, read, written):
    content = [{"type": "output_text", "text": text, "annotations": []}]
    said = (
        [{"type": "message", "id": "msg_1", "role": "assistant", "status": "completed", "content": content}]
        if text
        else []
    )
    made = [
        {"type": "function_call", "id": f"fc_{id}", "call_id": id, "name": name, "arguments": json.dumps(a)}
        for id, name, a in calls
    ]
    return {
        "object": "response",
        "created_at": 1,
        "status": "incomplete" if cut else "completed",
        "incomplete_details": {"reason": "max_output_tokens"} if cut else None,
        "output": said + made,
        "usage": {"input_tokens": read, "output_tokens": written, "total_tokens": read + written},
    }


def _anthropic(text, calls, cut, read, written):
    made = [{"type": "tool_use", "id": id, "name": name, "input": arguments} for id, name, arguments in calls]
    return {
        "type": "message",
        "role": "assistant",
        "content": made or [{"type": "text", "text": text}],
        "stop_reason": "max_tokens" if cut else "tool_use" if made else "end_turn",
        "usage": {"input_tokens": read, "output_tokens": written},
    }
