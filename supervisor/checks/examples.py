"""Advice on where examples are lacking. A workspace serves without them, but asks more often."""

from collections.abc import Iterator

from supervisor.checks.findings import Finding, warning
from supervisor.workspace import Workspace
from supervisor.workspace.example_gaps import LEAST_LABELLED, example_gaps

LEAST_EXAMPLES = 5
REMEDY = "Write examples, or let a model write them with `supervisor examples`."


def advice_on_examples(workspace: Workspace) -> Iterator[Finding]:
    for gap in example_gaps(workspace, LEAST_EXAMPLES):
        needs = []
        if gap.languages:
            counts = " and ".join(f"{language} (it has {count})" for language, count in gap.languages.items())
            needs.append(f"{LEAST_EXAMPLES} examples in {counts}")
        if gap.parameters:
            needs.append(f"{LEAST_LABELLED} examples with `arguments` for {', '.join(gap.parameters)}")
        yield warning(("tool", gap.tool.name), (), f"{gap.tool.name} needs {', and '.join(needs)}.")
