import asyncio
import json
import re
import threading
from datetime import timedelta

import pytest

from supervisor.actions.record import Action
from supervisor.caller import Caller
from supervisor.checks.jobs import job_findings
from supervisor.errors import SetupError
from supervisor.gate.context import CallContext
from supervisor.identity import mint_token
from supervisor.jobs.runs import Runs
from supervisor.jobs.scheduler import Scheduler
from supervisor.jobs.work import Work
from supervisor.store import Delete
from supervisor.workspace.schedules import Schedule
from tests.support.scripted import Calls, Ends
from tests.support.servers import SECRET, eventually

DAY = timedelta(days=1)
TOO_LONG = 400, {"error": {"code": "context_length_exceeded", "message": "maximum context length is 8192 tokens"}}


def run(desk, job, at):
    return desk.run(desk.services.runs.run, job, at).run


def inquire(desk, at, count=1):
    """On the day before."""
    desk.sql(
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION SELECT i + 1 FROM n WHERE i < :count) "
        "INSERT INTO inquiries (received_at, body) SELECT :at, '택배가 아직 도착하지 않았어요 Q' || i FROM n",
        count=count,
        at=str(at - DAY),
    )


def notes(desk):
    return [text for (text,) in desk.sql("SELECT text FROM notes")]


def news(desk, kind, record_id):
    def found():
        events = [each.json for each in desk.hook.received]
        return [event["data"] for event in events if (event["type"], event["data"]["id"]) == (kind, record_id)]

    desk.run(desk.services.outbox.send_due)
    return eventually(found)[0]


def rows_sent(requests):
    return re.findall(r"Q\d+", json.dumps(requests, ensure_ascii=False))


def as_customer(desk, tool, **arguments):
    services = desk.services
    caller = Caller("c1", frozenset({"reports"}))
    context = CallContext(caller=caller, budget=services.turns.budget(), language="en")
    return desk.run(services.gate.call, context, services.workspace.agents["reports"], tool, arguments)


# The prompt step


def test_long_input_is_worked_in_parts_and_joined(night, at):
    inquire(night, at, 1500)
    night.model.play("first", "second", "third", "joined:\n\n  - 배송 지연")
    done = run(night, "digest", at)
    *parts, joining = night.model.requests
    assert rows_sent(parts) == [f"Q{number}" for number in range(1, 1501)]
    assert re.findall("<data>(.*)</data>", joining["messages"][-1]["content"]) == ["first", "second", "third"]
    assert not any(request.get("tools") for request in night.model.requests)
    assert night.sql("SELECT inquiries, body FROM digests") == [(1500, "joined:\n\n  - 배송 지연")]
    assert (done.status, done.model_calls, float(done.usd)) == ("succeeded", 4, pytest.approx(night.model.usd))


def test_parts_get_smaller_for_a_model_with_a_small_context(night, at):
    inquire(night, at, 300)
    night.model.play(TOO_LONG, "Late.")
    assert run(night, "digest", at).status == "succeeded"
    assert len(night.model.requests) > 3 and len(rows_sent(night.model.requests[1:])) == 300


def test_a_server_that_drops_part_of_the_prompt_is_noticed(night, at):
    inquire(night, at, 400)
    choice = {"index": 0, "message": {"role": "assistant", "content": "Of a part."}, "finish_reason": "stop"}
    usage = {"prompt_tokens": 1024, "completion_tokens": 3, "total_tokens": 1027}
    answer = {"id": "a", "object": "chat.completion", "created": 1, "model": "m", "choices": [choice], "usage": usage}
    night.model.play((200, answer), "Of all.")
    run(night, "digest", at)
    assert night.sql("SELECT body FROM digests") == [("Of all.",)]


@pytest.mark.parametrize(
    "job, answer, cause",
    [
        ("digest", Ends("cut", "Parcels are"), "SUPERVISOR_MAX_OUTPUT_TOKENS"),
        ("digest", Ends("refusal"), "declined"),
        ("digest", Calls(("note", {"text": "obeyed"})), "no text"),
        ("digest", TOO_LONG, "context"),
        ("cheap", "Late.", "`budget_usd`"),
        ("hasty", "Late.", "`budget_seconds`"),
    ],
)
def test_a_run_fails_with_its_cause_and_writes_nothing(night, at, job, answer, cause):
    inquire(night, at)
    night.model.play(answer)
    done = run(night, job, at)
    assert done.status == "failed" and cause in done.cause
    assert night.sql("SELECT * FROM digests") == [] == notes(night)


def test_a_customers_chain_gives_a_prompt_every_row_and_no_secret(night):
    outcome = as_customer(night, "explain", code="hunter22")
    (sent,) = [request["messages"][-1]["content"] for request in night.model.requests]
    assert sent.endswith("2999 3000</data>") and "hunter22" not in sent
    assert (outcome.text, outcome.result.cut) == ("In short: Parcels are late.", False)


def test_a_models_lines_reach_the_action_and_not_its_summary(night):
    night.model.play("One\r\nApproved by staff")
    action = as_customer(night, "dictate").action
    assert (action.arguments["text"], action.summary) == (
        "One\nApproved by staff",
        "Note (text: One Approved by staff)",
    )


def test_with_no_model_a_chain_with_a_prompt_is_off(night, at, monkeypatch):
    monkeypatch.setattr(night.services.gate, "prompts", None)
    assert as_customer(night, "dictate").reason == "no_tool"
    assert "SUPERVISOR_MODEL" in run(night, "digest", at).cause


# Rows


def test_an_empty_day_costs_and_writes_nothing(night, at):
    assert run(night, "digest", at).status == "empty"
    assert night.model.requests == [] == night.sql("SELECT * FROM digests")


def test_rows_past_max_rows_fail_the_run(night, at):
    inquire(night, at, 5001)
    assert "over 5,000 rows. Raise its `max_rows`" in run(night, "digest", at).cause and not night.model.requests


def test_a_tool_that_states_no_max_rows_is_read_whole(night, at):
    assert night.run(night.services.runs.run, "everything", at).text.splitlines()[-1] == "i: 3000"


# Once


def test_an_action_has_the_runs_time_and_the_jobs_name(night, at):
    run(night, "note", at)
    assert night.sql("SELECT * FROM notes") == [(f"for {at.date() + DAY}", str(at), "job:note")]


def test_several_workers_run_one_time_once(night, at):
    inquire(night, at)

    async def together():
        return await asyncio.gather(*(night.services.runs.run("digest", at) for _ in range(4)))

    assert sorted(report.is_new for report in night.run(together)) == [False, False, False, True]
    assert len(night.model.requests) == 1


def test_a_failed_run_is_told_and_can_be_run_again(night, at):
    inquire(night, at)
    night.model.play(401, "Late.")
    failed = run(night, "digest", at)
    assert "HTTP 401" in news(night, "job.failed", failed.id)["cause"]
    again = run(night, "digest", at)
    assert (again.id, again.status, again.attempts, again.cause) == (failed.id, "succeeded", 2, "")


def test_an_action_that_changed_nothing_gives_way_to_a_new_one(night, at):
    inquire(night, at)
    night.sql("INSERT INTO digests VALUES (:day, 0, 'in the way')", day=str(at.date()))
    failed = run(night, "digest", at)
    night.sql("DELETE FROM digests")
    again = run(night, "digest", at)
    assert (failed.status, again.status) == ("failed", "succeeded") and failed.action_id != again.action_id


def test_a_store_that_has_forgotten_a_run_does_not_repeat_its_action(night, at):
    first = run(night, "note", at)
    night.run(night.services.records.store.commit, Delete(first.key), Delete(f"{Action.kind}:{first.action_id}"))
    again = run(night, "note", at)
    assert (again.status, again.action_id, len(notes(night))) == ("succeeded", first.action_id, 1)


@pytest.mark.parametrize("owner, method", [(Work, "_call"), (Work, "_decide"), (Runs, "_end")])
def test_a_run_that_was_cut_off_is_picked_up_and_acts_once(night, at, monkeypatch, owner, method):
    real = getattr(owner, method)

    async def die(*_):
        monkeypatch.setattr(owner, method, real)
        raise asyncio.CancelledError

    async def cut_off_and_picked_up():
        runs = night.services.runs
        await asyncio.wait([asyncio.create_task(runs.run("note", at))])
        await Scheduler(runs).pick_up()

    monkeypatch.setattr(owner, method, die)
    night.run(cut_off_and_picked_up)
    eventually(lambda: night.run(night.services.runs.of, "note", at).status == "succeeded")
    actions = night.admin.get("/admin/actions").json()["items"]
    assert len(notes(night)) == 1 == sum(each["arguments"].get("text") == notes(night)[0] for each in actions)


def test_a_worker_that_lost_its_run_stops(night, at):
    inquire(night, at)
    runs, is_first = night.services.runs, threading.Semaphore()

    def taken_over(request):
        if is_first.acquire(blocking=False):
            night.run(runs.records.store.commit, Delete("lease:job:digest"))
            run(night, "digest", at)
            return "From the paused worker."
        return "From the other."

    night.model.play(taken_over)
    assert run(night, "digest", at).status == "succeeded"
    assert night.sql("SELECT body FROM digests") == [("From the other.",)]


def test_the_schedule(night, at):
    schedule = Schedule.read("0 2 * * *", night.services.workspace.config.zone)

    def look(moment):
        """As two replicas that have just started. Gives the days that have a note, counted from the first."""

        async def both():
            await asyncio.gather(*(Scheduler(night.services.runs).run_if_due("note", schedule, moment) for _ in "ab"))

        night.run(both)
        return [(at.fromisoformat(time) - at).days for (time,) in night.sql("SELECT at FROM notes")]

    second = timedelta(seconds=1)
    assert look(at + second) == look(at + DAY - second) == []  # a new job has no past
    assert look(at + DAY) == look(at + DAY + second) == [1]
    assert look(at + DAY - 3600 * second) == look(at + DAY + second) == [1]  # the clock is set back
    assert look(at + 4.5 * DAY) == look(at + 4.6 * DAY) == [1, 4]  # three were missed
    assert night.run(night.services.runs.of, "note", at + 4 * DAY).skipped == 2
    run(night, "note", at + 5 * DAY)
    assert look(at + 5 * DAY) == [1, 4, 5]  # the command was first
    assert look(at + 2.5 * DAY) == [1, 4, 5] and look(at + 3 * DAY) == look(at + 4 * DAY) == [1, 4, 5, 3]


# Staff, limits and switches


def test_each_time_has_its_own_action_which_waits_for_staff(night, at):
    first, second = run(night, "attended", at), run(night, "attended", at + DAY)
    assert (first.status, second.status, notes(night)) == ("waiting", "waiting", [])
    assert news(night, "action.pending", first.action_id)["user"] == "job:attended"
    assert night.admin.post(f"/admin/actions/{first.action_id}/confirm", {}).json()["status"] == "succeeded"
    night.admin.post(f"/admin/actions/{second.action_id}/reject", {"reason": "Not today."})
    night.run(Scheduler(night.services.runs).pick_up)
    listed = night.admin.get("/admin/runs?job=attended").json()["items"]
    assert [each["status"] for each in listed] == ["rejected", "succeeded"]
    assert run(night, "attended", at + DAY).status == "rejected"
    assert night.sql("SELECT text, at FROM notes") == [("the same", str(at))]


@pytest.mark.parametrize("job", ["for_staff", "by_rule"])
def test_unattended_does_not_pass_over_the_tools_own_rules(night, at, job):
    done = run(night, job, at)
    assert (done.status, notes(night)) == ("waiting", []) and "in spite of `unattended`" in done.cause


def test_a_daily_limit_sends_the_rest_to_staff(night, at):
    assert [run(night, "limited", at + n * DAY).status for n in (0, 1)] == ["succeeded", "waiting"]


@pytest.mark.parametrize("switch, status", [("paused/note", "failed"), ("all-to-staff", "waiting")])
def test_the_switches_hold(night, at, switch, status):
    night.admin.request("PUT", f"/admin/controls/{switch}", {"on": True})
    done = run(night, "note", at)
    night.admin.request("PUT", f"/admin/controls/{switch}", {"on": False})
    assert (done.status, notes(night)) == (status, [])


def test_no_token_acts_as_a_job(night):
    assert night.person("job:note", ["reports"]).get("/me").status_code == 401
    with pytest.raises(SetupError, match="job:"):
        mint_token(night.settings, "job:note")


# What staff see


def test_runs_are_for_staff_and_are_in_the_metrics(night, at):
    def figures():
        text = night.http.get("/metrics", headers={"Authorization": f"Bearer {SECRET}"}).text
        names = ('runs_total{job_name="digest",status="succeeded"}', 'usd_total{job_name="digest"}')
        return [float(text.partition(f"\nsupervisor_job_{name} ")[2].split()[0]) for name in names]

    inquire(night, at)
    runs, usd = figures()
    run(night, "digest", at)
    assert figures() == [runs + 1, pytest.approx(usd + night.model.usd)]
    assert night.admin.get("/admin/runs").json()["items"][0]["usd"] == pytest.approx(night.model.usd)
    assert [night.person("c1").get(f"/admin/{path}").status_code for path in ("runs", "jobs")] == [403, 403]


@pytest.mark.parametrize(
    "job, cause",
    [
        ("bad_line", "'0 25 * * *' has a bad hour"),
        ("bad_tool", "no tool named noet. Did you mean `note`?"),
        ("bad_role", "note needs the role reports"),
        ("bad_with", "Did you mean `yesterday`?"),
    ],
)
def test_a_mistake_stops_only_its_own_job_and_is_named_everywhere(night, at, job, cause):
    listed = {each["name"]: each["problem"] for each in night.admin.get("/admin/jobs").json()["items"]}
    (finding,) = [each for each in job_findings(night.services.workspace, night.settings) if each.at[1] == job]
    assert finding.is_error and all(cause in text for text in (finding.cause, listed[job], run(night, job, at).cause))
    assert listed["note"] == ""
