"""What the classifier learns from. A label is `tool:NAME`, `agent:NAME` (no one tool fits), or a built-in route."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from statistics import median
from typing import Literal

from supervisor.languages.text import stems
from supervisor.understanding.routing.clauses import without_courtesy
from supervisor.understanding.routing.features import script_of
from supervisor.understanding.routing.stock import stock_kinds, stock_texts
from supervisor.workspace import Workspace
from supervisor.workspace.agents import BUILT_IN, Agent
from supervisor.workspace.tools import Tool

FEW_EXAMPLES = 40
"""With fewer, what a tool's examples leave out says nothing."""
AMPLE_EXAMPLES = 80
"""To a tool. With fewer, the stock kinds of request help."""
NARRATION = re.compile(
    r"^(?:the|an?) \w+ (?:\w+ly )?(?:asks|wants|says|needs)(?: to| that| about| for)? ", re.IGNORECASE
)


@dataclass(frozen=True)
class Example:
    text: str
    label: str
    origin: Literal["example", "description", "stock"]
    kind: str = ""
    """Of a common request, which has no label, or of a general question."""
    language: str = ""
    """Of a stock example of a built-in route."""
    is_a_customers: bool = False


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
        examples += [Example(text, label, "stock", language=code) for code, text in stock_texts(workspace.words, label)]
    accepted = {each.text for each in workspace.accepted if each.trained}
    examples = [replace(e, is_a_customers=True) if e.text in accepted else e for e in examples]
    if _are_few(examples):
        examples += _of_stock_kinds(workspace)
    return list(dict.fromkeys(replace(e, text=without_courtesy(e.text, workspace.words)) for e in examples))


def _are_few(examples: list[Example]) -> bool:
    """Whether the typical tool has few, in any script that the tools' examples are written in."""
    tools = {example.label for example in examples if example.label.startswith("tool:")}
    counts = Counter((script_of(e.text), e.label) for e in examples if e.origin == "example" and e.label in tools)
    typical = [median(counts[script, tool] for tool in tools) for script in (0, 1) if tools]
    return min(filter(None, typical), default=0) < AMPLE_EXAMPLES


def _of_stock_kinds(workspace: Workspace) -> list[Example]:
    """General questions go to the searches that need no role."""
    words, listed = workspace.words, (workspace.tools[name] for name in owners(workspace))
    searches = [f"tool:{tool.name}" for tool in listed if tool.search and isinstance(tool.access, str)]
    return [Example(text, "", "stock", kind) for kind, text in stock_kinds(words, "common_requests")] + [
        Example(text, label, "stock", kind)
        for kind, text in stock_kinds(words, "general_questions")
        for label in searches or [""]
    ]


def _described(tool: Tool) -> list[str]:
    return [*tool.names, *_sentences(tool.description), *_sentences(tool.use_when)]


def _sentences(text: str) -> list[str]:
    """Without "The customer asks", which no customer says."""
    return [NARRATION.sub("", sentence) for sentence in re.split(r"(?<=[.?!])\s+", text.strip()) if sentence]
