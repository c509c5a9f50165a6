"""An agent passes a request to the one that can serve it."""

import json

import pytest

from tests.support.scripted import Calls


def to(agent, tool="transfer"):
    return Calls((tool, {"agent": agent}))


def agents_of(turn):
    return [route["agent"] for route in turn["routes"]]


def targets(request, name="transfer"):
    [tool] = [tool["function"] for tool in request["tools"] if tool["function"]["name"] == name]
    return set(tool["parameters"]["properties"]["agent"]["enum"])


def test_the_next_agent_serves_it_and_knows_what_the_first_found(desk, script, send_to):
    me = desk.shopper()
    send_to("shipping")
    track, refund = Calls(("track_shipment", {"order_id": me.bottle})), Calls(("issue_refund", {"order_id": me.lamp}))
    script.play(track, to("billing"), refund, f"It travels as {me.tracking}.")
    turn = me.say("Where is the bottle? And refund the lamp")
    assert (agents_of(turn), turn["usage"]["model_calls"]) == (["shipping", "billing"], 4)
    assert turn["reply"].startswith(f"It travels as {me.tracking}.\n\nRefund $42.50")
    assert me.tracking in json.dumps(script.requests[2]) and "track_shipment" not in json.dumps(script.requests[2])


def test_the_follow_up_stays_with_the_one_that_answered(mixed, script, send_to, monkeypatch):
    me = mixed.shopper()
    send_to("shipping")
    script.play(to("billing"), "Which month was that?")
    assert me.say("Something is odd")["reply"] == "Which month was that?"
    monkeypatch.undo()
    assert agents_of(me.say("last May")) == ["billing"]


def test_only_agents_that_the_caller_may_use_are_offered_or_reached(lab, script, send_to):
    send_to("lab")
    script.play(to("payroll"), "I cannot.")
    assert agents_of(lab.person("someone").say("Pay")) == ["lab"]
    assert targets(script.requests[0]) == {"free", "third", "fourth", "far"}
    assert "payroll" not in json.dumps(script.requests[0]) and "- far: Elsewhere." in json.dumps(script.requests[0])
    script.play(to("payroll"), "Here.")
    assert agents_of(lab.person("clerk", ["payroll"]).say("Pay")) == ["lab", "payroll"]


def test_a_request_that_names_its_agent_stays_there(lab, script):
    script.play(to("free"), "Fine.")
    assert agents_of(lab.person("someone").say("Do it", agent="lab")) == ["lab"]
    assert "transfer" not in json.dumps(script.requests[0])


@pytest.mark.parametrize(
    ("steps", "reached"),
    [
        ([to("free"), to("lab")], ["lab", "free"]),
        ([to("free"), to("fourth"), to("far")], ["lab", "free", "fourth"]),
        ([to(["free"]), to("lab")], ["lab"]),
    ],
)
def test_a_request_neither_circles_nor_travels_far(lab, script, send_to, steps, reached):
    send_to("lab")
    script.play(*steps)
    turn = lab.person("someone").say("Do it")
    assert (agents_of(turn), turn["status"], len(script.requests)) == (reached, "declined", len(reached) + 1)


def test_agents_share_the_budget(lab, script, send_to):
    send_to("lab")
    script.play(Calls(("many", {})), to("fourth"), Calls(("nothing", {})), "Fine.")
    turn = lab.person("someone").say("Do it", budget={"tool_calls": 1})
    assert (turn["status"], turn["usage"]["tool_calls"]) == ("budget_exceeded", 1)


def test_a_remote_agent_answers_and_has_that_turn_as_its_own(lab, script, send_to):
    me = lab.person("someone")
    send_to("lab")
    script.play(to("far"), "From afar.")
    turn = me.say("Do it")
    assert (agents_of(turn), turn["reply"], script.requests[1]["model"]) == (["lab", "far"], "From afar.", "far")
    send_to("far")
    me.say("And then")
    assert [message["content"] for message in script.requests[2]["messages"]] == ["Do it", "From afar.", "And then"]


def test_a_tool_of_that_name_stays_the_agents_own(lab, script, send_to):
    send_to("third")
    script.play(Calls(("transfer", {})), to("lab", "transfer_to_agent"), "Fine.")
    turn = lab.person("someone").say("Do it")
    assert (agents_of(turn), turn["tool_calls"][0]["outcome"]) == (["third", "lab"], "ok")


@pytest.mark.parametrize(("roles", "told"), [([], "a tool that you do not have"), (["payroll"], "the lab agent")])
def test_the_prompt_names_no_tool_that_the_agent_lacks(lab, script, send_to, roles, told):
    send_to("third")
    script.play("Fine.")
    lab.person("someone", roles).say("Do it")
    sent = json.dumps(script.requests[0])
    assert f"(use {told})" in sent and "pay_scale" not in sent and "propose" not in sent
