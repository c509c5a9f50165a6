"""The example desk, on agents and a model that follow scripts. Nothing here says how well a real model does."""

import json
import shutil
import threading
from contextlib import ExitStack
from dataclasses import replace

import pytest

from supervisor.llm.allowance import with_allowance
from supervisor.settings import Settings
from tests.support.desk import Desk, write_files
from tests.support.scripted import PRICES, ScriptedModel
from tests.support.servers import MockService
from tests.support.workspaces import ROOT

LEAVE, BUDGET = "How many vacation days do I have left?", "How much of my team's budget is left?"
BOTH = f"{LEAVE} {BUDGET}"
SAYS = {"hr": "You have 9 days of leave.", "finance": "The budget holds $1,400.", "legal": "It is signed."}
AS_THEY_ARE = f"{SAYS['hr']}\n\n{SAYS['finance']}"
READ = "description: {0}.\naccess: signed_in\nhttp: {{url: '${{FAR}}/{1}'}}\nreply: '{{{{ text }}}}'\nexamples: {2}"
LOCAL = {
    "agents/canteen.yaml": "description: The canteen.\ntools: [lunch_menu]",
    "agents/parking.yaml": "description: The car park.\ntools: [free_spaces]",
    "tools/lunch_menu.yaml": READ.format("The lunch menu", "menu", ["what is on the lunch menu", "canteen menu today"]),
    "tools/free_spaces.yaml": READ.format("Parking spaces", "spaces", ["are any parking spaces free", "can I park"]),
}


class Agents(MockService):
    def reset(self):
        self.says, self.asked, self.before = SAYS | {"menu": "Soup.", "spaces": "Level two."}, [], lambda name: None
        self.answer = self._answer

    def _answer(self, request):
        name = request.path.split("/")[1]
        body = request.json if request.body else {"input": []}
        self.asked.append((name, [message["content"] for message in body.get("messages") or body["input"]]))
        self.before(name)
        text = self.says[name]
        return {"text": text, "messages": [{"role": "assistant", "content": text}]} if text else (503, {})


@pytest.fixture(scope="module")
def setup(desk_maker, tmp_path_factory):
    folder = shutil.copytree(ROOT / "examples/internal-desk", tmp_path_factory.mktemp("desk") / "workspace")
    with ExitStack() as stack:
        far, script = stack.enter_context(Agents()), stack.enter_context(ScriptedModel())
        patch = stack.enter_context(pytest.MonkeyPatch.context())
        for name in SAYS:
            patch.setenv(f"{name.upper()}_AGENT_URL", f"{far.url}/{name}/v1")
            patch.setenv(f"{name.upper()}_AGENT_SECRET", name * 16)
        for name, value in {"FAR": far.url, "OPENAI_BASE_URL": f"{script.url}/v1", "OPENAI_API_KEY": "k"}.items():
            patch.setenv(name, value)
        desk = desk_maker(stack, write_files(folder, LOCAL))
        settings = desk.settings.model_copy(update={"model": "openai-chat:scripted", **PRICES})
        yield desk, stack.enter_context(Desk(settings, desk.built)), far, script


@pytest.fixture
def far(setup):
    setup[2].reset()
    return setup[2]


@pytest.fixture
def me(setup):
    return setup[0].person("e1", ["manager", "legal"])


@pytest.fixture
def with_model(setup):
    return setup[1].person("e2", ["manager", "legal"]), setup[3]


@pytest.mark.parametrize(
    ("message", "names"),
    [
        (BOTH, ["hr", "finance"]),
        ("my remaining leave and the team's budget", ["hr", "finance"]),
        ("연차 며칠 남았고 팀 예산은 얼마 남았나요?", ["hr", "finance"]),
        ("What is on the lunch menu? Also, are any parking spaces free?", ["menu", "spaces"]),
        (f"{LEAVE} Also, what is on the lunch menu?", ["hr", "menu"]),
    ],
)
def test_parts_are_asked_at_the_same_time_and_told_in_order(me, far, message, names):
    meeting = threading.Barrier(2)
    far.before = lambda name: meeting.wait(20)
    turn = me.post("/chat", {"message": message}, {"Idempotency-Key": str(hash(message))}).json()
    assert turn["reply"] == "\n\n".join(far.says[name] for name in names)


def test_a_part_that_fails_is_named_with_why(setup, me, far):
    far.says["hr"] = None
    turn = me.say(BOTH)
    assert (
        turn["status"] == "failed" and "HR, because that service isn't" in turn["reply"] and "$1,400" in turn["reply"]
    )
    far.reset()
    reply = setup[0].person("clerk").say(BOTH)["reply"]
    assert reply == f"{SAYS['hr']}\n\nAbout “{BUDGET}”: Sorry, that isn't available for your account."
    assert far.asked == [("hr", [LEAVE])]


def test_a_slow_agent_costs_only_its_own_part(me, far):
    release = threading.Event()
    far.before = lambda name: name == "hr" and release.wait(20)
    reply = me.say(BOTH, budget={"seconds": 1.5})["reply"]
    release.set()
    assert "HR, because it took too long" in reply and "$1,400" in reply


def test_each_sees_only_its_own_parts_and_answers(me, far):
    me.say(BOTH)
    assert me.say("And the year before that?")["reply"] == AS_THEY_ARE
    assert dict(far.asked) == {
        "hr": [LEAVE, SAYS["hr"], "And the year before that?"],
        "finance": [BUDGET, SAYS["finance"], "And the year before that?"],
    }


def test_an_instruction_goes_to_one_agent_only(me, far):
    me.say(BOTH)
    assert (me.say("Please submit that")["choices"], len(far.asked)) == (["HR", "Finance"], 2)
    far.says["finance"] = "For which quarter?"
    me.say(BOTH)
    assert [route["agent"] for route in me.say("the third")["routes"]] == ["finance"]


@pytest.mark.parametrize(
    ("said", "words", "agent"),
    [
        *(
            (SAYS["hr"], words, "hr")
            for words in ["더 자세히 설명해줘", "작년에는요?", "그건 법으로 정해진 거야?", "yes"]
        ),
        (SAYS["hr"], "Does that apply to contractors too?", "hr"),
        *(("Which is it?\n- a\n- b", words, "hr") for words in ["for the budget meeting", "법무팀입니다", "ok"]),
        ("날짜를 알려 주세요.", "네", "hr"),
        (SAYS["hr"], "그럼 우리 팀 예산은요?", "finance"),
        ("Anything else?", "Could you review this contract for me?", "legal"),
        (SAYS["hr"], "what is on the lunch menu", "canteen"),
        (SAYS["hr"], "I want to speak to a human", "handoff"),
    ],
)
def test_a_follow_up_stays_and_a_new_request_moves(me, far, said, words, agent):
    far.says["hr"] = said
    me.say(LEAVE)
    assert [route["agent"] for route in me.say(words)["routes"]] == [agent]


def test_thanks_do_not_change_the_subject(me, far):
    me.say(LEAVE)
    assert "welcome" in me.say("thanks!")["reply"]
    me.say("Why so few?")
    assert far.asked[-1] == ("hr", [LEAVE, SAYS["hr"], "Why so few?"])


@pytest.mark.parametrize(
    ("written", "is_kept"),
    [
        ("You have 9 days of leave, and the budget holds $1,400.", True),
        ("You have 8 days of leave, and the budget holds $1,400.", False),
        ("You have 9 days of leave, and the budget holds €1,400.", False),
        ("You have 1,400 days of leave, and the budget holds $9.", False),
        ("You have 9 days of leave, and three more. The budget holds $1,400.", False),
        ("You have 9 days of leave.", False),
        (400, False),
    ],
)
def test_a_model_joins_the_parts_unless_it_changes_a_figure(with_model, far, written, is_kept):
    me, script = with_model
    script.play(written)
    turn = me.say(BOTH)
    assert (turn["status"], turn["reply"]) == ("answered", written if is_kept else AS_THEY_ARE)
    me.say(LEAVE)
    assert far.asked[-1] == ("hr", [LEAVE, SAYS["hr"], LEAVE])


def test_the_router_model_names_several_and_passes_on_nothing_from_earlier_answers(with_model, far, monkeypatch):
    me, script = with_model
    me.say(BUDGET)
    me.say("what is on the lunch menu")
    monkeypatch.setattr("supervisor.understanding.routing.router.SURE", 2)
    script.play(
        "hr: my allowance, beside the budget\nlegal: the paperwork", "- hr: my allowance\n- legal: paperwork", 400
    )
    turn = me.say("my allowance then the paperwork")
    assert turn["reply"] == f"{SAYS['hr']}\n\n{SAYS['legal']}" and "1,400" not in json.dumps(script.requests[1])
    assert sorted(far.asked[2:]) == [("hr", ["my allowance"]), ("legal", ["paperwork"])]


def test_the_default_budget_covers_the_agents_of_one_message(setup):
    workspace = setup[0].built.workspace
    dear = {
        name: agent.model_copy(update={"remote": agent.remote.model_copy(update={"price_output": 100})})
        for name, agent in workspace.agents.items()
        if agent.remote
    }
    assert with_allowance(Settings(), replace(workspace, agents=dear), []).budget_usd == 0.31
    assert with_allowance(Settings(budget_usd=0.01), replace(workspace, agents=dear), []).budget_usd == 0.01
