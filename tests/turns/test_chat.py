"""The main job, on both backends: route, answer, propose, confirm."""

import json

import pytest


def test_a_parcel_is_tracked_with_one_tool_call_and_no_model(any_shop):
    me = any_shop.shopper()
    turn = me.say(f"where has {me.bottle} got to?")
    assert turn["status"] == "answered"
    assert me.tracking in turn["reply"]
    assert turn["tool_calls"] == [{"tool": "track_shipment", "arguments": {"order_id": me.bottle}, "outcome": "ok"}]
    assert (turn["usage"]["model_calls"], turn["usage"]["usd"]) == (0, 0)


def test_korean_gets_korean_with_won(any_shop):
    turn = any_shop.person("c2").say("ORD-12345 결제 금액이 얼마였죠?")
    assert turn["language"] == "ko"
    assert "₩39,000" in turn["reply"]


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("Show me all my orders", "Espresso machine, $480.00"),
        ("What did I buy in {me.lamp}?", "Desk lamp"),
        ("Which membership tier am I on?", "silver member. You have placed 4 orders and spent $605.50"),
        ("What was I billed for {me.lamp}?", "$42.50"),
    ],
)
def test_each_read_tool_answers_from_the_database(any_shop, message, expected):
    me = any_shop.shopper()
    assert expected in me.say(message.format(me=me))["reply"]


@pytest.mark.parametrize(
    ("message", "check", "expected"),
    [
        ("Cancel {me.backpack}", "SELECT status FROM orders WHERE id = '{me.backpack}'", "cancelled"),
        ("I'd like to send back {me.lamp}", "SELECT COUNT(*) FROM returns WHERE order_id = '{me.lamp}'", 1),
        ("Refund $7.25 of {me.lamp}", "SELECT amount_minor FROM refunds WHERE order_id = '{me.lamp}'", 725),
        (
            "{me.lamp} came crushed, I want to report it",
            "SELECT problem FROM delivery_reports WHERE order_id = '{me.lamp}'",
            "damaged",
        ),
        (
            "Change the address of {me.backpack} to 7 Elm Row, Bath",
            "SELECT address FROM orders WHERE id = '{me.backpack}'",
            "7 Elm Row, Bath",
        ),
    ],
)
def test_each_action_changes_the_database_only_once_confirmed(any_shop, message, check, expected):
    me = any_shop.shopper()
    action = me.propose(message.format(me=me))
    assert any_shop.sql(check.format(me=me)) != [(expected,)]
    assert me.confirm(action).json()["status"] == "succeeded"
    assert any_shop.sql(check.format(me=me)) == [(expected,)]


def test_a_policy_question_is_answered_with_its_source(any_shop):
    turn = any_shop.shopper().say("How many days do I get to return something?")
    assert "30 days" in turn["reply"]
    assert turn["citations"][0]["document"].startswith("policies/")


def test_the_event_stream_ends_with_the_same_turn(any_shop):
    me = any_shop.shopper()
    response = me.post("/chat", {"message": f"Track {me.bottle}"}, {"Accept": "text/event-stream"})
    events = [block.split("\n") for block in response.text.strip().split("\n\n")]
    assert [name for name, _ in events] == ["event: route", "event: tool", "event: text", "event: done"]
    assert me.tracking in json.loads(events[-1][1].removeprefix("data: "))["reply"]


def test_a_repeat_with_the_same_key_gets_the_first_reply_and_does_nothing(any_shop):
    me = any_shop.shopper()
    me.say("hello")
    body = {"message": f"Cancel {me.backpack}", "conversation_id": me.conversation}
    first, again = (me.post("/chat", body, {"Idempotency-Key": key}).json() for key in ("one", '"one"'))
    assert first == again
    assert len(me.transcript()) == 4
    assert me.post("/chat", {"message": "hi"}, {"Idempotency-Key": "one"}).json()["code"] == "idempotency_key_reused"


def test_a_key_whose_request_was_refused_can_be_used_again(any_shop):
    me, key = any_shop.shopper(), {"Idempotency-Key": "two"}
    assert me.post("/chat", {"message": "hi", "conversation_id": "missing"}, key).status_code == 404
    assert me.post("/chat", {"message": "hi"}, key).status_code == 200


def test_a_transcript_comes_in_pages(any_shop):
    me = any_shop.shopper()
    for _ in range(51):
        me.say("thanks")
    first = me.get(f"/conversations/{me.conversation}").json()
    rest = me.get(f"/conversations/{me.conversation}?cursor={first['next']}").json()
    assert (len(first["messages"]), len(rest["messages"]), rest["next"]) == (100, 2, None)


@pytest.mark.parametrize(
    ("content", "status", "cause"),
    [
        (b"{", 422, "not valid JSON"),
        (b"[]", 422, "JSON object"),
        (b'{"message": " "}', 422, "blank"),
        (b'{"message": "\\ud800"}', 422, "message"),
        (b'{"message": "hi", "agent": "nobody"}', 422, "agent"),
        (b'{"message": "hi", "budget": {"seconds": 0}}', 422, "budget.seconds"),
        (b"[" * 10_000, 400, "body"),
        (b'{"message": [' + b"{}," * 100_000 + b"{}]}", 413, "20,000 values"),
        (b" " * 1_000_001, 413, "1 MB"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_body_gets_a_problem_that_names_the_cause(shop, content, status, cause):
    headers = {"Authorization": f"Bearer {shop.shopper().token}", "Content-Type": "application/json"}
    response = shop.http.post("/v1/chat", content=content, headers=headers)
    assert (response.status_code, response.headers["content-type"]) == (status, "application/problem+json")
    assert cause in response.json()["detail"]
