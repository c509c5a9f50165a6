"""What a call's answer says became of an action. Whatever is not plainly a success is `unknown`."""

from collections import defaultdict
from typing import Any, Literal

from supervisor.actions.evidence import Evidence
from supervisor.errors import ToolFailed
from supervisor.runners.protocol import Invocation, Result
from supervisor.templates import evaluate
from supervisor.workspace.tools import ActionSpec

Verdict = Literal["succeeded", "failed", "unknown"]


def verdict_on(result: Result, call: Invocation, spec: ActionSpec) -> tuple[Verdict, str]:
    """Gives the cause too, which quotes no value of the answer."""
    if result.is_page:
        return "unknown", "the answer is a web page"
    # A key that the answer lacks is null, since a success seldom has the keys of a failure.
    scope = {**call.scope, "result": defaultdict(type(None), _first(result))}
    try:
        if spec.failed_if and evaluate(spec.failed_if, scope):
            return "failed", "`failed_if` holds"
        if spec.succeeded_if:
            return ("succeeded", "") if evaluate(spec.succeeded_if, scope) else ("unknown", "`succeeded_if` is false")
    except ToolFailed as error:
        return "unknown", str(error)
    evidence = Evidence(result, call)
    # A tool that says what failure looks like may have words of its own for success.
    doubt = next(evidence.warnings(), "") or ("" if spec.failed_if else next(evidence.gaps(), ""))
    return (
        ("unknown", f"{doubt}. `succeeded_if` and `failed_if` can say what that means") if doubt else ("succeeded", "")
    )


def _first(result: Result) -> dict[str, Any]:
    """Where a failure has nothing at `rows`, the conditions see the whole answer."""
    return result.rows[0] if result.rows else result.raw if isinstance(result.raw, dict) else {}
