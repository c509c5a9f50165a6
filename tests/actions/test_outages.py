"""Servers that go away, replicas that disagree, clients that hang up, and SIGTERM."""

import signal
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from supervisor.actions import fleet
from supervisor.errors import SetupError, Unavailable
from supervisor.runners.databases import Database
from supervisor.runners.engines import urls_of
from supervisor.store import Delete
from tests.actions.payments import TILL
from tests.actions.tills import code_of
from tests.support.desk import Person
from tests.support.servers import PostgresServer, Served, eventually


def test_without_redis_nothing_is_paid_and_it_is_used_again_once_back(open_till, redis_server):
    till = open_till(redis_url=redis_server.url, housekeeping=True)
    me = till.buyer()
    action = me.ask("in_sql")
    redis_server.client.save()
    redis_server.kill()
    assert (code_of(me.confirm(action)), till.http.get("/readyz").status_code) == ((503, "unavailable"), 503)
    assert me.paid() == []
    redis_server.start()
    eventually(lambda: me.confirm(action).status_code == 200)
    assert len(me.paid()) == 1


def test_a_payment_made_as_postgres_goes_down_is_recorded_once_it_is_back(open_till, postgres):
    with PostgresServer("-c", "fsync=off") as server, ThreadPoolExecutor() as pool:
        url = server.new_database()
        server.run((TILL / "schema.sql").read_text(), url.rpartition("/")[2])
        till, down = open_till(database_url=url, housekeeping=True), threading.Event()
        me, other = till.buyer(), till.buyer()
        action, waiting = me.ask("unkeyed"), other.ask("in_sql")
        till.payments.script[me.purchase].append(lambda pay: server.kill() or down.set() or pay())
        pool.submit(me.confirm, action)
        assert down.wait(60)
        assert (code_of(other.confirm(waiting)), till.http.get("/readyz").status_code) == ((503, "unavailable"), 503)
        server.start()
        eventually(lambda: me.status_of(action) == "succeeded")
        assert me.paid() == me.recorded() == [(action["id"], 1000)]
        assert other.confirm(waiting).status_code == 200


async def test_a_database_that_hangs_is_unavailable(till):
    database = Database("main", *urls_of(till.built.workspace, till.settings, "main"), 30)
    answered = threading.Event()
    with pytest.raises(Unavailable, match="does not answer"):
        await database.transaction(lambda connection: answered.wait(60), seconds=0.01)
    answered.set()
    database.close()


@pytest.mark.parametrize("differs", ["secret", "ledger"])
def test_a_replica_that_differs_from_a_running_one_does_not_start(open_till, redis_server, monkeypatch, differs):
    till = open_till(redis_url=redis_server.url)
    monkeypatch.setattr(fleet, "PATIENCE_SECONDS", 0)
    settings = {"jwt_secret": "x" * 40, "data_dir": till.settings.data_dir} if differs == "secret" else {}
    eventually(lambda: redis_server.client.exists("supervisor:fleet:live"))
    with pytest.raises(SetupError, match=f"another {differs}"):
        open_till(redis_url=redis_server.url, **settings)


def test_another_ledger_is_refused_while_the_store_has_open_actions(till_maker, open_till, redis_server):
    with ExitStack() as stack:
        till_maker(stack, redis_url=redis_server.url).buyer().ask("keyed")
    redis_server.client.delete("supervisor:fleet:live")  # it would lapse in a few seconds
    with pytest.raises(SetupError, match="unfinished actions"):
        open_till(redis_url=redis_server.url)


def test_a_replica_with_another_ledger_that_got_past_the_check_pays_nothing(open_till, redis_server, monkeypatch):
    till = open_till(redis_url=redis_server.url)
    me = till.buyer()
    action = me.ask("unkeyed")
    monkeypatch.setattr(fleet.Fleet, "_difference", lambda *_: None)
    till.run(till.services.records.save, Delete(fleet.LAST))
    stray = open_till(redis_url=redis_server.url)
    stray.sql("INSERT INTO purchases VALUES (:id, :user, 50000)", id=me.purchase, user=me.id)
    assert (code_of(me.at(stray).confirm(action)), me.paid()) == ((503, "unavailable"), [])


def test_a_client_that_hangs_up_and_sigterm_do_not_cut_a_payment_in_half(open_till):
    till, release = open_till(), threading.Event()
    me = till.buyer()
    till.payments.script[me.purchase].append(lambda pay: release.wait(60) and pay())
    with Served(till.settings.data_dir, "--workspace", TILL) as server:
        action = Person(server.http, me.id).propose(f"Refund $10 of {me.purchase}", agent="unkeyed")
        address, body = ("127.0.0.1", server.http.base_url.port), f'{{"token": "{action["token"]}"}}'
        with socket.create_connection(address) as client:
            client.sendall(
                f"POST /v1/actions/{action['id']}/confirm HTTP/1.1\r\nHost: 127.0.0.1\r\n"
                f"Authorization: Bearer {me.token}\r\nContent-Type: application/json\r\n"
                f"Content-Length: {len(body)}\r\n\r\n{body}".encode()
            )
            eventually(lambda: till.payments.calls(me.purchase))
        server.process.send_signal(signal.SIGTERM)
        eventually(lambda: not listening(address))
        release.set()
        server.process.wait(60)
    assert (till.stored(action).status, me.recorded()) == ("succeeded", [(action["id"], 1000)])
    assert action["token"] not in server.log.read_text()


def test_a_deadline_and_then_a_shutdown_leave_the_payment_to_finish(till):
    release = threading.Event()
    with till.replica() as leaving:
        me = leaving.buyer()
        till.payments.script[me.purchase].append(lambda pay: release.wait(60) and pay())
        action = me.ask("unkeyed")
        assert me.say("yes", budget={"seconds": 0.2})["actions"][0]["status"] == "running"
        threading.Timer(0.3, release.set).start()
    assert till.stored(action).status == "succeeded"


def listening(address):
    with socket.socket() as probe:
        return probe.connect_ex(address) == 0
