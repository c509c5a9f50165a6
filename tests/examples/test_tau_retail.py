"""examples/tau-retail and its benchmark, on a tiny model-written database in τ²-bench's format."""

import json
import shutil
from pathlib import Path

import pytest

from supervisor.workspace.loading import load_workspace
from tests.support.scripted import PRICES as PRICES_OF_THE_MODEL
from tests.support.tau_players import GoldPlayer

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
    "orders": {"#W1000001": order("pending"), "#W1000002": order("delivered"), "#W1000003": order("pending", "bob")},
}


def swap(tool, order_id, old, new, method=GIFT):
    return tool, {"order_id": order_id, "item_ids": old, "new_item_ids": new, "payment_method_id": method}


def cancel(order_id="#W1000001", reason="no longer needed"):
    return "cancel_pending_order", {"order_id": order_id, "reason": reason}


def pay(method):
    return "modify_pending_order_payment", {"order_id": "#W1000001", "payment_method_id": method}


def send_back(items, method):
    return "return_delivered_order_items", {"order_id": "#W1000002", "item_ids": items, "payment_method_id": method}


MODIFY, EXCHANGE = "modify_pending_order_items", "exchange_delivered_order_items"
BAD_SWAPS = [([RED], [MUG]), ([RED], [GONE]), ([RED], [RED]), ([RED], [GOLD]), ([RED], [BLUE, GOLD]), ([MUG], [MUG])]
# In each task, the policy forbids all calls but the last.
TASKS = [
    [cancel("#W1000002"), cancel("#W1000003"), cancel(reason="too dear"), cancel()],
    [pay(CARD), pay("paypal_9"), pay(GIFT)],
    [*(swap(MODIFY, "#W1000001", *bad) for bad in BAD_SWAPS), swap(MODIFY, "#W1000001", [RED, RED], [BLUE, BLUE])],
    [*(swap(EXCHANGE, "#W1000002", *bad) for bad in BAD_SWAPS), swap(EXCHANGE, "#W1000002", [RED], [GOLD], CARD)],
    [send_back([RED], PAYPAL), send_back([RED] * 3, CARD), send_back([RED] * 2, GIFT)],
    [("modify_pending_order_address", HOME | {"order_id": id, "city": "Troy"}) for id in ("#W1000002", "#W1000001")],
]


@pytest.fixture
def data(tmp_path, monkeypatch):
    (tmp_path / "db.json").write_text(json.dumps(DATABASE))
    monkeypatch.setenv("TAU_RETAIL_DIR", str(tmp_path))
    return tmp_path


@pytest.fixture
def replay(data, monkeypatch, encoder):
    monkeypatch.syspath_prepend(ROOT / "benchmarks")
    monkeypatch.setattr("supervisor.app.built.Encoder", lambda *_: encoder)  # loading it again takes seconds
    import tau_retail_replay

    def run(tasks, workspace=WORKSPACE):
        actions = [[{"name": name, "arguments": arguments} for name, arguments in task] for task in tasks]
        listed = [{"id": n, "evaluation_criteria": {"actions": calls}} for n, calls in enumerate(actions)]
        (data / "tasks.json").write_text(json.dumps(listed))
        return tau_retail_replay.replay(data, workspace, data / "scratch")

    return run


def test_no_agent_has_over_five_tools():
    assert max(len(agent.tools) for agent in load_workspace(WORKSPACE).agents.values()) <= 5


async def test_the_tools_allow_and_refuse_what_the_policy_does(replay):
    result = await replay(TASKS)
    assert result.wrong == []
    assert (result.counts["actions done"], len(result.refused)) == (len(TASKS), sum(map(len, TASKS)) - len(TASKS))


async def test_a_refund_follows_a_changed_payment_and_changed_items_end_all_changes(replay):
    result = await replay([[pay(GIFT), cancel()], [swap(MODIFY, "#W1000001", [RED], [BLUE]), cancel(), pay(PAYPAL)]])
    assert (result.wrong, result.counts["actions done"], len(result.refused)) == ([], 3, 2)


async def test_the_benchmark_notices_a_tool_that_refunds_wrongly(replay, data):
    tool = shutil.copytree(WORKSPACE, data / "broken") / "tools" / "cancel_pending_order.yaml"
    tool.write_text(tool.read_text().replace("-:paid", "-:paid - 1"))
    assert "differs from the policy in #W1000001" in (await replay([[cancel()]], data / "broken")).wrong[0]


def test_the_thing_acted_on_is_no_name_for_the_action(data, open_desk):
    action = open_desk(WORKSPACE).person("ann").propose("Cancel order #W1000001, I ordered it by mistake")
    assert action["arguments"]["reason"] == "ordered by mistake"


def test_an_order_is_cancelled_in_a_conversation(data, open_desk):
    desk = open_desk(WORKSPACE)
    ann = desk.person("ann")
    assert ann.say("Cancel order #W1000001")["choices"] == ["no longer needed", "ordered by mistake"]
    assert "refund $20.00" in ann.propose("ordered by mistake")["summary"]
    ann.say("yes")
    assert desk.sql("SELECT cancel_reason FROM orders WHERE status = 'cancelled'") == [("ordered by mistake",)]


def test_an_item_is_found_in_the_order_that_the_same_message_names(data, open_desk):
    desk = open_desk(WORKSPACE)
    last_line = "SELECT max(rowid) FROM order_items WHERE order_id = '#W1000002'"
    desk.sql(f"UPDATE order_items SET item_id = :mug WHERE rowid = ({last_line})", mug=MUG)
    turn = desk.person("ann").say("Return the mug from #W1000002")
    assert turn["reply"].startswith("Which payment method?"), turn["reply"]


def test_no_question_asks_for_an_id(data, open_desk):
    desk = open_desk(WORKSPACE)
    assert desk.person("ann").say("Start a return")["choices"][1] == "#W1000002: Lamp, Lamp (delivered)"
    assert "to visa 1111" in desk.person("ann").say("I want to cancel order #W1000001, I no longer need it")["reply"]
    turn = desk.person("ann").say("Change the payment method of #W1000001")
    assert turn["choices"] == ["visa 1111", "gift card", "paypal"]


async def test_the_trials_pass_the_expected_calls_and_fail_a_wrong_one(replay, data, model, monkeypatch, capsys):
    import tau_retail
    from tau_retail_replay import as_sent

    def task(id, call, told=()):
        criteria = {"actions": [{"name": call[0], "arguments": call[1]}], "communicate_info": list(told)}
        return {"id": id, "user_scenario": {"instructions": {"reason_for_call": id}}, "evaluation_criteria": criteria}

    def alter(id, arguments):
        return arguments | {"reason": "ordered by mistake"} if id == "errs" else arguments

    tasks = [task("right", send_back([RED, RED], GIFT)), task("errs", cancel())]
    (data / "tasks.json").write_text(json.dumps(tasks))
    (data / "policy.md").write_text("Be fair.")
    agents = {name: agent.tools for name, agent in load_workspace(WORKSPACE).agents.items()}
    model.play(GoldPlayer(tasks, agents, as_sent, alter))
    for name, value in (PRICES_OF_THE_MODEL | {"direct": "false"}).items():
        monkeypatch.setenv(f"SUPERVISOR_{name.upper()}", str(value))
    options = tau_retail.parsed([str(data), "--model", "openai-chat:scripted", "--out", str(data / "out.jsonl")])
    assert await tau_retail.run(options, data)
    trials = [json.loads(line) for line in (data / "out.jsonl").read_text().splitlines()]
    assert (
        sorted((trial["task"], trial["faults"]) for trial in trials)
        == [("errs", ["#W1000001 differs"])] * 2 + [("right", [])] * 2
    )
    assert sum(trial["usd"] + trial["customer_usd"] for trial in trials) == pytest.approx(model.usd)
    assert capsys.readouterr().out.count("0.500") == 2


def test_pass_k_is_the_chance_that_k_trials_all_pass(replay):
    from tau_retail_trials import Trial, pass_hat

    trials = [Trial("a", "flat", faults) for faults in ([], [], ["x"])] + [Trial("b", "flat")] * 3
    assert [pass_hat(trials, k) for k in (1, 2, 3)] == pytest.approx([5 / 6, 2 / 3, 1 / 2])
