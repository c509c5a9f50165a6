"""The default way to serve: the direct path first, and the model for the rest."""

import json
import re

import pytest

from supervisor.languages import Words
from supervisor.specialists.facts import FactCheck, Sources
from supervisor.understanding.routing.route import Route
from tests.support.scripted import Calls

POLICY = "What is your return policy?"


@pytest.fixture
def unsure(monkeypatch):
    monkeypatch.setattr("supervisor.understanding.routing.router.Router._best", _never_sure)


def _never_sure(self, text, *_, **__):

    return Route(text, "orders", confidence=0.3, sure=False, sure_of_tool=False)


def test_the_model_sees_what_the_direct_path_said(mixed, script):
    me = mixed.shopper()
    script.play("Hello.")
    assert me.say(f"Where is my order {me.bottle}?")["usage"]["model_calls"] == 0
    me.say(POLICY)
    assert me.tracking in json.dumps(script.requests[0])


def test_the_direct_path_knows_what_the_model_looked_up(mixed, script):
    me = mixed.shopper()
    script.play("orders", Calls(("get_order", {"order_id": me.backpack})), "It is being prepared.")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("supervisor.understanding.routing.router.Router._best", _never_sure)
        me.say("About that thing of mine")
    assert me.propose("Please cancel it")["arguments"] == {"order_id": me.backpack}


@pytest.mark.parametrize("wire", ["openai-chat", "openai", "anthropic"])
def test_the_router_agent_sees_the_conversation_and_its_choice_is_followed(desk_on, script, wire, request):
    me = desk_on(wire).shopper()
    me.say(f"Where is my order {me.bottle}?")
    request.getfixturevalue("unsure")
    script.play("Billing.", "Which charge?")
    turn = me.say("Something about this seems strange")
    assert me.tracking in json.dumps(script.requests[0]) and not script.requests[0].get("tools")
    assert (turn["routes"][0]["agent"], turn["reply"], turn["usage"]["model_calls"]) == ("billing", "Which charge?", 2)


def test_the_router_agent_offers_a_guest_only_what_is_public(mixed, script, unsure):
    script.play("billing")
    turn = mixed.guest().say("Something seems strange")
    offered = re.findall(r"^(\w+): ", script.requests[0]["messages"][0]["content"], re.MULTILINE)
    assert offered == ["knowledge", "handoff", "small_talk", "out_of_scope"]
    assert (turn["status"], len(script.requests)) == ("needs_input", 1)


def test_the_search_runs_first_and_the_model_only_writes(mixed, script):
    script.play(lambda request: f"Within 30 days. [{re.search(r'p[0-9a-f]{7}', json.dumps(request))[0]}]")
    turn = mixed.shopper().say(POLICY)
    assert (turn["reply"], len(script.requests), len(turn["citations"])) == ("Within 30 days.", 1, 1)


@pytest.mark.parametrize(("cites", "status"), [(True, "answered"), (False, "declined")])
def test_a_model_reads_passages_too_weak_to_quote_and_must_cite_them(mixed, script, monkeypatch, cites, status):
    monkeypatch.setattr("supervisor.retrieval.sureness.Judge.answers", lambda *_: False)
    script.play(lambda request: "Within 30 days." + cites * f" [{re.search(r'p[0-9a-f]{7}', json.dumps(request))[0]}]")
    turn = mixed.shopper().say(POLICY)
    assert (turn["status"], "30 days" in turn["reply"], len(script.requests)) == (status, cites, 1)


def test_a_policy_from_the_models_memory_is_not_passed_on(desk_on, script):
    script.play("You can return anything, for ever.")
    turn = desk_on("openai-chat", direct=False).shopper().say(POLICY)
    assert turn["status"] == "declined" and "for ever" not in turn["reply"]


def test_with_the_model_down_reads_policies_and_confirmations_go_on(mixed, script):
    script.play(500)
    me = mixed.shopper()
    assert me.tracking in me.say(f"Where is my order {me.bottle}?")["reply"]
    assert "30 days" in me.say(POLICY)["reply"] and script.requests
    me.propose(f"Cancel {me.backpack}")
    me.say("yes")
    assert mixed.order_status(me.backpack) == "cancelled"


@pytest.mark.parametrize(
    ("reply", "holds"),
    [
        ("ORD-1003 cost $42.50 and came on March 5, 2026.", True),
        ("There are 2 things: ord-1003, at 42.5 dollars.", True),
        ("39,000원이에요. 2026년 3월 5일에 도착했어요.", True),
        ("See https://shop.example/help.", True),
        ("ORD-1004 is here.", False),
        ("It cost $43.", False),
        ("It cost five dollars.", False),
        ("It cost $4,250.", False),
        ("It cost $39,000.", False),
        ("It cost $42.50 instead of $999.", False),
        ("It came on March 6, 2026.", False),
        ("It takes 45 days.", False),
        ("See https://elsewhere.example/help.", False),
    ],
)
def test_ids_amounts_dates_and_links_need_a_source(reply, holds):
    sources = ['{"id":"ORD-1003","total_minor":4250,"on":"2026-03-05"}', "$42.50, ₩39,000, https://shop.example/help"]
    assert FactCheck(Words(["en", "ko"])).holds(reply, Sources(sources)) is holds


def test_a_customer_in_another_language_is_served_by_the_model_and_confirms_with_the_button(mixed, script):
    me = mixed.shopper()
    script.play("orders", Calls(("cancel_order", {"order_id": me.backpack})), "Voilà.")
    turn = me.say(f"Je voudrais annuler ma commande {me.backpack}")
    [action] = turn["actions"]
    assert (turn["language"], "French" in json.dumps(script.requests[1])) == ("fr", True)
    for typed in ("oui", "yes", "d'accord, merci"):
        assert "button" in turn["reply"] and "yes/no" not in turn["reply"]
        turn = me.say(typed)
        assert (turn["language"], turn["usage"]["model_calls"], me.status_of(action)) == ("fr", 0, "pending")
    me.confirm(action)
    assert me.status_of(action) == "succeeded"


@pytest.mark.parametrize(
    ("message", "language"),
    [
        ("¿Dónde está mi pedido?", "es"),
        ("Где мой заказ?", "ru"),
        ("こんにちは", "ja"),
        ("Wo ist meine Bestellung?", "de"),
    ],
)
def test_even_small_talk_in_another_language_is_the_models(mixed, script, message, language):
    script.play("small_talk", "…?")
    turn = mixed.shopper().say(message)
    assert (turn["language"], turn["usage"]["model_calls"]) == (language, 2)
