"""What is sent to each provider through its real SDK, and what is made of the answer."""

import json
import sys
from decimal import Decimal
from functools import reduce

import pytest
from pydantic_ai.direct import model_request
from pydantic_ai.exceptions import ModelAPIError
from pydantic_ai.messages import ModelRequest, ModelResponse, TextPart
from pydantic_ai.models import ModelRequestParameters

from supervisor.budget import Budget
from supervisor.checks.model import TOOL
from supervisor.errors import ModelFailed, SetupError
from supervisor.llm.metered import MeteredModel
from supervisor.llm.providers import MAX_ANSWER_BYTES, configured_models
from supervisor.settings import Settings, load_settings
from tests.support.scripted import PRICES, Calls, Ends, ScriptedModel

FALLBACK = {"fallback_model": "anthropic:spare", "fallback_price_input": 2, "fallback_price_output": 8}


def model_named(name):
    (priced,) = configured_models(Settings(model=name, price_input=0, price_output=0))
    return priced.model


@pytest.mark.parametrize("route", ["openai-chat", "gateway/openai-chat", "gateway/openai", "gateway/anthropic"])
async def test_an_answer_past_the_limit_fails(monkeypatch, route):
    with ScriptedModel() as far:
        for prefix in ("OPENAI", "PYDANTIC_AI_GATEWAY"):
            monkeypatch.setenv(f"{prefix}_BASE_URL", far.url)
            monkeypatch.setenv(f"{prefix}_API_KEY", "for-the-mock")
        model, question = model_named(f"{route}:scripted"), [ModelRequest.user_text_prompt("Hi")]
        assert (await model_request(model, question)).text == "Hello."
        assert far.received[0].headers["authorization"] == "Bearer for-the-mock"
        usual = far.answer
        far.answer = lambda request: usual(request) | {"padding": "a" * MAX_ANSWER_BYTES}
        with pytest.raises(ModelAPIError):
            await model_request(model, question)


def test_a_provider_that_takes_no_client_starts_and_is_named_in_the_log(monkeypatch, caplog):
    monkeypatch.setenv("HF_TOKEN", "never used")
    assert model_named("huggingface:some/model").system == "huggingface"
    assert "from huggingface is not limited" in caplog.text


async def sent_to(model, name, *messages, **settings):
    """The request as the provider gets it, and the budget that paid for it."""
    settings, budget = Settings(model=name, **settings), Budget(30, Decimal(5), 0)
    metered = MeteredModel(configured_models(settings), budget, settings.max_output_tokens)
    question = ModelRequest.user_text_prompt("Hi", instructions="Be brief.")
    await metered.request([*messages, question], None, ModelRequestParameters(function_tools=[TOOL]))
    return model.requests[-1], budget


@pytest.mark.parametrize(
    ("name", "effort", "expected"),
    [
        ("openai:gpt-6-luna", None, {"reasoning.effort": "low", "max_output_tokens": 4096}),
        ("openai:gpt-6-luna", "high", {"reasoning.effort": "high"}),
        ("openai:gpt-6-luna", "none", {"reasoning.effort": "none", "max_output_tokens": 1024}),
        ("openai:gpt-4.1", "high", {"reasoning": None, "max_output_tokens": 1024}),
        ("openai-chat:gpt-6-luna", None, {"reasoning_effort": "none", "max_completion_tokens": 1024}),
        ("openai-chat:local", None, {"reasoning_effort": None, "max_tokens": 1024, "max_completion_tokens": None}),
        ("openai-chat:local", "low", {"reasoning_effort": "low", "max_tokens": 4096}),
        ("anthropic:claude-sonnet-5-5", None, {"output_config.effort": "low", "max_tokens": 4096}),
        ("anthropic:claude-haiku-4-5", None, {"thinking": None, "max_tokens": 1024}),
        ("anthropic:claude-haiku-4-5", "high", {"thinking.budget_tokens": 1024, "max_tokens": 4096}),
    ],
)
async def test_effort_and_the_cap_are_sent_in_the_providers_terms(model, name, effort, expected):
    request, _ = await sent_to(model, name, reasoning_effort=effort, **PRICES)
    assert {path: reduce(dict.get, path.split("."), request) for path in expected} == expected


@pytest.mark.parametrize(
    ("name", "store"), [("openai:gpt-6-luna", False), ("openai-chat:gpt-6-luna", False), ("openai-chat:local", None)]
)
async def test_openai_is_told_to_store_nothing(model, name, store):
    assert (await sent_to(model, name, **PRICES))[0].get("store") is store


@pytest.mark.parametrize("wire", ["openai-chat", "openai", "anthropic"])
async def test_a_teams_own_settings_are_sent(model, monkeypatch, wire):
    monkeypatch.setenv("SUPERVISOR_MODEL_SETTINGS", '{"extra_headers": {"team": "help"}, "extra_body": {"own": 1}}')
    request, _ = await sent_to(model, f"{wire}:scripted", **PRICES)
    assert (model.received[-1].headers["team"], request["own"]) == ("help", 1)


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"model_settings": {"temprature": 0}}, "has no setting temprature"),
        ({"model_settings": {"anthropic_effort": "low"}}, "has no setting anthropic_effort"),
        ({"model_settings": {"max_tokens": 9}}, "max_tokens cannot be set"),
        ({"model_settings": {"extra_body": {"n": 9}}}, "n cannot be set"),
        ({"model_settings": {"openai_service_tier": "priority"}}, "can change the price"),
        ({"model_settings": "{"}, "SUPERVISOR_MODEL_SETTINGS"),
        ({"fallback_model": "openai:gpt-4.1", "fallback_model_settings": {"x": 1}}, "FALLBACK_MODEL_SETTINGS"),
        ({"model": "openai-chat:gpt-6-luna", "reasoning_effort": "low"}, "Name it openai:gpt-6-luna"),
        ({"price_cached_input": 1}, "Only one price"),
    ],
)
def test_a_setting_that_would_not_hold_is_refused(model, given, cause):
    with pytest.raises(SetupError, match=cause):
        configured_models(load_settings(**{"model": "openai:gpt-6-luna"} | given))


@pytest.mark.parametrize(
    ("name", "own"), [("openai:gpt-6-luna", "openai_user"), ("anthropic:claude-haiku-4-5", "anthropic_metadata")]
)
def test_a_providers_own_setting_is_known(model, name, own):
    assert own in configured_models(Settings(model=name, model_settings={own: "x"}))[0].tuning.settings


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "groq", None)
    with pytest.raises(SetupError, match=r'pip install "pydantic-ai-slim\[groq\]"'):
        model_named("groq:any")


async def test_anthropics_cache_is_marked_on_the_tools_and_the_instructions(model):
    request, _ = await sent_to(model, "anthropic:claude-haiku-4-5")
    assert "cache_control" in request["tools"][-1] and "cache_control" in request["system"][-1]
    assert "cache_control" not in request and "cache_control" not in json.dumps(request["messages"])


ANTHROPIC_USAGE = {"input_tokens": 100, "cache_read_input_tokens": 1000, "cache_creation_input_tokens": 200}
OWN_PRICES = {"price_input": 2, "price_output": 8, "price_cached_input": 0.5}


@pytest.mark.parametrize(
    ("name", "prices", "usage", "millionths"),
    [
        ("anthropic:claude-haiku-4-5", {}, ANTHROPIC_USAGE, 100 + 1000 * 0.1 + 200 * 1.25 + 10 * 5),
        ("anthropic:scripted", OWN_PRICES, ANTHROPIC_USAGE, 100 * 2 + 1000 * 0.5 + 200 * 2.5 + 10 * 8),
        ("anthropic:scripted", PRICES, ANTHROPIC_USAGE, 1100 * 2 + 200 * 2.5 + 10 * 8),
        ("openai:scripted", OWN_PRICES, {"input_tokens": 1100, "input_tokens_details": {"cached_tokens": 1000}}, 780),
        (
            "openai-chat:local",
            OWN_PRICES,
            {"prompt_tokens": 1100, "prompt_tokens_details": {"cached_tokens": 1000}},
            780,
        ),
    ],
)
async def test_cached_tokens_are_counted_at_their_price(model, name, prices, usage, millionths):
    written = {"completion_tokens": 10, "total_tokens": 1110} if "prompt_tokens" in usage else {"output_tokens": 10}
    model.answer = lambda request: model._answer(request) | {"usage": usage | written}
    _, budget = await sent_to(model, name, **prices)
    assert float(budget.usd_spent) == pytest.approx(millionths / 1e6)


async def test_roles_alternate_and_nothing_is_lost(model):
    said = [ModelRequest.user_text_prompt(text) for text in ("one", "two")]
    answered = [ModelResponse([TextPart(text)]) for text in ("three", "four")]
    request, _ = await sent_to(model, "openai-chat:local", *said, *answered, said[0], **PRICES)
    assert [(message["role"], message["content"].split()) for message in request["messages"]] == [
        ("system", ["Be", "brief."]),
        ("user", ["one", "two"]),
        ("assistant", ["three", "four"]),
        ("user", ["one", "Hi"]),
    ]


async def test_a_call_that_fills_the_cap_is_cut_whatever_the_server_says(model):
    model.play(Calls(("look_up", {"code": "K"})))
    with pytest.raises(ModelFailed, match="cut at 5 tokens"):
        await sent_to(model, "openai-chat:local", max_output_tokens=5, **PRICES)


async def test_reasoning_that_uses_up_the_cap_is_named(model):
    model.play(Ends("cut"))
    usage = {"input_tokens": 9, "output_tokens": 4096, "output_tokens_details": {"reasoning_tokens": 4096}}
    model.answer = lambda request: model._answer(request) | {"usage": usage}
    with pytest.raises(ModelFailed, match="SUPERVISOR_REASONING_EFFORT"):
        await sent_to(model, "openai:gpt-6-luna")


@pytest.mark.parametrize("wire", ["openai", "anthropic"])
async def test_an_unfinished_answer_is_a_failure(model, wire):
    model.play(Ends("unfinished", Calls(("look_up", {"code": "K"}))))
    with pytest.raises(ModelFailed, match="not finished"):
        await sent_to(model, f"{wire}:scripted", **PRICES)


@pytest.fixture
def pauses(monkeypatch):
    taken = []

    async def note(seconds):
        taken.append(seconds)

    monkeypatch.setattr("supervisor.llm.metered.sleep", note)
    return taken


@pytest.mark.parametrize("wire", ["openai-chat", "openai", "anthropic"])
@pytest.mark.parametrize(
    ("headers", "fallback", "waits", "then"),
    [
        ({"Retry-After": "7"}, {}, [7], "scripted"),
        ({"Retry-After-Ms": "1500"}, FALLBACK, [1.5], "scripted"),
        ({"Retry-After": "7"}, FALLBACK, [], "spare"),
    ],
)
async def test_retry_after_is_honoured(model, pauses, wire, headers, fallback, waits, then):
    model.play((429, {"error": {}}, headers), "Hello.")
    request, _ = await sent_to(model, f"{wire}:scripted", **PRICES, **fallback)
    assert (pauses, request["model"], len(model.requests)) == (waits, then, 2)


@pytest.mark.parametrize(
    "refusal", [(429, {"error": {}}, {"Retry-After": "60"}), (429, {"error": {"code": "insufficient_quota"}}, {})]
)
async def test_no_retry_is_made_that_cannot_help(model, pauses, refusal):
    model.play(refusal, "Hello.")
    with pytest.raises(ModelFailed, match="HTTP 429"):
        await sent_to(model, "openai:scripted", **PRICES)
    assert (pauses, len(model.requests)) == ([], 1)


async def test_a_cut_answer_goes_to_the_fallback(model):
    model.play(Ends("cut", "It is"), "Whole.")
    await sent_to(model, "openai:scripted", **PRICES, **FALLBACK)
    assert [request["model"] for request in model.requests] == ["scripted", "spare"]
