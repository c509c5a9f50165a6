"""When a call is sent again, and what is said of one that never arrived."""

import time
from datetime import timedelta

import pytest

from supervisor.actions.call_out import MOST_SERVER_ERRORS
from supervisor.errors import Unavailable
from supervisor.store.records import now
from tests.actions.mishaps import confirming, recovering
from tests.actions.payments import pay_and_hang_up
from tests.actions.test_crashes import at_every_point, holds

pytestmark = pytest.mark.parametrize("till", ["embedded"], indirect=True)


def answer(status, headers=()):
    return lambda pay: (status, {}, dict(headers))


def tried_once(till, tool, *answers):
    me = till.buyer()
    till.payments.script[me.purchase] += answers
    till.run(confirming(till, me, action := me.ask(tool)))
    till.run(till.services.decisions.worker.tasks.drain, 60)
    return me, action


def a_day_later(till, action):
    then = now() - timedelta(days=1)
    till.sql("UPDATE supervisor_ledger SET recorded_at = :at WHERE action_id = :id", at=then, id=action["id"])
    return till.look_again(action)


@pytest.mark.parametrize("header", [("Idempotent-Replayed", "true"), ("Stripe-Should-Retry", "false")])
def test_a_replayed_error_is_unknown_at_once(till, header):
    me, action = tried_once(till, "keyed", answer(500), answer(500, [header]))
    stored = till.look_again(action)
    assert (stored.status, stored.result.reason, len(holds(till, action))) == ("unknown", "replayed_error", 1)
    assert len(till.payments.calls(me.purchase)) == 2


@pytest.mark.parametrize(("status", "end"), [(500, "unknown"), (503, "succeeded")])
def test_a_500_that_keeps_coming_is_taken_for_a_replay_and_an_outage_is_not(till, status, end):
    _, action = tried_once(till, "keyed", *[answer(status)] * MOST_SERVER_ERRORS)
    assert [till.look_again(action).status for _ in range(MOST_SERVER_ERRORS)][-1] == end


@pytest.mark.parametrize(("tool", "status"), [("keyed", 429), ("keyed", 503), ("unkeyed", 429)])
def test_retry_after_is_kept_to_though_a_client_polls(till, tool, status):
    me, action = tried_once(till, tool, answer(status, {"Retry-After": "120"}))
    assert me.status_of(action) == "running"
    till.recover()
    assert 110 < till.stored(action).due - time.time() <= 120 and len(till.payments.calls(me.purchase)) == 1
    assert (till.look_again(action).status, len(me.paid())) == ("succeeded", 1)


@pytest.mark.parametrize(
    ("tool", "status", "end"), [("keyed", 429, "failed"), ("keyed", 503, "unknown"), ("unkeyed", 503, "unknown")]
)
def test_a_wait_that_would_outlast_the_key_ends_it_now(till, tool, status, end):
    me, action = tried_once(till, tool, answer(status, {"Retry-After": "86400"}))
    assert me.status_of(action) == end


def test_what_never_arrived_has_failed_and_frees_its_resource(till):
    _, outlasted = tried_once(till, "keyed", answer(429), answer(429))
    till.look_again(outlasted)
    ends = [a_day_later(till, outlasted)]
    _, refused = tried_once(till, "keyed", answer(429), answer(402))
    ends.append(till.look_again(refused))
    _, edited = tried_once(till, "keyed", answer(429))
    ends.append(till.look_again(edited, fingerprint="another"))
    assert [each.status for each in ends] == ["failed", "failed", "stale"]
    assert not any(holds(till, action) for action in (outlasted, refused, edited))


def test_a_store_that_goes_back_cannot_make_a_paid_call_pass_for_unsent(till):
    me, action = tried_once(till, "keyed", answer(429), pay_and_hang_up)
    forget = till.snapshot()
    till.look_again(action)
    forget()
    assert (a_day_later(till, action).status, len(me.paid())) == ("unknown", 1)


def test_a_call_with_no_key_that_was_put_off_is_paid_at_most_once(till):
    def prepare(me):
        till.payments.script[me.purchase].append(answer(429, {"Retry-After": "0"}))
        till.run(confirming(till, me, action := me.ask("unkeyed")))
        till.run(till.services.decisions.worker.tasks.drain, 60)
        till.a_lease_later(action)
        return action, recovering(till)

    seen = {(status, len(me.paid())) for me, _, status in at_every_point(till, False, prepare)}
    assert ("succeeded", 1) in seen and seen <= {("succeeded", 1), ("unknown", 0), ("unknown", 1)}


def test_a_start_whose_commit_went_unanswered_is_still_sent(till, monkeypatch):
    me, database = till.buyer(), till.services.gate.runners.databases["main"]
    action, transaction, lost = me.ask("unkeyed"), database.transaction, []

    async def losing_one_answer(*arguments):
        result = await transaction(*arguments)
        if not lost and till.ledger(action):
            raise lost.append(True) or Unavailable("The answer was lost.")
        return result

    monkeypatch.setattr(database, "transaction", losing_one_answer)
    assert (me.confirm(action).status_code, len(me.paid()), lost) == (200, 1, [True])
