"""A loaded workspace."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from supervisor.caller import Caller
from supervisor.languages import Words
from supervisor.languages.folder import Folder
from supervisor.templates import strings_in
from supervisor.values import as_json, digest
from supervisor.workspace.accepted import Accepted
from supervisor.workspace.agents import Agent
from supervisor.workspace.config import Config, DatabaseSpec
from supervisor.workspace.destinations import destination_of
from supervisor.workspace.extractors import Extractor
from supervisor.workspace.indexes import IndexSpec
from supervisor.workspace.language_patterns import limited
from supervisor.workspace.ownership import Ownership, Verdict
from supervisor.workspace.parameters import Parameter
from supervisor.workspace.tool_code import code_of, imported_by
from supervisor.workspace.tools import Tool

EXECUTED = {"database", "access", "action", "sql", "http", "mcp", "email", "fields"}


@dataclass(frozen=True)
class Workspace:
    root: Path
    config: Config
    agents: dict[str, Agent]
    tools: dict[str, Tool]
    indexes: dict[str, IndexSpec]
    built_in_examples: dict[str, list[str]]
    """The workspace's own, for handoff, out_of_scope and small_talk."""
    off: tuple[Tool, ...] = ()
    """Tools whose `only_if_set` is not set."""
    own_languages: dict[str, Folder] = field(default_factory=dict)
    """Those under its `languages/`, whether `supervisor.yaml` lists them or not."""
    extractors: dict[str, Extractor] = field(default_factory=dict)
    accepted: tuple[Accepted, ...] = ()
    """From the store. They train the router and the tagger, and are no part of any tool's or agent's examples."""
    copy: Path | None = None
    """Where a server has read its files from, so that an edit in `root` changes nothing."""

    @cached_property
    def databases(self) -> dict[str, DatabaseSpec]:
        return {"main": DatabaseSpec(), **self.config.databases}

    @cached_property
    def words(self) -> Words:
        texts: list[Any] = [[tool.examples, tool.description, tool.title] for tool in self.tools.values()]
        texts += [[agent.examples, agent.description] for agent in self.agents.values()]
        return Words(self.config.languages, self.own_languages, limited, list(strings_in(texts)))

    @cached_property
    def identity_names(self) -> frozenset[str]:
        """Names that come from the caller's token, and from nowhere else."""
        return frozenset({"user_id", *self.config.claims})

    def identity(self, caller: Caller) -> dict[str, Any]:
        """A guest's are all empty, so they match no row."""
        claims = {name: caller.claims.get(name) for name in self.config.claims}
        return claims | {"user_id": None if caller.guest else caller.id}

    def may_use(self, caller: Caller, agent: Agent, tool: str | None = None) -> bool:
        """Whether the caller may use that tool of the agent or, with none named, any part of it."""
        if agent.access and not caller.may_use(agent.access):
            return False
        names = [tool] if tool else agent.tools
        return bool(agent.remote) or any(caller.may_use(self.tools[name].access) for name in names)

    def searchable_by(self, caller: Caller) -> set[str]:
        """The indexes that no search tool keeps from the caller. Each index's own `access` holds besides."""
        searches = [tool for tool in [*self.tools.values(), *self.off] if tool.search]

        def opens(tool: Tool) -> bool:
            ways = {tool.name, *(other.name for other in self.tools.values() if tool.name in other.builds_on())}
            agents = [(agent, name) for agent in self.agents.values() for name in ways & set(agent.tools)]
            return caller.may_use(tool.access) and (not agents or any(self.may_use(caller, *way) for way in agents))

        return self.indexes.keys() - ({t.search for t in searches} - {t.search for t in searches if opens(t)})

    @cached_property
    def listed_parameters(self) -> set[tuple[str, str]]:
        """(read tool, parameter) for each `from`."""
        parameters = (entry for tool in self.tools.values() for entry in tool.parameters.items())
        return {(parameter.listed_by, name) for name, parameter in parameters if parameter.listed_by}

    @cached_property
    def ownership(self) -> dict[str, Verdict]:
        judge = Ownership(self.tools, self.identity_names, self.config.values)
        return {name: judge.of(tool) for name, tool in self.tools.items()}

    @cached_property
    def sensitive_parameters(self) -> list[tuple[str, Parameter]]:
        return [entry for tool in self.tools.values() for entry in tool.parameters.items() if entry[1].sensitive]

    def last_step(self, tool: Tool) -> Tool:
        """A chain that ends in a prompt stands for itself."""
        return self.tools[tool.chain[-1].tool] if tool.chain and tool.chain[-1].tool else tool

    def proposes(self, tool: Tool) -> bool:
        return self.last_step(tool).action is not None

    @cached_property
    def fingerprints(self) -> dict[str, str]:
        """For each action, a hash of all that it executes. Rewording a reply or a summary leaves it alone."""
        return {name: self._fingerprint(tool) for name, tool in self.tools.items() if tool.action}

    def destination(self, tool: Tool) -> str:
        """A hash of where and to whom its calls go, and those of its preview, and of the code that they import."""
        preview = self.tools.get(tool.action.preview_tool or "") if tool.action else None
        places = (destination_of(each, self.config.mcp_servers) for each in (tool, preview) if each)
        return digest([*filter(None, places), *self.imported_code.get(tool.name, ())])

    @cached_property
    def imported_code(self) -> dict[str, list[str]]:
        """What `fingerprints` leaves out. Those cannot take it in, or an upgrade would make pending actions stale."""
        actions = {
            name: (tool, self.tools.get(tool.action.preview_tool or ""))
            for name, tool in self.tools.items()
            if tool.action
        }
        return {
            name: [digest(code) for each in tools if each and each.function for code in imported_by(each.function)]
            for name, tools in actions.items()
        }

    def _fingerprint(self, tool: Tool) -> str:
        wording: Any = {"action": {"summary": True, "daily_limit": True, "refuse": {"__all__": {"say"}}}}
        wording["action"] |= {"why_staff": True, "captions": True}
        executed = as_json(tool.model_dump(include=EXECUTED, exclude=wording, exclude_defaults=True))
        words = set(re.findall(r"\w+", executed))
        preview = tool.action and tool.action.preview_tool
        server = tool.mcp and self.config.mcp_servers[tool.mcp.server]
        return digest(
            executed,
            as_json({name: value for name, value in self.config.values.items() if name in words}),
            self._fingerprint(self.tools[preview]) if preview else None,
            server.model_dump(exclude_defaults=True) if server else None,
            code_of(tool.function) if tool.function else None,
        )
