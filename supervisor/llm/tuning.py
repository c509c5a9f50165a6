"""What goes with every request to a model: its effort, what the provider keeps, and the team's own settings."""

import sys
from dataclasses import dataclass, field
from typing import Any, cast
from urllib.parse import urlsplit

from pydantic_ai.models import Model
from pydantic_ai.profiles.openai import OpenAIModelProfile
from pydantic_ai.settings import ModelSettings

from supervisor.errors import SetupError
from supervisor.settings import Settings

DEFAULT_EFFORT = "low"
OURS = {"max_tokens", "max_completion_tokens", "max_output_tokens", "max_retries", "n"}
"""With one of these, a call could cost more than was reserved for it."""
REPRICING = ("service_tier", "speed", "cache", "inference_geo")
"""In the names of settings with which a token costs other than its listed price."""


@dataclass(frozen=True)
class Tuning:
    settings: ModelSettings = field(default_factory=ModelSettings)
    reasoning_tokens: int = 0
    """Added to the cap on output, which hidden reasoning counts against."""


def is_own_server(name: str, model: Model) -> bool:
    """Such as vLLM, Ollama or llama.cpp. One of OpenAI's reasoning models at another address is behind a proxy."""
    host = urlsplit(model.base_url or "").hostname or ""
    at_openai = host == "api.openai.com" or host.endswith(".api.openai.com")
    return name.startswith("openai-chat:") and not at_openai and not model.profile.get("openai_supports_reasoning")


def for_own_server(model: Model) -> Model:
    """Ollama ignores `max_completion_tokens`, and many chat templates take one system message, at the start."""
    from pydantic_ai.models.openai import OpenAIChatModel

    profile = OpenAIModelProfile(
        openai_chat_supports_max_completion_tokens=False, openai_chat_supports_multiple_system_messages=False
    )
    return OpenAIChatModel(model.model_name, provider=cast(Any, model.provider), profile=profile)


def tuning_of(model: Model, settings: Settings, given: dict[str, Any], *, own_server: bool) -> Tuning:
    # Only the tools and the instructions are marked for the cache: most conversations are too short to read it back.
    sent: dict[str, Any] = {"cache": {"messages": False}}
    if _is_a(model, "OpenAIResponsesModel") or (model.system == "openai" and not own_server):
        sent["openai_store"] = False
    effort = _effort(model, settings.reasoning_effort)
    if effort and own_server:  # nothing is known of its model, for which `thinking` would be dropped
        sent["openai_reasoning_effort"] = effort
    elif effort:
        sent["thinking"] = False if effort == "none" else effort
    can_reason = own_server or model.profile.get("supports_thinking")
    reasons = model.profile.get("thinking_always_enabled") or (can_reason and effort not in (None, "none"))
    return Tuning(cast(ModelSettings, sent | given), settings.max_reasoning_tokens if reasons else 0)


def _is_a(model: Model, kind: str) -> bool:
    """By name, since OpenAI's SDK takes a second to import, and another provider's model does not need it."""
    return any(base.__name__ == kind for base in type(model).__mro__)


def _effort(model: Model, asked: str | None) -> str | None:
    if _is_a(model, "OpenAIChatModel") and model.profile.get("openai_chat_function_tools_require_reasoning_off"):
        if asked not in (None, "none") or model.profile.get("thinking_always_enabled"):
            raise SetupError(
                f"{model.model_name} cannot both reason and call tools over Chat Completions. "
                f"Name it openai:{model.model_name}."
            )
        return "none"
    return asked or (DEFAULT_EFFORT if model.profile.get("thinking_enabled_by_default") else None)


def check_given(prefix: str, model: Model, given: dict[str, Any], *, has_own_prices: bool) -> None:
    """pydantic-ai passes over a setting that it does not know."""
    where, body = f"{prefix}MODEL_SETTINGS", given.get("extra_body", {})
    if not isinstance(body, dict):
        raise SetupError(f"{where}: extra_body must be an object.")
    if "thinking" in given:
        raise SetupError(f"{where}: set SUPERVISOR_REASONING_EFFORT in place of thinking.")
    for name, value in (given | body).items():
        if name in OURS:
            raise SetupError(f"{where}: {name} cannot be set, since no budget would hold.")
        if value and not has_own_prices and any(word in name for word in REPRICING):
            raise SetupError(f"{where}: {name} can change the price. Set {prefix}PRICE_INPUT and {prefix}PRICE_OUTPUT.")
    if unknown := given.keys() - _settings_known_to(model):
        raise SetupError(f"{where}: {model.model_name} has no setting {', '.join(sorted(unknown))}.")


def _settings_known_to(model: Model) -> set[str]:
    """Each model class has a TypedDict of its settings beside it."""
    modules = [vars(sys.modules[kind.__module__]) for kind in type(model).__mro__]
    kinds = [kind for module in modules for name, kind in module.items() if name.endswith("ModelSettings")]
    return {name for kind in kinds for name in getattr(kind, "__annotations__", ())}
