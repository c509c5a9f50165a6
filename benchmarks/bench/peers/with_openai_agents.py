"""openai-agents: a triage agent with handoffs, `SQLiteSession`, and `needs_approval`.

A conversation stays with its last agent, and each agent can hand off to every other, which takes the fewest calls.
"""

import uvloop
from openai import AsyncOpenAI

from agents import (
    Agent,
    OpenAIChatCompletionsModel,
    Runner,
    RunState,
    SQLiteSession,
    function_tool,
    set_tracing_disabled,
)
from benchmarks.bench.peers import shop
from benchmarks.bench.peers.server import Session, approves, decides, serve

set_tracing_disabled(True)
model = OpenAIChatCompletionsModel("scripted", AsyncOpenAI())
specialists = {
    name: Agent(
        name=name,
        handoff_description=description,
        instructions=shop.instructions_of(name),
        model=model,
        tools=[function_tool(tool, needs_approval=tool.__name__ in shop.ACTIONS) for tool in shop.tools_of(name)],
    )
    for name, description in shop.AGENTS.items()
}
triage = Agent(name="triage", instructions=shop.ROUTING, model=model, handoffs=[*specialists.values()])
for specialist in specialists.values():
    specialist.handoffs = [other for other in specialists.values() if other is not specialist]


async def respond(session: Session, message: str) -> str:
    history = SQLiteSession(session.id, shop.FOLDER / "sessions.db")
    last_agent, _, paused = session.state.partition(" ")
    try:
        if session.waiting and decides(message):
            state = await RunState.from_string(triage, paused)
            for call in state.get_interruptions():
                (state.approve if approves(message) else state.reject)(call)
            result = await Runner.run(triage, state, session=history)
        else:
            result = await Runner.run(specialists.get(last_agent, triage), message, session=history)
    finally:
        history.close()
    session.waiting = bool(result.interruptions)
    session.state = result.last_agent.name
    if session.waiting:
        session.state += f" {result.to_state().to_string()}"
        return f"Confirm {result.interruptions[0].name} {result.interruptions[0].arguments}?"
    return str(result.final_output)


if __name__ == "__main__":
    uvloop.run(serve(respond))
