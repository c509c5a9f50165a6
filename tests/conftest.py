import gc
import os
import shutil
from contextlib import ExitStack

import pytest
from threadpoolctl import threadpool_limits

from supervisor.app import build
from supervisor.encoder import Encoder
from supervisor.encoder.search import search_encoder
from supervisor.retrieval.library import Library
from supervisor.runners.seeding import create_own_files, seed_databases
from supervisor.settings import Settings
from supervisor.workspace.loading import load_workspace
from supervisor.workspace.sample import sample_folder
from tests.support.desk import Desk, write_files
from tests.support.lending import LIBRARY
from tests.support.scripted import PRICES, ScriptedModel
from tests.support.servers import (
    FOREIGN_SETTINGS,
    KEPT_SETTINGS,
    SECRET,
    PostgresServer,
    RedisServer,
    postgres_programs,
)

BACKENDS = ["embedded", "redis+postgres"]

# No test may reach a real model, store or collector that the developer's shell points at.
for name in [name for name in os.environ if name.startswith(FOREIGN_SETTINGS) and name not in KEPT_SETTINGS]:
    del os.environ[name]
os.environ["NO_PROXY"] = "127.0.0.1,localhost"
os.environ["SUPERVISOR_REDIS_DISPOSABLE"] = "true"
# Every core has tests of its own, so more threads for a matrix would only spin.
os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"
threadpool_limits(1)
gc.set_threshold(50_000, 20, 50)  # the desks that a session keeps make each collection slow


def need(found, what):
    if not found:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"{what} is not installed")


def pytest_terminal_summary(terminalreporter):
    reasons = {report.longrepr[2] for report in terminalreporter.stats.get("skipped", [])}
    if reasons:
        terminalreporter.section("NOT EVERYTHING WAS TESTED", "!", red=True, bold=True)
        terminalreporter.line("\n".join(sorted(reasons)), red=True)


@pytest.fixture(scope="session")
def program():
    """program("nginx") gives its path, or skips the test; with CI=true it fails."""

    def find(*names):
        found = next(filter(None, (shutil.which(name) or shutil.which(name, path="/usr/sbin") for name in names)), None)
        need(found, names[0])
        return found

    return find


@pytest.fixture(scope="session")
def encoder():
    settings = Settings()
    return Encoder(settings.encoder, settings.cache_dir)


@pytest.fixture(scope="session")
def indexed(tmp_path_factory, worker_id):
    """indexed(folder) puts the sample's index in a data folder. It is built once, by whichever worker is first."""
    run = tmp_path_factory.getbasetemp()
    shared = (run if worker_id == "master" else run.parent) / "indexed"
    workspace = load_workspace(sample_folder())
    Library(
        workspace.root / "indexes", workspace.indexes, shared, search_encoder(Settings()), words=workspace.words
    ).build()

    def copy_to(folder):
        shutil.copytree(shared / "indexes", folder / "indexes")
        return folder

    return copy_to


@pytest.fixture(scope="session")
def sample(encoder, indexed, tmp_path_factory):
    return build(Settings(workspace=sample_folder(), data_dir=indexed(tmp_path_factory.mktemp("sample"))), encoder)


@pytest.fixture(scope="session")
def postgres():
    need(postgres_programs(), "PostgreSQL")
    with PostgresServer("-c", "fsync=off") as server:
        yield server


@pytest.fixture
def redis_server(program, tmp_path):
    program("redis-server")
    with RedisServer(tmp_path) as server:
        yield server


@pytest.fixture(scope="session")
def desk_maker(request, encoder, program, tmp_path_factory):
    def make(stack, workspace=None, backend="embedded", **settings):
        given = {"jwt_secret": SECRET, "rate_limit": 0, "data_dir": tmp_path_factory.mktemp("data")}
        seeding = backend != "embedded" and "database_url" not in settings
        if backend != "embedded" and "redis_url" not in settings:
            program("redis-server")
            given["redis_url"] = stack.enter_context(RedisServer(given["data_dir"])).url
        if seeding:
            given["database_url"] = request.getfixturevalue("postgres").new_database()
        settings = Settings(**{"workspace": workspace or sample_folder()} | given | settings)
        built = build(settings, encoder) if workspace else request.getfixturevalue("sample")
        create_own_files(built.workspace, settings)
        if seeding and built.workspace.databases["main"].seed:
            seed_databases(built.workspace, settings)
        return stack.enter_context(Desk(settings, built))

    return make


@pytest.fixture
def open_desk(desk_maker):
    """open_desk(workspace=None, backend="embedded", **settings) starts the product for this test alone."""
    with ExitStack() as stack:
        yield lambda *arguments, **settings: desk_maker(stack, *arguments, **settings)


@pytest.fixture(params=BACKENDS)
def backend(request):
    return request.param


@pytest.fixture(scope="session")
def shop(desk_maker):
    """The sample shop with no model, shared by many tests: each takes a `shopper()` of its own."""
    with ExitStack() as stack:
        yield desk_maker(stack)


@pytest.fixture(scope="session")
def lending_library(desk_maker, tmp_path_factory):
    """No shop: five examples to a tool, and one tool with only a description."""
    with ExitStack() as stack:
        yield desk_maker(stack, write_files(tmp_path_factory.mktemp("library"), LIBRARY))


@pytest.fixture
def me(shop):
    return shop.shopper()


@pytest.fixture(scope="session", params=BACKENDS)
def any_shop(request, desk_maker):
    """As `shop`, once on each backend."""
    with ExitStack() as stack:
        yield desk_maker(stack, backend=request.param)


@pytest.fixture
def model(monkeypatch):
    """A scripted model that the provider SDKs point at. Pass `**model.settings` to `open_desk`."""
    with ScriptedModel() as scripted:
        for provider, path in (("OPENAI", "/v1"), ("ANTHROPIC", "")):
            monkeypatch.setenv(f"{provider}_BASE_URL", scripted.url + path)
            monkeypatch.setenv(f"{provider}_API_KEY", "scripted")
        scripted.settings = {"model": "openai-chat:scripted", **PRICES}
        yield scripted
