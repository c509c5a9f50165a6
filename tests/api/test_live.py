"""Pushed changes, from a real uvicorn: the test client cannot read a stream that does not end."""

import json
import threading
import time
from contextlib import ExitStack, contextmanager

import httpx2
import pytest
import uvicorn

from supervisor.api import live
from supervisor.app import create_app
from tests.support.desk import Person
from tests.support.servers import eventually, free_port


@contextmanager
def replica_of(desk, **settings):
    app, port = create_app(desk.settings.model_copy(update=settings), desk.built), free_port()
    server = uvicorn.Server(uvicorn.Config(app, port=port, log_config=None, timeout_graceful_shutdown=1))
    (thread := threading.Thread(target=server.run)).start()
    try:
        eventually(lambda: server.started)
        with httpx2.Client(base_url=f"http://127.0.0.1:{port}", timeout=20) as http:
            http.streams = app.state.streams
            yield http
    finally:
        server.should_exit = True
        thread.join()


@pytest.fixture(scope="module")
def replica(shop):
    with replica_of(shop, rate_limit=1) as http:
        yield http


@pytest.fixture(autouse=True)
def no_pause(monkeypatch):
    monkeypatch.setattr(live, "PAUSE_SECONDS", 0)


def opened(http, person, path="/v1/events"):
    return http.stream("GET", path, headers={"Authorization": f"Bearer {person.token}"})


@contextmanager
def hearing(http, person, path="/v1/events"):
    def events(lines):
        for line in lines:
            if line.startswith("event: "):
                yield line.removeprefix("event: "), json.loads(next(lines).removeprefix("data: "))["id"]

    with opened(http, person, path) as response:
        heard = events(response.iter_lines())
        assert next(heard) == ("ready", None)
        yield (event for event in heard if event[1])


def until(events, *wanted):
    heard = set()
    while not heard >= set(wanted):
        heard.add(next(events))
    return heard


def test_each_hears_on_another_replica_of_what_they_may_see(any_shop):
    me, other = any_shop.shopper(), any_shop.shopper()
    approver, support = any_shop.person("ann", ["approver"]), any_shop.person("bob", ["support"])
    with (
        replica_of(any_shop) as http,
        hearing(http, me) as mine,
        hearing(http, other) as others,
        hearing(http, approver, "/v1/admin/events") as approvers,
        hearing(http, support, "/v1/admin/events") as supports,
    ):
        me.say("I want to talk to a human")
        ticket, conversation = ("ticket", me.conversation), ("conversation", me.conversation)
        assert until(mine, ticket, conversation) == {ticket, conversation}
        action = ("action", other.propose(f"Refund {other.espresso}")["id"])
        elsewhere = ("conversation", other.conversation)
        assert until(others, action, elsewhere) == {action, elsewhere}
        assert until(approvers, action) == {action}
        assert until(supports, ticket, elsewhere) == {ticket, conversation, elsewhere}
        support.post(f"/admin/tickets/{me.conversation}/messages", {"text": "Here I am"})
        assert until(mine, conversation) <= {ticket, conversation}


def test_a_stream_needs_a_token_and_the_staffs_needs_a_role(shop, replica):
    assert replica.get("/v1/events").status_code == 401
    with opened(replica, shop.guest(), "/v1/admin/events") as response:
        assert response.status_code == 403


def test_a_stream_ends_when_its_token_expires(replica):
    with hearing(replica, Person(replica, "brief", exp=(expires := int(time.time()) + 2))) as events:
        assert list(events) == []
    assert time.time() >= expires - 0.01


def test_streams_are_bounded_and_use_none_of_the_rate_limit(replica, monkeypatch):
    monkeypatch.setattr(live, "MOST_OF_A_CALLER", 2)
    me, other = Person(replica, "many-tabs"), Person(replica, "one-tab")

    def status(person):
        with opened(replica, person) as response:
            return response.status_code

    with ExitStack() as stack:
        for _ in range(2):
            stack.enter_context(hearing(replica, me))
        assert (status(me), status(other)) == (429, 200)
        assert me.get("/conversations/none").status_code == 404
        monkeypatch.setattr(replica.streams, "most", 2)
        assert status(other) == 503
    eventually(lambda: status(me) == 200)
