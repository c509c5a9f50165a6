"""Refunds through a mock payment provider, and the webhook."""

import hmac
import threading

import pytest

from supervisor.errors import SetupError
from tests.actions.mishaps import confirming
from tests.actions.payments import pay_and_hang_up
from tests.actions.tills import code_of
from tests.support.servers import MockService, eventually

UNCLEAR = {"hang-up": pay_and_hang_up, "500": lambda pay: (500, pay())}
WEBHOOK_SECRET = "only-for-the-mock-receiver-" + "0" * 16


def confirmed(till, tool, *answers):
    me = till.buyer()
    till.payments.script[me.purchase] += answers
    action = me.ask(tool)
    till.run(confirming(till, me, action))
    eventually(lambda: till.recover() or me.status_of(action) != "running")
    return me, action


@pytest.mark.parametrize("answer", UNCLEAR)
def test_an_unclear_answer_is_asked_again_identically_where_keys_are_honoured(till, answer):
    me, action = confirmed(till, "keyed", UNCLEAR[answer])
    first, second = till.payments.calls(me.purchase)
    assert (first.body, first.headers["idempotency-key"]) == (second.body, second.headers["idempotency-key"])
    assert (me.status_of(action), me.paid(), me.recorded()) == ("succeeded", *[[(action["id"], 1000)]] * 2)


@pytest.mark.parametrize("answer", UNCLEAR)
def test_an_unclear_answer_is_unknown_and_never_asked_again_where_they_are_not(till, answer):
    me, action = confirmed(till, "unkeyed", UNCLEAR[answer])
    assert code_of(me.confirm(action)) == code_of(till.decide("confirm", action)) == (409, "unknown")
    assert code_of(till.decide("reject", action)) == (409, "unknown")
    assert me.confirm(me.ask("in_sql")).json()["detail"].count("still checking") == 1
    assert (len(till.payments.calls(me.purchase)), len(me.paid())) == (1, 1)


def test_a_timeout_is_unknown(till):
    late = threading.Event()
    with till.replica({"unkeyed": {"timeout_seconds": 0.3}}) as edited:
        me, action = confirmed(edited, "unkeyed", lambda pay: late.wait(60) and pay())
        late.set()
        assert me.status_of(action) == "unknown"


def test_a_key_past_its_life_is_not_sent_again(till):
    with till.replica({"keyed": {"action": {"idempotent_for_seconds": 1}}}) as edited:
        me, action = confirmed(edited, "keyed", pay_and_hang_up)
        assert (me.status_of(action), len(till.payments.calls(me.purchase))) == ("unknown", 1)


def test_a_refusal_is_failed_unless_an_earlier_call_may_have_paid(till):
    me, action = confirmed(till, "keyed", lambda pay: (402, {}))
    assert (me.status_of(action), me.confirm(me.ask("keyed")).status_code) == ("failed", 200)
    me, action = confirmed(till, "keyed", pay_and_hang_up, lambda pay: (402, {}))
    assert me.status_of(action) == "unknown"


@pytest.mark.parametrize(("status", "other"), [("succeeded", "failed"), ("failed", "succeeded")])
def test_staff_resolve_an_unknown_action_once_and_that_frees_the_purchase(till, status, other):
    me, action = confirmed(till, "unkeyed", pay_and_hang_up)
    body = {"reason": "Checked with the bank", "result": {"reference": "found"}}
    own = till.person(me.id, ["admin"]).post(f"/admin/actions/{action['id']}/resolve", {"status": status})
    assert code_of(own) == (403, "own_action")
    answers = [till.decide("resolve", action, status=word, **body) for word in (status, status, other)]
    assert [code_of(answer) for answer in answers] == [(200, status), (200, status), (409, status)]
    assert len(me.recorded()) == (status == "succeeded")
    assert "Checked with the bank" in me.transcript()[-1]["text"]
    assert me.confirm(me.ask("in_sql")).status_code == 200


def test_a_payment_whose_then_fails_is_unknown_until_staff_give_what_it_lacks(till):
    me, action = confirmed(till, "keyed", lambda pay: pay() and {"id": "no reference"})
    assert me.get(f"/actions/{action['id']}").json()["result"]["reason"] == "not_recorded"
    assert ":result_reference" in till.decide("resolve", action, status="succeeded").json()["detail"]
    till.decide("resolve", action, status="succeeded", result={"reference": "found"})
    assert me.recorded() == me.paid() == [(action["id"], 1000)]


def test_the_webhook_is_signed_and_tried_until_it_answers(open_till, backend):
    answers = [(500, {})]
    with MockService(lambda request: answers.pop() if answers else {}) as receiver:
        till = open_till(backend, housekeeping=True, webhook_url=receiver.url, webhook_secret=WEBHOOK_SECRET)
        me = till.buyer()
        small, large = me.ask("in_sql"), me.ask("in_sql", 101)
        me.confirm(large)
        till.decide("reject", large)
        me.confirm(small)
        me.say("I want to talk to a person")
        eventually(lambda: len(receiver.received) == 5)
    refused, *taken = receiver.received
    assert refused.body in [request.body for request in taken]
    assert sorted((event.json["version"], event.json["type"], event.json["data"]["id"]) for event in taken) == [
        (1, "action.pending", large["id"]),
        (1, "action.rejected", large["id"]),
        (1, "action.succeeded", small["id"]),
        (1, "ticket.opened", me.conversation),
    ]
    for request in receiver.received:
        sent_at, signature = request.headers["supervisor-signature"].removeprefix("t=").split(",v1=")
        assert (
            signature == hmac.new(WEBHOOK_SECRET.encode(), f"{sent_at}.".encode() + request.body, "sha256").hexdigest()
        )
        assert small["token"].encode() not in request.body


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"webhook_url": "http://127.0.0.1/hook"}, "WEBHOOK_SECRET"),
        ({"webhook_url": "127.0.0.1/hook", "webhook_secret": WEBHOOK_SECRET}, "WEBHOOK_URL must"),
        ({"smtp_url": "smtp://127.0.0.1:mail"}, "SMTP_URL"),
        ({"mail_from": "Support"}, "MAIL_FROM"),
    ],
)
def test_a_bad_setting_is_named_at_start(open_till, settings, cause):
    with pytest.raises(SetupError, match=cause):
        open_till(**settings)
