"""Tools that are slow, large, empty or broken, and a model that goes round in circles."""

import json

import pytest

from supervisor.errors import Unavailable
from supervisor.runners.engines import POOL
from tests.support.scripted import Calls


def use(lab, script, tool, arguments=None, *, then="Fine.", agent="lab", **budget):
    script.play(Calls((tool, arguments or {})), then)
    return lab.person("someone").say("Do it", agent=agent, budget=budget)


def last_result(script):
    return json.loads(script.requests[-1]["messages"][-1]["content"])


def test_the_deadline_interrupts_sql_and_frees_its_connection(lab, script):
    use(lab, script, "many")
    interrupted = 0
    for _ in range(10 * POOL):  # on a busy machine, a turn can run out of time before its query starts
        turn = use(lab, script, "endless", seconds=0.4)
        assert turn["status"] == "budget_exceeded"
        if (interrupted := interrupted + turn["usage"]["tool_calls"]) > POOL:
            break
    assert interrupted > POOL and use(lab, script, "many")["status"] == "answered"


def test_a_sync_tool_that_hangs_holds_up_neither_the_reply_nor_other_tools(lab, script, tmp_path):
    turn = use(lab, script, "stuck", {"until": str(tmp_path / "go")}, seconds=2)
    other = use(lab, script, "huge")
    (tmp_path / "go").touch()
    assert (turn["status"], turn["tool_calls"][0]["outcome"]) == ("budget_exceeded", "error")
    assert other["status"] == "answered"


def test_the_third_identical_call_ends_the_turn(lab, script):
    turn = use(lab, script, "many", then=Calls(("many", {})))
    assert (turn["status"], len(script.requests)) == ("budget_exceeded", 3)
    assert turn["reply"].count("ash") == 1


def test_calls_past_the_limit_do_not_run(lab, script):
    script.play(Calls(("many", {}), ("nothing", {}), ("huge", {})))
    turn = lab.person("someone").say("Do it", agent="lab", budget={"tool_calls": 2})
    assert (turn["status"], [call["tool"] for call in turn["tool_calls"]]) == ("budget_exceeded", ["many", "nothing"])


def test_a_flood_of_wrong_calls_ends_the_turn(lab, script):
    script.play(Calls(*(("many", {f"a{n}": 1}) for n in range(300))))
    turn = lab.person("someone").say("Do it", agent="lab")
    assert (turn["status"], len(turn["tool_calls"])) == ("budget_exceeded", 20)


@pytest.mark.parametrize("tool", ["many", "huge"])
def test_a_capped_result_says_that_it_was_cut(lab, script, tool):
    use(lab, script, tool)
    result = last_result(script)
    assert "cut" in result and "oak" not in str(result) and len(str(result)) < 13_000


def test_nothing_found_and_failed_differ_for_the_model_and_the_customer(lab, script):
    empty = use(lab, script, "nothing", then="There is none.")
    assert (last_result(script)["outcome"], empty["status"]) == ("empty", "answered")
    failed = use(lab, script, "broken", then="There is none.")
    assert (last_result(script)["outcome"], failed["status"]) == ("error", "failed")
    assert "There is none" not in failed["reply"] and "private_table_name" not in str([failed, script.requests])


def test_a_database_out_of_reach_is_a_503_and_closes_the_record(lab, script, monkeypatch):
    async def down(*_):
        raise Unavailable("The database cannot be reached.")

    monkeypatch.setattr("supervisor.runners.databases.Database.read", down)
    script.play(Calls(("many", {})))
    assert lab.person("unlucky").post("/chat", {"message": "Do it", "agent": "lab"}).status_code == 503
    assert [call["result"] for call in lab.admin.get("/admin/calls?user=unlucky").json()["items"]] == ["unavailable"]


def test_a_chain_that_answers_for_the_model_keeps_its_steps_to_itself(lab, script):
    assert use(lab, script, "both", then="It is AB-123.")["reply"] == "Both are read."


def test_an_agent_can_opt_out_of_the_check_of_facts(lab, script):
    assert use(lab, script, "many", then="It is AB-123.", agent="free")["reply"].endswith("show here.\nIt is AB-123.")


def test_a_tool_that_needs_a_role_is_neither_offered_nor_run_without_it(lab, script):
    turn = use(lab, script, "pay_scale")
    assert "pay_scale" not in str(script.requests[0]) and turn["tool_calls"][0]["outcome"] == "refused"
    script.play(Calls(("pay_scale", {})), "Fine.")
    assert lab.person("clerk", ["payroll"]).say("Do it", agent="lab")["tool_calls"][0]["outcome"] == "ok"
