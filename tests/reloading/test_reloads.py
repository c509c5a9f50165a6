"""A workspace is changed under a running product."""

import gc
import sys
import weakref
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import timedelta

import pytest

from supervisor.actions.record import Action
from supervisor.reloading.orders import ORDER
from supervisor.store import Delete, Put
from supervisor.store.records import now
from tests.support.desk import Desk, write_files
from tests.support.servers import eventually


def reload(desk):
    return desk.admin.post("/admin/workspace/reload")


def workers(desk):
    return desk.admin.get("/admin/workspace/workers").json()["workers"]


def greeting(desk):
    return desk.person("ann").say("Hello")["reply"]


def found(desk):
    return " ".join(hit["text"] for hit in desk.person("ann").post("/search", {"query": "wrapping"}).json()["results"])


def test_only_an_admin_may_reload(desk):
    for roles in ([], ["support", "approver"]):
        assert desk.person("ann", roles).post("/admin/workspace/reload").status_code == 403


def test_a_refusal_names_its_cause_and_changes_nothing_and_the_repair_is_taken(desk, folder):
    folder.greet_with("Second.")
    folder.edit("indexes/help/wrap.md", "$4", "$6")
    remote = (
        "description: Far.\naccess: public\nremote: {url: '${NOT_SET}', model: m, price_input: 0, price_output: 0}\n"
    )
    for name, text, said in [
        ("tools/more.py", "x = 1\ndef (\n", "tools/more.py:2: SyntaxError"),
        ("tools/more.yaml", "description: All.\naccess: own\nsql: SELECT * FROM orders\n", "tools/more.yaml:"),
        (
            "tools/more.yaml",
            "description: All.\naccess: public\nsql: SELECT nme FROM sqlite_master\n",
            "more.yaml:3: sql",
        ),
        (
            "tools/more.yaml",
            "description: A.\naccess: public\nsql: SELECT 1 AS n\nreply: '{{ m }}'\n",
            "more.yaml:4: reply",
        ),
        ("agents/more.yaml", remote, "NOT_SET is not set"),
    ]:
        write_files(folder.root, {name: text})
        refused = reload(desk)
        assert (refused.status_code, refused.json()["code"]) == (422, "workspace_refused")
        assert said in refused.json()["detail"]
        (folder.root / name).unlink()
    folder.edit("supervisor.yaml", "format: 1", "format: 1\ndatabases: {far: 'sqlite:///nowhere.db'}")
    assert "The database far cannot be reached" in reload(desk).json()["detail"]
    assert [(each["state"], "database far" in each["problem"]) for each in workers(desk)] == [("failed", True)]
    assert greeting(desk).startswith("First.") and "$4" in found(desk)
    (folder.root / "nowhere.db").touch()  # beside the original files, not their copy
    assert reload(desk).status_code == 200
    assert greeting(desk).startswith("Second.") and "$6" in found(desk)
    assert [(each["state"], each["problem"]) for each in workers(desk)] == [("serving", None)]


def test_a_misspelt_column_is_named_where_the_database_has_a_seed(desk, folder):
    folder.edit(
        "supervisor.yaml", "format: 1", "format: 1\ndatabases: {more: {file: more.db, seed: database/more.sql}}"
    )
    tool = "description: All.\naccess: public\ndatabase: more\nsql: SELECT nme FROM bells\n"
    write_files(folder.root, {"database/more.sql": "CREATE TABLE bells (name);", "tools/more.yaml": tool})
    assert "tools/more.yaml:4: sql: does not fit" in reload(desk).json()["detail"]


def test_an_index_is_not_put_in_place_when_the_last_check_fails(desk, folder, monkeypatch):
    folder.edit("indexes/help/wrap.md", "$4", "$6")
    monkeypatch.setattr("supervisor.actions.fleet.Fleet.join", lambda _: 1 / 0)
    assert reload(desk).status_code == 422 and "$4" in found(desk)


def test_work_in_hand_finishes_on_its_own_workspace_which_is_then_freed(desk, folder):
    assert reload(desk).status_code == 200
    old, ann = weakref.ref(desk.http.app.state.services.workspace.words), desk.person("ann")
    module = desk.http.app.state.services.workspace.tools["ring_bell"].function.__module__
    action = ann.propose("Ring the bell")
    (folder.root / "shut").touch()
    with ThreadPoolExecutor() as threads:
        ringing = threads.submit(ann.confirm, action)
        eventually((folder.root / "reached").exists)
        (folder.root / "reached").unlink()
        reading = threads.submit(desk.person("bob").say, "Read the sign")
        eventually((folder.root / "reached").exists)
        folder.edit("tools/sounds.py", "ding", "dong")
        folder.edit("tools/sign.py", "Open", "Closed")
        assert reload(desk).json()["workers"][0]["finishing"] == 1
        assert len(desk.http.app.state.services.running_turns) == 1
        (folder.root / "shut").unlink()
        assert "Open" in reading.result()["reply"] and ringing.result().is_success
    eventually(lambda: ann.status_of(action) == "succeeded")
    assert "ding" in ann.transcript()[-1]["text"]  # though it was imported only after the reload
    assert "Closed" in desk.person("bob").say("Read the sign")["reply"]
    eventually(lambda: module not in sys.modules)
    eventually(lambda: gc.collect() is None or old() is None)
    assert sum(hour["turns"] for hour in desk.admin.get("/admin/overview").json()["hours"]) == 3


def test_a_new_job_is_scheduled_and_its_run_outlasts_its_removal(desk, folder):
    async def marks():
        return [key async for keys in desk.services.records.store.keys("job-mark:") for key in keys]

    job = "jobs: {hourly: {tool: read_sign, schedule: '0 * * * *'}}\n"
    folder.edit("supervisor.yaml", "replies", job + "replies")
    (folder.root / "shut").touch()
    assert reload(desk).status_code == 200
    (mark,) = eventually(lambda: desk.run(marks))
    desk.run(desk.services.records.store.commit, Put(mark, (now() - timedelta(hours=1)).isoformat()))
    eventually((folder.root / "reached").exists)
    folder.edit("supervisor.yaml", job, "")
    assert reload(desk).json()["workers"][0]["finishing"] == 1
    (folder.root / "shut").unlink()
    eventually(lambda: [run["status"] for run in desk.admin.get("/admin/runs").json()["items"]] == ["succeeded"])


def test_a_conversation_goes_on_when_its_tool_has_gone(desk, folder):
    ann = desk.person("ann")
    action = ann.propose("Ring the bell")
    (folder.root / "tools/bell.py").unlink()
    folder.edit("agents/desk.yaml", "ring_bell, ", "")
    assert reload(desk).status_code == 200
    ann.say("Yes")
    assert "Open" in ann.say("Read the sign")["reply"] and ann.status_of(action) in ("stale", "pending")
    assert not ann.confirm(action).is_success and ann.status_of(action) == "stale"


def test_a_pending_action_runs_only_while_its_tool_is_the_same(desk, folder):
    ann, bob = desk.person("ann"), desk.person("bob")
    kept, lost = ann.propose("Ring the bell"), bob.propose("Ring the bell")
    folder.edit("tools/sign.py", "Open", "Closed")
    assert reload(desk).status_code == 200
    assert ann.confirm(kept).json()["status"] == "succeeded"
    (folder.root / "reached").unlink()
    folder.edit("tools/sounds.py", "ding", "dong")
    assert reload(desk).status_code == 200
    bob.confirm(lost)
    assert bob.status_of(lost) == "stale" and not (folder.root / "reached").exists()


def test_a_database_is_kept_while_an_action_settles_in_it(open_desk, folder, prepared):
    folder.edit("supervisor.yaml", "format: 1", "format: 1\ndatabases: {more: {file: more.db}}")
    desk = open_desk(folder.root)
    action = desk.run(desk.services.records.get, Action, desk.person("ann").propose("Ring the bell")["id"])
    desk.run(desk.services.records.update, action.changed(database="more", status="settling", due=2e9))
    folder.edit("supervisor.yaml", "databases: {more: {file: more.db}}", "")
    assert "is still settling" in reload(desk).json()["detail"]


def test_reloads_that_wait_share_one(desk, folder, prepared):
    async def three_at_once():
        reloads = desk.http.app.state.reloads
        return [await task for task in [reloads.start("ann") for _ in range(3)]]

    assert len({id(services) for services in desk.run(three_at_once)}) == len(prepared) == 1


@pytest.fixture
def replica(desk, folder, tmp_path):
    """On the same store, with a folder of its own."""
    own = type(folder)(tmp_path / "other")
    with Desk(desk.settings, replace(desk.built, workspace=replace(desk.built.workspace, root=own.root))) as other:
        yield other, own


def test_each_replica_takes_its_own_files_and_says_how_it_went(desk, folder, replica):
    other, own = replica
    folder.greet_with("Second.")
    own.greet_with("[")
    assert reload(desk).status_code == 202
    eventually(lambda: [each["state"] for each in workers(desk)] == ["serving", "failed"])
    assert "supervisor.yaml:" in workers(desk)[1]["problem"] and greeting(other).startswith("First.")
    own.edit("supervisor.yaml", "greeting: [", "greeting: Second.")
    reload(other)
    eventually(lambda: desk.admin.get("/admin/workspace/workers").json()["in_step"])
    assert greeting(other).startswith("Second.")


def test_a_replica_that_missed_the_order_follows_though_the_store_lost_it(desk, folder, replica, monkeypatch):
    other, own = replica
    monkeypatch.setattr("supervisor.api.reloads.FOR_OTHERS_SECONDS", 0)
    own.greet_with("Second.")
    frozen = other.http.app.state.reloads._one_at_a_time
    other.run(frozen.acquire)
    assert reload(desk).status_code == 202
    store = desk.services.records.store
    order = desk.run(store.get, ORDER)
    desk.run(store.commit, Delete(ORDER))
    eventually(lambda: desk.run(store.get, ORDER) == order)
    other.run(frozen.release)
    eventually(lambda: greeting(other).startswith("Second."))
