"""docker-compose.yml as plain processes: its own commands, settings and nginx file, on loopback addresses."""

import json
import os
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from types import SimpleNamespace

import httpx2
import psycopg
import pytest
import redis
from ruamel.yaml import YAML

from tests.support.desk import Person, Shopper
from tests.support.servers import COMMAND, SECRET, Process, eventually, free_port

ROOT = Path(__file__).parents[2]
SECRETS = {"SUPERVISOR_JWT_SECRET": SECRET, "REDIS_PASSWORD": "redis-password", "POSTGRES_PASSWORD": "unchecked"}
NGINX_MAIN = """daemon off; master_process off; pid nginx.pid; events {}
http { access_log off; client_body_temp_path tmp; proxy_temp_path tmp;
       fastcgi_temp_path tmp; uwsgi_temp_path tmp; scgi_temp_path tmp; %s }"""
RATE_LIMIT = 40


class Program(Process):
    def __init__(self, command, folder, environment=None):
        self._command, self._folder, self._environment = command, folder, environment

    def start(self):
        self.process = subprocess.Popen(self._command, cwd=self._folder, env=self._environment, start_new_session=True)
        return self


def swapped(text, replacements):
    for old, new in replacements.items():
        assert old in text
        text = text.replace(old, new)
    return text


@pytest.fixture(scope="module")
def site(program, postgres, sample, indexed, tmp_path_factory):
    folder, database = tmp_path_factory.mktemp("site"), postgres.new_database()
    indexed(folder / ".supervisor")
    at = {name: free_port() for name in ("nginx", "replica1", "replica2", "redis")}
    compose = re.sub(r"\$\{(\w+):\?[^}]*\}", lambda v: SECRETS[v[1]], (ROOT / "docker-compose.yml").read_text())
    hosts = {"@redis:6379": f"@127.0.0.1:{at['redis']}", "@postgres:5432/postgres": "@" + database.partition("@")[2]}
    services = YAML(typ="safe").load(swapped(compose, hosts))["services"]
    serve = json.loads(re.search(r"^CMD (.*)", (ROOT / "Dockerfile").read_text(), re.MULTILINE)[1])
    upstreams = {f"{name}:8000": f"127.0.0.1:{at[name]}" for name in ("replica1", "replica2")}
    config = swapped((ROOT / "deploy/nginx.conf").read_text(), upstreams | {"8080": f"127.0.0.1:{at['nginx']}"})
    (folder / "nginx.conf").write_text(NGINX_MAIN % config)

    def environment(name):
        own = {"SUPERVISOR_WORKSPACE": str(ROOT), "SUPERVISOR_RATE_LIMIT": str(RATE_LIMIT)}
        return os.environ | own | services[name]["environment"]

    def seed():
        command = [COMMAND, *services["seed"]["command"][1:]]
        return subprocess.run(command, cwd=folder, env=environment("seed"), capture_output=True, text=True, timeout=600)

    def replica(name):
        address = {"0.0.0.0": "127.0.0.1", "8000": str(at[name])}
        return Program([COMMAND, *(address.get(word, word) for word in serve[1:])], folder, environment(name))

    program("redis-server")
    with ExitStack() as stack:
        start = stack.enter_context
        store = start(
            Program([*services["redis"]["command"], "--bind", "127.0.0.1", "--port", str(at["redis"])], folder)
        )
        eventually(start(redis.Redis.from_url(environment("seed")["SUPERVISOR_REDIS_URL"])).ping)
        assert seed().stdout == "Seeded: main\n"
        replicas = [start(replica(name)) for name in ("replica1", "replica2")]
        start(Program([program("nginx"), "-p", folder, "-c", "nginx.conf", "-e", "stderr"], folder))
        for name in ("replica1", "replica2", "nginx"):
            eventually(lambda name=name: httpx2.get(f"http://127.0.0.1:{at[name]}/readyz").is_success, 600)
        http = start(httpx2.Client(base_url=f"http://127.0.0.1:{at['nginx']}", timeout=60))
        yield SimpleNamespace(http=http, replicas=replicas, store=store, database=database, seed=seed)


def refunds(site, order):
    with psycopg.connect(site.database) as connection:
        return connection.execute("SELECT amount_minor FROM refunds WHERE order_id = %s", [order]).fetchall()


def test_no_secret_has_a_default():
    uses = re.findall(r"\$\{(\w+)(..)", (ROOT / "docker-compose.yml").read_text())
    assert set(uses) == {(name, ":?") for name in SECRETS}


def test_confirmations_through_both_replicas_pay_once(site):
    me = Shopper(site.http)
    action = me.propose(f"Refund $10.00 of {me.lamp}")
    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(lambda _: me.confirm(action).status_code, range(8))) <= {200, 202}
    eventually(lambda: me.status_of(action) == "succeeded")
    assert refunds(site, me.lamp) == [(1000,)]


def test_events_and_the_limit_on_size_pass_through_nginx(site):
    me = Shopper(site.http)
    assert "event: done" in me.post("/chat", {"message": "hello"}, {"Accept": "text/event-stream"}).text
    assert me.post("/chat", {"message": "x" * 2_000_000}).json()["code"] == "too_large"


def test_a_guest_cannot_choose_their_address(site):
    headers = ({"X-Forwarded-For": f"192.0.2.{n}"} for n in range(3 * RATE_LIMIT))
    assert any(site.http.post("/v1/guests", headers=each).status_code == 429 for each in headers)


def test_a_second_start_seeds_nothing(site):
    again = site.seed()
    assert (again.returncode, "not empty" in again.stdout) == (0, True), again.stderr


def test_redis_down_is_503_and_a_restart_keeps_the_conversation(site):
    me = Shopper(site.http)
    me.propose(f"Refund $5.00 of {me.lamp}")
    site.store.kill()
    assert me.post("/chat", {"message": "hello"}).json()["code"] == "unavailable"
    assert [site.http.get(path).status_code for path in ("/healthz", "/readyz")] == [200, 503]
    site.store.start()
    eventually(lambda: all(site.http.get("/readyz").is_success for _ in range(6)))
    me.say("yes")
    eventually(lambda: refunds(site, me.lamp) == [(500,)])


def test_one_replica_carries_on_and_with_none_nginx_gives_a_problem(site):
    """It ends the replicas, so it stays last."""
    me = Person(site.http, "c1")
    me.say("Where is my order ORD-1002?")
    site.replicas[0].kill()
    assert [me.say("thanks")["status"] for _ in range(4)] == ["answered"] * 4
    site.replicas[1].kill()
    response = me.post("/chat", {"message": "hello"})
    assert (response.status_code, response.headers["content-type"]) == (503, "application/problem+json")
