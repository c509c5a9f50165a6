"""Switches, daily limits and expiry."""

from functools import partial

import pytest

from tests.actions.tills import code_of, together
from tests.support.servers import eventually


def switch(till, name, on):
    till.admin.request("PUT", f"/admin/controls/{name}", {"on": on}).raise_for_status()


def test_a_tool_paused_on_one_replica_is_paused_on_all(till):
    me = till.buyer()
    action = me.ask("in_sql")
    with till.replica() as other:
        switch(other, "paused/in_sql", True)
        answers = [me.confirm(action), till.decide("confirm", action)]
        turn = me.say(f"Refund $20 of {me.purchase}", agent="in_sql")
        switch(other, "paused/in_sql", False)
    assert ([code_of(answer) for answer in answers], me.paid()) == ([(409, "paused")] * 2, [])
    assert [each["id"] for each in turn["actions"]] == [action["id"]]
    assert me.confirm(action).status_code == 200


def test_all_to_staff_takes_new_and_pending_actions_from_customers(till):
    me = till.buyer()
    earlier = me.ask("in_sql")
    switch(till, "all-to-staff", True)
    later, refusal = me.ask("in_sql", 20), me.confirm(earlier)
    switch(till, "all-to-staff", False)
    assert (code_of(me.confirm(later)), code_of(refusal)) == ((202, "pending"), (403, "needs_staff"))
    waiting = till.admin.get("/admin/actions?status=pending&approver=admin").json()["items"]
    assert [item["id"] for item in waiting[:2]] == [later["id"], earlier["id"]]
    assert (me.paid(), till.decide("confirm", earlier).json()["decided_by"]) == ([], "staff-1")


@pytest.mark.parametrize(("limit", "allowed"), [({"count": 3}, 3), ({"amount": {"USD": 45}}, 4)])
def test_a_daily_limit_holds_when_customers_race_on_two_replicas(till, limit, allowed):
    limited = {"in_sql": {"action": {"daily_limit": limit}}}
    with till.replica(limited) as one, till.replica(limited) as two:
        buyers = [replica.buyer() for replica in (one, two) * 4]
        actions = [me.ask("in_sql") for me in buyers]
        answers = together([partial(me.confirm, action) for me, action in zip(buyers, actions, strict=True)])
        turned_away = [action for action, answer in zip(actions, answers, strict=True) if answer.status_code == 403]
        assert (sum(len(me.paid()) for me in buyers), len(turned_away)) == (allowed, 8 - allowed)
        assert one.buyer().ask("in_sql")["needs_staff"]
        assert one.decide("confirm", turned_away[0]).status_code == 200


def test_an_action_expires_and_the_customer_is_told_with_no_one_asking(open_till, backend):
    me = open_till(backend, housekeeping=True, action_ttl_seconds=1).buyer()
    action = me.say(f"Refund $10 of {me.purchase}", agent="in_sql")["actions"][0]
    assert "in time" in eventually(lambda: me.told(action))[0]
    assert (code_of(me.confirm(action)), me.paid()) == ((409, "expired"), [])
