"""Small agents, whole descriptions, and no secrets in files."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from supervisor.checks.descriptions import description_findings
from supervisor.checks.findings import Finding, warning
from supervisor.checks.wording import Wording
from supervisor.workspace import Workspace
from supervisor.workspace.base import VARIABLE, expand
from supervisor.workspace.http import Assertion
from supervisor.workspace.tools import Tool

ADVISED_TOOLS, MAX_TOOLS = 5, 8
MIN_SECRET = 32


def design_findings(workspace: Workspace) -> Iterator[Finding]:
    for name, agent in workspace.agents.items():
        file, count = ("agent", name), len(agent.tools)
        if count > ADVISED_TOOLS:
            limit = f"the limit is {MAX_TOOLS}" if count > MAX_TOOLS else f"at most {ADVISED_TOOLS} are advised"
            yield Finding(file, ["tools"], f"has {count} tools, and {limit}. Split the agent.", count > MAX_TOOLS)
        if agent.remote:
            yield from _secrets(file, "remote", agent.remote.as_user, {("api_key",): agent.remote.api_key})
    listed = {name for agent in workspace.agents.values() for name in agent.tools}
    inner = {name for tool in workspace.tools.values() for name in tool.builds_on()}
    inner |= {job.tool for job in workspace.config.jobs.values()}
    wording = Wording(workspace)
    for name, tool in workspace.tools.items():
        file = ("tool", name)
        if name in listed:
            yield from description_findings(tool, wording)
            yield from _arguments(tool)
        elif name not in inner:
            yield warning(file, (), f"no agent lists {name}, so it never runs.")
        if tool.http:
            keys = {("headers", n): v for n, v in tool.http.headers.items() if re.search("(?i)authorization|key", n)}
            yield from _secrets(file, "http", tool.http.as_user, keys)


def _arguments(tool: Tool) -> Iterator[Finding]:
    file = ("tool", tool.name)
    for name, parameter in tool.parameters.items():
        if parameter.needed and not (parameter.source or parameter.ask or parameter.description):
            cause = "does not say where a missing argument comes from. Add `from`, `ask` or `description`."
            yield warning(file, ["parameters", name], cause)


def _secrets(
    file: tuple[str, str], key: str, assertion: Assertion | None, others: Mapping[Any, str | None]
) -> Iterator[Finding]:
    for at, value in {**others, ("as_user", "secret"): assertion.secret if assertion else None}.items():
        if value and not VARIABLE.search(value) and "{{" not in value:
            yield warning(file, [key, *at], "holds a secret. Keep it in the environment, and write ${NAME} here.")
    if assertion and len(expand(assertion.secret)) < MIN_SECRET:
        yield Finding(file, [key, "as_user", "secret"], f"must have {MIN_SECRET} characters or more.")
