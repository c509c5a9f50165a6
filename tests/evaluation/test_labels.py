"""From the review queue of a running product into the workspace's example files."""

import pytest

from supervisor.workspace.loading import load_workspace
from tests.support.desk import token_for


@pytest.fixture
def desk(library, open_desk):
    return open_desk(library)


@pytest.fixture
def label(desk):
    def give(message, agent, tool=None, turn=None):
        turn = turn or desk.person("ann").say(message)["turn_id"]
        assert desk.admin.post(f"/admin/review/{turn}/label", {"agent": agent, "tool": tool}).status_code == 200
        return turn

    return give


@pytest.fixture
def export(desk, command, monkeypatch):
    monkeypatch.setattr("httpx2.request", lambda *request, timeout, **options: desk.http.request(*request, **options))
    return lambda: command("labels", "--token", token_for("sam", ["support"])).output


def test_each_message_is_added_once_however_often_it_runs(library, label, export):
    label("keep it  LONGER", "loans", "renew_loan")
    label("# Keep it\nlonger!", "loans", "renew_loan")
    label("renew my loan", "loans", "renew_loan")
    label("the room is cold", "rooms")
    label("sing a song", "out_of_scope")
    assert "3 added, 1 already there" in export()
    assert "0 added, 4 already there" in export()
    workspace = load_workspace(library)
    assert workspace.tools["renew_loan"].examples[5:] == ["Keep it longer!"]
    assert workspace.agents["rooms"].examples == ["the room is cold"]
    assert workspace.built_in_examples["out_of_scope"] == ["sing a song"]


def test_a_changed_label_moves_its_example_and_leaves_the_other_lines(library, label, export):
    turn = label("how long have I got", "loans", "renew_loan")
    export()
    with (library / "tools/examples/renew_loan.labelled.txt").open("a") as file:
        file.write("typed in later")
    label("", "loans", "due_date", turn)
    export()
    tools = load_workspace(library).tools
    assert (tools["renew_loan"].examples[5:], tools["due_date"].examples[5:]) == (
        ["typed in later"],
        ["how long have I got"],
    )


def test_a_label_that_does_not_fit_the_workspace_is_skipped_with_its_cause(library, label, export):
    label("renew my loan", "loans", "due_date")
    label("the room is cold", "rooms")
    (library / "agents/rooms.yaml").rename(library / "agents/halls.yaml")
    printed = export()
    assert "already an example of renew_loan" in printed
    assert "has no rooms" in printed
    assert not list(library.glob("*/examples/*"))
