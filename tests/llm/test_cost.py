"""What the provider bills never passes a limit."""

import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import pytest

from supervisor.errors import SetupError
from supervisor.llm.allowance import with_allowance
from supervisor.llm.providers import configured_models
from supervisor.settings import Settings
from tests.support.scripted import Calls
from tests.support.servers import MockService, eventually, free_port

ENDLESS = "word " * 50_000
LONG = "word " * 800
FALLBACK = {"fallback_model": "anthropic:spare", "fallback_price_input": 2, "fallback_price_output": 8}


def ask(person, **budget):
    return person.say("Where is my parcel?", agent="shipping", budget=budget)


@pytest.fixture
def hanging():
    """A step that does not answer until the test is over, or `hanging.over` is set."""

    def step(request):
        step.over.wait(120)
        return "Late."

    step.over = threading.Event()
    yield step
    step.over.set()


@pytest.fixture
def billing(model):
    """billing(**usage) makes the model report that usage, in OpenAI's words."""
    return lambda **usage: setattr(model, "answer", lambda request: model._answer(request) | {"usage": usage})


@pytest.mark.parametrize("usd", [0, 0.009, 0.012, 0.05, 5])
def test_an_endless_answer_stays_inside_the_budget(desk, script, usd):
    script.play(ENDLESS)
    turn = ask(desk.shopper(), usd=usd)
    assert turn["usage"]["usd"] == pytest.approx(script.usd) and script.usd <= min(usd, 0.05)
    assert turn["status"] == ("budget_exceeded" if usd < 0.05 else "failed")


def test_many_calls_share_one_budget(desk, script):
    script.play(lambda request: Calls(("track_shipment", {"order_id": f"ORD-{len(script.requests)}"})))
    turn = ask(desk.shopper(), usd=0.012)
    assert turn["status"] == "budget_exceeded" and len(script.requests) > 1 and script.usd <= 0.012


def test_no_reported_usage_is_charged_at_the_reservation(desk, script):
    script.play("Hi.", reports_usage=False)
    assert script.usd < 0.008 < ask(desk.shopper())["usage"]["usd"] <= 0.05


@pytest.mark.parametrize(("status", "requests"), [(500, 2), (429, 2), (401, 1)])
def test_only_we_retry_and_the_providers_words_stay_private(desk, script, caplog, status, requests):
    script.play(status)
    turn = ask(desk.shopper())
    assert (turn["status"], len(script.requests), turn["usage"]["usd"]) == ("failed", requests, 0)
    assert "provider-private-detail" not in str(turn) + caplog.text


def test_a_retry_that_the_budget_cannot_cover_is_not_made(desk, script):
    script.play(504, ENDLESS)  # the model behind the gateway may have done the work
    turn = ask(desk.shopper(), usd=0.02)
    assert (turn["status"], len(script.requests)) == ("budget_exceeded", 1)
    assert 0.01 < turn["usage"]["usd"] <= 0.02


def test_a_call_that_times_out_is_charged_at_the_reservation(desk, script, hanging):
    script.play("Warm.")
    ask(desk.shopper())
    script.play(hanging)
    turn = ask(desk.shopper(), seconds=1.5)
    assert turn["status"] == "budget_exceeded" and 0.008 < turn["usage"]["usd"] <= 0.05


def test_a_lost_connection_is_charged_and_a_refused_one_is_not(open_desk, model, monkeypatch):
    model.answer = lambda request: MockService.HANG_UP
    assert ask(open_desk(direct=False, **model.settings).shopper())["usage"]["usd"] > 0.008
    monkeypatch.setenv("OPENAI_BASE_URL", f"http://127.0.0.1:{free_port()}/v1")
    turn = ask(open_desk(direct=False, **model.settings).shopper())
    assert (turn["status"], turn["usage"]["usd"]) == ("failed", 0)


def test_the_fallback_takes_over_for_the_rest_of_the_run(open_desk, model):
    me = open_desk(direct=False, **model.settings, **FALLBACK).shopper()
    model.play(500, 500, Calls(("list_orders", {})), "Four of them.")
    turn = ask(me)
    assert [request["model"] for request in model.requests] == ["scripted", "scripted", "spare", "spare"]
    assert (turn["reply"], turn["usage"]["usd"]) == ("Four of them.", pytest.approx(model.usd))


def test_a_model_that_hangs_leaves_time_for_the_fallback(open_desk, model, hanging):
    me = open_desk(direct=False, **model.settings, **FALLBACK).shopper()
    model.play(500, 500, "Warm.")
    ask(me)
    model.play(lambda request: "Spare here." if request["model"] == "spare" else hanging(request))
    assert ask(me, seconds=8)["reply"] == "Spare here."


def test_a_dearer_fallback_is_reserved_at_its_own_price(open_desk, model):
    me = open_desk(direct=False, **model.settings, **FALLBACK | {"fallback_price_input": 200}).shopper()
    model.play(401)
    assert (ask(me, usd=0.05)["status"], len(model.requests)) == ("budget_exceeded", 1)


@pytest.mark.parametrize(
    ("name", "read", "cached", "usd"),
    [
        ("gpt-4o-mini", 2000, 0, (2000 * 0.15 + 10 * 0.6) / 1e6),
        ("gpt-4o-mini", 2000, 1000, (1000 * 0.15 + 1000 * 0.075 + 10 * 0.6) / 1e6),
        ("gpt-5.4", 300_000, 0, (300_000 * 5 + 10 * 22.5) / 1e6),
    ],
    ids=["plain", "cached", "upper tier"],
)
def test_a_listed_model_is_charged_by_its_list(open_desk, model, billing, name, read, cached, usd):
    details = {"cached_tokens": cached}
    billing(prompt_tokens=read, completion_tokens=10, total_tokens=read + 10, prompt_tokens_details=details)
    assert ask(open_desk(direct=False, model=f"openai-chat:{name}").shopper())["usage"]["usd"] == pytest.approx(usd)


def test_the_reservation_covers_a_prompt_that_is_written_to_the_cache(open_desk, model):
    model.play("Hi.", reports_usage=False)
    listed, flat = (
        ask(open_desk(direct=False, model="anthropic:claude-haiku-4-5", **prices).shopper())["usage"]["usd"]
        for prices in ({}, {"price_input": 1, "price_output": 5})
    )
    assert listed == pytest.approx(flat)


def test_a_users_daily_cap_holds_across_replicas_and_spares_others(open_desk, model, redis_server, tmp_path):
    shared = {"redis_url": redis_server.url, "data_dir": tmp_path, "direct": False, "daily_usd_per_user": 0.04}
    desks = [open_desk(**shared, **model.settings) for _ in range(2)]
    model.play(LONG)
    statuses = [ask(desk.person("c1"))["status"] for desk in desks * 3]
    assert (statuses[:2], statuses[-1]) == (["answered"] * 2, "budget_exceeded") and model.usd <= 0.04
    assert ask(desks[0].person("c2"))["status"] == "answered"


def test_turns_at_once_cannot_pass_the_services_daily_cap(open_desk, model, hanging):
    desk = open_desk(direct=False, daily_usd=0.04, **model.settings)
    model.play(hanging)
    with ThreadPoolExecutor(8) as pool:
        turns = [pool.submit(ask, desk.shopper()) for _ in range(8)]
        eventually(lambda: sum(turn.done() for turn in turns) + len(model.requests) == 8)
        hanging.over.set()
    assert sorted(turn.result()["status"] for turn in turns) == ["answered"] * 2 + ["budget_exceeded"] * 6


def test_a_new_guest_token_brings_no_new_allowance(open_desk, model):
    desk = open_desk(direct=False, daily_usd_per_user=0.02, **model.settings)
    model.play(ENDLESS)
    statuses = [desk.guest().say("Returns?", agent="knowledge")["status"] for _ in range(4)]
    assert statuses[-1] == "budget_exceeded" and 0 < model.usd <= 0.02


def test_a_price_that_changes_with_the_hour_is_read_at_each_call(model, monkeypatch):

    monkeypatch.setenv("DEEPSEEK_API_KEY", "never used")
    (priced,) = configured_models(Settings(model="deepseek:deepseek-chat"))
    costs = []
    for hour in (12, 20):
        monkeypatch.setattr("supervisor.llm.providers.now", lambda hour=hour: datetime(2025, 6, 1, hour, tzinfo=UTC))
        costs.append(priced.tariff().most(1000, 1000))
    assert costs[0] > costs[1]


@pytest.mark.parametrize("name", ["anthropic:claude-fable-5-1", "openai:gpt-5.5-pro"])
def test_an_ordinary_turn_fits_the_default_budget_of_a_dear_model(open_desk, model, name):
    model.play(Calls(("list_orders", {})), "Four of them.")
    turn = ask(open_desk(direct=False, model=name).shopper())
    assert turn["reply"] == "Four of them."
    assert {request.get("max_tokens") or request["max_output_tokens"] for request in model.requests} == {1024 + 3072}


def test_only_limits_left_unset_follow_the_price(model, sample):
    def limits(**given):
        settings = Settings(**given)
        raised = with_allowance(settings, sample.workspace, configured_models(settings))
        return raised.budget_usd, raised.daily_usd_per_user

    assert limits(model="openai:gpt-6-luna") == (0.05, 2)
    turn, day = limits(model="openai:o1-pro")
    assert 2 < turn < day
    assert limits(model="openai:o1-pro", daily_usd_per_user=1) == (turn, 1)
    assert limits(model="openai:o1-pro", budget_usd=3) == (3, 2)
    assert limits(model="openai-chat:free", price_input=0, price_output=0, budget_usd=0) == (0, 2)


@pytest.mark.parametrize(
    "given", [{"budget_usd": 0.001}, {"budget_usd": 0.05, **FALLBACK, "fallback_price_input": 200}]
)
def test_a_budget_too_low_for_one_call_is_refused_at_start(open_desk, model, given):
    with pytest.raises(SetupError, match=r"SUPERVISOR_BUDGET_USD=.* does not cover one call"):
        open_desk(**model.settings, **given)
