"""An action on a list holds each of its items."""

from functools import partial

import pytest

from supervisor.caller import Caller
from supervisor.toolkit.calls import Calls
from tests.actions.payments import pay_and_hang_up
from tests.actions.tills import together

THEIRS = "FROM purchases WHERE user_id = :user_id AND id IN :purchase_ids"
# Only the hold, and the preview that follows it, stop a second refund.
REFUND = {"run": f"INSERT INTO refunds SELECT :action_id, id, paid_minor, 'credit' {THEIRS}", "rows": "any"}
TIMES = "(SELECT COUNT(*) FROM refunds WHERE purchase_id = purchases.id) AS times"
PARAMETERS = {"purchase_ids": {"many": True}}
ACTION = {
    "resource": "purchase_ids",
    "preview": f"SELECT id, {TIMES} {THEIRS} ORDER BY id",
    "summary": "Refund {{ purchase_ids }}",
    **dict.fromkeys(["let", "refuse", "admin_if", "amount"]),
}
IN_SQL = {"parameters": PARAMETERS, "action": ACTION, "sql": [REFUND], "reply": "Done."}
CALL = {"method": "POST", "url": "${PAYMENTS_URL}/unkeyed", "json": {"purchase": "{{ id }}", "amount_minor": 1}}
CALL_OUT = {"parameters": PARAMETERS, "action": ACTION | {"then": [REFUND]}, "http": CALL, "reply": "Done."}
TOOLS = {"in_sql": IN_SQL, "unkeyed": CALL_OUT}


@pytest.fixture(scope="module")
def lists(till):
    """`keyed` stays as it is, with the resource `purchase_id`."""
    with till.replica(TOOLS) as replica:
        yield replica


def owner_of(lists, count):
    buyer = lists.buyer()
    ids = [f"{buyer.purchase}-{n:03}" for n in range(count)]
    rows = ", ".join(f"('{each}', '{buyer.id}', 100)" for each in ids)
    lists.sql(f"INSERT INTO purchases VALUES {rows}")
    return buyer, ids


def propose(lists, buyer, tool, **arguments):
    calls = Calls(lists.services, Caller(buyer.id))
    return lists.run(calls.call, calls.new_context(), tool, arguments).action.for_customer().model_dump(mode="json")


def refunded(lists, buyer):
    query = "SELECT purchase_id FROM refunds JOIN purchases p ON p.id = purchase_id WHERE user_id = :user ORDER BY 1"
    return [purchase for (purchase,) in lists.sql(query, user=buyer.id)]


def decide(lists, buyer, action):
    """Without waiting for one that another action holds up."""
    lists.run(lists.services.decisions.confirm_as_customer, action["id"], Caller(buyer.id), action["token"], 0)


def outcomes(lists, buyer, actions):
    for _ in range(5):
        lists.run(lists.services.decisions.worker.tasks.drain, 60)
        for action in actions:
            lists.a_lease_later(action)
        lists.recover()
        if "running" not in (statuses := [buyer.status_of(action) for action in actions]):
            break
    return statuses


@pytest.mark.parametrize("tools", [("in_sql", "in_sql"), ("unkeyed", "unkeyed"), ("unkeyed", "in_sql")])
def test_of_two_overlapping_lists_in_a_race_one_runs(lists, tools):
    for _ in range(3):
        buyer, ids = owner_of(lists, 40)
        wanted = [ids[:30], ids[:9:-1]]
        actions = [propose(lists, buyer, tool, purchase_ids=each) for tool, each in zip(tools, wanted, strict=True)]
        together([partial(decide, lists, buyer, action) for action in actions])
        statuses = outcomes(lists, buyer, actions)
        assert sorted(statuses) == ["stale", "succeeded"]
        assert refunded(lists, buyer) == sorted(wanted[statuses.index("succeeded")])
        assert bool(lists.payments.paid[min(wanted[0])]) == (tools[0] == "unkeyed" and statuses[0] == "succeeded")


def test_an_unknown_outcome_holds_each_item_and_no_other(lists):
    buyer, (a, b, c, d) = owner_of(lists, 4)
    lists.payments.script[a].append(pay_and_hang_up)
    unknown = propose(lists, buyer, "unkeyed", purchase_ids=[a, b])
    buyer.confirm(unknown)
    assert buyer.status_of(unknown) == "unknown"

    overlapping = propose(lists, buyer, "in_sql", purchase_ids=[c, b])
    single = propose(lists, buyer, "keyed", purchase_id=b, amount=1)
    for held in (overlapping, single):
        buyer.confirm(held)
        assert lists.stored(held).result.reason == "held"
    assert buyer.confirm(propose(lists, buyer, "in_sql", purchase_ids=[c, d])).json()["status"] == "succeeded"

    lists.decide("resolve", unknown, status="succeeded")
    assert refunded(lists, buyer) == [a, b, c, d]
    assert not lists.sql("SELECT 1 FROM supervisor_holds WHERE action_id = :id", id=unknown["id"])


def test_the_same_list_in_another_order_is_the_same_request(lists):
    buyer, (a, b, c) = owner_of(lists, 3)
    first, again, other = (propose(lists, buyer, "in_sql", purchase_ids=ids) for ids in ([a, b], [b, a, b], [b, c]))
    assert first["id"] == again["id"] != other["id"]


def test_a_long_list_is_confirmed_by_a_process_that_did_not_propose_it(till, lists):
    buyer, ids = owner_of(lists, 1000)
    action = propose(lists, buyer, "in_sql", purchase_ids=ids)
    with till.replica(TOOLS) as restarted:
        assert buyer.at(restarted).confirm(action).json()["status"] == "succeeded"
    assert refunded(lists, buyer) == ids
