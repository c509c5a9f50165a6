"""An answer is limited in size, by whichever route the model is reached."""

import pytest
from pydantic_ai.direct import model_request
from pydantic_ai.exceptions import ModelAPIError
from pydantic_ai.messages import ModelRequest

from supervisor.llm.providers import MAX_ANSWER_BYTES, configured_models
from supervisor.settings import Settings
from tests.support.scripted import ScriptedModel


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
