"""The product in this process, and people who talk to it over its HTTP API."""

import itertools
import textwrap
import time

import jwt
from sqlalchemy import text
from starlette.testclient import TestClient

from supervisor.app import create_app
from supervisor.runners.engines import open_engine, urls_of
from tests.support.servers import SECRET

_customers = itertools.cycle(range(1, 1001))


def token_for(user, roles=(), secret=SECRET, **claims):
    return jwt.encode({"sub": user, "roles": list(roles), "exp": int(time.time()) + 3600} | claims, secret, "HS256")


def write_files(folder, files):
    """Writes {path: text}, dedented."""
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(textwrap.dedent(content).lstrip("\n"), encoding="utf-8")
    return folder


class Person:
    """One caller in one conversation. `http` is any httpx-like client with a base URL."""

    def __init__(self, http, user, roles=(), token=None, **claims):
        self.http, self.id, self.conversation = http, user, None
        self.token = token or token_for(user, roles, **claims)

    def request(self, method, path, body=None, headers=None):
        return self.http.request(
            method, f"/v1{path}", json=body, headers={"Authorization": f"Bearer {self.token}"} | (headers or {})
        )

    def get(self, path):
        return self.request("GET", path)

    def post(self, path, body=None, headers=None):
        return self.request("POST", path, body, headers)

    def say(self, message, **fields):
        response = self.post("/chat", {"message": message, "conversation_id": self.conversation} | fields)
        assert response.status_code == 200, response.text
        self.conversation = response.json()["conversation_id"]
        return response.json()

    def propose(self, message, **fields):
        turn = self.say(message, **fields)
        assert [action["status"] for action in turn["actions"]] == ["pending"], turn
        return turn["actions"][0]

    def queue(self, message, **fields):
        """Asks for what needs staff, and says yes to it."""
        response = self.confirm(self.propose(message, **fields))
        assert (response.status_code, response.json()["approver"]) == (202, "admin"), response.text
        return response.json()

    def confirm(self, action):
        return self.post(f"/actions/{action['id']}/confirm", {"token": action["token"]})

    def status_of(self, action):
        return self.get(f"/actions/{action['id']}").json().get("status")

    def transcript(self):
        return self.get(f"/conversations/{self.conversation}").json()["messages"]


class Shopper(Person):
    """A generated customer of the sample shop, whom no recent test has used, with the ids of their four orders."""

    def __init__(self, http):
        number = next(_customers)
        super().__init__(http, f"g{number}")
        self.backpack, self.bottle, self.lamp, self.espresso = (
            f"ORD-{100_000 + 10 * number + n}" for n in (1, 2, 3, 4)
        )
        self.tracking = self.bottle.replace("ORD-", "TRK555")


class Desk:
    def __init__(self, settings, built):
        self.settings, self.built = settings, built
        self.http = TestClient(create_app(settings, built))
        self.engine = open_engine(urls_of(built.workspace, settings, "main")[0])

    def __enter__(self):
        self.http.__enter__()
        self.services = self.http.app.state.services
        self.admin = self.person("staff-1", ["admin"])
        return self

    def __exit__(self, *details):
        self.http.__exit__(*details)
        self.engine.dispose()

    def person(self, user, roles=(), **claims):
        return Person(self.http, user, roles, **claims)

    def shopper(self):
        return Shopper(self.http)

    def guest(self):
        return Person(self.http, "guest", token=self.http.post("/v1/guests").json()["token"])

    def run(self, function, *arguments):
        """Awaits `function(*arguments)` on the product's own event loop."""
        return self.http.portal.call(function, *arguments)

    def sql(self, statement, **values):
        with self.engine.begin() as connection:
            result = connection.execute(text(statement), values)
            return [tuple(row) for row in result] if result.returns_rows else None

    def refunds(self, order):
        return [
            amount
            for (amount,) in self.sql("SELECT amount_minor FROM refunds WHERE order_id = :id ORDER BY id", id=order)
        ]

    def order_status(self, order):
        return self.sql("SELECT status FROM orders WHERE id = :id", id=order)[0][0]
