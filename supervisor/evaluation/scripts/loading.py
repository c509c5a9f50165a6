"""Reads files of conversation tests, and checks every name in them against the workspace before anything runs."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from supervisor.errors import WorkspaceError
from supervisor.evaluation.cases import check_argument, comparable
from supervisor.evaluation.scripts.format import Answer, Query, Script, ScriptFile, Step
from supervisor.workspace import Workspace
from supervisor.workspace.agents import BUILT_IN
from supervisor.workspace.documents import Document, Location
from supervisor.workspace.spelling import likely

SUFFIXES = (".yaml", ".yml")
CUT_BY_A_COMMENT = re.compile(r"""[\s-]*+(?:text|says|never_says): ++[^"'|>\[#][^#]*+(?<=\s)#\S""")
Mistakes = Iterator[tuple[Location, str]]


@dataclass(frozen=True)
class Loaded:
    script: Script
    really_run: list[str]
    document: Document
    number: int

    def place_of(self, turn: int) -> str:
        """File and line."""
        return self.document.mistake(["tests", self.number, "turns", turn], "").partition(": tests.")[0]


def load_scripts(paths: list[Path], workspace: Workspace) -> list[Loaded]:
    loaded: list[Loaded] = []
    for file in (file for path in paths for file in _files_at(path)):
        document = Document.read(file, str(file))
        parsed = document.parse(ScriptFile)
        mistakes = [*_cut_texts(file), *(document.mistake(*each) for each in _mistakes(parsed, workspace))]
        if mistakes:
            raise WorkspaceError("\n".join(mistakes))
        loaded += [Loaded(script, parsed.really_run, document, at) for at, script in enumerate(parsed.tests)]
    return loaded


def _files_at(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    files = (file for file in sorted(path.rglob("*")) if file.suffix.lower() in SUFFIXES)
    if not (found := [file for file in files if not file.name.startswith((".", "~"))]):
        raise WorkspaceError(f"{path}: holds no .yaml file.")
    return found


def _cut_texts(file: Path) -> Iterator[str]:
    for number, line in enumerate(file.read_text(encoding="utf-8-sig", errors="replace").split("\n"), 1):
        if CUT_BY_A_COMMENT.match(line):
            yield f"{file}:{number}: YAML takes all from # on for a comment. Put the text in quotes."


def _mistakes(file: ScriptFile, workspace: Workspace) -> Mistakes:
    in_python = [name for name, tool in workspace.tools.items() if tool.function]
    yield from _unknown(["really_run"], file.really_run, "Python tool", in_python)
    for number, script in enumerate(file.tests):
        at: Location = ["tests", number]
        yield from _unknown([*at, "claims"], script.claims, "claim", workspace.config.claims)
        if script.guest and not workspace.config.guests:
            yield [*at, "guest"], "the workspace does not allow guests."
        if not script.guest and any(step.signs_in for step in script.turns):
            yield at, "only a guest can sign in. Add `guest: true`."
        yield from _of_the_scene(at, script, workspace)
        for place, step in enumerate(script.turns):
            yield from _of_the_scene([*at, "turns", place], step, workspace)
            yield from _of_the_checks([*at, "turns", place], step, workspace)
        ended = {answer.tool for answer in script.all_answers if answer.outcome}
        for name in {answer.tool for answer in script.all_answers if not answer.outcome} & ended:
            if name in workspace.tools and workspace.tools[name].action:
                yield at, f"the answers of {name} must all have `outcome`, or none of them."


def _of_the_scene(at: Location, holder: Script | Step, workspace: Workspace) -> Mistakes:
    yield from _of_queries([*at, "setup"], holder.setup, workspace)
    for number, answer in enumerate(holder.answers):
        if cause := _unfit(answer, workspace):
            yield [*at, "answers", number], cause


def _of_the_checks(at: Location, step: Step, workspace: Workspace) -> Mistakes:
    actions = [name for name, tool in workspace.tools.items() if tool.action]
    yield from _unknown([*at, "routes"], step.routes, "agent", [*workspace.agents, *BUILT_IN])
    yield from _unknown([*at, "agent"], filter(None, [step.agent]), "agent", workspace.agents)
    yield from _unknown([*at, "outcome"], (name for name, _ in step.outcome), "action", actions)
    yield from _of_queries([*at, "database"], step.database, workspace)
    for key, kind, known in (
        ("proposes", "action", actions),
        ("of", "action", actions),
        ("calls", "tool", [*workspace.tools]),
    ):
        for tool, arguments in getattr(step, key):
            yield from _unknown([*at, key], [tool], kind, known)
            for name, value in arguments.items() if tool in known else ():
                try:
                    check_argument(name, value, [tool], workspace)
                except ValueError as error:
                    yield [*at, key], str(error).replace("no tool in `tools` has the", f"{tool} has no")


def _of_queries(at: Location, queries: Iterable[Query], workspace: Workspace) -> Mistakes:
    return _unknown(at, (query.database for query in queries), "database", workspace.databases)


def _unfit(answer: Answer, workspace: Workspace) -> str | None:
    if answer.agent:
        remote = [name for name, agent in workspace.agents.items() if agent.remote]
        if answer.agent not in remote:
            return f"there is no remote agent named {answer.agent}.{likely(answer.agent, remote)}"
        is_text = isinstance(answer.gives, str) and not answer.arguments
        return None if is_text else "a remote agent's answer is a text under `gives`."
    name = answer.tool or answer.preview or ""
    if not (tool := workspace.tools.get(name)):
        return f"there is no tool named {name}.{likely(name, workspace.tools)}"
    if tool.search or tool.chain:
        return f"{name} is a search or a chain, which always runs. A chain's steps can be answered."
    if answer.preview and not (tool.action and tool.action.preview and answer.rows is not None):
        return "`preview` names an action that has a preview, and needs `rows`."
    if answer.tool and tool.action and (tool.sql or tool.email) and not answer.outcome:
        return f"{name} gets no answer from anywhere. To skip it, give its `outcome`."
    if answer.tool and not tool.action and answer.outcome not in (None, "failed"):
        return "a read's `outcome` can only be failed. Give its `rows`."
    return next(filter(None, (_misfit(workspace, name, *each) for each in answer.arguments.items())), None)


def _misfit(workspace: Workspace, tool: str, name: str, value: Any) -> str | None:
    parameters = workspace.tools[tool].parameters
    if name not in parameters:
        return f"{tool} has no parameter {name!r}.{likely(name, parameters)}"
    try:
        if value is not None:
            comparable(parameters[name], value, workspace)
    except ValueError as error:
        return f"the argument {name}, {value!r}: {error}."
    return None


def _unknown(at: Location, names: Iterable[str], kind: str, known: Iterable[str]) -> Mistakes:
    known = list(known)
    for name in names:
        if name not in known:
            yield at, f"there is no {kind} named {name}.{likely(name, known)}"
