"""A model that reserves the worst case before each attempt, so that no limit is passed."""

import asyncio
import logging
from collections.abc import Sequence
from decimal import Decimal

from pydantic_ai.exceptions import ModelConnectionError, ModelHTTPError
from pydantic_ai.messages import ModelMessage, ModelRequest, ModelResponse, RetryPromptPart, ToolCallPart
from pydantic_ai.models import ModelRequestParameters
from pydantic_ai.models.wrapper import WrapperModel
from pydantic_ai.settings import ModelSettings

from supervisor.budget import Budget
from supervisor.errors import BudgetExceeded, ModelFailed
from supervisor.llm.providers import PricedModel, Tariff
from supervisor.llm.spending import DailySpend
from supervisor.monitoring.spans import span
from supervisor.values import as_json

MIN_OUTPUT_TOKENS = 48
# Providers add tokens of their own: a preamble for tools, and framing for each message.
TOOL_PREAMBLE_TOKENS, FRAME_TOKENS = 600, 24
RETRY_PAUSE = 0.2
log = logging.getLogger(__name__)


class MeteredModel(WrapperModel):
    """Made for one budget. Tries the model twice, then each fallback, and raises `ModelFailed` or `BudgetExceeded`."""

    def __init__(
        self,
        models: Sequence[PricedModel],
        budget: Budget,
        max_output_tokens: int,
        daily: DailySpend | None = None,
        tries: int = 2,
    ) -> None:
        super().__init__(models[0].model)
        self._models, self._budget, self._max_output, self._daily = list(models), budget, max_output_tokens, daily
        self._tries = tries
        self.cut = self.cut_by_budget = False
        """Whether the last response ended at the cap on output, and whether the budget had lowered that cap."""

    async def __aenter__(self) -> "MeteredModel":
        return self  # the provider's client outlives a run

    async def __aexit__(self, *_: object) -> None:
        pass

    def affordable_bytes(self) -> float:
        """How much history still leaves room for a few calls."""
        tariff = self._models[0].tariff()
        price = (tariff.most(1000, 0) - tariff.most(0, 0)) / 1000
        return float(self._budget.usd_left / price / 8) if price else float("inf")

    async def request(
        self,
        messages: list[ModelMessage],
        model_settings: ModelSettings | None,
        model_request_parameters: ModelRequestParameters,
    ) -> ModelResponse:
        for place, priced in enumerate(models := self._models):
            self._models = models[place:]  # one that has failed is not waited for again in this run
            for tried in range(1, self._tries + 1):
                try:
                    return await self._attempt(priced, messages, model_settings or {}, model_request_parameters)
                except ModelFailed as failure:
                    log.warning("The model %s failed: %s", priced.model.model_name, failure)
                    if tried == self._tries or failure.code != "passing":
                        break
                    await asyncio.sleep(min(RETRY_PAUSE, self._budget.seconds_left))
        raise ModelFailed("The model did not answer.")

    async def _attempt(
        self,
        priced: PricedModel,
        messages: list[ModelMessage],
        settings: ModelSettings,
        parameters: ModelRequestParameters,
    ) -> ModelResponse:
        budget, tariff, last_resort = self._budget, priced.tariff(), priced is self._models[-1]
        budget.check_time()
        reserved, cap = self._worst_case(tariff, most_input_tokens(messages, parameters, priced.model.model_name))
        budget.usd_spent += reserved  # with no await since the check, so runs that share the budget cannot both pass
        cost = Decimal(0)
        held = None
        try:
            held = await self._daily.reserve(reserved) if self._daily else None
            cost = reserved  # until the provider says otherwise
            budget.model_calls += 1
            await budget.report()
            with span("model", model=priced.model.model_name) as current:
                try:
                    # A model that hangs must leave time for its fallback.
                    async with asyncio.timeout(budget.seconds_left / (1 if last_resort else 2)):
                        response = await priced.model.request(messages, {**settings, "max_tokens": cap}, parameters)
                    _size(response)  # fails on what is no Unicode, which could be neither stored nor sent on
                except Exception as error:
                    cost = Decimal(0) if _unbilled(error) else reserved
                    budget.check_time()
                    raise _failure(error, last_resort) from None
                usage = response.usage
                cost = tariff.cost(usage) if usage.input_tokens > 0 and usage.output_tokens > 0 else reserved
                budget.input_tokens += usage.input_tokens
                budget.output_tokens += usage.output_tokens
                current.set_attributes(
                    {"input_tokens": usage.input_tokens, "output_tokens": usage.output_tokens, "usd": float(cost)}
                )
            self.cut = response.finish_reason == "length"
            self.cut_by_budget = self.cut and cap < self._max_output
            return response
        finally:
            budget.usd_spent += cost - reserved
            if held and self._daily:
                await self._daily.settle(held, reserved, cost)
            await budget.report()

    def _worst_case(self, tariff: Tariff, input_tokens: int) -> tuple[Decimal, int]:
        reading = tariff.most(input_tokens, 0)
        left, price = self._budget.usd_left - reading, tariff.most(input_tokens, 1) - reading
        cap = min(self._max_output, int(left / price)) if price else self._max_output
        if left < 0 or cap < min(MIN_OUTPUT_TOKENS, self._max_output):
            raise BudgetExceeded(f"The limit of {self._budget.usd} USD does not cover another model call.", code="usd")
        return reading + cap * price, cap


def most_input_tokens(messages: list[ModelMessage], parameters: ModelRequestParameters, model_name: str) -> int:
    """No token is shorter than a byte. What the provider has already counted in this run is taken from it."""
    tokens = 0
    for message in reversed(messages):
        tokens += _size(message)
        if isinstance(message, ModelResponse):
            tokens += max(message.usage.output_tokens, 0)  # hidden reasoning is sent back too
            # A provider answers under the name with a date added.
            if message.usage.input_tokens > 0 and (message.model_name or "").startswith(model_name):
                return tokens + message.usage.input_tokens
    tools = [
        (t.name, t.description, t.parameters_json_schema)
        for t in [*parameters.function_tools, *parameters.output_tools]
    ]
    instructions = next(
        (m.instructions for m in reversed(messages) if isinstance(m, ModelRequest) and m.instructions), ""
    )
    output = parameters.output_object and parameters.output_object.json_schema
    return (
        tokens
        + len(as_json([instructions, tools, output]).encode())
        + (TOOL_PREAMBLE_TOKENS + FRAME_TOKENS * len(tools) if tools else 0)
    )


def _size(message: ModelMessage) -> int:
    return sum(FRAME_TOKENS + len(_text(part).encode()) for part in message.parts)


def _text(part: object) -> str:
    if isinstance(part, ToolCallPart):
        return part.tool_name + part.tool_call_id + part.args_as_json_str()
    if isinstance(part, RetryPromptPart):
        return part.model_response()
    content = getattr(part, "content", "")
    return content if isinstance(content, str) else as_json(content)


def _unbilled(error: Exception) -> bool:
    """The request was never sent, or was turned away. After a timeout the model may have done the work."""
    if isinstance(error, ModelHTTPError):
        return error.status_code not in (408, 502, 504)
    return isinstance(error, ModelConnectionError) and error.phase in ("pool", "connect")


def _failure(error: Exception, last_resort: bool) -> Exception:
    """Never the provider's own text, which can quote the prompt or a key."""
    if isinstance(error, TimeoutError) and last_resort:
        return BudgetExceeded("The time is up.", code="seconds")
    if isinstance(error, ModelHTTPError):
        passing = error.status_code in (408, 429) or error.status_code >= 500
        return ModelFailed(f"HTTP {error.status_code}", code="passing" if passing else None)
    return ModelFailed(type(error).__name__, code="passing" if isinstance(error, ModelConnectionError) else None)
