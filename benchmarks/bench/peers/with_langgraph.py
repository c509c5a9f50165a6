"""langgraph-supervisor: `create_supervisor` over ReAct agents, the SQLite checkpointer, and `interrupt`."""

from functools import partial, wraps
from typing import Any

import uvloop
from langchain.agents import create_agent
from langchain_openai import ChatOpenAI
from langgraph.checkpoint.sqlite.aio import AsyncSqliteSaver
from langgraph.types import Command, interrupt
from langgraph_supervisor import create_supervisor

from benchmarks.bench.peers import shop
from benchmarks.bench.peers.server import Session, approves, decides, serve


def once_approved(tool: shop.Tool) -> shop.Tool:
    @wraps(tool)
    async def asking(**arguments: Any) -> str:
        approved = interrupt(f"Confirm {tool.__name__} {arguments}?")
        return await tool(**arguments) if approved else "The customer declined."

    return asking


async def respond(graph: Any, session: Session, message: str) -> str:
    resuming = session.waiting and decides(message)
    given = Command(resume=approves(message)) if resuming else {"messages": [("user", message)]}
    # "exit" saves once a turn, as the others do, where the default saves after each step.
    result = await graph.ainvoke(given, {"configurable": {"thread_id": session.id}}, durability="exit")
    session.waiting = "__interrupt__" in result
    return str(result["__interrupt__"][0].value if session.waiting else result["messages"][-1].content)


async def main() -> None:
    model = ChatOpenAI(model="scripted")
    specialists = [
        create_agent(
            model,
            [once_approved(tool) if tool.__name__ in shop.ACTIONS else tool for tool in shop.tools_of(name)],
            system_prompt=shop.instructions_of(name),
            name=name,
        )
        for name in shop.AGENTS
    ]
    async with AsyncSqliteSaver.from_conn_string(str(shop.FOLDER / "checkpoints.db")) as saver:
        await saver.conn.execute("PRAGMA synchronous = NORMAL")
        graph = create_supervisor(specialists, model=model, prompt=shop.ROUTING).compile(checkpointer=saver)
        await serve(partial(respond, graph))


if __name__ == "__main__":
    uvloop.run(main())
