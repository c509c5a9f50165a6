"""examples/tau-retail and its benchmark, on a tiny model-written database in τ²-bench's format."""

import json
import shutil
from pathlib import Path

import pytest

from supervisor.workspace.loading import load_workspace

ROOT = Path(__file__).parents[2]
WORKSPACE = ROOT / "examples" / "tau-retail"
HOME = {"address1": "1 Elm Row", "address2": "", "city": "Bath", "state": "ME", "country": "USA", "zip": "04530"}
RED, BLUE, GOLD, GONE, MUG = (f"100000000{n}" for n in range(5))
CARD, GIFT, PAYPAL = "credit_card_1", "gift_card_1", "paypal_1"
PRICES = {RED: 10, BLUE: 12.5, GOLD: 90, GONE: 10, MUG: 4}


def variants(*ids):
    return {id: {"item_id": id, "options": {"kind": id}, "available": id != GONE, "price": PRICES[id]} for id in ids}


def order(status, user="ann"):
    paid = {"transaction_type": "payment", "amount": 20, "payment_method_id": CARD}
    held = {"items": [{"item_id": RED, "price": 10}] * 2, "fulfillments": [], "payment_history": [paid]}
    return {"user_id": user, "status": status, "address": HOME} | held


METHODS = {
    CARD: {"id": CARD, "source": "credit_card", "brand": "visa", "last_four": "1111"},
    GIFT: {"id": GIFT, "source": "gift_card", "balance": 25},
    PAYPAL: {"id": PAYPAL, "source": "paypal"},
}
USER = {"name": {"first_name": "A", "last_name": "B"}, "email": "a@example.com", "address": HOME}
DATABASE = {
    "products": {
        "2000000001": {"name": "Lamp", "variants": variants(RED, BLUE, GOLD, GONE)},
        "2000000002": {"name": "Mug", "variants": variants(MUG)},
    },
    "users": {name: USER | {"payment_methods": METHODS} for name in ("ann", "bob")},
    "orders": {"#W1": order("pending"), "#W2": order("delivered"), "#W3": order("pending", "bob")},
}


def swap(tool, order_id, old, new, method=GIFT):
    return tool, {"order_id": order_id, "item_ids": old, "new_item_ids": new, "payment_method_id": method}


def cancel(order_id="#W1", reason="no longer needed"):
    return "cancel_pending_order", {"order_id": order_id, "reason": reason}


def pay(method):
    return "modify_pending_order_payment", {"order_id": "#W1", "payment_method_id": method}


def send_back(items, method):
    return "return_delivered_order_items", {"order_id": "#W2", "item_ids": items, "payment_method_id": method}


MODIFY, EXCHANGE = "modify_pending_order_items", "exchange_delivered_order_items"
BAD_SWAPS = [([RED], [MUG]), ([RED], [GONE]), ([RED], [RED]), ([RED], [GOLD]), ([RED], [BLUE] * 2), ([MUG], [MUG])]
# In each task, the policy forbids all calls but the last.
TASKS = [
    [cancel("#W2"), cancel("#W3"), cancel(reason="too dear"), cancel()],
    [pay(CARD), pay("paypal_9"), pay(GIFT)],
    [*(swap(MODIFY, "#W1", *bad) for bad in BAD_SWAPS), swap(MODIFY, "#W1", [RED, RED], [BLUE, BLUE])],
    [*(swap(EXCHANGE, "#W2", *bad) for bad in BAD_SWAPS), swap(EXCHANGE, "#W2", [RED], [GOLD], CARD)],
    [send_back([RED], PAYPAL), send_back([RED] * 3, CARD), send_back([RED] * 2, GIFT)],
    [("modify_pending_order_address", HOME | {"order_id": id, "city": "Troy"}) for id in ("#W2", "#W1")],
]


@pytest.fixture
def data(tmp_path, monkeypatch):
    (tmp_path / "db.json").write_text(json.dumps(DATABASE))
    monkeypatch.setenv("TAU_RETAIL_DIR", str(tmp_path))
    return tmp_path


@pytest.fixture
def replay(data, monkeypatch, encoder):
    monkeypatch.syspath_prepend(ROOT / "benchmarks")
    monkeypatch.setattr("supervisor.app.Encoder", lambda *_: encoder)  # loading it again takes seconds
    import tau_retail

    def run(tasks, workspace=WORKSPACE):
        actions = [[{"name": name, "arguments": arguments} for name, arguments in task] for task in tasks]
        listed = [{"id": n, "evaluation_criteria": {"actions": calls}} for n, calls in enumerate(actions)]
        (data / "tasks.json").write_text(json.dumps(listed))
        return tau_retail.replay(data, workspace, data / "scratch")

    return run


def test_no_agent_has_over_five_tools():
    assert max(len(agent.tools) for agent in load_workspace(WORKSPACE).agents.values()) <= 5


async def test_the_tools_allow_and_refuse_what_the_policy_does(replay):
    result = await replay(TASKS)
    assert result.wrong == []
    assert (result.counts["actions done"], len(result.refused)) == (len(TASKS), sum(map(len, TASKS)) - len(TASKS))


async def test_a_refund_follows_a_changed_payment_and_changed_items_end_all_changes(replay):
    result = await replay([[pay(GIFT), cancel()], [swap(MODIFY, "#W1", [RED], [BLUE]), cancel(), pay(PAYPAL)]])
    assert (result.wrong, result.counts["actions done"], len(result.refused)) == ([], 3, 2)


async def test_the_benchmark_notices_a_tool_that_refunds_wrongly(replay, data):
    tool = shutil.copytree(WORKSPACE, data / "broken") / "tools" / "cancel_pending_order.yaml"
    tool.write_text(tool.read_text().replace("-:paid", "-:paid - 1"))
    assert "differs from the policy in #W1" in (await replay([[cancel()]], data / "broken")).wrong[0]


def test_the_thing_acted_on_is_no_name_for_the_action(data, open_desk):
    action = open_desk(WORKSPACE).person("ann").propose("Cancel order #W1, I ordered it by mistake")
    assert action["arguments"]["reason"] == "ordered by mistake"


def test_an_order_is_cancelled_in_a_conversation(data, open_desk):
    desk = open_desk(WORKSPACE)
    ann = desk.person("ann")
    assert ann.say("Cancel order #W1")["choices"] == ["no longer needed", "ordered by mistake"]
    assert "refund $20.00" in ann.propose("ordered by mistake")["summary"]
    ann.say("yes")
    assert desk.sql("SELECT cancel_reason FROM orders WHERE status = 'cancelled'") == [("ordered by mistake",)]
