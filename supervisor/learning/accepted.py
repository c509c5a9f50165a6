"""The accepted examples as a server takes them when it starts or reloads, and what they make of a workspace."""

import asyncio
import json
from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from supervisor.learning.records import EXAMPLES, MARK, AcceptedExample
from supervisor.store import Check, Put, Store
from supervisor.store.ids import new_id
from supervisor.store.records import Record, Records
from supervisor.understanding.routing.labelled import wording_of
from supervisor.workspace import Workspace
from supervisor.workspace.accepted import Accepted, Label, Teaching
from supervisor.workspace.agents import BUILT_IN
from supervisor.workspace.examples import Example

TRAINED = "examples-trained"
"""Holds the versions that a retraining has let into the router."""
RETRAINED = "retrained "
"""How the mark begins that a retraining leaves."""
R = TypeVar("R", bound=Record)


async def accepted_examples(records: Records) -> list[Accepted]:
    examples = sorted(await listed(records, AcceptedExample, EXAMPLES), key=lambda each: each.created_at, reverse=True)
    trained = await trained_versions(records)
    return [Accepted(**dict(each), version=each.version, trained=each.version in trained) for each in examples]


async def trained_versions(records: Records) -> set[str]:
    return set(json.loads(await records.store.get(TRAINED) or "[]"))


async def examples_mark(store: Store) -> str:
    """A server that read its examples under another mark must read them again."""
    while not (mark := await store.get(MARK)):
        await store.commit(Check(MARK, None), Put(MARK, new_id()), flush=False)
    return mark


def is_outdated(served: list[Accepted], stored: list[Accepted]) -> bool:
    """In more than that staff have accepted others since."""
    has, should = ({(each.version, each.trained) for each in some} for some in (served, stored))
    return bool(has - should) or any(trained for _, trained in should - has)


def labels_by_wording(workspace: Workspace) -> dict[str, Label]:
    """Where the same words have two labels, the later counts."""
    return {
        wording: label
        for each in reversed(workspace.accepted)
        if (label := label_in(workspace, each.label))
        for wording in wordings_of(each, workspace)
    }


async def listed(records: Records, kind: type[R], index: str) -> list[R]:
    found, cursor = await records.page(kind, index, limit=200)
    while cursor:
        await asyncio.sleep(0)  # the embedded store reads on the event loop
        more, cursor = await records.page(kind, index, limit=200, cursor=cursor)
        found += more
    return found


def label_in(workspace: Workspace, label: Label) -> Label | None:
    """What a label means in today's workspace: None where its tool or agent is gone. A tool may have moved."""
    agent = workspace.agents.get(label.agent)
    if label.tool:
        listing = [
            each.name for each in [*filter(None, [agent]), *workspace.agents.values()] if label.tool in each.tools
        ]
        return Label(agent=listing[0], tool=label.tool) if listing else None
    if agent and len(agent.tools) == 1 and not agent.examples and workspace.tools[agent.tools[0]].search:
        return Label(agent=agent.name, tool=agent.tools[0])  # all that it can do is search
    return label if agent or label.agent in BUILT_IN else None


def wordings_of(example: Teaching, workspace: Workspace) -> set[str]:
    return {example.wording, wording_of(example.text, workspace.words)}


def taught(workspace: Workspace, examples: Sequence[Accepted]) -> Workspace:
    """A workspace to train on. Each example takes the place of any with the same words, such as its exported copy.

    It is not served: the checks for negation and leftover words go by the team's own examples, which no label loosens.
    """
    seen: set[str] = set()
    added: dict[tuple[str, str | None], list[Example]] = {}
    for each in examples:
        if (label := label_in(workspace, each.label)) and seen.isdisjoint(wordings := wordings_of(each, workspace)):
            seen |= wordings
            example = Example(text=each.text, arguments=each.arguments if label.tool else None)
            if label.tool and any(example.mistakes(workspace.tools[label.tool].parameters)):
                example = Example(text=each.text)  # the tool's parameters have changed
            added.setdefault(("", label.tool) if label.tool else (label.agent, None), []).append(example)
    rest = without(workspace, seen)

    def texts(agent: str) -> list[str]:
        return [example.text for example in added.get((agent, None), [])]

    return replace(
        rest,
        accepted=tuple(each.model_copy(update={"trained": True}) for each in examples),
        tools={
            n: t.model_copy(update={"requests": t.requests + added.get(("", n), [])}) for n, t in rest.tools.items()
        },
        agents={n: a.model_copy(update={"examples": a.examples + texts(n)}) for n, a in rest.agents.items()},
        built_in_examples={name: own + texts(name) for name, own in rest.built_in_examples.items()},
    )


def without(workspace: Workspace, wordings: set[str]) -> Workspace:
    """Less its own examples of these wordings."""

    def stays(text: str) -> bool:
        return wording_of(text, workspace.words) not in wordings

    return replace(
        workspace,
        tools={
            name: tool.model_copy(update={"requests": [each for each in tool.requests if stays(each.text)]})
            for name, tool in workspace.tools.items()
        },
        agents={
            name: agent.model_copy(update={"examples": list(filter(stays, agent.examples))})
            for name, agent in workspace.agents.items()
        },
        built_in_examples={name: list(filter(stays, own)) for name, own in workspace.built_in_examples.items()},
    )
