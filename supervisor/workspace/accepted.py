"""Examples that staff have accepted. They are kept in the store, and trained on beside those in the files."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from pydantic import BaseModel

from supervisor.workspace.examples import Example
from supervisor.workspace.model import Workspace


class Accepted(BaseModel, frozen=True):
    label: str
    """`tool:NAME`, `agent:NAME`, or a built-in route."""
    example: Example


def with_accepted(workspace: Workspace, accepted: Sequence[Accepted]) -> Workspace:
    """One whose tool or agent has gone is passed over, and one whose arguments no longer fit keeps only its text."""
    if not accepted:
        return workspace
    more = defaultdict[str, list[Example]](list)
    for each in accepted:
        more[each.label].append(each.example)
    tools, agents = dict(workspace.tools), dict(workspace.agents)
    for name, tool in tools.items():
        fitting = [Example(text=e.text) if any(e.mistakes(tool.parameters)) else e for e in more[f"tool:{name}"]]
        tools[name] = tool.model_copy(update={"requests": [*tool.requests, *fitting]})
    for name, agent in agents.items():
        agents[name] = agent.model_copy(update={"examples": agent.examples + [e.text for e in more[f"agent:{name}"]]})
    built_in = {name: texts + [e.text for e in more[name]] for name, texts in workspace.built_in_examples.items()}
    return replace(workspace, tools=tools, agents=agents, built_in_examples=built_in)
