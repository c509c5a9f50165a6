"""supervisor check --model"""

import pytest
from typer.testing import CliRunner

from supervisor.checks.model import try_models
from supervisor.cli import app
from supervisor.settings import Settings
from tests.support.scripted import PRICES, Calls, Ends

RIGHT = Calls(("look_up", {"code": "K7"}))


@pytest.mark.parametrize("wire", ["openai-chat", "openai", "anthropic"])
def test_one_call_shows_what_works_and_its_cost(model, sample, wire):
    model.play(RIGHT)
    report = try_models(sample.workspace, Settings(model=f"{wire}:scripted", **PRICES))
    assert (report.errors, report.warnings, len(model.requests)) == ([], [], 1)
    assert "calls a tool" in report.facts[-2] and f"cost {model.usd:.6f} USD" in report.facts[-1]


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        (401, "the key is not accepted"),
        ("Hello.", "did not call the tool"),
        (Calls(("look_up", {"code": 7})), "a wrong argument"),
        (Ends("cut"), "cut at 1024 tokens"),
        (Ends("refusal"), "refused"),
    ],
)
def test_what_does_not_work_is_an_error(model, sample, step, cause):
    model.play(step)
    (error,) = try_models(sample.workspace, Settings(**model.settings)).errors
    assert cause in error and "provider-private-detail" not in error


@pytest.mark.filterwarnings("ignore::pydantic_ai.exceptions.DeprecatedModelWarning")
def test_the_fallback_is_tried_too_and_doubts_are_warnings(model, sample):
    model.play(RIGHT, reports_usage=False)
    report = try_models(sample.workspace, Settings(**model.settings, fallback_model="openai:gpt-5-mini"))
    assert [request["model"] for request in model.requests] == ["scripted", "gpt-5-mini"]
    assert "reports no usage" in report.warnings[0] and "deprecated gpt-5-mini" in report.warnings[1]


def test_the_command_calls_a_model_only_when_asked(model, monkeypatch, tmp_path):
    def check(*flags):
        return CliRunner().invoke(app, ["check", "--data-dir", str(tmp_path), *flags])

    monkeypatch.setattr("supervisor.checks.findings_in", lambda *_: [])
    assert "needs SUPERVISOR_MODEL" in check("--model").output
    for name, value in model.settings.items():
        monkeypatch.setenv(f"SUPERVISOR_{name.upper()}", str(value))
    model.play(RIGHT, 401)
    assert (check().exit_code, model.requests) == (0, [])
    works, fails = check("--model"), check("--model")
    assert (works.exit_code, fails.exit_code) == (0, 1) and "model: scripted calls a tool" in works.output
