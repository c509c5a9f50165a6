"""Fills the gaps in a workspace's examples, one tool at a time."""

from collections.abc import AsyncIterator
from typing import NamedTuple

from pydantic_ai.models import Model

from supervisor.authoring.drafts import drafted
from supervisor.authoring.example_file import ExampleFile, generated_file
from supervisor.errors import BudgetExceeded, ModelFailed
from supervisor.workspace import Workspace
from supervisor.workspace.example_gaps import Gap


class Outcome(NamedTuple):
    note: str
    failed: bool = False


async def fill(workspace: Workspace, gaps: list[Gap], count: int, model: Model) -> AsyncIterator[Outcome]:
    """An outcome for each gap. A tool's file is written whole or not at all, so that the next run can go on."""
    taken = {text.casefold() for tool in workspace.tools.values() for text in tool.examples}
    for gap in gaps:
        label = generated_file(workspace, gap.tool).relative_to(workspace.root).as_posix()
        file = ExampleFile(workspace, gap.tool, taken)
        if file.path.exists():
            yield Outcome(f"Kept {label}. Delete it to have it written again.")
            continue
        try:
            for language in workspace.config.languages if gap.parameters else gap.languages:
                file.add(await drafted(workspace, gap.tool, language, count, model))
        except (BudgetExceeded, ModelFailed) as error:
            yield Outcome(f"Not written: {label}: {error}", failed=True)
            continue
        if not file.examples:
            yield Outcome(f"Not written: {label}: the model gave no example that is valid and new.", failed=True)
            continue
        file.write()
        taken |= {example.text.casefold() for example in file.examples}
        counts = f"examples {len(file.examples)}, answers {len(file.answers)}"
        yield Outcome(f"Wrote {label}: {counts}, dropped as invalid or repeated {file.dropped}.")
