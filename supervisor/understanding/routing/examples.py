"""What the classifier learns from. A label is `tool:NAME`, `agent:NAME` (no one tool fits), or a built-in route."""

import re
from dataclasses import dataclass, replace
from typing import Literal

from supervisor.languages import Words, stock_example_files
from supervisor.languages.text import stems
from supervisor.understanding.routing.clauses import without_courtesy
from supervisor.workspace import Workspace
from supervisor.workspace.agents import BUILT_IN, Agent
from supervisor.workspace.loading import read_examples
from supervisor.workspace.tools import Tool

FEW_EXAMPLES = 40
"""With fewer, what a tool's examples leave out says nothing."""
NARRATION = re.compile(
    r"^(?:the|an?) \w+ (?:\w+ly )?(?:asks|wants|says|needs)(?: to| that| about| for)? ", re.IGNORECASE
)


@dataclass(frozen=True)
class Example:
    text: str
    label: str
    origin: Literal["example", "description", "stock"]


def owners(workspace: Workspace) -> dict[str, list[Agent]]:
    """Each tool's agents. A request goes to the one that lists it earliest, then to the one named most like it."""

    def rank(agent: Agent, tool: str) -> tuple[int, int, int]:
        words = stems(tool.replace("_", " "))
        return agent.tools.index(tool), -len(words & stems(agent.name)), -len(words & stems(agent.description))

    listing: dict[str, list[Agent]] = {}
    for agent in workspace.agents.values():
        for tool in agent.tools:
            listing.setdefault(tool, []).append(agent)
    return {tool: sorted(agents, key=lambda agent: rank(agent, tool)) for tool, agents in listing.items()}


def agent_of_labels(workspace: Workspace) -> dict[str, str]:
    tools = {f"tool:{tool}": agents[0].name for tool, agents in owners(workspace).items()}
    return tools | {f"agent:{name}": name for name in workspace.agents} | {name: name for name in BUILT_IN}


def training_examples(workspace: Workspace) -> list[Example]:
    examples = []
    for name, (owner, *_) in owners(workspace).items():
        tool = workspace.tools[name]
        described = _described(tool) + (_sentences(owner.description) if len(owner.tools) == 1 else [])
        examples += [Example(text, f"tool:{name}", "example") for text in tool.examples]
        examples += [Example(text, f"tool:{name}", "description") for text in described]
    for name, agent in workspace.agents.items():
        examples += [Example(text, f"agent:{name}", "example") for text in agent.examples]
        if agent.remote:
            topics = re.split(r"[,;:.]| and ", agent.description)
            described = [agent.description, *(agent.title or {}).values(), *filter(None, map(str.strip, topics))]
            examples += [Example(text, f"agent:{name}", "description") for text in described]
    for label in BUILT_IN:
        examples += [Example(text, label, "example") for text in workspace.built_in_examples[label]]
        examples += [
            Example(text, label, "stock") for file in stock_example_files(label) for text in read_examples(file)
        ]
    words = Words(workspace.config.languages)
    return list(dict.fromkeys(replace(e, text=without_courtesy(e.text, words)) for e in examples))


def _described(tool: Tool) -> list[str]:
    names = [tool.name.replace("_", " "), *(tool.title or {}).values()]
    return [*names, *_sentences(tool.description), *_sentences(tool.use_when)]


def _sentences(text: str) -> list[str]:
    """Without "The customer asks", which no customer says."""
    return [NARRATION.sub("", sentence) for sentence in re.split(r"(?<=[.?!])\s+", text.strip()) if sentence]
