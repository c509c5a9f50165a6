"""supervisor examples"""

import asyncio
import math
from decimal import Decimal
from pathlib import Path
from typing import Annotated

import typer

from supervisor.budget import Budget
from supervisor.cli.options import WorkspaceOption
from supervisor.errors import SetupError

TOKENS_FOR_AN_EXAMPLE = 300
"""With its arguments, and an answer."""
SECONDS_FOR_A_CALL = 300


def examples(
    tools: Annotated[list[str] | None, typer.Argument(metavar="[TOOL]...", help="Default: all that lack some.")] = None,
    count: Annotated[int, typer.Option(min=5, max=50, help="How many to a tool, in each language.")] = 15,
    budget_usd: Annotated[float, typer.Option(min=0, help="The most that this run may spend.")] = 1,
    workspace: WorkspaceOption = None,
) -> None:
    """Let the model write examples for the tools that lack them, into files for you to read. Overwrites nothing."""
    from supervisor.authoring.run import fill
    from supervisor.llm.metered import MeteredModel
    from supervisor.llm.providers import configured_models
    from supervisor.settings import load_settings
    from supervisor.workspace.example_gaps import example_gaps
    from supervisor.workspace.loading import load_workspace
    from supervisor.workspace.spelling import likely

    settings = load_settings(workspace=workspace)
    if not math.isfinite(budget_usd):
        raise SetupError("--budget-usd must be an amount, such as 2.50.")
    loaded = load_workspace(settings.workspace or Path.cwd())  # never the packaged sample
    if unknown := next((name for name in tools or [] if name not in loaded.tools), None):
        raise SetupError(f"The workspace has no tool named {unknown}.{likely(unknown, loaded.tools)}")
    if not (models := configured_models(settings)):
        raise SetupError("Writing examples needs a language model. Set SUPERVISOR_MODEL and the provider's key.")
    if not (gaps := [gap for gap in example_gaps(loaded, count) if not tools or gap.tool.name in tools]):
        typer.echo("There are enough examples. Nothing was written.")
        return

    seconds = SECONDS_FOR_A_CALL * len(gaps) * len(loaded.config.languages)
    budget = Budget(seconds=seconds, usd=Decimal(str(budget_usd)), tool_calls=0)
    model = MeteredModel(models, budget, max(settings.max_output_tokens, TOKENS_FOR_AN_EXAMPLE * count))

    async def run() -> bool:
        failed = False
        async for outcome in fill(loaded, gaps, count, model):
            typer.echo(outcome.note, err=outcome.failed)
            failed |= outcome.failed
        return failed

    typer.echo(f"Asking {models[0].model.model_name}, for at most {budget.usd:.2f} USD.")
    failed = asyncio.run(run())
    typer.echo(f"Spent {budget.usd_spent:.4f} USD. Read what was written: the next reload learns from it.")
    raise typer.Exit(1 if failed else 0)
