"""Words that are near a yes, a no or a withdrawal, and are meant for something else."""

import pytest

from tests.support.desk import write_files
from tests.support.lending import LIBRARY


@pytest.mark.parametrize("between", ["no, not this one, my bottle", "Track {me.bottle}", "hmm let me think"])
@pytest.mark.parametrize("receipt", ["alright", "great, that is what I wanted", "works for me, thank you"])
def test_taking_note_of_another_answer_confirms_nothing_however_often(me, between, receipt):
    action = me.propose(f"Cancel {me.backpack}")
    for message in (between.format(me=me), receipt, receipt):
        me.say(message)
    assert me.status_of(action) == "pending"
    me.say("yes")
    assert me.status_of(action) == "succeeded"


@pytest.mark.parametrize(
    ("request_", "words", "status"),
    [
        ("Cancel {me.backpack}", "Yes, when would it have come?", "pending"),
        ("Cancel {me.backpack}", "Yes. How soon will it ship?", "pending"),
        ("Refund $5 of {me.lamp}", "Yes. How long for the whole amount?", "pending"),
        ("Refund $5 of {me.lamp}", "Yes please. How long does a refund take?", "succeeded"),
        ("Refund $5 of {me.lamp}", "yes, keep it at $5", "pending"),
        ("Cancel {me.backpack}", "no need for it now, cancel it", "pending"),
    ],
)
def test_what_follows_a_yes_or_a_no_can_leave_it_open(me, request_, words, status):
    action = me.propose(request_.format(me=me))
    me.say(words)
    assert me.status_of(action) == status


@pytest.mark.parametrize(
    ("words", "statuses"), [("cancel it", ["pending", "pending"]), ("ok cancel the refund", ["rejected", "pending"])]
)
def test_cancel_is_no_no_to_a_listed_cancellation(me, words, statuses):
    actions = me.say(f"Refund $5 of {me.lamp} and cancel {me.backpack}")["actions"]
    me.say(words)
    assert [me.status_of(action) for action in actions] == statuses


@pytest.mark.parametrize(
    "words", ["do not withdraw that", "ok leave it", "no need to rush", "ok, $480", "철회하지 마세요"]
)
def test_wanting_a_request_to_stay_does_not_begin_its_withdrawal(me, words):
    action = me.queue(f"Refund {me.espresso}")
    me.say(words)
    me.say("yes")
    assert me.status_of(action) == "pending"


@pytest.mark.parametrize("words", ["ok thanks", "no, I still want the money", "no wait", "no, don't withdraw it"])
def test_an_answer_to_the_withdrawal_touches_no_other_proposal(me, words):
    actions = [me.queue(f"Refund {me.espresso}"), me.propose(f"Cancel {me.backpack}")]
    assert "Withdraw" in me.say("withdraw my refund request")["reply"]
    me.say(words)
    assert [me.status_of(action) for action in actions] == ["pending", "pending"]


def test_a_no_to_an_older_reply_rejects_nothing(me):
    older = me.say(f"Track {me.bottle}")["turn_id"]
    action = me.propose(f"Cancel {me.backpack}")
    assert me.say("no", reply_to=older)["status"] == "needs_confirmation" and me.status_of(action) == "pending"


def test_a_stray_yes_does_not_deny_an_earlier_payment(me):
    me.confirm(me.propose(f"Refund $5 of {me.lamp}"))
    me.say(f"Track {me.bottle}")
    reply = me.say("yes")["reply"]
    assert "refunded $5.00" in reply and reply.startswith("About your earlier request")


def test_of_two_actions_the_one_that_could_not_run_is_named(open_desk):
    desk = open_desk()
    me = desk.shopper()
    refund, _ = me.say(f"Refund $5 of {me.lamp} and cancel {me.backpack}")["actions"]
    desk.admin.request("PUT", "/admin/controls/paused/issue_refund", {"on": True}).raise_for_status()
    assert f"haven't done this: {refund['summary']}" in me.say("yes")["reply"]


def test_a_task_whose_agent_is_gone_is_let_go_with_a_word(open_desk, tmp_path):
    before = open_desk(write_files(tmp_path / "before", LIBRARY))
    (member := before.person("m1")).say("renew my book")
    files = {name.replace("agents/loans", "agents/lending"): text for name, text in LIBRARY.items()}
    member.http = open_desk(write_files(tmp_path / "after", files), data_dir=before.settings.data_dir).http
    turn = member.say("renew my book")
    assert "left this undone" in turn["reply"] and turn["status"] == "needs_input"


def test_calling_off_one_thing_is_not_answered_with_an_earlier_cancellation(me):
    me.confirm(me.propose(f"Cancel {me.backpack}"))
    assert "is cancelled" not in me.say("cancel the return")["reply"]
