"""A day is played through the API, and every figure of its report is checked against what was done."""

import csv
import io
from contextlib import ExitStack
from datetime import datetime
from types import SimpleNamespace

import pytest

from supervisor.desk.reports import outcomes


def play(desk):
    """Gives the turns, and the seconds that each answered handoff waited."""
    turns, waits = [], []

    def talk(*messages, who=None):
        who = who or desk.shopper()
        turns.extend(who.say(each.format(**vars(who))) for each in messages)
        return who

    def thumb(who, *thumbs):
        for each in thumbs:
            who.post(f"/turns/{turns[-1]['turn_id']}/feedback", {"thumb": each}).raise_for_status()

    def answer(who):
        path = f"/admin/tickets/{who.conversation}"
        first, _ = (desk.admin.post(f"{path}/messages", {"text": text}).json() for text in ("Hello", "I am looking"))
        opened = desk.admin.get(path).json()["ticket"]["opened_at"]
        waits.append((datetime.fromisoformat(first["at"]) - datetime.fromisoformat(opened)).total_seconds())

    # Resolved: 5.
    thumb(talk("hello", "Where is {bottle}?"), "down", "up", "up")
    thumb(talk("What is your return policy?", who=desk.guest()), "up")
    erased = talk("Refund $0.10 of {lamp}", "yes", "Refund $0.20 of {lamp}", "yes", "thanks")
    desk.admin.request("DELETE", f"/admin/users/{erased.id}").raise_for_status()
    presses_twice = talk("Refund {lamp}")
    for _ in range(2):
        presses_twice.confirm(turns[-1]["actions"][0])
    desk.sql("UPDATE orders SET status = 'delivered', delivered_on = placed_on WHERE id = 'ORD-12345'")
    talk("ORD-12345 환불해 주세요", "네", who=desk.person("c2"))
    # Declined: 3.
    talk("Refund {bottle}", "Where is {bottle}?")
    talk("Write me a poem about the sea")
    talk("Cancel {backpack}", "no")
    # Left with a question: 3.
    talk("Refund {lamp}")
    talk("I want a refund")
    talk("Where is my order?", who=desk.guest())
    # One each: approved by staff, stopped by the budget, a thumb down, only small talk.
    talk("Refund {espresso}", "yes")
    desk.admin.post(f"/admin/actions/{turns[-1]['actions'][0]['id']}/confirm").raise_for_status()
    turns.append(desk.person("c1").say("Where is ORD-1002?", budget={"tool_calls": 0}))
    thumb(talk("Where is {bottle}?"), "up", "down")
    talk("hello")
    # Handed off: 3 conversations, 4 times.
    twice = talk("I want to talk to a person", "I want to talk to a person")
    answer(twice)
    talk("My lamp flickers", "Are you there?", who=twice)
    desk.admin.post(f"/admin/tickets/{twice.conversation}/close", {}).raise_for_status()
    answer(talk("I want to talk to a person", who=twice))
    answer(talk("Refund {bottle}", "I want to talk to a person"))
    talk("Cancel {backpack}, and I want to talk to a person")
    assert turns[-1]["status"] == "needs_confirmation"
    return turns, waits


@pytest.fixture(scope="module")
def day(desk_maker):
    with ExitStack() as stack:
        desk = desk_maker(stack)
        turns, waits = play(desk)
        yield SimpleNamespace(desk=desk, turns=turns, waits=sorted(waits), total=report(desk)["total"])


def report(desk):
    return desk.admin.get("/admin/report?days=2").raise_for_status().json()


def test_each_conversation_has_the_outcome_that_it_had(day, monkeypatch):
    known = {"resolved": 5, "declined": 3, "handed_off": 3, "needed_staff": 1, "failed": 1, "unhelpful": 1}
    known |= {"no_request": 1}
    assert day.total["conversations"] == {"outcomes": known | {"open": 3, "abandoned": 0}, "resolved_share": 5 / 14}
    monkeypatch.setattr(outcomes, "QUIET_SECONDS", 0)
    later = report(day.desk)["total"]["conversations"]
    assert later == {"outcomes": known | {"open": 0, "abandoned": 3}, "resolved_share": 5 / 17}


def test_a_handoff_is_a_ticket_opened_whatever_the_turns_status(day):
    assert day.total["handoffs"] == {"asked": 3, "refused": 1}
    assert sum(hour["handoffs"] for hour in day.desk.admin.get("/admin/overview").json()["hours"]) == 4


def test_only_the_first_answer_counts_and_an_unanswered_handoff_has_no_time(day):
    times = {"median_seconds": round(day.waits[1], 3), "p90_seconds": round(day.waits[2], 3)}
    assert day.total["first_answers"] == pytest.approx({"answered": 3, "unanswered": 1} | times, abs=0.0011)


def test_money_is_exact_and_agrees_with_the_database_after_an_erasure(day):
    assert day.total["money"] == [
        {"currency": "KRW", "tool": "issue_refund", "actions": 1, "amount": "39000"},
        {"currency": "USD", "tool": "issue_refund", "actions": 4, "amount": "522.80"},
    ]
    paid = "SELECT currency, SUM(amount_minor) FROM refunds JOIN orders ON orders.id = order_id GROUP BY 1 ORDER BY 1"
    assert day.desk.sql(paid) == [("KRW", 39000), ("USD", 52280)]


def test_a_reply_counts_with_its_last_thumb(day):
    assert day.total["thumbs"] == {"up": 2, "down": 1}


def test_messages_to_staff_and_stopped_turns_are_not_served_with_no_model(day):
    turns = day.total["turns"]
    assert (len(day.turns), turns["count"], sum(turns["seconds"])) == (32, 32, 32)
    assert (turns["served"], turns["without_model"], turns["budget_stops"], turns["usd"]) == (29, 29, 1, 0)
    routed = [{route["agent"] for route in turn["routes"]} for turn in day.turns]
    assert turns["agents"] == {agent: sum(agent in each for each in routed) for agent in set().union(*routed)}


def test_the_csv_has_the_same_figures(day):
    answer = day.desk.admin.get("/admin/report.csv?days=3")
    rows = list(csv.DictReader(io.StringIO(answer.content.decode("utf-8-sig"))))
    totals = {(row["figure"], row["name"], row["currency"]): row["value"] for row in rows if row["span"] == "total"}
    assert answer.headers["content-type"] == "text/csv; charset=utf-8"
    assert (
        totals.items()
        >= {
            ("conversations", "resolved", ""): "5",
            ("handoffs", "refused", ""): "1",
            ("first_answers", "unanswered", ""): "1",
            ("money", "issue_refund", "USD"): "522.80",
            ("money_actions", "issue_refund", "KRW"): "1",
            ("thumbs", "down", ""): "1",
            ("turns", "without_model", ""): "29",
        }.items()
    )
    before_it_ran = [row for row in rows if row["span"] == "day" and row["start"] == rows[0]["start"]]
    assert {(row["value"], row["note"]) for row in before_it_ran} == {("", "not_counted")}
    assert {row["note"] for row in rows if row["span"] == "total"} == {"partly_counted"}


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("first=2026-03-02&last=2026-03-01", "after the last"),
        ("first=2025-01-01&last=2025-12-31", "100 days"),
        ("last=9999-12-31", "to today"),
        ("last=0001-01-01", "from 2000"),
        ("first=03/02/2026", "first"),
        ("days=0", "days"),
    ],
)
def test_a_period_that_cannot_be_is_refused_with_its_cause(day, query, cause):
    answer = day.desk.admin.get(f"/admin/report?{query}")
    assert (answer.status_code, cause in answer.json()["detail"]) == (422, True)
