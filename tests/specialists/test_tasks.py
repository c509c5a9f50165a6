"""A model answers, corrects, drops and adds to the open tasks, and never confirms."""

import pytest

from tests.support.scripted import Calls


def refund(order, amount=None):
    return "issue_refund", {"order_id": order, "amount": amount}


@pytest.fixture
def me(mixed):
    return mixed.shopper()


@pytest.fixture
def tell(me, script, send_to, monkeypatch):
    """tell(agent, *steps) is one turn that goes to the model. The next is read as usual."""

    def one_turn(agent, *steps, words="As I said", **fields):
        send_to(agent)
        script.play(*steps)
        turn = me.say(words, **fields)
        monkeypatch.undo()
        return turn

    return one_turn


def test_a_call_answers_the_open_question(me, tell, mixed):
    me.say("I want a refund")
    tell("billing", Calls(refund(me.lamp)), "")
    done = me.say("yes")
    assert (mixed.refunds(me.lamp), done["status"], done["choices"]) == ([4250], "answered", [])


def test_a_call_that_finds_nothing_keeps_it(me, tell):
    choices = me.say("I want a refund")["choices"]
    assert tell("billing", Calls(refund("ORD-1")), "")["choices"] == choices


def test_a_call_on_the_same_thing_replaces_the_proposal(me, tell, mixed):
    old = me.propose(f"Refund {me.lamp}")
    turn = tell("billing", Calls(refund(me.lamp, 20), refund(me.lamp, 10)), "")
    assert old["id"] in turn["replaced"] and me.confirm(old).status_code == 409
    assert turn["reply"].startswith("Refund $10.00") and len(turn["actions"]) == 1
    me.say("yes")
    assert mixed.refunds(me.lamp) == [1000]


def test_a_correction_that_is_refused_leaves_the_proposal(me, tell):
    old = me.propose(f"Refund {me.lamp}")
    turn = tell("billing", Calls(refund(me.lamp, 99)), "Done.")
    assert "at most" in turn["reply"] and [action["id"] for action in turn["actions"]] == [old["id"]]


def test_a_proposal_is_dropped_in_the_words_of_code(me, tell):
    old = me.propose(f"Refund {me.lamp}")
    turn = tell("billing", "I have cancelled it. [drop 1]")
    assert (turn["reply"], me.status_of(old)) == (f"Okay, I've dropped this: {old['summary']}.", "rejected")


def test_a_question_is_dropped(me, tell):
    me.say("I want a refund")
    turn = tell("billing", "[drop 1] [drop 7]")
    assert turn["reply"].startswith("I've left this undone") and turn["choices"] == []


def test_words_written_before_a_proposal_do_not_drop_it(me, tell):
    earlier = me.say("Hello")["turn_id"]
    old = me.propose(f"Refund {me.lamp}")
    tell("billing", "[drop 1]", reply_to=earlier)
    assert me.status_of(old) == "pending"


def test_another_thing_in_its_place(me, tell):
    old = me.propose(f"Refund {me.lamp}")
    turn = tell("orders", Calls(("cancel_order", {"order_id": me.backpack})), "[drop 1]")
    assert (turn["replaced"], [action["tool"] for action in turn["actions"]]) == ([old["id"]], ["cancel_order"])


@pytest.mark.parametrize("at_once", [True, False])
def test_one_yes_is_bound_to_several_changes(me, tell, mixed, at_once):
    first = [Calls(refund(me.lamp)), Calls(("transfer", {"agent": "orders"}))] if at_once else []
    if not at_once:
        me.propose(f"Refund {me.lamp}")
    turn = tell("billing" if at_once else "orders", *first, Calls(("cancel_order", {"order_id": me.backpack})), "")
    lines = turn["reply"].splitlines()
    assert [line[:8] for line in lines] == ["- Refund", "- Cancel", "Shall I "] and "both" in lines[-1]
    me.say("yes")
    assert (mixed.refunds(me.lamp), mixed.order_status(me.backpack)) == ([4250], "cancelled")


def test_of_two_on_one_resource_the_second_follows(me, tell, mixed):
    me.propose(f"Cancel {me.backpack}")
    move = Calls(("change_address", {"order_id": me.backpack, "address": "4 Mill Lane, Bath BA1 1AA"}))
    reply = tell("shipping", move, "")["reply"]
    assert reply.startswith("After that, I'll come to this: Cancel") and "both" not in reply
    assert me.say("yes")["status"] == "needs_confirmation" and mixed.order_status(me.backpack) == "processing"


@pytest.fixture
def rejected(me, mixed):
    mixed.admin.post(f"/admin/actions/{me.queue(f'Refund {me.espresso}')['id']}/reject", {"reason": "Seal broken."})
    return Calls(refund(me.espresso)), "I have sent it again."


def test_talk_of_a_rejection_proposes_nothing(rejected, tell):
    for words in [
        "Why was my refund turned down?",
        "I want to know why my refund was rejected",
        "my refund got declined",
        "that is not fair",
        "환불 왜 거절됐어",
        "Pourquoi mon remboursement a-t-il été refusé ?",
    ]:
        turn = tell("billing", *rejected, words=words)
        assert turn["actions"] == [] and "Seal broken." in turn["reply"] and "sent it" not in turn["reply"], words


def test_a_plain_request_repeats_it_and_says_so(rejected, tell):
    turn = tell("billing", *rejected, words="Please refund the espresso machine")
    assert turn["status"] == "needs_confirmation" and turn["reply"].startswith("About your earlier request")


def test_so_does_a_yes_to_the_question(me, rejected, tell, script):
    assert tell("billing", *rejected, words="that is not fair")["reply"].endswith("to our team again?")
    script.play(*rejected)
    assert me.propose("yes")["approver"] == "customer"
