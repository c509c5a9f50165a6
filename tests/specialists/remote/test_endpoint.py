"""What is sent to a deployed agent, and the shapes in which it may answer."""

import asyncio
import json
from decimal import Decimal

import pytest
from pydantic import ValidationError
from pydantic_ai.messages import ModelRequest
from pydantic_ai.models import ModelRequestParameters

from supervisor.budget import Budget
from supervisor.errors import ModelFailed
from supervisor.llm.metered import MeteredModel
from supervisor.llm.providers import priced
from supervisor.specialists.remote.endpoint import Endpoint
from supervisor.workspace.agents import Remote
from tests.support.servers import MockService

SAID = {"role": "assistant", "content": "Nine days."}
ITEM = {"type": "message", "id": "m", "role": "assistant", "content": [{"type": "output_text", "text": "Nine days."}]}
WORK = [{"type": "function_call", "name": "look"}, {"type": "function_call_output", "output": "private"}]
CALL = {"role": "assistant", "id": "a", "content": "Looking.", "tool_calls": [{"id": "1"}]}
RESULT = {"role": "tool", "id": "b", "content": "private"}
WORDS = ("Nine", " days.")
DELTAS = [{"type": "response.output_text.delta", "item_id": "m", "delta": word} for word in WORDS]
CHUNKS = [{"choices": [{"delta": {"content": word}}]} for word in WORDS]
DONE = {"type": "response.output_item.done", "item": ITEM}


def stream(*events):
    lines = (f"data: {each if isinstance(each, str) else json.dumps(each)}\n\n" for each in events)
    return 200, "".join(lines).encode(), {"Content-Type": "text/event-stream; charset=utf-8"}


@pytest.fixture(scope="module")
def far():
    with MockService() as service:
        yield service


def ask(far, answer, path="/v1", times=1, **keys):
    far.answer, far.received = answer if callable(answer) else lambda _: answer, []
    budget, endpoint = Budget(20, Decimal(1), 0), Endpoint(Remote(url=far.url + path, model="hr", **keys))
    model = MeteredModel([priced(endpoint, 0, 100)], budget, 100, tries=1)

    async def run():
        question = [ModelRequest.user_text_prompt("Leave?")]
        return [await model.request(question, None, ModelRequestParameters()) for _ in range(times)]

    return asyncio.run(run())[-1].text, float(budget.usd_spent)


@pytest.mark.parametrize(
    "answer",
    [
        {"choices": [{"message": SAID}], "usage": None},
        {"choices": [{"message": {"content": [{"type": "reasoning"}, {"type": "text", "text": "Nine days."}]}}]},
        {"output": [{"type": "reasoning", "content": [{"type": "text", "text": "private"}]}, *WORK, ITEM]},
        {"messages": [CALL, RESULT, SAID]},
        {"messages": [{"role": "assistant", "content": "Earlier."}, {"role": "user", "content": "Leave?"}, SAID]},
        stream(*CHUNKS, "[DONE]"),
        stream(*CHUNKS, {"choices": [{"delta": {}, "finish_reason": "stop"}]}),
        stream(*({"type": "response.output_item.done", "item": each} for each in WORK), *DELTAS, DONE),
        stream(*DELTAS, DONE, {"type": "response.completed", "response": {"status": "completed", "output": [ITEM]}}),
        stream({"delta": RESULT}, *({"delta": SAID | {"id": "c", "content": word}} for word in WORDS), "[DONE]"),
    ],
)
def test_only_its_words_are_taken_and_with_no_usage_the_reservation_is_charged(far, answer):
    assert ask(far, answer) == ("Nine days.", 0.01)


def test_usage_that_it_reports_is_charged(far):
    assert ask(far, {"output": [ITEM], "usage": {"input_tokens": 5, "output_tokens": 3}})[1] == 0.0003


@pytest.mark.parametrize(
    "answer",
    [
        b"<html>Sign in</html>",
        {"error": {"message": "private"}},
        {"output": WORK},
        {"messages": [CALL, RESULT]},
        {"output": [ITEM], "status": "incomplete", "incomplete_details": {"reason": "max_output_tokens"}},
        {"choices": [{"message": SAID, "finish_reason": "length"}]},
        stream(*CHUNKS),
        stream(*DELTAS),
        stream(*DELTAS, {"error": "private"}, "[DONE]"),
        stream(DONE, {"type": "response.failed", "response": {}}),
    ],
)
def test_what_is_no_whole_answer_fails(far, answer):
    with pytest.raises(ModelFailed) as failure:
        ask(far, answer)
    assert "private" not in str(failure.value)


@pytest.mark.parametrize(
    ("given", "api", "called", "cap"),
    [
        ("/v1/", "chat", "/v1/chat/completions", "max_tokens"),
        ("/v1/responses?version=2", "responses", "/v1/responses?version=2", "max_output_tokens"),
        ("/hr/invocations", "responses", "/hr/invocations", "max_output_tokens"),
    ],
)
def test_the_address_and_the_cap_follow_the_api(far, given, api, called, cap):
    ask(far, {"output": [ITEM]}, given, api=api)
    (request,) = far.received
    assert (request.path, request.json[cap], request.json.get("store", False)) == (called, 100, False)


def test_an_oauth_token_is_kept_and_renewed_once_refused(far):
    tokens = iter(["old", "new"])

    def answer(request):
        if request.path == "/token":
            return {"access_token": next(tokens), "token_type": "Bearer", "expires_in": 3600}
        return {"output": [ITEM]} if request.headers["authorization"] == "Bearer new" else (401, {})

    oauth = {"token_url": f"{far.url}/token", "client_id": "desk", "client_secret": "s"}
    assert ask(far, answer, times=2, oauth=oauth)[0] == "Nine days."
    assert [request.path == "/token" for request in far.received] == [True, False, True, False, False]
    with pytest.raises(ModelFailed):
        ask(far, (400, {"error": "invalid_client"}), oauth=oauth)
    assert [request.path for request in far.received] == ["/token"]
    with pytest.raises(ValidationError, match="not both"):
        Remote(url=far.url, model="hr", oauth=oauth, api_key="k")
