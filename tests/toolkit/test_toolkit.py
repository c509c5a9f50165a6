"""supervisor.toolkit, with pydantic-ai and LangChain themselves."""

import asyncio
import json

import pytest
from pydantic_ai import Agent

from supervisor import toolkit
from supervisor.actions.controls import ALL_TO_STAFF
from supervisor.errors import SupervisorError
from tests.support.scripted import Calls


@pytest.fixture
async def kit(library, tmp_path, encoder, monkeypatch):
    monkeypatch.setattr("supervisor.app.built.Encoder", lambda *_: encoder)  # loading it again takes seconds
    monkeypatch.setenv("SUPERVISOR_BUDGET_TOOL_CALLS", "2")
    async with toolkit.open_toolkit(library, tmp_path) as opened:
        yield opened


async def weeks(kit):
    (tool,) = kit.tools("my_loans", user="kim").langchain()
    return json.loads(await tool.ainvoke({}))["rows"][0]["weeks"]


def test_the_public_names():
    assert toolkit.__all__ == ["Toolkit", "Tools", "open_toolkit"]
    assert [name for name in vars(toolkit.Toolkit) if name[0] != "_"] == ["tools"]
    assert [name for name in vars(toolkit.Tools) if name[0] != "_"] == [
        "proposed",
        "confirm",
        "pydantic_ai",
        "langchain",
    ]


async def test_a_pydantic_ai_agent_proposes_and_the_application_confirms(kit, model):
    model.play(Calls(("renew", {"book": "Emma"})), "Shall I?")
    tools = kit.tools("renew", "all_loans", user="kim")
    await Agent("openai-chat:scripted", toolsets=[tools.pydantic_ai()]).run("Renew Emma")
    (action,) = tools.proposed
    assert [tool["function"]["name"] for tool in model.requests[0]["tools"]] == ["renew"]
    assert action.token not in json.dumps(model.requests)
    assert (action.summary, await weeks(kit)) == ("Renew Emma", 2)
    assert [(await tools.confirm(action)).status for _ in range(2)] == ["succeeded", "succeeded"]
    assert await weeks(kit) == 4


async def test_one_user_cannot_confirm_for_another(kit):
    tools = kit.tools("renew", user="kim")
    await tools.langchain()[0].ainvoke({"book": "Emma"})
    with pytest.raises(SupervisorError, match="no such action"):
        await kit.tools(user="lee").confirm(tools.proposed[0])


async def test_a_langchain_tool_call_passes_the_gate(kit):
    (tool,) = kit.tools("my_loans", user="kim").langchain()
    message = await tool.ainvoke({"type": "tool_call", "id": "1", "name": "my_loans", "args": {"user_id": "lee"}})
    assert json.loads(message.content) == {"outcome": "refused", "reason": "user_id is not a parameter"}


async def test_langchain_may_call_from_a_thread_but_not_block_the_loop(kit):
    (tool,) = kit.tools("all_loans", user="kim", roles=["librarian"]).langchain()
    assert "Dune" in await asyncio.to_thread(tool.invoke, {})
    with pytest.raises(SupervisorError, match="ainvoke"):
        tool.invoke({})


async def test_the_tools_of_one_run_share_a_budget(kit):
    loans, hours = kit.tools("my_loans", "hours", user="kim").langchain()
    answers = [json.loads(await tool.ainvoke({})) for tool in (loans, hours, loans)]
    assert [answer["outcome"] for answer in answers] == ["ok", "ok", "refused"]
    assert "limit of 2 tool calls" in answers[2]["reason"]


async def test_a_mistyped_name_gets_the_likely_one(kit):
    with pytest.raises(SupervisorError, match="Did you mean `my_loans`"):
        kit.tools("my_loan", user="kim")


async def test_a_model_is_told_that_staff_come_after_the_customer(kit):
    async def note(user, book):
        tools = kit.tools("renew", user=user)
        return json.loads(await tools.langchain()[0].ainvoke({"book": book}))["note"], tools

    assert "staff" not in (await note("lee", "Dune"))[0]
    await kit._services.restores.switches.set(ALL_TO_STAFF, True, "boss")
    said, tools = await note("kim", "Emma")
    assert "by the customer. After that, a member of staff must approve it." in said
    await tools.confirm(tools.proposed[0])
    assert "by a member of staff. Nothing" in (await note("kim", "Emma"))[0]
