"""What a model is told of tasks, actions and earlier results."""

import json

import pytest

from supervisor.conversations.conversation import Conversation
from supervisor.conversations.masking import Masker
from supervisor.conversations.results import MOST_BYTES, ToolResult, to_keep
from tests.support.scripted import Calls


def briefing(script):
    return script.requests[0]["messages"][-1]["content"].partition("How things stand.")[2]


def stored(desk, me):
    return desk.run(desk.services.records.store.get, f"conversation:{me.conversation}")


def test_a_result_of_the_direct_path_is_seen_and_is_a_source(mixed, script, send_to):
    me = mixed.shopper()
    assert me.say("I want a refund")["usage"]["model_calls"] == 0
    send_to("billing")
    script.play("That one cost $480.00.")
    assert me.say("how dear was the machine")["reply"].startswith("That one cost $480.00.")
    [task] = [json.loads(line) for line in briefing(script).splitlines() if line.startswith('{"id"')]
    assert (task["tool"], task["asked_for"]) == ("issue_refund", "order_id")
    assert me.lamp in [choice["value"] for choice in task["choices_shown"]] and '"list_orders"' in briefing(script)


def test_a_proposal_and_a_rejection_are_seen_after_a_start_that_never_changes(mixed, script):
    me = mixed.shopper()
    script.play("Hello.")
    mixed.shopper().say("Something else", agent="billing")
    [first] = script.requests
    mixed.admin.post(f"/admin/actions/{me.queue(f'Refund {me.espresso}')['id']}/reject", {"reason": "Seal broken."})
    me.conversation = None
    action = me.propose(f"Refund {me.lamp}")
    script.play("Hello.")
    me.say("Something else", agent="billing")
    assert "Seal broken." in briefing(script) and action["summary"] in briefing(script)
    assert action["token"] not in json.dumps(script.requests)
    starts = [
        (each["tools"], each["messages"][0]["content"].partition("Today is")[0]) for each in (first, *script.requests)
    ]
    assert starts[0] == starts[1]


def test_a_result_is_not_given_past_the_callers_present_rights(lab, script):
    clerk, demoted = lab.person("clerk", ["payroll"]), lab.person("clerk")
    script.play(Calls(("pay_scale", {})), "Fine.")
    clerk.say("Do it", agent="lab")
    demoted.conversation = clerk.conversation
    for me, is_told in ((demoted, False), (lab.person("other", ["payroll"]), False), (clerk, True)):
        script.play("Fine.")
        me.say("Again", agent="lab")
        assert ("secret" in briefing(script)) == is_told


def test_a_result_leaves_the_prompt_with_its_turn(lab, script, monkeypatch):
    monkeypatch.setattr("supervisor.llm.access.MAX_TURNS", 2)
    me = lab.person("someone")
    script.play(Calls(("many", {})), "Fine.")
    me.say("Do it", agent="lab")
    for is_told in (True, False):
        script.play("Fine.")
        me.say("Again", agent="lab")
        assert ("elm" in briefing(script)) == is_told


def test_results_are_erased_with_the_conversation_and_one_without_them_opens(lab, script):
    me = lab.person("leaving")
    script.play(Calls(("many", {})), "Fine.")
    me.say("Do it", agent="lab")
    record = json.loads(stored(lab, me))
    assert "elm" in json.dumps(record.pop("results")) and Conversation.parse(json.dumps(record)).results == []
    assert lab.admin.request("DELETE", "/admin/users/leaving").status_code == 200
    assert stored(lab, me) is None


def test_with_no_model_none_is_stored(shop):
    me = shop.shopper()
    me.say(f"Where is my order {me.bottle}?")
    assert json.loads(stored(shop, me))["results"] == []


def result(number, rows):
    known = {"turn_id": "t", "rights": "", "agent": "a", "tool": "t", "outcome": "ok", "text": ""}
    return ToolResult(arguments={"n": number}, rows=rows, **known)


def test_what_is_kept_is_masked():
    rows = [{"pin": 8642, "note": ["code 86-42"], "card": "4111 1111 1111 1111", "size": 7}]
    [kept] = to_keep([result(1, rows)], Masker({"8642": "pin"}))
    assert not any(part in kept.model_dump_json() for part in ("86", "4111 1111")) and kept.rows[0]["size"] == 7


@pytest.mark.parametrize("rows", [[{"text": "x" * 100}] * 500, [{"text": "x" * 50_000}]])
def test_what_is_kept_is_bounded_and_says_that_it_was_cut(rows):
    kept = to_keep([result(n % 30, rows) for n in range(60)], Masker())
    assert sum(each.size for each in kept) <= MOST_BYTES and len(kept) <= 12
    assert kept[-1].arguments == {"n": 29} and all(each.cut for each in kept)
