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
from aiosmtpd.controller import Controller
from aiosmtpd.handlers import Mailbox
from ruamel.yaml import YAML

from tests.support.desk import Person, Shopper
from tests.support.servers import COMMAND, SECRET, Process, eventually, free_port

ROOT = Path(__file__).parents[2]
PASSWORDS = {f"{name}_PASSWORD": f"of-{name.lower()}" for name in ("REDIS", "POSTGRES", "READS", "ACTIONS")}
SECRETS = {"SUPERVISOR_JWT_SECRET": SECRET, **PASSWORDS}
GATEWAY = "127.0.0.9"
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
    at = {name: free_port() for name in ("nginx", "replica1", "replica2", "redis", "mail")}
    compose = re.sub(r"\$\{(\w+):\?[^}]*\}", lambda v: SECRETS[v[1]], (ROOT / "docker-compose.yml").read_text())
    hosts = {"@redis:6379": f"@127.0.0.1:{at['redis']}", "@postgres:5432/postgres": "@" + database.partition("@")[2]}
    hosts["${SUPERVISOR_SMTP_URL:-smtp://mail:1025}"] = f"smtp://127.0.0.1:{at['mail']}"
    roles = {"support_": "stack_"}  # other tests make these accounts on the same server
    (folder / "accounts.sql").write_text(swapped((ROOT / "deploy/accounts.sql").read_text(), roles))
    hosts |= roles | {"/accounts.sql,": "accounts.sql,"}
    written = YAML(typ="safe").load(compose)
    hosts[written["services"]["nginx"]["networks"]["default"]["ipv4_address"]] = "127.0.0.1"
    services = YAML(typ="safe").load(swapped(compose, hosts))["services"]
    serve = json.loads(re.search(r"^CMD (.*)", (ROOT / "Dockerfile").read_text(), re.MULTILINE)[1])
    upstreams = {f"{name}:8000": f"127.0.0.1:{at[name]}" for name in ("replica1", "replica2")}
    upstreams[written["networks"]["default"]["ipam"]["config"][0]["gateway"]] = GATEWAY
    config = swapped((ROOT / "deploy/nginx.conf").read_text(), upstreams | {"8080": f"127.0.0.1:{at['nginx']}"})
    (folder / "nginx.conf").write_text(NGINX_MAIN % config)

    def environment(name):
        own = {"SUPERVISOR_WORKSPACE": str(ROOT), "SUPERVISOR_RATE_LIMIT": str(RATE_LIMIT)}
        return os.environ | own | SECRETS | services[name]["environment"]  # `env_file` gives it the secrets

    def run(name):
        command = [COMMAND if word == "supervisor" else word for word in services[name]["command"]]
        return subprocess.run(command, cwd=folder, env=environment(name), capture_output=True, text=True, timeout=600)

    def replica(name):
        address = {"0.0.0.0": "127.0.0.1", "8000": str(at[name])}
        return Program([COMMAND, *(address.get(word, word) for word in serve[1:])], folder, environment(name))

    program("redis-server"), program("psql")
    with ExitStack() as stack:
        start = stack.enter_context
        store = start(
            Program([*services["redis"]["command"], "--bind", "127.0.0.1", "--port", str(at["redis"])], folder)
        )
        eventually(start(redis.Redis.from_url(environment("replica1")["SUPERVISOR_REDIS_URL"])).ping)
        assert run("seed").stdout == "Seeded: main\n"
        assert run("accounts").returncode == 0
        mail = Controller(Mailbox(folder / "mail"), hostname="127.0.0.1", port=at["mail"])
        mail.start()
        stack.callback(mail.stop)
        replicas = [start(replica(name)) for name in ("replica1", "replica2")]
        start(Program([program("nginx"), "-p", folder, "-c", "nginx.conf", "-e", "stderr"], folder))
        for name in ("replica1", "replica2", "nginx"):
            eventually(lambda name=name: httpx2.get(f"http://127.0.0.1:{at[name]}/readyz").is_success, 600)
        http = start(httpx2.Client(base_url=f"http://127.0.0.1:{at['nginx']}", timeout=60))
        yield SimpleNamespace(
            http=http,
            replicas=replicas,
            store=store,
            database=database,
            run=run,
            environment=environment,
            mail=mail.handler.mailbox,
        )


def refunds(site, order):
    with psycopg.connect(site.database) as connection:
        return connection.execute("SELECT amount_minor FROM refunds WHERE order_id = %s", [order]).fetchall()


def test_no_secret_has_a_default():
    uses = re.findall(r"\$\{(\w+)(..)", (ROOT / "docker-compose.yml").read_text())
    assert set(uses) == {(name, ":?") for name in SECRETS} | {("SUPERVISOR_SMTP_URL", ":-")}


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


def test_changes_are_pushed_through_nginx_from_either_replica(site):
    me = Shopper(site.http)
    with site.http.stream("GET", "/v1/events", headers={"Authorization": f"Bearer {me.token}"}) as response:
        lines = response.iter_lines()
        assert next(lines) == "event: ready"
        for _ in site.replicas:
            me.conversation = None
            me.say("hello")
            assert any(me.conversation in line for line in lines)


def is_limited(site, source, forwarded):
    """Whether one of the requests is refused. Each has one of these headers, which only names an address."""
    with httpx2.Client(base_url=site.http.base_url, transport=httpx2.HTTPTransport(local_address=source)) as http:
        return any(http.post("/v1/guests", headers={"X-Forwarded-For": each}).status_code == 429 for each in forwarded)


def test_a_guest_cannot_choose_their_address(site):
    assert is_limited(site, "127.0.0.2", (f"192.0.2.{n}" for n in range(3 * RATE_LIMIT)))
    assert not is_limited(site, "127.0.0.3", ["127.0.0.2"])


def test_behind_a_proxy_on_the_host_each_guest_has_the_address_that_it_added(site):
    assert is_limited(site, GATEWAY, (f"192.0.2.{n}, 198.51.100.1" for n in range(3 * RATE_LIMIT)))
    assert not is_limited(site, GATEWAY, ["198.51.100.2", "198.51.100.1, 2001:db8::1"])


@pytest.mark.parametrize(
    ("setting", "statement"),
    [
        ("SUPERVISOR_DATABASE_URL", "UPDATE orders SET status = status"),
        ("SUPERVISOR_ACTION_DATABASE_URL", "DELETE FROM supervisor_ledger"),
        ("SUPERVISOR_ACTION_DATABASE_URL", "UPDATE orders SET total_minor = total_minor"),
    ],
)
def test_a_replica_has_no_right_that_it_does_not_need(site, setting, statement):
    environment = site.environment("replica1")
    assert not any(PASSWORDS["POSTGRES_PASSWORD"] in value for value in environment.values())
    with psycopg.connect(environment[setting]) as connection, pytest.raises(psycopg.errors.InsufficientPrivilege):
        connection.execute(statement)


def test_each_of_the_samples_actions_has_its_grants_and_mail_is_caught(site):
    me = Shopper(site.http)
    for request in (
        f"Change the address of {me.backpack} to 12 Elm Street, Salem OR 97301",
        f"Cancel {me.backpack}",
        f"I want to return {me.lamp}",
        f"My order {me.espresso} says delivered but it never arrived",
        f"Email me the invoice for {me.lamp}",
    ):
        me.conversation = None
        assert me.confirm(me.propose(request)).json()["status"] == "succeeded", request
    assert [me.lamp in message["Subject"] for message in site.mail] == [True]


def test_a_second_start_seeds_nothing_and_keeps_the_accounts(site):
    assert site.run("accounts").returncode == 0
    again = site.run("seed")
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
