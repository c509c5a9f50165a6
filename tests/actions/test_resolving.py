"""An `unknown` action keeps its resource until its payment is recorded."""

import pytest

from tests.actions.payments import pay_and_hang_up
from tests.actions.test_call_outs import confirmed
from tests.actions.test_crashes import holds
from tests.actions.test_settling import on_one_store, settling
from tests.actions.tills import code_of, together

FOUND = {"status": "succeeded", "result": {"reference": "found"}}
BY_HAND = {"status": "succeeded", "record": False}


def unknown(till):
    return confirmed(till, "unkeyed", pay_and_hang_up)


def read(till, action):
    return till.admin.get(f"/admin/actions/{action['id']}").json()


def as_approver(till, action, body, name="ann"):
    return till.person(name, ["approver"]).post(f"/admin/actions/{action['id']}/resolve", body)


def test_skipping_then_is_refused_until_the_database_shows_the_payment(till):
    me, action = unknown(till)
    for body in (BY_HAND, BY_HAND | {"unchecked": True}):
        assert code_of(as_approver(till, action, body)) == (409, "not_recorded")
    assert code_of(till.decide("resolve", action, **BY_HAND)) == (409, "not_recorded")
    assert (code_of(me.confirm(me.ask("in_sql"))), me.status_of(action)) == ((409, "failed"), "unknown")
    till.sql("INSERT INTO refunds VALUES (:id, :purchase, 1000, 'by hand')", id=action["id"], purchase=me.purchase)
    assert code_of(as_approver(till, action, BY_HAND)) == (200, "succeeded")
    assert (holds(till, action), me.recorded()) == ([], me.paid())


@on_one_store
def test_an_admin_can_vouch_for_what_no_preview_reads(till):
    _, action = unknown(till)
    assert code_of(till.decide("resolve", action, **BY_HAND, unchecked=True)) == (200, "succeeded")


@on_one_store
def test_the_form_names_what_then_needs_and_a_blank_does_not_fill_it(till):
    me, action = unknown(till)
    field = {"name": "reference", "caption": "Reference", "value": None}
    assert read(till, action)["recording"] == {"by": "then", "fields": [field], "checked": True}
    assert as_approver(till, action, FOUND | {"result": {"reference": " "}}).status_code == 422
    assert (me.recorded(), len(holds(till, action))) == ([], 1)


@on_one_store
def test_the_form_has_what_the_far_side_gave_already(till):
    _, action = settling(till)
    till.payments.looks[action["id"]].append({"status": "disputed_or_failed"})
    assert till.look_again(action, unread_since=1.0).status == "unknown"
    assert read(till, action)["recording"]["fields"][0]["value"] == f"re_{action['id']}"


@on_one_store
def test_a_changed_tool_needs_a_word_that_it_was_recorded_by_hand(till):
    _, action = unknown(till)
    with till.replica({"unkeyed": {"action": {"admin_if": "false"}}}) as later:
        assert read(later, action)["recording"]["by"] == "hand"
        assert as_approver(later, action, FOUND).status_code == 422
        assert code_of(as_approver(later, action, BY_HAND)) == (409, "cannot_check")
        assert code_of(as_approver(later, action, BY_HAND | {"unchecked": True})) == (200, "succeeded")


@on_one_store
def test_what_the_far_side_called_paid_is_not_failed_in_passing(till):
    _, action = confirmed(till, "keyed", lambda pay: pay() and {"id": "no reference"})
    assert code_of(as_approver(till, action, {"status": "failed"})) == (409, "went_through")
    assert code_of(as_approver(till, action, {"status": "failed", "unchecked": True})) == (200, "failed")


def test_two_who_resolve_at_once_record_it_once_and_the_approver_is_kept(till):
    me, action = unknown(till)
    together([lambda name=name: as_approver(till, action, FOUND, name) for name in ("ann", "bob")])
    seen = read(till, action)
    assert (me.recorded(), seen["approved_by"]) == (me.paid(), me.id)
    assert seen["resolved_by"] == seen["decided_by"] != me.id and seen["approved_at"] < seen["decided_at"]


@on_one_store
@pytest.mark.parametrize("reason", ["", " \n\t", "\u200b\u00a0", "\u3164"])
def test_a_blank_reason_is_not_told(till, reason):
    (first, lost), second = unknown(till), till.buyer()
    waiting = second.queue(f"Refund $400 of {second.purchase}", agent="in_sql")
    answers = [till.decide("resolve", lost, **FOUND, reason=reason), till.decide("reject", waiting, reason=reason)]
    assert [answer.json()["staff_reason"] for answer in answers] == [None, None]
    assert not any("Reason" in me.transcript()[-1]["text"] for me in (first, second))
