import dataclasses
import inspect
import subprocess
import sys
from datetime import date
from decimal import Decimal

import pytest

import supervisor
import supervisor.testing
from tests.support.workspaces import client_with, with_tools

CODE = '''
    import asyncio, functools, sqlite3, sys
    from dataclasses import dataclass
    from datetime import date
    from decimal import Decimal
    from typing import Annotated, Literal

    from pydantic import BaseModel

    from supervisor import Context, Refusal, tool

    from ._state import BOOKED

    @dataclass
    class Room:
        name: str

    class Desk(BaseModel):
        name: str

    def logged(function):
        return functools.wraps(function)(lambda **arguments: function(**arguments))

    @tool(access="public", parameters={"seats": {"minimum": 1}})
    def typed(day: date, price: Decimal, seats: Annotated[int, "Seats"] = 2, floor: Literal["top"] | None = None):
        """Echoes."""
        return {"day": day, "price": price, "seats": seats, "floor": floor}

    @tool(access=["staff"], reply="{{ user }} {{ team }} {{ site }}")
    async def who(context: Context):
        """Names the caller."""
        await asyncio.sleep(0)
        site = context.values["sites"].pop()
        return {"user": context.user_id, "team": context.claims["team"], "site": site}

    @tool(access="public")
    def shaped(kind: str):
        """Returns rows of many kinds."""
        database = sqlite3.connect(":memory:")
        database.row_factory = sqlite3.Row
        rows = {"dataclass": Room("a"), "model": [Desk(name="a")], "cursor": database.execute("SELECT 'a' AS name")}
        return sys.exit("private") if kind == "exit" else rows[kind]

    @tool(access="own")
    def bookings(context: Context):
        """Lists bookings."""
        return [{"room": room, "key": key} for user, room, key in BOOKED if user == context.user_id]

    @tool(access="own", action={"summary": "Book {{ room }}"}, reply="Booked {{ result.room }}.")
    @logged
    async def book(room: str, context: Context):
        """Books a room."""
        if room == "attic":
            raise Refusal("The attic is shut.")
        if room == "cellar":
            raise OSError("private")
        BOOKED.append((context.user_id, room, context.idempotency_key))
        return {"room": room}
    '''


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    files = {"tools/rooms.py": CODE, "tools/_state.py": "BOOKED = []"}
    names = ["typed", "who", "shaped", "bookings", "book"]
    return with_tools(tmp_path_factory.mktemp("python"), {}, "claims: [team]\nvalues: {sites: [HQ]}", names, **files)


@pytest.fixture(scope="module")
def client(folder):
    with client_with(folder) as client:
        yield client


def test_arguments_arrive_in_their_annotated_types(client):
    assert client.user("u").call("typed", day="2030-01-31", price="12.50")["rows"] == [
        {"day": date(2030, 1, 31), "price": Decimal("12.50"), "seats": 2, "floor": None}
    ]


@pytest.mark.parametrize("wrong", [{"seats": 0}, {"floor": "mid"}, {"day": "soon"}, {"context": "x"}, {"price": -1}])
def test_the_gate_refuses_wrong_arguments(client, wrong):
    result = client.user("u").call("typed", **{"day": "2030-01-31", "price": 1} | wrong)
    assert result["outcome"] == "refused"
    assert next(iter(wrong)) in result["reply"]


def test_an_async_tool_knows_its_caller_and_cannot_change_shared_values(client):
    staff = client.user("s1", roles=["staff"], claims={"team": "ops"})
    assert [staff.call("who")["reply"] for _ in range(2)] == ["s1 ops HQ"] * 2
    assert client.user("u").call("who")["outcome"] == "refused"


@pytest.mark.parametrize("kind", ["dataclass", "model", "cursor"])
def test_what_a_function_returns_becomes_rows(client, kind):
    assert client.user("u").call("shaped", kind=kind)["rows"] == [{"name": "a"}]


@pytest.mark.parametrize("kind", ["private", "exit"])
def test_an_exception_is_logged_with_its_line_and_never_shown(client, caplog, kind):
    result = client.user("u").call("shaped", kind=kind)
    assert result["outcome"] == "error"
    assert "rooms.py:" in caplog.text
    assert "private" not in result["reply"] + caplog.text


def test_an_action_runs_once_and_only_when_confirmed(client):
    user = client.user("booker")
    action = user.call("book", room="blue")["action"]
    assert user.call("bookings")["outcome"] == "empty"
    assert [user.confirm(action)["result"]["message"] for _ in range(2)] == ["Booked blue."] * 2
    assert user.call("bookings")["rows"] == [{"room": "blue", "key": action["id"]}]


@pytest.mark.parametrize(("room", "status", "said"), [("attic", "failed", "is shut"), ("cellar", "unknown", "check")])
def test_a_refusal_fails_an_action_and_any_other_error_leaves_it_unknown(client, room, status, said):
    user = client.user(room)
    action = user.confirm(user.call("book", room=room)["action"])
    assert action["status"] == status
    assert said in action["result"]["message"]


def test_loading_leaves_no_bytecode(client, folder):
    assert list(folder.rglob("__pycache__")) == []


def described(function):
    signature = inspect.signature(function)
    bare = [parameter.replace(annotation=parameter.empty) for parameter in signature.parameters.values()]
    return str(inspect.Signature(bare))


def methods(cls):
    return {name: described(member) for name, member in vars(cls).items() if not name.startswith("_")}


def test_the_public_api_is_as_released():
    assert supervisor.__all__ == ["Context", "Refusal", "tool"]
    assert described(supervisor.tool) == "(*, access, **keys)"
    assert str(supervisor.Refusal("Why not.")) == "Why not."
    fields = [field.name for field in dataclasses.fields(supervisor.Context)]
    assert fields == ["user_id", "roles", "claims", "language", "values", "idempotency_key"]

    assert supervisor.testing.__all__ == ["Client", "User"]
    assert described(supervisor.testing.Client) == "(workspace='.', *, databases=None)"
    assert methods(supervisor.testing.Client) == {
        "user": "(self, id, *, roles=(), claims=None)",
        "guest": "(self)",
        "sql": "(self, statement, values=None, *, database='main')",
    }
    assert methods(supervisor.testing.User) == {
        "say": "(self, message)",
        "call": "(self, tool, /, **arguments)",
        "confirm": "(self, action)",
    }


def test_a_decorated_function_is_still_a_plain_function():
    assert supervisor.tool(access="public")(lambda number: number + 1)(1) == 2


def test_importing_the_api_does_not_load_the_engine():
    code = "import sys; from supervisor import tool; assert not {'torch', 'fastapi', 'onnxruntime'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
