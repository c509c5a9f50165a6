"""Which messages the local reader keeps, and which it hands to a model. The model is scripted."""

import pytest

from tests.support.scripted import Calls


def calls_for(me, script, message):
    script.play("Let me see.")
    return me.say(message)["usage"]["model_calls"]


@pytest.mark.parametrize(
    "message",
    ["Where is {bottle}?", "Cancel {backpack} please", "The shade came cracked. Refund $5 of {lamp}.", "hello there"],
)
def test_what_is_explained_whole_needs_no_model(mixed, script, message):
    me = mixed.shopper()
    assert calls_for(me, script, message.format(**vars(me))) == 0


@pytest.mark.parametrize(
    "message",
    [
        "Cancel the shoulder straps on {backpack}",
        "Refund {lamp} as a gift voucher",
        "Cancel 2 of {backpack}",
        "Refund half of {lamp}",
        "Email the invoice for {lamp} to Rosalind",
    ],
)
def test_words_that_are_left_over_go_to_the_model_and_nothing_is_proposed(mixed, script, message):
    me = mixed.shopper()
    script.play("Let me see.")
    turn = me.say(message.format(**vars(me)))
    assert turn["usage"]["model_calls"] > 0 and turn["actions"] == []


@pytest.mark.parametrize("words", ["how come?", "that makes no sense to me", "purple monkeys"])
def test_what_a_recent_answer_could_explain_goes_to_the_model(mixed, script, words):
    me = mixed.shopper()
    me.say(f"Where is {me.bottle}?")
    assert calls_for(me, script, words) > 0


def test_thanks_and_a_yes_that_is_not_plain_stay_local(mixed, script):
    me = mixed.shopper()
    me.say(f"Where is {me.bottle}?")
    assert calls_for(me, script, "thanks a lot") == 0
    action = me.propose(f"Cancel {me.backpack}")
    assert calls_for(me, script, "hold on a moment") == 0 and me.status_of(action) == "pending"


def test_an_answer_that_gives_no_value_is_read_by_the_model(mixed, script):
    me = mixed.shopper()
    me.say(f"Change the address of {me.backpack}")
    script.play(Calls(("change_address", {"order_id": me.backpack, "address": "4 Weir Lane, Ely"})), "")
    assert me.propose("the number is four and it is on weir lane in ely")["arguments"]["address"] == "4 Weir Lane, Ely"


def test_where_the_model_fails_the_reader_goes_on_as_with_none(mixed, script):
    me = mixed.shopper()
    script.play(400)
    turn = me.say(f"Refund {me.lamp} as a gift voucher")
    assert script.requests and "left out" in turn["reply"] and turn["status"] == "needs_confirmation"


def test_with_no_model_a_bare_why_runs_no_tool(shop):
    me = shop.shopper()
    me.say(f"Where is {me.bottle}?")
    assert {call["tool"] for call in me.say("why?")["tool_calls"]} <= {"list_orders"}, "at most the lookup of names"


def test_a_yes_to_the_models_own_question_does_not_confirm_an_open_proposal(mixed, script):
    me = mixed.shopper()
    action = me.propose(f"Cancel {me.backpack}")
    script.play("That is a fair point. Shall I look for another?")
    assert me.say("purple monkeys")["reply"].endswith("another?")
    me.say("yes")
    assert me.status_of(action) == "pending"


def test_a_model_that_imitates_a_proposal_gets_no_yes_for_the_real_one(mixed, script):
    me = mixed.shopper()
    action = me.propose(f"Cancel {me.backpack}")
    script.play("Keep it for now. Shall I go ahead? (yes/no)")
    me.say("purple monkeys")
    me.say("yes")
    assert me.status_of(action) == "pending"
