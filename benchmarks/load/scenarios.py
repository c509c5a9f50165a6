"""The scenarios: which servers run, who comes when, and what the database must hold afterwards."""

import json
import os
import subprocess
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs

import psycopg
from sqlalchemy import create_engine, text

from supervisor.workspace.sample import sample_folder
from tests.support.scripted import PRICES, ScriptedModel
from tests.support.servers import SECRET, MockService, PostgresServer, Received, RedisServer, Served, run_command

HERE = Path(__file__).parent
TOOLS = HERE.parent.parent / ".venv-load/bin"
EMBEDDED, SHARED = "embedded", "Redis + PostgreSQL"
SLOW_SECONDS = 2
HANGING_CALLERS = 200
OVERLOAD_TURNS = 32
"""SUPERVISOR_MAX_TURNS in the overload. The crowd is smaller than the default, and would never be shed."""
Run = dict[str, Any]


@dataclass(frozen=True)
class Group:
    name: str
    mix: str
    users: int
    start: float
    until: float
    pause: float = 0
    """The mean wait before a user's next message."""
    ramp: float = 0.5
    """The users arrive over this many seconds."""
    rate: float = 0
    """Conversations that begin each second, whether or not earlier ones have ended. `users` is then 1."""


@dataclass
class Lab:
    folder: Path
    stack: ExitStack
    problems: Path
    """Gets the warnings and errors that the servers log."""
    settings: dict[str, str] = field(default_factory=dict)
    _postgres: PostgresServer | None = None

    @contextmanager
    def shop(self, backend: str, workers: int, **settings: Any) -> Iterator[tuple[str, str]]:
        """A newly seeded shop: its URL, and its database's. The data folder is reused for its index."""
        with ExitStack() as stack:
            data = self.folder / "data"
            for file in data.glob("*.db*"):
                file.unlink()
            database = f"sqlite:///{data / 'shop.db'}"
            if backend == SHARED:
                self._postgres = self._postgres or self.stack.enter_context(PostgresServer())
                database = self._postgres.new_database()
                redis = stack.enter_context(RedisServer(tempfile.mkdtemp(dir=self.folder), "--appendonly", "yes"))
                settings |= {"database_url": database, "redis_url": redis.url}
                seeded = run_command("seed", workspace=sample_folder(), data_dir=data, database_url=database)
                if seeded.returncode:
                    raise SystemExit(seeded.stderr)
            given = {"workspace": sample_folder()} | settings | self.settings
            began = time.monotonic()
            server = stack.enter_context(Served(data, "--workers", workers, **given))
            stack.callback(self.keep_problems, server.log)
            if workers > 1:  # /readyz answers once the first is up; the others began with it, and get a quarter more
                time.sleep((time.monotonic() - began) / 4)
            yield server.url, database

    def keep_problems(self, log: Path) -> None:
        with log.open() as lines, self.problems.open("a") as kept:
            kept.writelines(line for line in lines if line.startswith("{") and '"level": "info"' not in line)

    def play(self, url: str, groups: list[Group], secret: str = SECRET) -> Run:
        plan, result = self.folder / "plan.json", self.folder / "result.json"
        plan.write_text(json.dumps([asdict(group) for group in groups]))
        users, limit = str(sum(group.users for group in groups)), int(max(group.until for group in groups)) + 120
        command = [TOOLS / "locust", "-f", HERE / "locustfile.py", "--headless", "--only-summary", "--host", url]
        command += ["--users", users, "--spawn-rate", users, "--run-time", str(limit), "--loglevel", "ERROR"]
        given = {"LOAD_PLAN": str(plan), "LOAD_RESULT": str(result), "LOAD_SECRET": secret}
        done = subprocess.run(command, env=os.environ | given, capture_output=True, text=True, timeout=limit + 60)
        if done.returncode:
            raise SystemExit(f"Locust did not finish:\n{done.stderr[-3000:]}")
        return json.loads(result.read_text())


def mix(lab: Lab, backend: str, workers: int, users: int, seconds: float) -> Run:
    with lab.shop(backend, workers) as (url, database):
        run = mix_on(lab, url, SECRET, users, seconds)
        title = f"{backend}, {workers} worker{'s' * (workers > 1)}, {users} users"
        return run | {"title": title, "audit": audit(database, run["effects"])}


def mix_on(lab: Lab, url: str, secret: str, users: int, seconds: float) -> Run:
    """Users who never pause, so the server sets the pace. The warm-up is checked, but not timed."""
    warm, end = seconds / 5, seconds * 6 / 5
    run = lab.play(url, [Group("customers", "all", users, 0, end)], secret)
    return _described(run, "mix", url, {"steady": [warm, end]}, None)


def arrivals(lab: Lab, rates: list[float], seconds: float) -> Run:
    """A slow server gets no fewer conversations, so a queue shows as latency that grows, and then as shedding."""
    warm, rest = 3, 3
    phases = {f"{rate:g}": [at := warm + n * (seconds + rest), at + seconds] for n, rate in enumerate(rates)}
    groups = [Group("warm-up", "all", 4, 0, warm - 1)]
    groups += [Group(name, "all", 1, *phase, rate=float(name)) for name, phase in phases.items()]
    with lab.shop(EMBEDDED, 1) as (url, database):
        run = lab.play(url, groups)
        title = f"Conversations that begin at a fixed rate ({EMBEDDED}, 1 worker)"
        return _described(run, "arrivals", title, phases, audit(database, run["effects"]))


def overload(lab: Lab, users: int, seconds: float) -> Run:
    calm, surge, settled, end = (seconds * share for share in (0.4, 1.1, 1.4, 1.8))
    groups = [Group("regulars", "all", 10, 0, end, pause=0.3), Group("crowd", "all", users, calm, surge)]
    with lab.shop(EMBEDDED, 1, max_turns=OVERLOAD_TURNS) as (url, database):
        run = lab.play(url, groups)
        phases = {"before": [calm / 4, calm], "surge": [calm, surge], "after": [settled, end]}
        most = lab.settings.get("max_turns", OVERLOAD_TURNS)
        title = f"{users} more users at once ({EMBEDDED}, 1 worker, SUPERVISOR_MAX_TURNS={most})"
        return _described(run, "overload", title, phases, audit(database, run["effects"]))


def isolation(lab: Lab, seconds: float) -> Run:
    """Knowledge waits on a slow model; then billing waits on a locked table. Orders and shipping are watched."""
    length, gap = seconds / 2, SLOW_SECONDS + 1
    starts = [gap, gap + length, 2 * (gap + length)]
    phases = {name: [at, at + length] for name, at in zip(("before", "slow model", "slow domain"), starts, strict=True)}
    groups = [
        Group("warm-up", "knowledge", 1, 0, 1),  # the first call to a model loads its client
        Group("bystanders", "orders and shipping", 10, 0, phases["slow domain"][1], pause=0.3),
        Group("slow model", "knowledge", 20, *phases["slow model"], pause=0.5, ramp=SLOW_SECONDS),
        Group("slow domain", "billing", 20, *phases["slow domain"], pause=0.5, ramp=SLOW_SECONDS),
    ]
    with ScriptedModel() as model:
        model.play(lambda _: time.sleep(SLOW_SECONDS) or "See our policy.")
        os.environ.update(OPENAI_BASE_URL=f"{model.url}/v1", OPENAI_API_KEY="scripted")
        with lab.shop(SHARED, 1, model="openai-chat:scripted", **PRICES) as (url, database), _locking(database):
            run = lab.play(url, groups)
    title = f"A model or a table that takes {SLOW_SECONDS} s ({SHARED}, 1 worker)"
    return _described(run, "isolation", title, phases, None)


def hanging(lab: Lab, seconds: float) -> Run:
    """One HTTP tool never answers. Refunds go through another, of the same agent and on the same host."""
    warm, ramp, over = 2, 4, threading.Event()
    phases = {"before": [warm, warm + seconds], "hanging": [warm + seconds + ramp, warm + 2 * seconds + ramp]}
    groups = [
        Group("refunds", "outside refunds", 10, 0, phases["hanging"][1], pause=0.3),
        Group("waiting", "points", HANGING_CALLERS, phases["before"][1], phases["hanging"][1], ramp=ramp),
    ]

    def answer(request: Received) -> Any:
        if request.method == "POST":
            return {"id": request.headers["idempotency-key"], "status": "succeeded"}
        over.wait()
        return MockService.HANG_UP

    with MockService(answer) as provider, ExitStack() as stack:
        stack.callback(over.set)
        os.environ["PROVIDER_URL"] = provider.url
        server = stack.enter_context(Served(lab.folder / "outside", workspace=HERE / "outside", **lab.settings))
        stack.callback(lab.keep_problems, server.log)
        run = lab.play(server.url, groups)
    paid = Counter(parse_qs(sent.body.decode())["order"][0] for sent in provider.received if sent.method == "POST")
    title = f"An HTTP tool that never answers {HANGING_CALLERS} callers ({EMBEDDED}, 1 worker)"
    checked = {"actions": len(run["effects"]), "faults": _refund_faults(paid, run["effects"])}
    return _described(run, "hanging", title, phases, checked)


def audit(database: str, effects: list[list[str]]) -> dict[str, Any]:
    """Sets what the customers were told against the rows of a shop that was newly seeded."""
    engine = create_engine(database.replace("postgresql:", "postgresql+psycopg:"))
    with engine.connect() as connection:
        paid = Counter(connection.scalars(text("SELECT order_id FROM refunds")))
        orders = connection.execute(text("SELECT id, status, address FROM orders")).all()
    engine.dispose()
    moved = {order: address for order, what, address in effects if what == "address"}
    faults = _refund_faults(paid, effects)
    faults += [
        f"{o.id} goes to {o.address}, not {moved[o.id]}" for o in orders if moved.get(o.id, o.address) != o.address
    ]
    faults += [f"{o.id} was cancelled after a no" for o in orders if o.status == "cancelled"]
    return {"actions": len(effects), "faults": faults}


def _described(
    run: Run, scenario: str, title: str, phases: dict[str, list[float]], checked: dict[str, Any] | None
) -> Run:
    return run | {"scenario": scenario, "title": title, "phases": phases, "audit": checked}


def _refund_faults(paid: Counter[str], effects: list[list[str]]) -> list[str]:
    told = Counter(order for order, what, _ in effects if what == "refund")
    return [f"{o}: {told[o]} refunds confirmed, {paid[o]} paid" for o in {*told, *paid} if told[o] != paid[o]]


@contextmanager
def _locking(database: str) -> Iterator[None]:
    """Keeps the refunds table locked, letting waiting queries through every SLOW_SECONDS."""
    stop = threading.Event()

    def lock() -> None:
        with psycopg.connect(database) as connection:
            while not stop.is_set():
                connection.execute("LOCK TABLE refunds")
                stop.wait(SLOW_SECONDS)
                connection.commit()

    (thread := threading.Thread(target=lock)).start()
    try:
        yield
    finally:
        stop.set()
        thread.join()
