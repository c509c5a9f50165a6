"""What a call's answer says became of an action. Whatever is not plainly a success is `unknown`."""

from typing import Literal

from supervisor.actions.evidence import Evidence
from supervisor.errors import ToolFailed
from supervisor.runners.conditions import first_row, holds
from supervisor.runners.protocol import Invocation, Result
from supervisor.templates import words_in
from supervisor.workspace.tools import ActionSpec

Verdict = Literal["succeeded", "failed", "pending", "unknown"]


def verdict_on(result: Result, call: Invocation, spec: ActionSpec) -> tuple[Verdict, str]:
    """Gives the cause too, which quotes no value of the answer."""
    if result.is_page:
        return "unknown", "the answer is a web page"
    answer = first_row(result)
    try:
        if holds(spec.failed_if, answer, call):
            return "failed", "`failed_if` holds"
        if holds(spec.pending_if, answer, call):
            return "pending", ""
        if spec.succeeded_if:
            is_done = holds(spec.succeeded_if, answer, call)
            return ("succeeded", "") if is_done else ("unknown", "`succeeded_if` is false")
    except ToolFailed as error:
        return "unknown", str(error)
    evidence = Evidence(result, call)
    # A tool that says what failure looks like may have words of its own for success.
    doubt = next(evidence.warnings(), "") or ("" if spec.failed_if else next(evidence.gaps(), ""))
    return (
        ("unknown", f"{doubt}. `succeeded_if` and `failed_if` can say what that means") if doubt else ("succeeded", "")
    )


def verdict_on_look(result: Result, call: Invocation, spec: ActionSpec) -> tuple[Verdict, str]:
    """For what `settle` read. Silence can end a call well, but a read that says nothing raises `ToolFailed`."""
    if len(result.rows) != 1 or result.cut:
        raise ToolFailed("the answer is not one record")
    conditions = filter(None, [spec.failed_if, spec.pending_if, spec.succeeded_if])
    named = {word for condition in conditions for word in words_in(f"{{{{ {condition} }}}}")}
    if all(result.rows[0].get(key) in (None, "") for key in named) and not Evidence(result, call).says_done:
        raise ToolFailed("the answer has nothing that the conditions read")
    return verdict_on(result, call, spec)
