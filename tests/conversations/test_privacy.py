"""The record of calls, what is masked, and erasure."""

import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from mcp import Client

from supervisor.caller import Caller
from supervisor.conversations.cards import mask_cards
from supervisor.errors import OutcomeUnknown
from supervisor.runners.email import Mailer
from supervisor.store import Delete
from supervisor.store.records import record_kinds
from supervisor.toolkit import Toolkit
from supervisor.toolkit.calls import Calls
from supervisor.toolkit.mcp_server import mcp_server
from tests.support.desk import write_files
from tests.support.servers import MockService, eventually, free_port
from tests.support.stores import raw_store
from tests.support.workspaces import with_tools

BANK = {
    "supervisor.yaml": "format: 1\nlanguages: [en]",
    "agents/bank.yaml": "description: Cards.\ntools: [unlock]",
    "tools/unlock.yaml": """
        description: Unlocks a card.
        access: own
        parameters:
          code: {description: The code, sensitive: true, example: PIN-1234}
        action: {}
        http: {method: POST, url: "URL", json: {code: "{{ code }}", holder: "{{ user_id }}"}}
        examples: [unlock my card]
    """,
}


def calls_of(desk, person, more=""):
    return desk.admin.get(f"/admin/calls?user={person.id}{more}").json()


def test_a_call_is_recorded_with_who_what_and_how_it_ended(any_shop):
    me = any_shop.shopper()
    turn = me.say(f"Where is my order {me.bottle}?")
    (call,) = calls_of(any_shop, me)["items"]
    expected = {"agent": "shipping", "tool": "track_shipment", "arguments": {"order_id": me.bottle}, "user": me.id}
    assert call.items() >= (expected | {"status": "completed", "result": "rows: 1", "turn_id": turn["turn_id"]}).items()
    assert call["seconds"] > 0


def test_the_record_says_who_decided_an_action(any_shop):
    me = any_shop.shopper()
    action = me.queue(f"Refund {me.espresso}")
    any_shop.admin.post(f"/admin/actions/{action['id']}/confirm")
    calls = [c for c in calls_of(any_shop, me)["items"] if c["action_id"] == action["id"]]
    assert [(c["outcome"], c["decided_by"]) for c in calls] == [("succeeded", "staff-1"), ("proposed", None)]


def test_the_record_comes_in_pages(any_shop):
    me = any_shop.shopper()
    turns = [me.say(f"Where is my order {me.bottle}?")["turn_id"] for _ in range(3)]
    first = calls_of(any_shop, me, "&limit=2")
    rest = calls_of(any_shop, me, f"&limit=2&cursor={first['next']}")
    assert ([call["turn_id"] for call in first["items"] + rest["items"]], rest["next"]) == (turns[::-1], None)


def test_a_sensitive_argument_is_masked_for_all_but_the_tool(open_desk, tmp_path):
    with MockService() as bank:
        files = BANK | {"tools/unlock.yaml": BANK["tools/unlock.yaml"].replace("URL", bank.url)}
        desk = open_desk(write_files(tmp_path, files))
        me = desk.person("x")
        turn = me.say("Unlock my card with PIN-7788", agent="bank")
        shown = [turn, me.confirm(turn["actions"][0]).json(), calls_of(desk, me)]
    assert "7788" in str(bank.received) and "PIN-7788" not in str(shown)


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("4111111111111111", "••••1111"),
        ("card 4111-1111-1111-1111 12/28 123", "card ••••1111 ••••/•••• ••••"),
        ("4111, 1111, 1111, 1111; exp. 1228, CVC: 9 8 7", "••••1111; exp. ••••, CVC: ••••"),
        ("> 4111\n> 1111\n> 1111\n> 1111\n> 321", "> ••••1111\n> ••••"),
        ("4111*1111*1111*1111", "••••1111"),
        ("(4111) (1111) (1111) (1111)", "(••••1111)"),
        ("4 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1", "••••1111"),
        ("41111111111111111228321", "••••1111"),
        ("4111 1111 1111 1112, security code is 321", "••••1112, security code is ••••"),
        (
            "4111\u200e1111\u20601111\ufeff1111 유효기간 12/28 보안코드는 321",
            "••••1111 유효기간 ••••/•••• 보안코드는 ••••",
        ),
        ("the cvv is 321", "the cvv is ••••"),
        ("on 4111111111111111, 120 dollars please", "on ••••1111, 120 dollars please"),
        ("4111111111111111 was charged 120", "••••1111 was charged 120"),
        ("ORD-1003 5555 5555 5555 4444", "ORD-1003 ••••4444"),
        ("3782 822463 10005", "••••0005"),
        ("2223 0031 2200 3222", "••••3222"),
        ("4111/1111/1111/1111", "••••1111"),
        ("4111\u00a01111\u20111111\n1111", "••••1111"),
        ("카드４１１１１１１１１１１１１１１１입니다", "카드••••1111입니다"),
        ("4111 1111 1111 1112", None),
        ("2026120112345671", None),  # an id that starts with a date, and passes Luhn's check
        ("010-1234-5678, ORD-100011", None),
    ],
)
def test_a_card_number_is_masked_however_it_is_typed(typed, kept):
    assert mask_cards(typed) == (kept or typed)


def test_a_card_number_is_not_stored(any_shop):
    me = any_shop.shopper()
    body = {"message": f"Refund {me.lamp} to my card 4012 8888 8888 1881"}
    me.post("/chat", body, {"Idempotency-Key": "card"})
    stored = raw_store(any_shop)
    assert "to my card" in stored and "4012 8888" not in stored


def plant_through_every_way_in(desk, me):
    """Gives the markers, each of which has gone in by one way alone, and an action that waits for staff."""
    me.confirm(me.propose(f"Change the address of {me.backpack} to 7 Zanzibar-argument Row, Bath"))
    me.post(f"/turns/{me.say('Zanzibar-feedback')['turn_id']}/feedback", {"thumb": "down"}).raise_for_status()
    label = {"agent": "orders"}
    desk.admin.post(f"/admin/review/{me.say('Zanzibar-label')['turn_id']}/label", label).raise_for_status()
    me.post("/chat", {"message": "Zanzibar-key"}, {"Idempotency-Key": "Zanzibar"}).raise_for_status()
    me.post("/chat", {"message": "Zanzibar-events"}, {"Accept": "text/event-stream"}).raise_for_status()
    completion = {"model": "supervisor", "messages": [{"role": "user", "content": "Zanzibar-openai"}]}
    me.post("/chat/completions", completion).raise_for_status()
    me.post("/route", {"message": "Zanzibar"}).raise_for_status()  # these two store nothing today
    me.post("/search", {"query": "Zanzibar"}).raise_for_status()

    def moving(way):
        return {"order_id": me.backpack, "address": f"8 Zanzibar-{way} Row, Bath"}

    async def as_an_outside_agent():
        async with Client(mcp_server(Calls(desk.services, Caller(me.id)))) as client:
            await client.call_tool("change_address", moving("mcp"))
        (tool,) = Toolkit(desk.services).tools("change_address", user=me.id).langchain()
        await tool.ainvoke(moving("toolkit"))

    desk.run(as_an_outside_agent)
    rejected = desk.person(me.id).queue(f"Refund {me.espresso}")
    desk.admin.post(f"/admin/actions/{rejected['id']}/reject", {"reason": "Zanzibar-rejection"}).raise_for_status()
    unclear = desk.person(me.id).propose(f"Email the invoice for {me.lamp}")
    me.confirm(unclear)
    resolution = {"status": "failed", "reason": "Zanzibar-resolution"}
    desk.admin.post(f"/admin/actions/{unclear['id']}/resolve", resolution).raise_for_status()
    waiting = desk.person(me.id).queue(f"Refund {me.espresso}")
    me.say("I want to talk to a human about Zanzibar-ticket")
    ticket = f"/admin/tickets/{me.conversation}"
    desk.admin.post(f"{ticket}/messages", {"text": "Zanzibar-staff"}, {"Idempotency-Key": "once"}).raise_for_status()
    desk.admin.post(f"{ticket}/notes", {"text": "Zanzibar-note"}).raise_for_status()
    me.say("Zanzibar-answer")
    desk.person(me.id, email="Zanzibar-claim@example.com", email_verified=True).say("hello")
    ways = "argument feedback label key events openai mcp toolkit rejection resolution ticket staff note answer claim"
    return [f"Zanzibar-{way}" for way in ways.split()], waiting


def test_erasure_leaves_nothing_of_the_user_in_the_store_and_spares_others(open_desk, backend, monkeypatch):
    def no_answer(*_):
        raise OutcomeUnknown("The mail server hung up.")

    monkeypatch.setattr(Mailer, "send", no_answer)
    with MockService(lambda request: (500, {})) as webhook:
        mail = f"smtp://127.0.0.1:{free_port()}"
        desk = open_desk(backend=backend, webhook_url=webhook.url, webhook_secret="w" * 32, smtp_url=mail)
        me, other = desk.shopper(), desk.shopper()
        other.propose(f"Change the address of {other.backpack} to 1 Bystander Row, Bath")
        markers, waiting = plant_through_every_way_in(desk, me)
        before = raw_store(desk)
        erased = desk.admin.request("DELETE", f"/admin/users/{me.id}").json()["erased"]
    indexes = [f"{index}:{me.id}'" for index in ("actions-of", "calls", "owned")]
    assert [text for text in markers + indexes if text not in before] == []
    # A new kind of record needs its way in above. A run is a job's and a colleague is staff's. A move lasts only while
    # a guest signs in, and a thread's way in is in tests/channels.
    assert erased.keys() - {"offer"} == record_kinds().keys() - {"run", "colleague", "move", "thread", "offer"}
    stored = raw_store(desk)
    assert "Bystander" in stored and f"actions-of:{other.id}'" in stored
    traces = ["Zanzibar", f'"{me.id}"', f":{me.id}'", me.backpack, me.espresso, me.conversation]
    assert [text for text in traces if text in stored] == []
    assert desk.admin.post(f"/admin/actions/{waiting['id']}/confirm").status_code == 404


def test_erasure_empties_the_users_indexes_of_records_that_have_expired(open_desk, backend):
    desk = open_desk(backend=backend)
    me, store = desk.shopper(), desk.services.records.store
    me.confirm(action := me.propose(f"Cancel {me.backpack}"))
    expired = [f"action:{action['id']}", *(f"call:{call['id']}" for call in calls_of(desk, me)["items"])]
    desk.run(store.commit, *map(Delete, expired))
    desk.admin.request("DELETE", f"/admin/users/{me.id}").raise_for_status()
    assert f":{me.id}'" not in raw_store(desk)


@pytest.mark.parametrize("persistence", ["embedded", "appendonly", "snapshot"])
def test_erased_text_leaves_the_stores_files(open_desk, redis_server, tmp_path, persistence):
    redis_server.client.config_set("appendonly", "yes" if persistence == "appendonly" else "no")
    desk = open_desk(data_dir=tmp_path, redis_url=None if persistence == "embedded" else redis_server.url)
    redis_server.client.config_set("rdbcompression", "no")
    me = desk.shopper()

    def in_files():
        # In another process: closing the file in this one would drop SQLite's locks.
        return subprocess.run(["grep", "-rq", "Zanzibar", desk.settings.data_dir], check=False).returncode == 0

    me.say("Hello from Zanzibar")
    if persistence == "snapshot":
        eventually(lambda: not redis_server.client.info()["rdb_bgsave_in_progress"] and redis_server.client.save())
    eventually(in_files)
    desk.admin.request("DELETE", f"/admin/users/{me.id}")
    eventually(lambda: not in_files())


def test_erasure_waits_for_an_unsettled_action_and_changes_nothing(open_desk, tmp_path):
    with MockService(lambda request: MockService.HANG_UP) as bank:
        files = BANK | {"tools/unlock.yaml": BANK["tools/unlock.yaml"].replace("URL", bank.url)}
        desk = open_desk(write_files(tmp_path, files))
        me = desk.person("auth0|a/b")
        first, unclear, last = (
            desk.person(me.id).propose(f"Unlock my card with PIN-000{n}", agent="bank") for n in range(3)
        )
        me.confirm(unclear)
        eventually(lambda: me.status_of(unclear) == "unknown")
    assert desk.admin.request("DELETE", f"/admin/users/{me.id}").json()["code"] == "unsettled"
    assert [me.status_of(action) for action in (first, last)] == ["pending"] * 2


def test_a_conversation_is_gone_after_the_retention(open_desk, backend):
    me = open_desk(backend=backend, retention_days=1 / 86_400).shopper()
    me.say("hello")
    eventually(lambda: me.get(f"/conversations/{me.conversation}").status_code == 404)


def test_a_shorter_retention_reaches_what_was_stored_before(open_desk, backend):
    before = open_desk(backend=backend)
    me = before.shopper()
    me.confirm(me.propose(f"Change the address of {me.backpack} to 7 Zanzibar Row, Bath"))
    me.say("I want to talk to a human about Zanzibar")
    waiting = me.queue(f"Refund {me.espresso}")
    same = before.settings.model_dump(include={"data_dir", "redis_url", "database_url"})
    after = open_desk(**same, retention_days=1 / 86_400)
    eventually(lambda: after.run(after.services.records.store.sweep) or "Zanzibar" not in raw_store(after))
    assert me.status_of(waiting) == "pending"


def test_a_turn_that_runs_through_an_erasure_saves_nothing(open_desk, backend, tmp_path):
    go = threading.Event()
    with MockService(lambda request: go.wait(60) and {"plan": "gold"}) as far, ThreadPoolExecutor() as pool:
        tools = {
            "plan": f"access: own\nhttp: {{url: '{far.url}', query: {{of: '{{{{ user_id }}}}'}}}}",
            "quit": "access: own\naction: {preview: plan}\nsql: INSERT INTO quits VALUES (:user_id)",
        }
        desk = open_desk(with_tools(tmp_path, tools, listed=["quit"]), backend)
        turn = pool.submit(desk.person("x").post, "/chat", {"message": "quit Zanzibar", "agent": "desk"})
        eventually(lambda: far.received)
        assert desk.admin.request("DELETE", "/admin/users/x").status_code == 200
        go.set()
        assert turn.result().json()["code"] == "erased"
        assert "Zanzibar" not in raw_store(desk)
        assert desk.person("x").propose("quit", agent="desk")


def test_erasure_takes_the_samples_mail_and_what_the_ledger_would_recall(open_desk):
    desk = open_desk()
    me, other = desk.shopper(), desk.shopper()
    mine, theirs = (each.confirm(each.propose(f"Email the invoice for {each.lamp}")).json() for each in (me, other))
    desk.admin.request("DELETE", f"/admin/users/{me.id}")
    assert [file.stem for file in (desk.settings.data_dir / "mail").iterdir()] == [theirs["id"]]
    assert me.get(f"/actions/{mine['id']}").status_code == 404
