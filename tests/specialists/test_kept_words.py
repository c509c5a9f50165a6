"""Which of a model's sentences are shown, and what is shown while it works."""

import json
import re

import pytest

from supervisor.specialists.sentences import sentences_of
from tests.support.scripted import Calls


def move_and_track(me):
    address = {"order_id": me.backpack, "address": "4 Mill Lane, Bath BA1 1AA"}
    return Calls(("list_orders", {}), ("track_shipment", {"order_id": me.bottle}), ("change_address", address))


@pytest.fixture
def reply_to(mixed, script, send_to):
    def reply(me, *steps, agent="shipping"):
        send_to(agent)
        script.play(*steps)
        return me.say("Two things")["reply"]

    return reply


@pytest.mark.parametrize(
    "claim",
    [
        "All done!",
        "Consider it handled.",
        "The Trail backpack now goes to your new home.",
        "It goes to 4 Mill Lane, Bath BA1 1AA.",
        "I changed the address, as with the Steel water bottle.",
        "Is that okay?",
        "배송지를 변경했어요.",
    ],
)
def test_beside_a_proposal_only_the_answer_to_another_question_is_kept(mixed, reply_to, claim):
    me = mixed.shopper()
    reply = reply_to(me, move_and_track(me), f"It travels as {me.tracking}. {claim}")
    answer, *_, proposal = reply.split("\n\n")
    assert claim not in reply
    assert answer == f"It travels as {me.tracking}." and proposal.startswith(f"Send {me.backpack}")


@pytest.mark.parametrize("text", ["It travels as TRK999.", "It travels as {}, and consider the rest handled."])
def test_where_that_answer_cannot_be_shown_the_tool_gives_it(mixed, reply_to, text):
    me = mixed.shopper()
    reply = reply_to(me, move_and_track(me), text.format(me.tracking))
    assert me.tracking in reply and "It travels" not in reply and reply.endswith("(yes/no)")


def test_a_read_that_only_prepared_the_change_is_not_shown(mixed, reply_to):
    me = mixed.shopper()
    calls = Calls(("get_order", {"order_id": me.backpack}), ("cancel_order", {"order_id": me.backpack}))
    assert reply_to(me, calls, "Please confirm.", agent="orders").startswith(f"Cancel {me.backpack}")


def test_an_earlier_success_is_not_told_beside_an_open_proposal(mixed, reply_to):
    me = mixed.shopper()
    me.confirm(me.propose(f"Cancel {me.backpack}"))
    me.propose(f"Refund {me.lamp}")
    reply = reply_to(me, "Good question. All done!", agent="billing")
    assert reply.startswith("Good question.\n\nRefund $42.50")
    assert reply_to(me, "All done! Anything else?", agent="billing") == "Anything else?"


def test_one_wrong_sentence_does_not_cost_the_others(mixed, reply_to):
    me = mixed.shopper()
    text = f"It travels as {me.tracking}. The fee was $77.31."
    reply = reply_to(me, Calls(("track_shipment", {"order_id": me.bottle})), text)
    assert reply == f"I've left out a part of this answer that I couldn't check.\nIt travels as {me.tracking}."


def test_code_says_what_was_not_found(mixed, reply_to):
    me = mixed.shopper()
    calls = Calls(("track_shipment", {"order_id": me.bottle}), ("track_shipment", {"order_id": "ORD-1"}))
    assert re.fullmatch(
        r"I couldn't find .*ORD-1\b.*\nBoth are under way\.", reply_to(me, calls, "Both are under way.")
    )


def test_sentences_join_again_and_keep_their_numbers_and_citations():
    sentences = ["It is $4.50, e.g. today. ", "Two:\n", "1. Ash\n", "2. Elm\n\n", "In 30 days. [p1] ", "Sure?"]
    assert sentences_of("".join(sentences)) == sentences


def test_the_stream_tells_each_tool_by_its_title_before_it_runs(mixed, script, send_to):
    me = mixed.shopper()
    send_to("shipping")
    script.play(Calls(("track_shipment", {"order_id": me.bottle})), "On its way.")
    stream = me.post("/chat", {"message": "Where is it"}, {"Accept": "text/event-stream"}).text
    events = re.findall(r"event: (\w+)\ndata: (.*)", stream)
    assert [name for name, _ in events] == ["route", "working", "tool", "text", "done"]
    assert json.loads(events[1][1]) == {"title": "track a parcel"}
