import asyncio
from datetime import UTC, datetime, timedelta

import pytest
from typer.testing import CliRunner

from supervisor.caller import Caller
from supervisor.cli import app
from supervisor.errors import SetupError, WorkspaceError
from supervisor.jobs import site_visits
from supervisor.jobs.site_visits import SiteVisits, ask_replicas_to_visit, is_due
from supervisor.retrieval import building
from supervisor.retrieval.library import Library
from supervisor.retrieval.site.mirror import LastVisit, Mirror
from supervisor.retrieval.storage import current_build
from supervisor.settings import Settings
from supervisor.store import open_store
from supervisor.store.records import now
from supervisor.workspace.indexes import IndexSpec
from supervisor.workspace.loading import load_workspace
from supervisor.workspace.schedules import Schedule
from tests.support.desk import write_files
from tests.support.servers import eventually


def workspace_with(folder, index):
    files = {
        "supervisor.yaml": "format: 1",
        "indexes/help/index.yaml": f"access: public\n{index}",
        "tools/search_help.yaml": "description: Searches the help pages.\naccess: public\nsearch: help",
        "agents/help.yaml": "description: Questions that the help pages answer.\ntools: [search_help]",
    }
    return write_files(folder / "workspace", files)


@pytest.fixture
def workspace(site, tmp_path):
    return workspace_with(tmp_path, f"sources: [{{sitemap: '{site.url}/sitemap.xml', under: /help/}}]")


def found(library):
    return {hit.url: hit.text for hit in library.search("wrapping, vans", Caller("anyone"))}


def test_the_command_reports_each_source_and_fails_where_one_did(site, workspace, tmp_path, monkeypatch):
    command = ["index", "--workspace", str(workspace), "--data-dir", str(tmp_path / "data")]
    done = CliRunner().invoke(app, command)
    assert (done.exit_code, "sitemap.xml: 2 pages, 2 new or changed, 0 removed." in done.stdout) == (0, True)
    site.answers["/sitemap.xml"] = site.sitemap()
    write_files(workspace, {"indexes/help/hours.md": "We open at nine."})
    done = CliRunner().invoke(app, command)
    assert (done.exit_code, "1 files and 2 pages: 1 new" in done.stdout) == (1, True)
    assert "is kept as it was" in done.stderr
    assert "it lists no page under /help/" in done.stderr


def test_a_build_reads_the_mirror_alone_and_forgets_a_source_that_was_taken_out(site, tmp_path, encoder, monkeypatch):
    library = Library(tmp_path, {"help": site.spec()}, tmp_path / "data", encoder)
    site.visit()
    site.received.clear()
    library.build()
    assert found(library) == {site.url + path: text for path, text in site.texts.items()}
    monkeypatch.setattr(building, "reader_fingerprint", lambda: "a later reader")
    assert (library.build().changed, len(found(library)), site.received) == (2, 2, [])
    assert Library(tmp_path, {"help": IndexSpec(access="public")}, tmp_path / "data", encoder).build().removed == 2
    assert found(library) == {}


@pytest.mark.parametrize(
    ("index", "cause"),
    [
        ("sources: [{sitemap: example.com/sitemap.xml}]", "must start with http"),
        ("sources: [{sitemap: 'https://me:pw@example.com/s.xml'}]", "no name or password"),
        ("sources: [{sitemap: 'https://example.com/s.xml', under: help}]", "starts with /"),
        ("sources: [{sitemap: '${NO_SUCH_SITE}/s.xml'}]", "NO_SUCH_SITE is not set"),
        ("sources: ${NO_SUCH_SITE}/s.xml", "NO_SUCH_SITE is not set"),
        ("schedule: daily", "five fields"),
    ],
)
def test_a_mistake_is_named_with_its_line(tmp_path, index, cause):
    with pytest.raises(WorkspaceError, match=rf"index\.yaml:2.*{cause}"):
        load_workspace(workspace_with(tmp_path, index))


@pytest.mark.parametrize(
    ("minutes", "failures", "expected"),
    [(58, 0, False), (59, 0, True), (9000, 0, True), (4, 1, False), (5, 1, True), (19, 3, False), (-9000, 0, True)],
)
def test_when_a_visit_is_due(minutes, failures, expected):
    last = LastVisit(began=datetime(2026, 3, 1, 8, 1, tzinfo=UTC), failures=failures)
    assert is_due(last, Schedule.read("@hourly", UTC), last.began + timedelta(minutes=minutes)) == expected


async def test_each_data_folder_visits_once_and_in_turn(workspace, tmp_path, monkeypatch):
    store, events = open_store(Settings(data_dir=tmp_path / "store")), []

    async def refresh(settings, _, name):
        events.append(settings.data_dir.name)
        await asyncio.sleep(0.01)
        Mirror(settings.data_dir / "indexes" / name).note_visit(now(), failed=False)
        events.append("done")

    async def all_look():
        for _ in range(3):
            await asyncio.gather(*(worker.visit_if_due("help") for worker in workers))

    monkeypatch.setattr(site_visits, "refresh", refresh)
    workers = [SiteVisits(Settings(data_dir=tmp_path / name), load_workspace(workspace), store) for name in "aabb"]
    await all_look()
    assert (sorted(events[::2]), events[1::2]) == (["a", "b"], ["done", "done"])
    await ask_replicas_to_visit(store, ["help"], now())
    await all_look()
    assert sorted(events[::2]) == ["a", "a", "b", "b"]
    await store.close()


async def test_a_visit_that_broke_off_names_its_cause_and_is_not_repeated_at_once(workspace, tmp_path):
    store = open_store(settings := Settings(data_dir=tmp_path / "data"))
    visits = SiteVisits(settings, load_workspace(workspace), store)
    (workspace / "indexes/help/index.yaml").write_text("nonsense: 1")
    with pytest.raises(SetupError, match=r"index\.yaml"):
        await visits.visit_if_due("help")
    await visits.visit_if_due("help")
    await store.close()


async def test_only_a_source_with_no_pages_holds_up_a_start(site, workspace, tmp_path, monkeypatch):
    monkeypatch.setattr(site_visits, "refresh", lambda *_: asyncio.to_thread(site.visit))
    for expected in (4, 0):
        site.received.clear()
        await site_visits.visit_new_sources(Settings(data_dir=tmp_path / "data"), load_workspace(workspace))
        assert len(site.received) == expected


def test_a_server_follows_the_site_and_cites_its_pages(site, workspace, tmp_path, open_desk):
    def answer():
        turn = desk.person("ann").say("How much does gift wrapping cost?")
        return turn["reply"], [citation["url"] for citation in turn["citations"]]

    site.visit()
    desk = open_desk(workspace, data_dir=tmp_path / "data")
    reply, cited = answer()
    assert (site.texts["/help/wrap"] in reply, cited) == (True, [f"{site.url}/help/wrap"])
    site.texts["/help/wrap"] = "Gift wrapping costs $6 a parcel."
    build = current_build(site.home)
    Mirror(site.home).note_visit(now() - timedelta(days=1), failed=False)
    eventually(lambda: current_build(site.home) != build, 300)
    reply, cited = answer()
    assert (site.texts["/help/wrap"] in reply, cited) == (True, [f"{site.url}/help/wrap"])
