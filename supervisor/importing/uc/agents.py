"""The agents that list a script's tools: one for each schema."""

import re
from collections import defaultdict
from contextlib import suppress
from itertools import count

from supervisor.errors import WorkspaceError
from supervisor.importing.drafts import as_yaml
from supervisor.importing.target import Target
from supervisor.importing.uc.functions import Function
from supervisor.values import items_of
from supervisor.workspace.agents import BUILT_IN
from supervisor.workspace.documents import Document
from supervisor.workspace.loading import YAML_SUFFIXES

NAME = re.compile(r"[a-z][a-z0-9_-]{0,55}")


def add_agents(target: Target, functions: list[Function]) -> None:
    """A tool that an agent lists already stays where the team has put it."""
    files = [file for file in target.root.glob("agents/[!._~]*") if file.suffix.lower() in YAML_SUFFIXES]
    taken, listed = {*BUILT_IN, *(file.stem.lower() for file in files)}, set()
    for file in files:
        with suppress(WorkspaceError, AttributeError):
            listed |= set(map(str, items_of(Document.read(file, file.name).content.get("tools") or [])))
    by_schema = defaultdict(list)
    for function in functions:
        if function.name not in listed:
            schema = function.full_name.lower().rpartition(".")[0].rpartition(".")[2]
            by_schema[schema if NAME.fullmatch(schema) else "imported"].append(function)
    for schema, members in by_schema.items():
        names = (schema if number == 1 else f"{schema}_{number}" for number in count(1))
        taken.add(name := next(name for name in names if name not in taken))
        about = [re.split(r"(?<=[.?!])\s|\n", each.manual["description"][:200])[0] for each in members]
        keys = {"description": " ".join(dict.fromkeys(about)), "tools": [each.name for each in members]}
        target.write(f"agents/{name}.yaml", as_yaml(keys, []))
