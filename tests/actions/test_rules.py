"""The rules of the way of an action, each with the failure that it prevents, on both backends."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import jwt
import pytest
from pydantic import ValidationError

from supervisor.actions import execution
from supervisor.workspace.tools import ActionSpec
from tests.actions.payments import PAYMENTS_SECRET
from tests.actions.tills import TOOLS, code_of, together
from tests.support.desk import Person
from tests.support.servers import eventually


@pytest.mark.parametrize("tool", TOOLS)
def test_racing_confirmations_on_two_replicas_pay_once(till, tool):
    me = till.buyer()
    action = me.ask(tool)
    assert me.paid() == []
    with till.replica() as other:
        calls = [partial(who.confirm, action) for who in (me, me.at(other))] + [
            partial(other.decide, "confirm", action)
        ]
        assert {code_of(answer) for answer in together(calls * 4)} <= {(200, "succeeded"), (202, "running")}
    assert me.paid() == me.recorded() == [(action["id"], 1000)]
    assert ["Refunded $10.00, reference" in line for line in me.told(action)] == [True]


def test_a_confirmation_and_a_rejection_that_race_agree_on_the_winner(till):
    for _ in range(8):
        me = till.buyer()
        action = me.ask("in_sql")
        confirmed, rejected = together([partial(me.confirm, action), partial(till.decide, "reject", action)])
        till.recover()
        assert (me.status_of(action), len(me.paid())) == (
            ("rejected", 0) if rejected.status_code == 200 else ("succeeded", 1)
        )
        assert (confirmed.status_code, rejected.status_code) != (200, 200)


@pytest.mark.parametrize("tool", TOOLS)
def test_a_paid_refund_that_the_store_forgot_neither_expires_nor_pays_again(till, tool):
    me = till.buyer()
    action = me.ask(tool)
    forget = till.snapshot()
    me.confirm(action)
    forget()
    assert code_of(me.confirm(action)) == (200, "succeeded")
    forget()
    till.past_its_time(action)
    till.recover()
    assert (till.stored(action).status, len(me.paid()), len(me.told(action))) == ("succeeded", 1, 1)


@pytest.mark.parametrize("outcome", ["rejected", "expired"])
def test_a_rejection_or_expiry_that_the_store_forgot_cannot_be_confirmed(till, outcome):
    me = till.buyer()
    action = me.ask("in_sql")
    forget = till.snapshot()
    till.decide("reject", action) if outcome == "rejected" else till.past_its_time(action)
    assert me.status_of(action) == outcome
    forget()
    assert till.stored(action).status == "pending"
    assert (code_of(me.confirm(action)), me.paid()) == ((409, outcome), [])


@pytest.mark.parametrize("tool", TOOLS)
def test_sixty_and_seventy_dollars_cannot_both_pass_the_hundred_dollar_rule(till, tool, monkeypatch):
    me, both, compare = till.buyer(), threading.Barrier(2), execution.Execution._compare
    actions = [me.ask(tool, 60), me.ask(tool, 70)]

    def linger_after_the_preview(*arguments):
        """Without the lock, both would get here, having seen nothing refunded."""
        compare(*arguments)
        with pytest.raises(threading.BrokenBarrierError):
            both.wait(0.3)

    def outcomes():
        till.recover()
        return sorted(me.status_of(action) for action in actions)

    monkeypatch.setattr(execution.Execution, "_compare", linger_after_the_preview)
    with till.replica() as other, ThreadPoolExecutor() as pool:
        pool.map(Person.confirm, [me, me.at(other)], actions)
        eventually(lambda: outcomes() == ["stale", "succeeded"])
    assert len(me.paid()) == 1


@pytest.mark.parametrize("tool", TOOLS)
def test_a_changed_preview_is_stale_and_the_customer_is_told_why(till, tool):
    me = till.buyer()
    action = me.ask(tool)
    till.sql("UPDATE purchases SET paid_minor = 500 WHERE id = :id", id=me.purchase)
    assert (code_of(me.confirm(action)), me.paid()) == ((409, "stale"), [])
    assert "more than is left" in me.transcript()[-1]["text"]


@pytest.mark.parametrize(
    ("second", "outcome"),
    [
        ("UPDATE purchases SET paid_minor = 0 WHERE id = :id AND paid_minor < 0", "stale"),
        ("UPDATE purchases SET paid_minor = NULL WHERE id = :id", "failed"),
        ("UPDATE purchases SET paid_minor = :huge WHERE id = :id", "failed"),
        ("UPDATE purchases SET paid_minor = lastval() + length(repeat('x', 2000000000)) WHERE id = :id", "failed"),
        (
            "UPDATE purchases SET paid_minor = (WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT n FROM r)"
            " SELECT COUNT(*) FROM r) WHERE id = :id",
            "failed",
        ),
    ],
    ids=["row count", "constraint", "overflow", "error that is no outage", "endless"],
)
def test_an_effect_that_goes_wrong_half_way_is_rolled_back_and_not_tried_for_ever(till, second, outcome):
    first = till.built.workspace.tools["in_sql"].sql[0].run
    with till.replica({"in_sql": {"sql": [first, second], "timeout_seconds": 0.5}}, {"huge": 10**30}) as edited:
        me = edited.buyer()
        action = me.ask("in_sql")
        me.confirm(action)
        eventually(lambda: edited.recover() or me.status_of(action) != "running")
        assert (me.status_of(action), me.paid()) == (outcome, [])


@pytest.mark.parametrize(
    ("change", "outcome"),
    [
        ({"tools": {"in_sql": {"sql": "INSERT INTO refunds VALUES (:action_id, :id, 40000, 'credit')"}}}, "stale"),
        ({"values": {"staff_above": 5}}, "stale"),
        ({"tools": {"in_sql": {"reply": "Done.", "action": {"summary": "Pay it back"}}}}, "succeeded"),
    ],
    ids=["sql", "rule", "wording"],
)
def test_what_was_approved_on_monday_does_not_run_with_wednesdays_tool(till, change, outcome):
    me = till.buyer()
    action = me.ask("in_sql")
    with till.replica(**change) as wednesday:
        assert code_of(me.at(wednesday).confirm(action))[1] == outcome
    assert me.paid() == ([(action["id"], 1000)] if outcome == "succeeded" else [])


def test_a_changed_tool_does_not_make_stale_what_the_ledger_says_was_paid(till):
    me = till.buyer()
    action = me.ask("in_sql")
    forget = till.snapshot()
    me.confirm(action)
    forget()
    with till.replica(values={"staff_above": 5}) as wednesday:
        assert code_of(me.at(wednesday).confirm(action)) == (200, "succeeded")


def test_a_yes_that_was_sent_before_the_question_confirms_nothing(till, monkeypatch):
    me, proposals, store = till.buyer(), till.services.gate.proposals, till.services.records.store
    me.say("hello")
    file, commit, pool, queued, turned_away = proposals.file, store.commit, ThreadPoolExecutor(), [], threading.Event()

    async def noting(*changes, **keys):
        return await commit(*changes, **keys) or bool(turned_away.set())

    async def file_once_the_yes_waits(*draft):
        queued.append(pool.submit(me.say, "yes"))
        await asyncio.to_thread(turned_away.wait, 20)
        return await file(*draft)

    monkeypatch.setattr(store, "commit", noting)
    monkeypatch.setattr(proposals, "file", file_once_the_yes_waits)
    action = me.ask("in_sql")
    queued[0].result()
    assert (turned_away.is_set(), me.status_of(action), me.paid()) == (True, "pending", [])


def test_a_yes_counts_only_straight_after_its_question(till):
    me = till.buyer()
    forgotten = me.ask("in_sql")
    latest = me.ask("in_sql", 20)
    me.say("yes")
    assert (me.status_of(forgotten), me.paid()) == ("pending", [(latest["id"], 2000)])


@pytest.mark.parametrize("confirm", ["none", "never", "auto", False])
def test_confirmation_cannot_be_switched_off(confirm):
    with pytest.raises(ValidationError, match="'customer' or 'admin'"):
        ActionSpec.model_validate({"confirm": confirm})


def test_the_provider_gets_an_assertion_with_which_it_cannot_confirm(till):
    me = till.buyer()
    me.confirm(me.ask("keyed"))
    (call,) = till.payments.calls(me.purchase)
    assertion = call.headers["authorization"].removeprefix("Bearer ")
    assert me.token not in str(call)
    assert jwt.decode(assertion, PAYMENTS_SECRET, ["HS256"], audience="payments")["sub"] == me.id
    assert Person(till.http, me.id, token=assertion).confirm(me.ask("keyed", 20)).status_code == 401


def test_only_the_owner_with_this_actions_token_confirms(till):
    me, stranger = till.buyer(), till.buyer()
    action, other, large = me.ask("in_sql"), me.ask("in_sql", 20), me.ask("in_sql", 101)
    for token in (other["token"], "", None, "토큰"):
        assert code_of(me.confirm(action | {"token": token})) == (403, "wrong_token")
    assert stranger.confirm(action).status_code == stranger.post(f"/actions/{action['id']}/reject").status_code == 404
    assert code_of(till.decide("confirm", large)) == (409, "needs_customer")
    assert [code_of(me.confirm(large)) for _ in range(2)] == [(202, "pending")] * 2
    assert code_of(me.confirm(large | {"token": None})) == (403, "needs_staff")
    assert code_of(till.person(me.id, ["admin"]).post(f"/admin/actions/{large['id']}/confirm")) == (403, "own_action")
    assert action["token"] not in till.admin.get("/admin/actions").text
    assert me.paid() == []


def test_asking_again_gives_the_same_action_until_it_is_decided(till):
    me = till.buyer()
    body = {"message": f"Refund $10 of {me.purchase}", "agent": "in_sql"}
    answers = together([partial(me.post, "/chat", body)] * 6)
    (action,) = {answer.json()["actions"][0]["id"]: answer.json()["actions"][0] for answer in answers}.values()
    till.decide("reject", action)
    assert me.ask("in_sql")["id"] != action["id"]


def test_the_customer_hears_staffs_reason_and_the_ledger_holds_no_text(till):
    me = till.buyer()
    action = me.ask("in_sql", 101)
    till.decide("reject", action, reason="Already settled by phone")
    assert "Already settled by phone" in me.transcript()[-1]["text"]
    (row,) = till.sql("SELECT * FROM supervisor_ledger WHERE action_id = :id", id=action["id"])
    assert row[:-1] == (action["id"], 1, 1, "rejected", "by_staff", "in_sql", me.id, "staff-1")


def test_a_sensitive_argument_leaves_the_store_when_the_action_ends(till):
    parameters = {"purchase_id": {"example": "PUR-1001"}, "amount": {"type": "money", "sensitive": True}}
    with till.replica({"in_sql": {"parameters": parameters, "action": {"amount": None, "summary": "Pay"}}}) as edited:
        me = edited.buyer()
        action = me.ask("in_sql", "12.34")
        assert edited.stored(action).sealed and "12.34" not in edited.stored(action).frozen_arguments
        me.confirm(action)
        assert (edited.stored(action).sealed, me.paid()) == ("", [(action["id"], 1234)])


def test_an_approval_with_other_arguments_is_refused_and_pays_nothing(till):
    me = till.buyer()
    me.confirm(action := me.ask("in_sql", 150))
    assert (till.decide("confirm", action, arguments={"amount": 5}).status_code, me.paid()) == (422, [])
