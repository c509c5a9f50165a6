"""What a customer knows an argument by: the label of its candidate, in place of an id."""

import logging
from collections import Counter
from collections.abc import Collection
from typing import Any

from supervisor.caller import Caller
from supervisor.errors import Refusal, ToolFailed
from supervisor.runners.candidates import as_compared, candidates_for
from supervisor.runners.dispatch import Runners
from supervisor.store.records import now
from supervisor.templates import render
from supervisor.values import items_of
from supervisor.workspace.tools import Tool

log = logging.getLogger(__name__)


async def labels_of(
    runners: Runners, tool: Tool, caller: Caller, language: str, arguments: dict[str, Any], names: Collection[str]
) -> dict[str, Any]:
    """For those of these arguments whose candidates have labels. An item that is no candidate stays as it is."""
    labels = {}
    for name in names:
        parameter, value = tool.parameters[name], arguments.get(name)
        lister = runners.workspace.tools.get(parameter.listed_by or "")
        if value is None or parameter.sensitive or not lister or not lister.choices.label:
            continue
        if not caller.may_use(lister.access):
            continue
        try:
            rows = await candidates_for(runners, tool, name, caller, arguments)
            scope = runners.scope(caller, language, now())
            # On one line, so that a record's text cannot forge lines of a summary.
            known = {key: " ".join(render(lister.choices.label, scope | row).split()) for key, row in rows.items()}
        except (ToolFailed, Refusal) as error:
            log.warning("%s gave no labels for %s: %s", lister.name, tool.name, type(error).__name__)
            continue
        uses = Counter(known.values())
        items = [_telling(item, known.get(as_compared(parameter, item)), uses) for item in items_of(value)]
        labels[name] = items if parameter.many else items[0]
    return labels


def _telling(item: Any, label: str | None, uses: Counter[str]) -> Any:
    """A label that two candidates share does not say which is meant."""
    return item if not label else label if uses[label] == 1 else f"{label} ({item})"
