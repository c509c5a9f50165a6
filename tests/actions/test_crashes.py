"""A worker dies, or is frozen and wakes after another has taken over, at every point of its way."""

import itertools

import pytest

from tests.actions.mishaps import Mishap, confirming, prone_to_mishaps, recovering, rejecting, resolving
from tests.actions.payments import pay_and_hang_up
from tests.actions.tills import TOOLS

either_way = pytest.mark.parametrize("dies", [True, False], ids=["dies", "wakes"])


def at_every_point(till, dies, prepare, first=0):
    """`prepare(me)` gives an action and the work to stop. Yields once recovery has run, with no one asking."""
    with prone_to_mishaps(till):
        for point in itertools.count(first):
            me, mishap = till.buyer(), Mishap(point)
            action, work = prepare(me)
            till.run(mishap.strike, work)
            if dies:
                till.run(mishap.end, True)
            till.a_lease_later(action)
            till.recover()
            taken_over = till.stored(action)
            till.run(mishap.end, dies)
            if not mishap.struck:
                return
            if taken_over.status not in ("pending", "settling", "unknown"):
                assert till.stored(action) == taken_over, point
            till.search_ledger()
            yield me, action, till.stored(action).status


@either_way
@pytest.mark.parametrize("tool", TOOLS)
def test_confirming(till, tool, dies):
    def prepare(me):
        action = me.ask(tool)
        return action, confirming(till, me, action)

    seen = set()
    for me, action, status in at_every_point(till, dies, prepare):
        once = [(action["id"], 1000)]
        seen.add((status, len(me.paid())))
        assert me.paid() in ([], once)
        assert me.recorded() == (once if status == "succeeded" else [])
        assert len(me.told(action)) == (status != "pending")
        assert len(till.sql("SELECT 1 FROM supervisor_holds WHERE action_id = :id", id=action["id"])) == (
            status == "unknown"
        )
        if status == "unknown":
            till.decide("resolve", action, status="failed")
    expected = {("succeeded", 1)} | ({("pending", 0)} if dies else set())
    assert seen == expected | ({("unknown", 0), ("unknown", 1)} if tool == "unkeyed" else set())


@either_way
@pytest.mark.parametrize("verb", ["reject", "expire", "resolve"])
def test_deciding_otherwise(till, verb, dies):
    def prepare(me):
        action = me.ask("unkeyed")
        if verb == "reject":
            return action, rejecting(till, action)
        if verb == "expire":
            till.past_its_time(action)
            return action, lambda: till.services.decisions.get(action["id"])
        till.payments.script[me.purchase].append(pay_and_hang_up)
        me.confirm(action)
        return action, resolving(till, action, "succeeded")

    seen = set()
    for me, action, status in at_every_point(till, dies, prepare):
        seen.add(status)
        outcomes = [word for word in till.ledger(action) if word != "started"]
        assert (status, len(me.told(action))) == (outcomes[-1] if outcomes else "pending", len(outcomes))
        assert len(me.recorded()) == (status == "succeeded")
        assert status != "rejected" or "No receipt" in me.told(action)[0]
        if status == "unknown":
            till.decide("resolve", action, status="failed")
    assert {"reject": "rejected", "expire": "expired", "resolve": "succeeded"}[verb] in seen


@either_way
@pytest.mark.parametrize("till", ["embedded"], indirect=True)
def test_confirming_what_settles_later(till, dies):
    def prepare(me):
        till.payments.slow.add(me.purchase)
        action = me.ask("keyed")
        return action, confirming(till, me, action)

    calls = set()
    for me, action, status in at_every_point(till, dies, prepare, first=14):  # until then it is as any other
        calls.add(len(till.payments.calls(me.purchase)))
        assert (status, len(me.told(action)), me.recorded(), len(holds(till, action))) == ("settling", 1, [], 1)
        till.payments.end(me.purchase, "succeeded")
        assert (till.look_again(action).status, len(me.told(action))) == ("succeeded", 2)
        assert me.paid() == me.recorded() == [(action["id"], 1000)]
    assert calls == {1, 2}  # so some stopped between the call and its record


@pytest.mark.parametrize(
    ("till", "end", "dies"), [("redis+postgres", "succeeded", False), ("embedded", "failed", True)], indirect=["till"]
)
def test_following(till, end, dies):
    def prepare(me):
        till.payments.slow.add(me.purchase)
        me.confirm(action := me.ask("keyed"))
        till.payments.end(me.purchase, end)
        till.a_lease_later(action)
        return action, recovering(till)

    ends = [
        (status, len(me.told(action)), len(me.recorded()), len(till.payments.calls(me.purchase)), holds(till, action))
        for me, action, status in at_every_point(till, dies, prepare)
    ]
    assert ends[5:] and ends == [(end, 2, end == "succeeded", 1, [])] * len(ends)


def stopped_once(till, me, action, condition):
    """Confirms, and freezes the worker at the first point where the condition holds."""
    mishap = Mishap(0)

    async def step():
        mishap.left, waiting = 1, mishap.woken
        mishap.stopped.clear()
        mishap.woken = type(waiting)()
        waiting.set()
        await mishap.stopped.wait()

    till.run(mishap.strike, confirming(till, me, action))
    while not condition():
        till.run(step)
    return mishap


def holds(till, action):
    return till.sql("SELECT 1 FROM supervisor_holds WHERE action_id = :id", id=action["id"])


def test_a_hold_whose_confirmation_the_store_lost_does_not_block_the_purchase(till):
    me = till.buyer()
    action = me.ask("keyed")
    forget = till.snapshot()
    with prone_to_mishaps(till):
        till.run(stopped_once(till, me, action, lambda: holds(till, action)).end, True)
    forget()
    till.search_ledger()
    assert (till.stored(action).status, me.paid()) == ("failed", [])
    assert me.confirm(me.ask("keyed")).status_code == 200


def test_a_call_whose_whole_record_the_store_lost_is_shown_to_staff(till):
    me, forget = till.buyer(), till.snapshot()
    action = me.ask("keyed")
    with prone_to_mishaps(till):
        till.run(stopped_once(till, me, action, me.paid).end, True)
    forget()
    till.search_ledger()
    till.recover()
    found = till.admin.get("/admin/actions?status=unknown").json()["items"][0]
    assert (found["id"], found["user"], found["result"]["reason"]) == (action["id"], me.id, "lost")
    assert found["recording"] == {"by": "hand", "fields": [], "checked": False}
    assert till.decide("resolve", action, status="succeeded", record=False).json()["code"] == "cannot_check"
    assert till.decide("resolve", action, status="succeeded", record=False, unchecked=True).status_code == 200
    assert len(till.payments.calls(me.purchase)) == 1


def test_a_client_that_polls_does_not_cost_the_customer_the_tools_reply(till):
    me = till.buyer()
    action = me.ask("keyed")
    with prone_to_mishaps(till):
        mishap = stopped_once(till, me, action, me.recorded)
        me.status_of(action)
        till.run(mishap.end, False)
    assert f"reference re_{action['id']}" in me.transcript()[-1]["text"]


def test_the_ledger_alone_stops_a_second_payment_where_the_preview_cannot_see_the_first(till):
    blind = "SELECT id, paid_minor, 0 AS refunded_minor FROM purchases WHERE id = :purchase_id AND user_id = :user_id"
    with till.replica({"in_sql": {"action": {"preview": blind}}}) as edited:

        def prepare(me):
            action = me.ask("in_sql")
            return action, confirming(edited, me, action)

        assert {(status, len(me.paid())) for me, _, status in at_every_point(edited, False, prepare)} == {
            ("succeeded", 1)
        }
