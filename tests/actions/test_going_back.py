"""A store that loses its data, a database that is restored from a backup, and a host that changes."""

import pytest

from tests.actions.test_controls import switch
from tests.actions.tills import code_of
from tests.support.servers import MockService


def controls(till):
    return till.admin.get("/admin/controls").json()


def restore_without(till, action):
    """As from a backup that was made before the action."""
    for table in ("refunds", "supervisor_ledger"):
        till.sql(f"DELETE FROM {table} WHERE action_id = :id", id=action["id"])


def test_a_restored_database_pauses_the_tools_that_could_pay_again(open_till, backend):
    till = open_till(backend)
    me = till.buyer()
    me.confirm(paid := me.ask("unkeyed", 100))
    restore_without(till, paid)
    again = me.ask("keyed", 100)
    assert (code_of(me.confirm(again)), len(me.paid())) == ((409, "paused"), 1)
    assert controls(till)["paused"] == ["in_sql", "keyed", "unkeyed"]
    assert [(each["action_id"], each["status"]) for each in controls(till)["forgotten"]] == [(paid["id"], "succeeded")]
    assert till.admin.get("/admin/queues").json()["forgotten"] == 1

    till.sql("INSERT INTO refunds VALUES (:id, :purchase, 10000, 'by hand')", id=paid["id"], purchase=me.purchase)
    for tool in ("unkeyed", "keyed"):
        switch(till, f"paused/{tool}", False)
    assert (code_of(me.confirm(again)), till.ledger(paid)) == ((409, "stale"), ["succeeded"])
    other = till.buyer()
    assert other.confirm(other.ask("unkeyed")).status_code == 200
    assert (controls(till)["paused"], controls(till)["forgotten"]) == (["in_sql"], [])


def test_a_restore_is_noticed_at_start_though_the_user_was_erased(open_till):
    till = open_till()
    me = till.buyer()
    me.confirm(paid := me.ask("keyed"))
    till.admin.request("DELETE", f"/admin/users/{me.id}").raise_for_status()
    restore_without(till, paid)
    with till.replica() as restarted:
        assert restarted.buyer().say("Refund $5 of PUR-1", agent="keyed")["tool_calls"][0]["outcome"] == "refused"


def test_a_pause_outlives_a_restore_of_the_database(open_till):
    till = open_till()
    switch(till, "paused/keyed", True)
    till.sql("DELETE FROM supervisor_ledger WHERE status = 'on'")
    assert controls(till)["paused"] == ["keyed"]
    assert till.sql("SELECT COUNT(*) FROM supervisor_ledger WHERE status = 'on'") == [(1,)]


def test_switches_and_outcomes_outlive_the_store_and_the_loss_is_told(open_till, redis_server, caplog):
    till = open_till(redis_url=redis_server.url, metrics_token="m" * 32)
    me, stranger = till.buyer(), till.buyer()
    me.confirm(paid := me.ask("in_sql"))
    switch(till, "paused/keyed", True)
    switch(till, "all-to-staff", True)
    assert till.admin.get("/admin/queues").json()["store_lost_at"] is None
    redis_server.client.flushall()
    me.conversation = None
    assert me.say(f"Refund $5 of {me.purchase}", agent="keyed")["actions"] == []
    assert me.ask("in_sql", 5)["needs_staff"]
    assert (me.status_of(paid), code_of(me.confirm(paid)), len(me.paid())) == ("succeeded", (200, "succeeded"), 1)
    assert stranger.get(f"/actions/{paid['id']}").status_code == 404
    assert till.admin.get("/admin/queues").json()["store_lost_at"] and "has lost data" in caplog.text
    metrics = till.http.get("/metrics", headers={"Authorization": "Bearer " + "m" * 32}).text
    assert "supervisor_store_losses_total 1.0" in metrics


def test_a_store_that_goes_back_to_before_a_pause_lets_nothing_be_confirmed(open_till, backend):
    till = open_till(backend)
    me = till.buyer()
    action, restore = me.ask("in_sql"), till.snapshot()
    switch(till, "paused/in_sql", True)
    restore()
    assert (code_of(me.confirm(action)), me.paid()) == ((409, "paused"), [])


def test_a_daily_total_that_was_lost_counts_as_spent(open_till, redis_server):
    till = open_till(redis_url=redis_server.url)
    with till.replica({"in_sql": {"action": {"daily_limit": {"count": 9}}}}) as limited:
        assert not limited.buyer().ask("in_sql")["needs_staff"]
        redis_server.client.flushall()
        assert [limited.buyer().ask(tool)["needs_staff"] for tool in ("in_sql", "keyed")] == [True, False]


def test_a_full_store_is_not_ready(open_till, redis_server):
    till = open_till(redis_url=redis_server.url)
    assert till.http.get("/readyz").status_code == 200
    redis_server.client.config_set("maxmemory", 1)
    assert till.http.get("/readyz").status_code == 503
    redis_server.client.config_set("maxmemory", 0)


@pytest.mark.parametrize(("change", "code"), [("host", "stale"), ("path", "stale"), ("spelling", "succeeded")])
def test_an_action_goes_only_where_it_was_proposed_for(open_till, payments, monkeypatch, change, code):
    me = open_till().buyer()
    action = me.ask("keyed")
    with MockService() as other:
        urls = {"host": other.url, "path": f"{payments.url}/live", "spelling": f"{payments.url}/"}
        monkeypatch.setenv("PAYMENTS_URL", urls[change])
        assert code_of(me.confirm(action))[1] == code
    assert other.received == []


def test_an_action_that_was_stored_with_no_destination_still_runs(till):
    """As the release before stored them."""
    me = till.buyer()
    action = me.ask("keyed")
    till.run(till.services.records.update, till.stored(action).changed(destination=""))
    assert code_of(me.confirm(action)) == (200, "succeeded")
