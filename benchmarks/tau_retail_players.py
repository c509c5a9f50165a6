"""Those who talk in a trial: the simulated customer, this product, and one flat agent."""

import sqlite3
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, closing
from pathlib import Path

from pydantic_ai import Agent, Tool
from pydantic_ai.messages import ModelMessage, ModelResponse
from tau_retail_flat import FlatTools
from tau_retail_policy import Shop
from tau_retail_replay import state_in

from supervisor.app import Built, running
from supervisor.caller import Caller
from supervisor.llm.providers import PricedModel
from supervisor.runners.seeding import create_own_files
from supervisor.services import Services
from supervisor.settings import Settings
from supervisor.turns.service import ChatRequest
from supervisor.workspace import Workspace

STOP = "###STOP###"
CUSTOMER = f"""You play a customer who writes to a shop's support chat, where you are signed in. Follow the scenario.
Write one short message at a time, in your own words. Give what you know only when it is needed, and make nothing up.
When all that you came for has been done or refused, write {STOP} alone. Never write it together with a yes.

Scenario:
"""
SIGNED_IN = "\n\nThe user is signed in, so they are already authenticated. Their user id is {user}."


class Speaker:
    """A pydantic-ai agent with its history and its cost, under the model settings that the product uses."""

    def __init__(self, priced: PricedModel, instructions: str, tools: Sequence[Tool] = ()) -> None:
        self._agent = Agent(priced.model, instructions=instructions, tools=tools, model_settings=priced.tuning.settings)
        self._priced, self.usd, self.calls = priced, 0.0, 0
        self._history: list[ModelMessage] = []

    async def answer(self, text: str) -> str:
        async with self._agent.iter(text, message_history=self._history) as run:
            try:
                async for _ in run:
                    pass
            finally:  # a run that fails has cost something too
                responses = [message for message in run.new_messages() if isinstance(message, ModelResponse)]
                self.usd += float(sum(self._priced.tariff().cost(response.usage) for response in responses))
                self.calls += len(responses)
        self._history = run.all_messages()
        return run.result.output


def customer(priced: PricedModel, task: dict) -> Speaker:
    scenario = task["user_scenario"]
    told = (
        scenario["instructions"] if isinstance(scenario["instructions"], dict) else {"task": scenario["instructions"]}
    )
    lines = (f"{key}: {text}" for key, text in {"persona": scenario.get("persona"), **told}.items() if text)
    return Speaker(priced, CUSTOMER + "\n".join(lines))


class Flat(Speaker):
    def __init__(self, priced: PricedModel, policy: str, shop: Shop, workspace: Workspace) -> None:
        self._shop, self._tools = shop, FlatTools(shop, workspace)
        super().__init__(priced, policy + SIGNED_IN.format(user=shop.user), self._tools.all())

    @property
    def handed_off(self) -> bool:
        return self._tools.handed_off

    def state(self) -> dict:
        return self._shop.state


class Product:
    """The customer only types: no button is pressed."""

    def __init__(self, services: Services, user: str) -> None:
        self._services, self._caller, self._conversation = services, Caller(user), None
        self.usd, self.calls, self.handed_off = 0.0, 0, False

    async def answer(self, text: str) -> str:
        request = ChatRequest(message=text, conversation_id=self._conversation)
        turn = await self._services.turns.chat(self._caller, request)
        self._conversation, self.handed_off = turn.conversation_id, turn.status == "handed_off"
        self.usd += turn.usage.usd
        self.calls += turn.usage.model_calls
        return turn.reply

    def state(self) -> dict:
        with closing(sqlite3.connect(self._services.settings.data_dir / "tau-retail.db")) as database:
            return state_in(database)


@asynccontextmanager
async def product(settings: Settings, built: Built, folder: Path, user: str) -> AsyncIterator[Product]:
    """With a database and a store of its own, so that no trial remembers another."""
    settings = settings.model_copy(update={"data_dir": folder})
    create_own_files(built.workspace, settings)
    async with running(settings, built, housekeeping=False) as services:
        yield Product(services, user)
