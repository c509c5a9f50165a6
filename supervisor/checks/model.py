"""`supervisor check --model`: one small real call to each configured model, with a tool."""

import asyncio
import time
from dataclasses import dataclass, field
from decimal import Decimal

from pydantic_ai.messages import ModelRequest, ModelResponse
from pydantic_ai.models import ModelRequestParameters
from pydantic_ai.tools import ToolDefinition

from supervisor.budget import Budget
from supervisor.errors import BudgetExceeded, ModelFailed, SetupError
from supervisor.llm.allowance import with_allowance
from supervisor.llm.metered import MeteredModel
from supervisor.llm.providers import PricedModel, configured_models, retirement_of
from supervisor.settings import Settings
from supervisor.workspace import Workspace

CODE = "K7"
TOOL = ToolDefinition(
    name="look_up",
    description="Looks up a record by its code.",
    parameters_json_schema={"type": "object", "properties": {"code": {"type": "string"}}, "required": ["code"]},
    strict=False,
)
QUESTION = f"Look up the record with the code {CODE}."
INSTRUCTIONS = "Answer by calling the tool."


@dataclass
class ModelReport:
    facts: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)


def try_models(workspace: Workspace, settings: Settings) -> ModelReport:
    """Each call has a turn's budget. Nothing of the workspace is sent."""
    try:
        if not (models := configured_models(settings)):
            raise SetupError("--model needs SUPERVISOR_MODEL and the provider's key.")
        settings = with_allowance(settings, workspace, models)
    except SetupError as error:
        return ModelReport(errors=[str(error)])
    report = ModelReport([f"a turn may spend {settings.budget_usd:g} USD and {settings.budget_seconds:g} seconds."])
    for priced in models:
        asyncio.run(_try(priced, settings, report))
    return report


async def _try(priced: PricedModel, settings: Settings, report: ModelReport) -> None:
    name, budget = priced.model.model_name, Budget(settings.budget_seconds, Decimal(str(settings.budget_usd)), 0)
    report.warnings += filter(None, [retirement_of(priced.model)])
    model = MeteredModel([priced], budget, settings.max_output_tokens, tries=1)
    question = ModelRequest.user_text_prompt(QUESTION, instructions=INSTRUCTIONS)
    try:
        response = await model.request([question], None, ModelRequestParameters(function_tools=[TOOL]))
    except (BudgetExceeded, ModelFailed) as error:
        report.errors.append(f"{name}: {error}")
    else:
        report.facts.append(f"{name} answers, in {time.monotonic() - budget.started:.1f} seconds.")
        if fault := _fault_in_call(response):
            report.errors.append(f"{name} {fault}, so its agents may look nothing up and propose nothing.")
        else:
            report.facts.append(f"{name} calls a tool, with the right argument.")
        if not (budget.input_tokens and budget.output_tokens):
            report.warnings.append(f"{name} reports no usage, so each call is charged at its reservation.")
        if budget.output_tokens > priced.cap(settings.max_output_tokens):
            report.errors.append(f"{name} ignores the cap on output, so no cost budget can hold.")
    used = f"{budget.input_tokens} tokens in, {budget.output_tokens} out"
    report.facts.append(f"the call to {name} cost {budget.usd_spent:.6f} USD ({used}).")


def _fault_in_call(response: ModelResponse) -> str | None:
    calls = [call for call in response.tool_calls if call.tool_name == TOOL.name]
    if not calls:
        return "refused to answer" if response.finish_reason == "content_filter" else "did not call the tool"
    return None if calls[0].args_as_dict().get("code") == CODE else "called the tool with a wrong argument"
