"""Turns what a service or a function gave into rows, and sees whether those are all."""

from typing import Any

from supervisor.errors import OutcomeUnknown, ToolFailed
from supervisor.runners.conditions import holds
from supervisor.runners.failures import reports_failure
from supervisor.runners.protocol import Invocation, Result
from supervisor.runners.signals import objects_in, signals

MAX_DEPTH = 50
MAX_VALUES = 500_000


def result_of(answer: Any, call: Invocation, path: str = "") -> Result:
    """`path` leads, with dots, to the rows inside the answer."""
    _check_size(answer)
    is_action = call.action_id is not None
    if not is_action and isinstance(answer, dict) and holds(call.tool.pending_if, answer, call) and not call.follows:
        return Result(raw=answer)
    if not is_action and reports_failure(answer, call.tool, is_envelope=bool(path), may_have_failed=call.follows):
        raise ToolFailed("the answer reports an error")
    value = answer
    try:
        for step in filter(None, path.split(".")):
            value = None if value is None else value[int(step) if isinstance(value, list) else step]
    except (ValueError, LookupError, TypeError):
        if not is_action:
            raise ToolFailed(f"the answer has nothing at `{path}`") from None
        value = None
    if path and not is_action and reports_failure(value, call.tool, is_envelope=False, may_have_failed=call.follows):
        raise ToolFailed(f"the answer reports an error at `{path}`")
    items = [] if value is None else value if isinstance(value, list) else [value]
    rows = [item if isinstance(item, dict) else {"value": item} for item in items]
    doubt = f"the answer has nothing at `{path}`" if path and value is None else ""
    return Result(rows, cut=_goes_on(answer), raw=answer, doubt=doubt)


def _check_size(answer: Any) -> None:
    level, count = [answer], 0
    for _ in range(MAX_DEPTH):
        holders = (v.values() if isinstance(v, dict) else v for v in level if isinstance(v, dict | list | tuple))
        if not (level := [inner for holder in holders for inner in holder]):
            return
        if (count := count + len(level)) > MAX_VALUES:
            break
    raise OutcomeUnknown(f"the answer has over {MAX_DEPTH} levels or {MAX_VALUES:,} values")


def _goes_on(answer: Any) -> bool:
    """Whether the answer holds a list, and says that it is one page of several."""
    words, objects = signals("paging"), list(objects_in(answer, through_lists=False))
    lengths = [len(value) for each in objects for value in each.values() if isinstance(value, list)]
    paged = any(not words["envelopes"].isdisjoint(each) for each in objects)

    def says_so(key: str, value: Any) -> bool:
        if key in words["totals"] or (key == "total" and paged):
            return type(value) is int and value > max(lengths)
        if key in words["pages"]:
            return type(value) is int and value > 1
        if key == "next":
            return bool(value) and (paged or "/" in str(value)[:8])
        return value is True if key in words["more"] else key in words["next"] and bool(value)

    return bool(lengths) and any(says_so(key, value) for each in objects for key, value in each.items())
