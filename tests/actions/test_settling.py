"""Refunds that the provider takes now and ends later."""

import asyncio
import time
from datetime import timedelta
from functools import partial

import pytest

from supervisor.actions.record import TO_FOLLOW
from supervisor.backup.copies import back_up, restore_from
from supervisor.store.records import now
from tests.actions.test_controls import switch
from tests.actions.test_crashes import holds
from tests.actions.test_going_back import controls
from tests.actions.tills import Till, code_of, together
from tests.backup.test_restored_shop import quiet
from tests.support.stores import raw_store

on_one_store = pytest.mark.parametrize("till", ["embedded"], indirect=True)
UNREADABLE = [
    (500, {}),
    (404, {}),
    (401, {"status": "failed"}),
    {},
    [],
    {"id": "re_1"},
    {"error": {"message": "Slow down"}},
    {"status": "error", "message": "Try later"},
    (200, b"<html>Sign in</html>", {"Content-Type": "text/html"}),
    [{"status": "succeeded"}, {"status": "failed"}],
]


def settling(till):
    me = till.buyer()
    till.payments.slow.add(me.purchase)
    action = me.ask("keyed")
    assert code_of(me.confirm(action)) == (202, "settling")
    return me, action


def ended(till, me, action, status="succeeded"):
    till.payments.end(me.purchase, status)
    return till.look_again(action).status


@pytest.mark.parametrize(("end", "words"), [("succeeded", "reference re_"), ("failed", "didn't go through")])
def test_the_customer_hears_that_it_is_on_its_way_and_then_how_it_ended(till, end, words):
    me = till.buyer()
    till.payments.slow.add(me.purchase)
    action, turn = me.ask("keyed"), me.say("yes")
    assert (turn["status"], turn["actions"][0]["status"], "on its way" in turn["reply"]) == (
        "answered",
        "settling",
        True,
    )
    assert (till.look_again(action).status, me.recorded()) == ("settling", [])
    assert "on its way" in me.say("did it go through?")["reply"]
    assert ended(till, me, action, end) == end
    assert (len(me.told(action)), words in me.told(action)[-1], holds(till, action)) == (2, True, [])
    assert (me.recorded(), till.stored(action).receipt) == (me.paid(), "")
    assert (till.ledger(action), len(till.payments.calls(me.purchase))) == (["started", "settling", end], 1)


def test_its_resource_is_held_and_no_one_can_end_it_by_hand(till):
    me, action = settling(till)
    other = me.ask("in_sql")
    assert (code_of(me.confirm(other)), till.stored(other).result.reason) == ((409, "failed"), "held")
    assert code_of(me.confirm(action)) == code_of(till.decide("confirm", action)) == (202, "settling")
    refused = [me.post(f"/actions/{action['id']}/reject", {}), till.decide("resolve", action, status="failed")]
    assert [code_of(answer) for answer in refused] == [(409, "settling")] * 2
    assert action["id"] in [each["id"] for each in till.admin.get("/admin/actions?status=settling").json()["items"]]
    assert (ended(till, me, action), me.confirm(me.ask("in_sql")).status_code) == ("succeeded", 200)


@on_one_store
def test_the_waits_grow_to_under_a_minute_unless_the_provider_asks_for_more(till):
    me, action = settling(till)
    assert [round(till.look_again(action).due - time.time() + 0.4) for _ in range(7)] == [2, 4, 8, 16, 32, 55, 55]
    till.payments.looks[action["id"]].append((429, {}, {"Retry-After": "600"}))
    assert 590 < till.look_again(action).due - time.time() <= 600
    ended(till, me, action)


@on_one_store
def test_a_read_that_says_nothing_ends_nothing_until_a_day_has_passed(till):
    me, action = settling(till)
    till.payments.looks[action["id"]] += [*UNREADABLE, {"status": "pending"}, (500, {})]
    assert [till.look_again(action).status for _ in UNREADABLE] == ["settling"] * len(UNREADABLE)
    assert till.look_again(action).unread_since is None
    stored = till.look_again(action, unread_since=time.time() - 86_401)
    assert (stored.status, stored.result.reason, len(holds(till, action))) == ("unknown", "unreadable", 1)
    assert code_of(till.decide("resolve", action, status="succeeded")) == (200, "succeeded")  # it has the reference
    assert till.ledger(action) == ["started", "settling", "unknown", "succeeded"] and len(me.recorded()) == 1


@on_one_store
def test_what_ends_unclearly_or_not_at_all_goes_to_staff(till):
    (_, odd), (_, endless), (_, edited) = (settling(till) for _ in range(3))
    till.payments.looks[odd["id"]].append({"status": "requires_action"})
    stored = [
        till.look_again(odd),
        till.look_again(endless, decided_at=now() - timedelta(days=31)),
        till.look_again(edited, fingerprint="another"),
    ]
    assert [each.result.reason for each in stored] == ["unclear_answer", "overdue", "tool_changed"]
    for action in (odd, endless, edited):
        assert (till.stored(action).status, len(holds(till, action))) == ("unknown", 1)
        assert code_of(till.decide("resolve", action, status="failed")) == (200, "failed")


@on_one_store
def test_pending_with_nothing_to_follow_it_by_is_unknown(till):
    me = till.buyer()
    till.payments.script[me.purchase].append(lambda pay: {"status": "pending"})
    assert code_of(me.confirm(me.ask("keyed"))) == (409, "unknown")
    with till.replica({"keyed": {"action": {"settle": None}}}) as edited:
        till.payments.slow.add((me := edited.buyer()).purchase)
        assert code_of(me.confirm(me.ask("keyed"))) == (409, "unknown")


def test_replicas_that_look_at_once_record_and_tell_it_once(till):
    me, action = settling(till)
    with till.replica() as other:
        till.payments.end(me.purchase, "succeeded")
        till.a_lease_later(action)
        together([other.recover, till.recover, partial(me.status_of, action)])
    assert (me.status_of(action), len(me.recorded()), len(me.told(action))) == ("succeeded", 1, 2)
    assert "reference re_" in me.told(action)[-1]


def test_it_counts_against_the_daily_limit_once(open_till):
    with open_till().replica({"keyed": {"action": {"daily_limit": {"count": 2}}}}) as limited:
        ended(limited, *settling(limited))
        settling(limited)
        assert limited.buyer().ask("keyed")["needs_staff"]


@on_one_store
def test_it_is_followed_while_its_tool_is_paused_but_not_while_the_read_is(till):
    me, action = settling(till)
    for tool in ("keyed", "get_refund"):
        switch(till, f"paused/{tool}", True)
    before = ended(till, me, action)
    switch(till, "paused/get_refund", False)
    after = till.look_again(action).status
    switch(till, "paused/keyed", False)
    assert (before, after) == ("settling", "succeeded")


@on_one_store
def test_it_outlives_the_retention_and_its_user_is_erased_only_once_it_has_ended(till):
    me = till.buyer()
    till.payments.slow.add(me.purchase)
    till.payments.script[me.purchase].append(lambda pay: pay() | {"iban": "XX00-NOT-NEEDED"})
    me.confirm(action := me.ask("keyed"))
    erase = partial(till.admin.request, "DELETE", f"/admin/users/{me.id}")
    assert till.services.records.seconds_left(till.stored(action)) is None and "NOT-NEEDED" not in raw_store(till)
    assert code_of(erase()) == (409, "unsettled")
    assert (ended(till, me, action), erase().status_code) == ("succeeded", 200)
    assert f"re_{action['id']}" not in raw_store(till)


@on_one_store
def test_a_sensitive_value_in_the_pending_answer_is_not_stored_in_the_clear(till):
    parameters = till.built.workspace.tools["keyed"].model_dump(by_alias=True, exclude_unset=True)["parameters"]
    parameters["purchase_id"]["sensitive"] = True
    with till.replica({"keyed": {"parameters": parameters, "reply": "Paid {{ result.of }}."}}) as edited:
        till.payments.slow.add((me := edited.buyer()).purchase)
        till.payments.script[me.purchase].append(lambda pay: pay() | {"of": me.purchase})
        me.confirm(action := me.ask("keyed"))
        assert me.purchase not in edited.stored(action).model_dump_json()
        assert ended(edited, me, action) == "succeeded"


@on_one_store
@pytest.mark.parametrize("lost", ["record", "confirmation"])
@pytest.mark.parametrize("found_by", ["the customer", "recovery"])
def test_lost_with_the_store_it_is_unknown_and_keeps_its_hold(till, lost, found_by):
    me, without_record = till.buyer(), till.snapshot()
    till.payments.slow.add(me.purchase)
    action = me.ask("keyed")
    forget = without_record if lost == "record" else till.snapshot()
    me.confirm(action)
    forget()
    till.search_ledger() if found_by == "recovery" else me.status_of(action)
    stored, me.conversation = till.stored(action), None
    assert (stored.status, stored.result.reason, stored.user) == ("unknown", "lost", me.id)
    assert (code_of(me.confirm(me.ask("in_sql"))), len(till.payments.calls(me.purchase))) == ((409, "failed"), 1)
    assert code_of(till.decide("resolve", action, status="failed")) == (200, "failed") and not holds(till, action)


def test_a_restored_database_gets_its_hold_back_and_loses_it_again_for_one_that_has_failed(open_till):
    till = open_till()
    me, action = settling(till)
    ((resource,),) = till.sql("SELECT resource FROM supervisor_holds")
    for table in ("supervisor_holds", "supervisor_ledger"):
        till.sql(f"DELETE FROM {table} WHERE action_id = :id", id=action["id"])
    till.run(till.services.restores.check)
    assert [each["status"] for each in controls(till)["forgotten"]] == ["settling"]
    switch(till, "paused/keyed", False)
    assert (len(holds(till, action)), ended(till, me, action, "failed")) == (1, "failed")

    till.sql("DELETE FROM supervisor_ledger WHERE status = 'failed'")
    till.sql("INSERT INTO supervisor_holds VALUES (:resource, :id)", resource=resource, id=action["id"])
    till.search_ledger()
    assert (till.ledger(action), holds(till, action), len(me.told(action))) == (["settling", "failed"], [], 2)


def test_it_survives_a_backup_and_a_restore(open_till, tmp_path):
    old = open_till()
    me, action = settling(old)
    asyncio.run(back_up(old.settings, tmp_path / "saved", quiet))
    settings = old.settings.model_copy(update={"data_dir": tmp_path / "new", "database_url": str(old.engine.url)})
    asyncio.run(restore_from(settings, tmp_path / "saved", quiet))
    with Till(settings, old.built, old.payments) as new:
        me.till, me.http = new, new.http
        assert (me.status_of(action), code_of(me.confirm(me.ask("in_sql")))) == ("settling", (409, "failed"))
        assert new.run(lambda: new.services.records.store.members(TO_FOLLOW, limit=9))[0].endswith(action["id"])
        assert (ended(new, me, action), me.recorded(), holds(new, action)) == ("succeeded", me.paid(), [])
        assert ("reference re_" in me.told(action)[-1], len(new.payments.calls(me.purchase))) == (True, 1)
