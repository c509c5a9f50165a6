"""The staff's list of actions: its filters, its queues, and what a card holds."""

from contextlib import ExitStack
from datetime import timedelta
from types import SimpleNamespace
from urllib.parse import urlencode

import pytest

from supervisor.actions import search
from supervisor.actions.record import actions_of, actions_with
from supervisor.store import Delete, Put, Unindex
from supervisor.store.ids import STAMP_LENGTH, new_id, stamp
from supervisor.store.records import now
from tests.actions.test_controls import switch
from tests.actions.test_settling import ended, on_one_store, settling


def listed(till, **query):
    """The ids on every page."""
    ids, cursor = [], {}
    while True:
        page = till.admin.get(f"/admin/actions?{urlencode(query | cursor, doseq=True)}").raise_for_status().json()
        ids += [action["id"] for action in page["items"]]
        if not page["next"]:
            return ids
        cursor = {"cursor": page["next"]}


def card(till, action, query=""):
    return till.admin.get(f"/admin/actions/{action['id']}{query}").json()


def queued(me, dollars=400, words=""):
    return me.queue(f"Refund ${dollars} of {me.purchase}{words}", agent="in_sql")


def copies_of(action, count, **fields):
    return [type(action).model_validate(dict(action) | fields | {"id": new_id()}) for _ in range(count)]


@pytest.fixture(scope="module")
def day(till_maker):
    with ExitStack() as stack:
        till = till_maker(stack, rate_limit=40)
        ann, bob = till.buyer(), till.buyer()
        ann.confirm(own := ann.ask("keyed"))
        till.decide("reject", refused := queued(ann), reason='Kein "Beleg" über 영수증')
        till.person("dee", ["approver"]).post(f"/admin/actions/{(paid := queued(bob))['id']}/confirm")
        yield SimpleNamespace(till=till, ann=ann, bob=bob, own=own, refused=refused, paid=paid, waiting=queued(ann))


def ids_of(day, names):
    return [getattr(day, name)["id"] for name in names.split()]


def test_each_filter_and_several_together(day):
    at = day.paid["created_at"]
    for query, names in [
        ({"user": day.ann.id}, "waiting refused own"),
        ({"user": day.ann.id[:-1]}, ""),
        ({"user": day.ann.id, "status": "pending"}, "waiting"),
        ({"user": day.ann.id, "decided_by": "dee"}, ""),
        ({"decided_by": "dee"}, "paid"),
        ({"decided_by": "staff-1"}, "refused"),
        ({"decided_by": day.ann.id}, "own"),
        ({"tool": "in_sql", "order": "oldest"}, "refused paid waiting"),
        ({"tool": "in_sql", "status": ["succeeded", "rejected"]}, "paid refused"),
        ({"approver": "customer"}, "own"),
        ({"since": at}, "waiting paid"),
        ({"until": at, "order": "oldest"}, "own refused"),
        ({"since": day.own["created_at"][:10], "until": day.waiting["created_at"][:10]}, "waiting paid refused own"),
        ({"until": "2001-01-01"}, ""),
        ({"q": f"#{day.bob.purchase.lower()} REFUND"}, "paid"),
        ({"q": '"Beleg" ÜBER 영수증'}, "refused"),
        ({"q": "fingerprint"}, ""),
        ({"user": "", "q": " ", "since": ""}, "waiting paid refused own"),
    ]:
        assert listed(day.till, **query) == listed(day.till, **query, limit=1) == ids_of(day, names), query


@pytest.mark.parametrize("query", ["since=yesterday", "until=9999-12-31", "status=lost", f"q={'a' * 256}"])
def test_a_filter_that_cannot_be_read_is_refused(day, query):
    assert day.till.admin.get(f"/admin/actions?{query}").status_code == 422


def test_a_long_search_goes_on_from_its_cursor(day, monkeypatch):
    monkeypatch.setattr(search, "MOST_READ", 2)
    first = day.till.admin.get("/admin/actions?q=keyed&limit=1").json()
    assert (first["items"], bool(first["next"])) == ([], True)
    assert listed(day.till, q="keyed", limit=1) == ids_of(day, "own")


def test_a_users_pending_actions_are_found_without_reading_the_queue(day, monkeypatch):
    records, waiting = day.till.services.records, day.till.stored(day.waiting)
    others = copies_of(waiting, 12, user=day.bob.id)
    long_ago = now() - timedelta(seconds=2 * records.retention)
    old = type(waiting).model_validate(dict(waiting) | {"id": stamp(long_ago.timestamp()) + waiting.id[STAMP_LENGTH:]})
    day.till.run(records.save, old, *others)
    day.till.run(records.save, Unindex(actions_of(old.user), old.id))  # as the retention does
    monkeypatch.setattr(search, "MOST_READ", 6)
    page = day.till.admin.get(f"/admin/actions?user={day.ann.id}&status=pending&limit=3").json()
    day.till.run(records.save, *(change for each in [old, *others] for change in records.removing(each)))
    assert ([action["id"] for action in page["items"]], page["next"]) == ([waiting.id, old.id], None)


def test_old_actions_are_found_before_their_listing_is_filled(day):
    records, mark = day.till.services.records, "backfill:action:by-tool-and-decider"
    day.till.run(records.save, Delete(mark), Unindex(actions_with("keyed"), day.own["id"]))
    assert listed(day.till, tool="keyed") == ids_of(day, "own")
    day.till.run(
        records.save,
        Put(mark, "done"),
        records.indexing(day.till.stored(day.own), actions_with("keyed"), day.own["id"]),
    )


def test_a_card_has_money_as_money_the_cause_and_what_came_before(day):
    seen = card(day.till, day.waiting, "?language=de")
    facts = {fact["caption"]: fact["value"] for fact in [*seen["argument_facts"], *seen["preview_facts"][0]]}
    assert [facts[name] for name in ("Amount", "Paid", "Refunded")] == [f"{n},00\u00a0$" for n in (400, 500, 10)]
    assert (seen["why_staff"]["cause"], "staff_above" in seen["why_staff"]["rule"]) == ("rule", True)
    assert [each["id"] for each in seen["earlier"]] == ids_of(day, "refused own")
    assert seen["rejected_before"]["staff_reason"].startswith("Kein")


def test_staff_have_a_rate_limit_of_their_own_and_only_on_their_routes(day, monkeypatch):
    monkeypatch.setattr("supervisor.api.access.time", SimpleNamespace(time=lambda: 6000.0))
    monkeypatch.setattr("supervisor.api.access.STAFF_RATE_FACTOR", 2)
    staff, customer = day.till.person("busy", ["approver"]), day.till.person("nosy")
    assert [staff.get("/admin/actions/x").status_code for _ in range(81)] == [404] * 80 + [429]
    assert staff.get("/actions/x").status_code == 404
    assert [customer.get("/admin/actions/x").status_code for _ in range(41)] == [403] * 40 + [429]


def test_an_approver_decides_sixty_in_one_minute_and_reads_the_queue_after_each(day, monkeypatch):
    monkeypatch.setattr("supervisor.api.access.time", SimpleNamespace(time=lambda: 12000.0))
    staff, records = day.till.person("brisk", ["approver"]), day.till.services.records
    copies = copies_of(day.till.stored(day.waiting), 60, user="many", conversations=[])
    day.till.run(records.save, *copies)
    answers = set()
    for copy in copies:
        answers.add(staff.post(f"/admin/actions/{copy.id}/reject").status_code)
        answers.add(staff.get("/admin/actions?status=pending&limit=1").status_code)
    day.till.admin.request("DELETE", "/admin/users/many").raise_for_status()
    assert answers == {200}


def test_what_runs_is_in_a_queue_and_is_stuck_after_two_minutes(day):
    records, waiting = day.till.services.records, day.till.stored(day.waiting)
    fresh, old = (
        copies_of(waiting, 1, status="running", due=None, approved_at=now() - timedelta(seconds=age))[0]
        for age in (0, 121)
    )
    day.till.run(records.save, fresh, old)
    queues = listed(day.till, status=["running", "settling"], order="oldest"), listed(day.till, stuck=True)
    counts = day.till.admin.get("/admin/actions/counts").json()
    day.till.run(records.save, *records.removing(fresh), *records.removing(old))
    assert queues == ([fresh.id, old.id], [old.id])
    assert counts == {"waiting": 1, "running": 2, "settling": 0, "stuck": 1, "unknown": 0}


@on_one_store
def test_a_switch_is_named_as_the_cause_and_a_withdrawal_as_one(till):
    me = till.buyer()
    switch(till, "all-to-staff", True)
    action = me.ask("in_sql")
    switch(till, "all-to-staff", False)
    assert card(till, action)["why_staff"] == {"cause": "switch", "text": None, "rule": None}
    assert (action["withdrawn"], me.post(f"/actions/{action['id']}/reject").json()["withdrawn"]) == (False, True)
    assert till.decide("reject", queued(me)).json()["withdrawn"] is False


def test_the_oldest_of_250_comes_first_and_the_rest_follow(till):
    me, records = till.buyer(), till.services.records
    first = till.stored(queued(me))
    copies = copies_of(first, 249)
    till.run(records.save, *copies)
    found = listed(till, status="pending", approver="admin", user=me.id, order="oldest", limit=200)
    till.run(records.save, *(each for copy in copies for each in records.removing(copy)))
    assert found == sorted(each.id for each in (first, *copies))


@on_one_store
def test_what_cannot_be_read_for_long_is_stuck(till):
    me, action = settling(till)
    under_way, before = (
        {"user": me.id, "status": ["running", "settling"]},
        till.admin.get("/admin/actions/counts").json(),
    )
    assert (listed(till, **under_way), listed(till, user=me.id, stuck=True)) == ([action["id"]], [])
    till.payments.looks[action["id"]].append((500, {}))
    till.look_again(action, unread_since=(now() - timedelta(minutes=3)).timestamp())
    assert (listed(till, user=me.id, stuck=True), card(till, action)["progress"]["stuck"]) == ([action["id"]], True)
    assert till.admin.get("/admin/actions/counts").json()["stuck"] > before["stuck"]
    assert (ended(till, me, action), listed(till, **under_way)) == ("succeeded", [])
