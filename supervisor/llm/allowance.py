"""What a turn may spend where the team has not said: enough for an ordinary one, at the prices that it meets."""

import math
from collections.abc import Sequence
from decimal import Decimal

from genai_prices.types import ModelPrice

from supervisor.errors import SetupError
from supervisor.llm.metered import FRAME_TOKENS, TOOL_PREAMBLE_TOKENS
from supervisor.llm.providers import PricedModel, Tariff
from supervisor.settings import Settings
from supervisor.values import as_json
from supervisor.workspace import Workspace
from supervisor.workspace.agents import MOST_AT_ONCE, Remote

# A reservation counts a token for each byte.
ENGINE_BYTES = 1_600
"""The engine's own instructions and tools, and a short message."""
CONVERSATION_BYTES = 10_000
"""The history and the tools' results of an ordinary turn."""
TURNS_A_DAY = 5
"""The fewest whole budgets that a default daily cap holds."""


def with_allowance(settings: Settings, workspace: Workspace, models: Sequence[PricedModel]) -> Settings:
    """Raises the limits that were left unset. Refuses a budget with which a model could never be called."""
    prompt, given = _largest_prompt(workspace), settings.model_fields_set
    budget = settings.budget_usd
    if "budget_usd" in given:
        for priced in models:
            if budget < (least := float(priced.tariff().most(prompt, priced.least_cap(settings.max_output_tokens)))):
                raise SetupError(
                    f"SUPERVISOR_BUDGET_USD={budget:g} does not cover one call to {priced.model.model_name}, which "
                    f"reserves {least:.4f} USD or more. Raise it, or leave it unset to follow the model's price."
                )
    else:
        # Two agents may read the turn, and a model that hangs is paid for before its fallback starts.
        read = 2 * prompt + CONVERSATION_BYTES
        ordinary = sum(priced.tariff().most(read, priced.cap(settings.max_output_tokens)) for priced in models)
        remote = [_most_for(agent.remote, settings) for agent in workspace.agents.values() if agent.remote]
        together = sum(sorted(remote)[-MOST_AT_ONCE:])  # those of one message hold their reservations at once
        budget = max(budget, math.ceil((ordinary + together) * 100) / 100)
    unset = {"daily_usd", "daily_usd_per_user"} - given
    daily = {name: max(getattr(settings, name), TURNS_A_DAY * budget) for name in unset if "budget_usd" not in given}
    return settings.model_copy(update={"budget_usd": budget, **daily})


def _most_for(remote: Remote, settings: Settings) -> Decimal:
    prices = ModelPrice(input_mtok=Decimal(str(remote.price_input)), output_mtok=Decimal(str(remote.price_output)))
    return Tariff(prices).most(CONVERSATION_BYTES, settings.max_output_tokens)


def _largest_prompt(workspace: Workspace) -> int:
    sizes = [0]
    for agent in workspace.agents.values():
        tools = [(name, workspace.tools[name].manual(), workspace.tools[name].json_schema()) for name in agent.tools]
        sizes.append(len(as_json([agent.description, agent.instructions, tools]).encode()) + FRAME_TOKENS * len(tools))
    transfers = len(as_json([(name, name, each.description) for name, each in workspace.agents.items()]).encode())
    return max(sizes) + transfers + TOOL_PREAMBLE_TOKENS + ENGINE_BYTES
