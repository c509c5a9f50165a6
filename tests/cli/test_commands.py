"""init, seed, token, chat and actions, as a user runs them."""

import re

import pytest

from supervisor.workspace.sample import sample_folder
from tests.support.desk import Person, Shopper
from tests.support.servers import SECRET, MockService, Served, free_port, run_command


@pytest.fixture(scope="module")
def served(sample, indexed, tmp_path_factory):
    with Served(indexed(tmp_path_factory.mktemp("served") / "data")) as server:
        yield server


@pytest.fixture
def command(served, tmp_path):
    return lambda *words, stdin="": run_command(
        *words, cwd=tmp_path, stdin=stdin, url=served.url, jwt_secret=SECRET, workspace=sample_folder()
    )


def failure(done):
    assert done.returncode and "Traceback" not in done.stderr, done
    return done.stderr


def test_init_writes_a_workspace_and_never_overwrites_one(tmp_path):
    assert run_command("init", tmp_path / "my shop").returncode == 0
    (config := tmp_path / "my shop/supervisor.yaml").write_text("mine")
    assert "Nothing was written" in failure(run_command("init", tmp_path / "my shop"))
    assert config.read_text() == "mine" and (tmp_path / "my shop/tools/cancel_order.yaml").exists()


def test_seed_fills_only_an_empty_database(tmp_path):
    first, again = (run_command("seed", cwd=tmp_path, database_url="sqlite:///own.db") for _ in range(2))
    assert first.stdout == "Seeded: main\n" and "not empty" in failure(again)


def test_a_printed_token_is_accepted_with_its_roles(served, command):
    token = command("token", "--user", "ann", "--role", "approver").stdout.strip()
    assert Person(served.http, "ann", token=token).get("/admin/actions").status_code == 200


def test_a_token_that_no_server_would_accept_is_not_printed(command):
    assert "printable characters" in failure(command("token", "--user", ""))


def test_chat_is_the_demo_user_proposes_and_tells_the_outcome_once(served, command):
    said = command("chat", stdin=f"Cancel ORD-1001\n{'x' * 9000}\nyes\n\n")
    action = Person(served.http, "c1").get(f"/actions/{re.search(r'action ([0-9a-f]+)', said.stdout)[1]}").json()
    assert (said.returncode, action["status"], said.stdout.count(action["result"]["message"])) == (0, "succeeded", 1)
    assert "8000 characters" in said.stderr


def test_staff_list_confirm_and_reject(served, command):
    me = Shopper(served.http)
    small, large = (me.queue(f"Refund ${amount} of {me.espresso}") for amount in (150, 200))
    assert re.search(rf"{large['id']} +pending +admin +{me.id} +Refund \$200.00", command("actions", "list").stdout)
    assert "rejected" in command("actions", "reject", large["id"], "--reason", "No receipt").stdout
    assert "succeeded" in command("actions", "confirm", small["id"], "--user", "ann").stdout
    assert "No receipt" in failure(command("actions", "confirm", large["id"]))
    assert me.get(f"/actions/{small['id']}").json()["decided_by"] == "ann"


def test_a_client_names_what_is_wrong_with_the_server_or_the_token(command):
    assert "No supervisor answers" in failure(command("actions", "list", "--url", f"http://127.0.0.1:{free_port()}"))
    assert "--token" in failure(command("actions", "list", "--token", "stale"))
    with MockService(lambda request: {"hello": "world"}) as other:
        assert "is no supervisor" in failure(command("actions", "list", "--url", other.url))
