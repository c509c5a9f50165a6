"""The configured models, with their prices."""

from dataclasses import dataclass
from decimal import Decimal

import pydantic_ai
from genai_prices import Usage, calc_price
from pydantic_ai.exceptions import UserError
from pydantic_ai.models import Model, infer_model
from pydantic_ai.usage import RequestUsage

from supervisor.errors import SetupError
from supervisor.settings import Settings

pydantic_ai.BANNER_ENABLED = False  # the banner starts a version check over the network
MILLION = Decimal(1_000_000)


@dataclass(frozen=True)
class PricedModel:
    model: Model
    input_price: Decimal
    """USD a token."""
    output_price: Decimal

    def cost(self, usage: RequestUsage) -> Decimal:
        return usage.input_tokens * self.input_price + usage.output_tokens * self.output_price


def configured_models(settings: Settings) -> list[PricedModel]:
    """The model, then its fallback. Empty where none is set."""
    if settings.fallback_model and not settings.model:
        raise SetupError("SUPERVISOR_FALLBACK_MODEL needs SUPERVISOR_MODEL.")
    named = [
        ("SUPERVISOR_", settings.model, settings.price_input, settings.price_output),
        (
            "SUPERVISOR_FALLBACK_",
            settings.fallback_model,
            settings.fallback_price_input,
            settings.fallback_price_output,
        ),
    ]
    return [_configured(prefix, name, *prices) for prefix, name, *prices in named if name]


def priced(model: Model, price_input: float | Decimal, price_output: float | Decimal) -> PricedModel:
    """Prices are USD a million tokens."""
    client = getattr(model, "client", None)
    if hasattr(client, "max_retries"):
        client.max_retries = 0  # type: ignore[union-attr]  # a retry by the SDK would be outside the budget
    return PricedModel(model, Decimal(str(price_input)) / MILLION, Decimal(str(price_output)) / MILLION)


def _configured(prefix: str, name: str, price_input: float | None, price_output: float | None) -> PricedModel:
    try:
        model = infer_model(name)
    except (UserError, ImportError, ValueError) as error:
        raise SetupError(f"{prefix}MODEL={name}: {str(error).partition(chr(10))[0]}") from None
    try:
        return priced(
            model,
            _listed(model, Usage(input_tokens=1000)) if price_input is None else price_input,
            _listed(model, Usage(output_tokens=1000)) if price_output is None else price_output,
        )
    except LookupError:
        raise SetupError(
            f"No price is known for {name}, so no cost budget could hold. Set {prefix}PRICE_INPUT and "
            f"{prefix}PRICE_OUTPUT in USD a million tokens (0 for a free local model)."
        ) from None


def _listed(model: Model, thousand_tokens: Usage) -> Decimal:
    return calc_price(thousand_tokens, model.model_name, provider_id=model.system).total_price * 1000
