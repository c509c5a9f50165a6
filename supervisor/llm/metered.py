"""A model that reserves the worst case before each attempt, so that no limit is passed."""

import logging
from asyncio import sleep, timeout
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from pydantic_ai.messages import ModelMessage, ModelRequest, ModelResponse, RetryPromptPart, ToolCallPart
from pydantic_ai.models import ModelRequestParameters
from pydantic_ai.models.wrapper import WrapperModel
from pydantic_ai.settings import ModelSettings

from supervisor.budget import Budget
from supervisor.errors import BudgetExceeded, ModelFailed
from supervisor.llm.failures import Passing, check_whole, cut_failure, failure_of, is_unbilled
from supervisor.llm.providers import PricedModel, Tariff
from supervisor.llm.roles import alternating
from supervisor.llm.spending import DailySpend
from supervisor.monitoring.spans import span
from supervisor.values import as_json

# Providers add tokens of their own: a preamble for tools, and framing for each message.
TOOL_PREAMBLE_TOKENS, FRAME_TOKENS = 600, 24
RETRY_PAUSE = 0.2
LONGEST_PAUSE_BEFORE_FALLBACK = 2
SECONDS_TO_ANSWER = 1
log = logging.getLogger(__name__)


class MeteredModel(WrapperModel):
    """Made for one budget. Tries the model twice, then each fallback, and raises `ModelFailed` or `BudgetExceeded`.

    An answer that was cut is a failure. A refusal comes back with no parts, and no other model is asked in its place.
    """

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
        messages, last = alternating(messages), ModelFailed("there is none")
        for place, priced in enumerate(models := self._models):
            self._models = models[place:]  # one that has failed is not waited for again in this run
            for tried in range(1, self._tries + 1):
                try:
                    return await self._attempt(priced, messages, model_settings or {}, model_request_parameters)
                except ModelFailed as failure:
                    last = failure
                    log.warning("The model %s failed: %s.", priced.model.model_name, failure)
                if tried == self._tries or (pause := self._pause_after(last, priced is models[-1])) is None:
                    break
                await sleep(pause)
        raise ModelFailed(f"The model failed: {last}.", code=last.code)

    def _pause_after(self, failure: ModelFailed, last_resort: bool) -> float | None:
        """None where it is not tried again: never sooner than the provider asks, and never too late to answer."""
        if not isinstance(failure, Passing):
            return None
        if failure.pause is None:
            return min(RETRY_PAUSE, self._budget.seconds_left)
        longest = self._budget.seconds_left - SECONDS_TO_ANSWER
        longest = longest if last_resort else min(longest / 2, LONGEST_PAUSE_BEFORE_FALLBACK)
        return failure.pause if failure.pause <= longest else None

    async def _attempt(
        self,
        priced: PricedModel,
        messages: list[ModelMessage],
        settings: ModelSettings,
        parameters: ModelRequestParameters,
    ) -> ModelResponse:
        budget, tariff, last_resort = self._budget, priced.tariff(), priced is self._models[-1]
        budget.check_time()
        input_tokens = most_input_tokens(messages, parameters, priced.model.model_name)
        reserved, cap = self._worst_case(priced, tariff, input_tokens)
        settings = {**priced.tuning.settings, **settings, "max_tokens": cap}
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
                    async with timeout(budget.seconds_left / (1 if last_resort else 2)):
                        response = await priced.model.request(messages, settings, parameters)
                    _size(response)  # fails on what is no Unicode, which could be neither stored nor sent on
                except Exception as error:
                    cost = Decimal(0) if is_unbilled(error) else reserved
                    budget.check_time()
                    if isinstance(error, TimeoutError) and last_resort:
                        raise BudgetExceeded("The time is up.", code="seconds") from None
                    raise failure_of(error) from None
                usage = response.usage
                cost = tariff.cost(usage) if usage.input_tokens > 0 and usage.output_tokens > 0 else reserved
                budget.input_tokens += usage.input_tokens
                budget.output_tokens += usage.output_tokens
                current.set_attributes(
                    {"input_tokens": usage.input_tokens, "output_tokens": usage.output_tokens, "usd": float(cost)}
                )
            return self._usable(response, messages, cap, lowered=cap < priced.cap(self._max_output))
        finally:
            budget.usd_spent += cost - reserved
            if held and self._daily:
                await self._daily.settle(held, reserved, cost)
            await budget.report()

    def _usable(self, response: ModelResponse, messages: list[ModelMessage], cap: int, lowered: bool) -> ModelResponse:
        if response.finish_reason == "content_filter":
            return replace(response, parts=[])  # it may have begun a sentence or a call before it refused
        cut = response.finish_reason == "length"
        if response.tool_calls and response.usage.output_tokens >= cap:
            # A server may report as finished a call that ran into the cap, and what there is of it may parse.
            response = replace(response, parts=[part for part in response.parts if part is not response.tool_calls[-1]])
            cut = cut or not response.tool_calls
        if cut:
            if lowered:
                raise BudgetExceeded(f"The limit of {self._budget.usd} USD cut the model's answer.", code="usd")
            raise cut_failure(response, cap)
        check_whole(response, messages)
        return response

    def _worst_case(self, priced: PricedModel, tariff: Tariff, input_tokens: int) -> tuple[Decimal, int]:
        reading, cap = tariff.most(input_tokens, 0), priced.cap(self._max_output)
        left, price = self._budget.usd_left - reading, tariff.most(input_tokens, 1) - reading
        cap = min(cap, int(left / price)) if price else cap
        if left < 0 or cap < priced.least_cap(self._max_output):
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
