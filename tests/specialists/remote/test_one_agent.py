import threading
from contextlib import ExitStack

import jwt
import pytest
from fastapi import FastAPI, Request
from fastapi.responses import JSONResponse

from tests.support.desk import write_files
from tests.support.workspaces import serving

SECRET = "for-the-agent-" + "0" * 32
FILES = {
    "supervisor.yaml": "format: 1\nlanguages: [en]\nguests: true",
    "agents/hr.yaml": """
        description: Leave and payslips.
        access: own
        remote:
          url: ${AGENT}/v1/chat/completions
          model: hr-1
          api_key: ${AGENT_KEY}
          as_user: {audience: hr, secret: "${AGENT_SECRET}", header: X-User}
          price_input: 1000
          price_output: 1
        """,
    "agents/legal.yaml": "description: Contracts.\naccess: [legal]\nremote: {url: '${AGENT}/v1', model: legal-1}",
}


class Agent:
    """Follows a script, and sets a cookie as a load balancer would."""

    def __init__(self):
        self.app = FastAPI()
        self.app.post("/v1/chat/completions")(self.complete)

    def reset(self):
        self.seen, self.status, self.message, self.release = [], 200, {"content": "Twelve days."}, None

    def complete(self, body: dict, request: Request):
        self.seen.append((dict(request.headers), body))
        if self.release:
            self.release.wait(30)
        choice = {"index": 0, "finish_reason": "stop", "message": {"role": "assistant", **self.message}}
        usage = {"prompt_tokens": 10, "completion_tokens": 1000, "total_tokens": 1010}
        answer = {"id": "1", "object": "chat.completion", "created": 1, "model": "m", "choices": [choice]}
        return JSONResponse(answer | {"usage": usage}, self.status, {"Set-Cookie": "session=first-user"})


@pytest.fixture(scope="module")
def setup(desk_maker, tmp_path_factory):
    agent = Agent()
    with ExitStack() as stack:
        patch = stack.enter_context(pytest.MonkeyPatch.context())
        own = {"AGENT": stack.enter_context(serving(agent.app)), "AGENT_KEY": "key-1", "AGENT_SECRET": SECRET}
        foreign = {"OPENAI_API_KEY": "foreign", "OPENAI_ORG_ID": "foreign", "OPENAI_CUSTOM_HEADERS": "X-Gate: foreign"}
        for name, value in (own | foreign).items():
            patch.setenv(name, value)
        yield desk_maker(stack, write_files(tmp_path_factory.mktemp("remote"), FILES), budget_usd=1), agent


@pytest.fixture
def desk(setup):
    return setup[0]


@pytest.fixture
def agent(setup):
    setup[1].reset()
    return setup[1]


def test_its_answer_is_the_reply_and_its_price_is_counted(desk, agent):
    turn = desk.person("e1").say("My leave?", agent="hr")
    assert (turn["status"], turn["reply"], turn["usage"]["usd"]) == ("answered", "Twelve days.", 0.011)
    assert (agent.seen[0][1]["model"], "tools" in agent.seen[0][1]) == ("hr-1", False)


def test_it_gets_its_own_credentials_and_no_others(desk, agent):
    desk.person("e1").say("My leave?", agent="hr")
    lawyer = desk.person("e2", ["legal"])
    lawyer.say("This contract?", agent="legal")
    (to_hr, _), (to_legal, _) = agent.seen
    assert to_hr["authorization"] == "Bearer key-1"
    assert jwt.decode(to_hr["x-user"], SECRET, ["HS256"], audience="hr")["sub"] == "e1"
    assert not {"authorization", "cookie", "x-user"} & to_legal.keys()
    assert "foreign" not in str(agent.seen)
    assert lawyer.token not in str(agent.seen)


def test_it_sees_only_its_own_turns(desk, agent):
    person = desk.person("e3", ["legal"])
    for message, name in [("My leave?", "hr"), ("The merger?", "legal"), ("And next year?", "hr")]:
        person.say(message, agent=name)
    assert [m["content"] for m in agent.seen[-1][1]["messages"]] == ["My leave?", "Twelve days.", "And next year?"]


def test_a_caller_without_the_grant_never_reaches_it(desk, agent):
    assert desk.person("e1").say("This contract?", agent="legal")["status"] == "declined"
    assert desk.guest().say("My leave?", agent="hr")["status"] == "needs_sign_in"
    assert agent.seen == []


def test_it_is_not_called_beyond_the_cost_budget(desk, agent):
    assert desk.person("e1").say("My leave?", agent="hr", budget={"usd": 0.001})["status"] == "budget_exceeded"
    assert agent.seen == []


def test_a_failure_is_not_retried_since_it_may_have_acted(desk, agent):
    agent.status = 503
    assert (desk.person("e1").say("My leave?", agent="hr")["status"], len(agent.seen)) == ("failed", 1)


def test_it_cannot_call_tools(desk, agent):
    call = {"id": "1", "type": "function", "function": {"name": "handoff", "arguments": "{}"}}
    agent.message = {"content": None, "tool_calls": [call]}
    turn = desk.person("e1").say("My leave?", agent="hr")
    assert (turn["status"], turn["tool_calls"]) == ("failed", [])


def test_the_turn_ends_at_its_deadline(desk, agent):
    agent.release = threading.Event()
    assert desk.person("e1").say("My leave?", agent="hr", budget={"seconds": 0.3})["status"] == "budget_exceeded"
    agent.release.set()
