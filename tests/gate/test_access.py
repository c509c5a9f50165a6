"""What each caller can reach, and how often."""

import re

import pytest
from starlette.testclient import TestClient

from tests.support.desk import Person, write_files

OFFICE = {
    "supervisor.yaml": "format: 1\nlanguages: [en]\ndatabases: {main: {seed: seed.sql}}",
    "seed.sql": "CREATE TABLE notes (body TEXT); INSERT INTO notes VALUES ('kept');",
    "agents/payroll.yaml": "description: Pay.\ntools: [salaries]",
    "agents/notes.yaml": "description: Notes.\ntools: [tidy]",
    "tools/salaries.yaml": """
        description: Lists salaries.
        access: [payroll]
        sql: SELECT 'top secret' AS pay
        examples: [show all salaries, list the salaries, what are the salaries, salaries of everyone, the salary list]
    """,
    "tools/tidy.yaml": """
        description: A read tool that tries to write.
        access: public
        sql: DELETE FROM notes RETURNING body
        examples: [tidy the notes]
    """,
}


def routes_of(desk, prefix):
    paths = desk.http.get("/openapi.json").json()["paths"]
    every = [(method.upper(), path) for path in paths for method in paths[path] if path.startswith(prefix)]
    return [(method, re.sub(r"{\w+}", "x", path.removeprefix("/v1"))) for method, path in every]


def test_every_route_but_the_guests_needs_a_token(shop):
    open_to_all = [
        route for route in routes_of(shop, "/v1/") if shop.http.request(route[0], f"/v1{route[1]}").status_code != 401
    ]
    assert open_to_all == [("POST", "/guests")]


def test_every_admin_route_is_closed_to_customers_and_guests(shop):
    callers = [shop.shopper(), shop.guest(), shop.person("x", ["payroll", "Admin"])]
    assert {each.request(*route).status_code for route in routes_of(shop, "/v1/admin/") for each in callers} == {403}


@pytest.mark.parametrize(
    ("method", "path", "roles"),
    [
        ("GET", "/admin/actions", {"approver", "admin"}),
        ("POST", "/admin/actions/x/confirm", {"approver", "admin"}),
        ("GET", "/admin/tickets", {"support", "admin"}),
        ("GET", "/admin/calls", {"admin"}),
        ("PUT", "/admin/controls/all-to-staff", {"admin"}),
        ("DELETE", "/admin/users/nobody", {"admin"}),
    ],
)
def test_each_staff_role_reaches_its_own_routes(shop, method, path, roles):
    every = ("approver", "support", "admin")
    assert {role for role in every if shop.person("x", [role]).request(method, path).status_code != 403} == roles


def test_what_belongs_to_another_user_is_404(shop):
    me, other = shop.shopper(), shop.shopper()
    turn = me.say(f"Cancel {me.backpack}")
    (action,) = turn["actions"]
    tries = [
        other.get(f"/actions/{action['id']}"),
        other.confirm(action),
        other.post(f"/actions/{action['id']}/reject"),
        other.get(f"/conversations/{me.conversation}"),
        other.post("/chat", {"message": "yes", "conversation_id": me.conversation}),
        other.post(f"/turns/{turn['turn_id']}/feedback", {"thumb": "down"}),
    ]
    assert {response.status_code for response in tries} == {404} and me.status_of(action) == "pending"


def test_an_idempotency_key_is_one_users_own(shop):
    call = "/chat", {"message": "hello"}, {"Idempotency-Key": "shared"}
    assert len({shop.shopper().post(*call).json()["conversation_id"] for _ in range(2)}) == 2


def test_a_guest_gets_policies_and_is_asked_to_sign_in_for_the_rest(shop):
    assert shop.guest().say("What is your return policy?")["citations"]
    for fields in ({}, {"agent": "shipping"}):
        turn = shop.guest().say("Where is my order ORD-1002?", **fields)
        assert (turn["status"], turn["usage"]["tool_calls"]) == ("needs_sign_in", 0)


def test_without_the_role_a_tool_is_not_offered_or_run_and_guests_are_off_by_default(open_desk, tmp_path):
    desk = open_desk(write_files(tmp_path, OFFICE))
    clerk, other = desk.person("clerk", ["payroll"]), desk.person("other")
    assert "top secret" in clerk.say("show all salaries")["reply"]
    seen = [other.post("/route", {"message": "show all salaries"}).json(), other.say("show all salaries")]
    assert "salaries" not in str(seen) and "payroll" not in str(seen)
    assert other.say("show all salaries", agent="payroll")["status"] == "declined"
    assert desk.http.post("/v1/guests").json()["code"] == "no_guests"


def test_a_read_tool_cannot_write(open_desk, tmp_path, backend, caplog):
    desk = open_desk(write_files(tmp_path, OFFICE), backend)
    assert desk.person("x").say("tidy the notes", agent="notes")["status"] == "failed"
    assert desk.sql("SELECT body FROM notes") == [("kept",)] and re.search("read-?only", caplog.text)


def test_actions_can_have_a_database_account_of_their_own(open_desk, postgres):
    owner = open_desk(backend="redis+postgres").settings.database_url
    name = owner.rpartition("/")[2]
    postgres.run(f"CREATE ROLE r{name} LOGIN; GRANT SELECT ON ALL TABLES IN SCHEMA public TO r{name}", name)
    desk = open_desk(database_url=postgres.url(name, f"r{name}"), action_database_url=owner)
    me = desk.shopper()
    me.confirm(me.propose(f"Cancel {me.backpack}"))
    assert desk.order_status(me.backpack) == "cancelled"


@pytest.fixture
def one_minute(monkeypatch):
    class Clock:
        time = staticmethod(lambda: 6000.0 + 45)

    monkeypatch.setattr("supervisor.api.access.time", Clock)
    return Clock


def test_the_rate_limit_is_for_each_user_and_each_minute(open_desk, backend, one_minute):
    desk = open_desk(backend=backend, rate_limit=3)
    me = desk.shopper()
    *allowed, refused = [me.get("/actions/x") for _ in range(4)]
    assert [response.status_code for response in allowed] == [404] * 3
    assert (refused.status_code, refused.json()["code"], refused.headers["retry-after"]) == (429, "rate_limited", "15")
    assert desk.shopper().get("/actions/x").status_code == 404
    one_minute.time = lambda: 6060.0
    assert me.get("/actions/x").status_code == 404


@pytest.mark.parametrize(
    ("second", "status"), [("2001:db8::2", 429), ("2001:db8:1::1", 404)], ids=["same /64", "elsewhere"]
)
def test_guests_are_limited_by_address(open_desk, one_minute, second, status):
    desk = open_desk(rate_limit=2)
    first, later = (TestClient(desk.http.app, client=(host, 1)) for host in ("2001:db8::1", second))
    first.portal = later.portal = desk.http.portal
    tokens = [first.post("/v1/guests").json()["token"] for _ in range(2)]
    assert first.post("/v1/guests").status_code == 429
    assert Person(later, "", token=tokens[1]).get("/actions/x").status_code == status


@pytest.mark.parametrize("narrowed", ["tool", "agent"])
def test_the_search_route_keeps_to_the_access_of_the_search_tool(open_desk, tmp_path, narrowed):
    access = {name: "[hr]" if name == narrowed else "public" for name in ("tool", "agent")}
    files = {
        "supervisor.yaml": "format: 1\nlanguages: [en]",
        "indexes/pay/index.yaml": "access: public",
        "indexes/pay/bands.md": "# Pay bands\nA porter earns 900.",
        "tools/search_pay.yaml": f"description: Searches pay.\naccess: {access['tool']}\nsearch: pay",
        "agents/people.yaml": f"description: Pay.\naccess: {access['agent']}\ntools: [search_pay]",
    }
    desk = open_desk(write_files(tmp_path, files))
    found = [desk.person("x", roles).post("/search", {"query": "porter"}).json()["results"] for roles in ([], ["hr"])]
    assert [len(results) for results in found] == [0, 1]
