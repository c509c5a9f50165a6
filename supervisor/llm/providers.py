"""The configured models, with their prices."""

import inspect
import logging
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from decimal import Decimal
from functools import partial
from typing import Any

import httpx2
import pydantic_ai
from genai_prices import Usage, calc_price
from genai_prices.types import ModelPrice
from pydantic_ai.models import Model, create_async_http_client, infer_model
from pydantic_ai.providers import Provider, infer_provider, infer_provider_class
from pydantic_ai.providers.gateway import gateway_provider, normalize_gateway_provider
from pydantic_ai.usage import RequestUsage

from supervisor.bounded import bounded
from supervisor.errors import SetupError
from supervisor.llm.tuning import Tuning, check_given, for_own_server, is_own_server, tuning_of
from supervisor.settings import Settings
from supervisor.store.records import now

pydantic_ai.BANNER_ENABLED = False  # the banner starts a version check over the network
MAX_ANSWER_BYTES = 4_000_000
MIN_OUTPUT_TOKENS = 48
MIN_REASONING_TOKENS = 1024  # Anthropic refuses a smaller budget for thinking
CACHE_WRITE_RATE = Decimal("1.25")  # of the price of input, at the providers that charge for it
BRINGS_ITS_CLIENT = {"groq", "cohere"}  # their SDKs take only a client of the library that they install
REFUSES_A_CLIENT = {"huggingface"}  # it has the parameter, and raises if it is used
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Tariff:
    """What a model costs at one moment, with any tiers, cache prices and fee for each request."""

    prices: ModelPrice

    def cost(self, usage: RequestUsage) -> Decimal:
        read = min(usage.cache_read_tokens, usage.input_tokens)
        written = min(usage.cache_write_tokens, usage.input_tokens - read)
        return self._total(usage.input_tokens, usage.output_tokens, read, written)

    def most(self, input_tokens: int, output_tokens: int) -> Decimal:
        """A provider may write the prompt to its cache unasked, which can cost more than reading it."""
        charges_writes = any(price and "cache_write" in name for name, price in vars(self.prices).items())
        writes = (0, input_tokens) if charges_writes else (0,)
        return max(self._total(input_tokens, output_tokens, 0, written) for written in writes)

    def _total(self, input_tokens: int, output_tokens: int, cache_read: int, cache_write: int) -> Decimal:
        usage = Usage(
            input_tokens=input_tokens,
            output_tokens=output_tokens,
            cache_read_tokens=cache_read,
            cache_write_tokens=cache_write,
        )
        return self.prices.calc_price(usage)["total_price"]


@dataclass(frozen=True)
class PricedModel:
    model: Model
    prices_at: Callable[[datetime], ModelPrice]
    tuning: Tuning = field(default_factory=Tuning)

    def __post_init__(self) -> None:
        client = getattr(self.model, "client", None)
        if hasattr(client, "max_retries"):
            client.max_retries = 0  # type: ignore[union-attr]  # a retry by the SDK would be outside the budget

    def tariff(self) -> Tariff:
        """Some prices change with the hour."""
        return Tariff(self.prices_at(now()))

    def cap(self, max_output_tokens: int) -> int:
        return max_output_tokens + self.tuning.reasoning_tokens

    def least_cap(self, max_output_tokens: int) -> int:
        """Under this, a call is not worth its price."""
        return min(MIN_OUTPUT_TOKENS, max_output_tokens) + min(MIN_REASONING_TOKENS, self.tuning.reasoning_tokens)


def configured_models(settings: Settings) -> list[PricedModel]:
    """The model, then its fallback. Empty where none is set."""
    if settings.fallback_model and not settings.model:
        raise SetupError("SUPERVISOR_FALLBACK_MODEL needs SUPERVISOR_MODEL.")
    return [_configured(settings, role) for role in ("", "fallback_") if getattr(settings, f"{role}model")]


def priced(model: Model, price_input: float, price_output: float, price_cached: float | None = None) -> PricedModel:
    """Prices are USD a million tokens."""
    reading = Decimal(str(price_input))
    prices = ModelPrice(
        input_mtok=reading,
        output_mtok=Decimal(str(price_output)),
        cache_read_mtok=reading if price_cached is None else Decimal(str(price_cached)),
        cache_write_mtok=reading * CACHE_WRITE_RATE if model.profile.get("supports_cache") else None,
    )
    return PricedModel(model, lambda _: prices)


def retirement_of(model: Model) -> str | None:
    if not (notice := model.profile.get("deprecation")):
        return None
    day = f", with {notice.retirement_date} as its last day" if notice.retirement_date else ""
    instead = f" It recommends {notice.replacement}." if notice.replacement else ""
    return f"The provider has deprecated {model.model_name}{day}.{instead}"


def _provider(name: str) -> Provider[Any]:
    kind: Any = infer_provider_class(name)
    upstream = normalize_gateway_provider(name)
    if upstream in REFUSES_A_CLIENT or "http_client" not in inspect.signature(kind).parameters:
        log.warning("The size of an answer from %s is not limited, since its SDK makes its own connections.", name)
        return infer_provider(name)
    http: Any = (
        create_async_http_client()
        if upstream in BRINGS_ITS_CLIENT
        else httpx2.AsyncClient(timeout=httpx2.Timeout(600, connect=5))
    )
    for moment, hooks in bounded(MAX_ANSWER_BYTES).items():
        http.event_hooks[moment] += hooks
    make: Any = partial(gateway_provider, name.removeprefix("gateway/")) if name.startswith("gateway/") else kind
    provider: Provider[Any] = make(http_client=http)
    return provider


def _configured(settings: Settings, role: str) -> PricedModel:
    prefix, name = f"SUPERVISOR_{role.upper()}", getattr(settings, f"{role}model")
    try:
        model = infer_model(name, _provider)
    except Exception as error:  # each provider's SDK has errors of its own. That of a missing one names its extra
        raise SetupError(f"{prefix}MODEL={name}: {str(error).partition(chr(10))[0]}") from None
    if own_server := is_own_server(name, model):
        model = for_own_server(model)
    prices = [getattr(settings, f"{role}price_{kind}") for kind in ("input", "output", "cached_input")]
    given = getattr(settings, f"{role}model_settings") or {}
    check_given(prefix, model, given, has_own_prices=prices[0] is not None)
    tuning = tuning_of(model, settings, given, own_server=own_server)
    return PricedModel(model, _prices(prefix, name, model, *prices), tuning)


def _prices(
    prefix: str, name: str, model: Model, price_input: float | None, price_output: float | None, cached: float | None
) -> Callable[[datetime], ModelPrice]:
    if price_input is not None and price_output is not None:
        return priced(model, price_input, price_output, cached).prices_at
    advice = f"Set both {prefix}PRICE_INPUT and {prefix}PRICE_OUTPUT, in USD a million tokens (0 for a free model)."
    if (price_input, price_output, cached) != (None, None, None):
        raise SetupError(f"Only one price is given for {name}. {advice}")
    try:
        return calc_price(Usage(input_tokens=1), model.model_name, provider_id=model.system).model.get_prices
    except LookupError:
        raise SetupError(f"No price is known for {name}, so no cost budget could hold. {advice}") from None
