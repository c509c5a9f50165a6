"""pydantic-ai: a router agent with typed output, a hand-off in code, stored messages, and `requires_approval`."""

from typing import Literal

import uvloop
from pydantic import BaseModel
from pydantic_ai import Agent, DeferredToolRequests, DeferredToolResults, ModelMessagesTypeAdapter, Tool
from pydantic_ai.models.openai import OpenAIChatModel

from benchmarks.bench.peers import shop
from benchmarks.bench.peers.server import Session, approves, decides, serve


class Route(BaseModel):
    agent: Literal["orders", "shipping", "billing", "knowledge"]


model = OpenAIChatModel("scripted")
router = Agent(model, name="router", instructions=shop.ROUTING, output_type=[Route, str])
specialists = {
    name: Agent(
        model,
        name=name,
        instructions=shop.instructions_of(name),
        tools=[Tool(tool, requires_approval=tool.__name__ in shop.ACTIONS) for tool in shop.tools_of(name)],
        output_type=[str, DeferredToolRequests],
    )
    for name in shop.AGENTS
}


async def respond(session: Session, message: str) -> str:
    name, _, stored = session.state.partition(" ")
    history = ModelMessagesTypeAdapter.validate_json(stored or "[]")
    if session.waiting and decides(message):
        approvals = {call.tool_call_id: approves(message) for call in history[-1].tool_calls}
        decided = DeferredToolResults(approvals=approvals)
        result = await specialists[name].run(message_history=history, deferred_tool_results=decided)
    else:
        history = history[:-1] if session.waiting else history
        result = await router.run(message, message_history=history)
        if isinstance(result.output, Route):
            name = result.output.agent
            result = await specialists[name].run(message, message_history=history)
    session.state = f"{name} {result.all_messages_json().decode()}"
    session.waiting = isinstance(result.output, DeferredToolRequests)
    if session.waiting:
        return f"Confirm {result.output.approvals[0].tool_name} {result.output.approvals[0].args}?"
    return str(result.output)


if __name__ == "__main__":
    uvloop.run(serve(respond))
