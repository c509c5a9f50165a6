"""Today's code on what the commit 7d7f67c stored, in both stores. released/write.py says how that was made."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from supervisor.actions.execution import Execution
from supervisor.actions.record import Action, actions_of, recent_actions
from supervisor.app import build
from supervisor.caller import Caller
from supervisor.conversations.conversation import Conversation
from supervisor.conversations.transcript import Message
from supervisor.desk.tally import Counts
from supervisor.settings import DAY, Settings
from supervisor.store.records import Record, Stored, record_kinds
from tests.actions.test_settling import ended, settling
from tests.actions.tills import Till, code_of
from tests.support.servers import SECRET
from tests.support.stores import raw_store

RELEASED = Path(__file__).with_name("released")
SEEN = json.loads((RELEASED / "seen.json").read_text())
USER, ACTIONS, CENTURY = SEEN["user"], SEEN["actions"], 36_500
KINDS = ["action", "call", "conversation", "delivery", "replay", "ticket", "turn"]
TOOLS = ["in_sql", "keyed", "unkeyed"]


def load(name, file=":memory:"):
    database = sqlite3.connect(file)
    database.executescript((RELEASED / f"{name}.sql").read_text(encoding="utf-8"))
    return closing(database)


def stored(kind):
    """Each one's JSON, as the release wrote it."""
    with load("store") as store:
        if kind is Message:
            return [raw for (raw,) in store.execute("SELECT value FROM logs")]
        prefix = "tally" if kind is Counts else kind.kind
        return [raw for (raw,) in store.execute("SELECT value FROM entries WHERE key LIKE ?", [f"{prefix}:%"])]


def copy_to_redis(client):
    with load("store") as store, client.pipeline() as writing:
        for key, value in store.execute("SELECT key, value FROM entries WHERE key NOT IN (SELECT key FROM logs)"):
            writing.set(f"supervisor:{key}", value)
        for key, value in store.execute("SELECT key, value FROM logs ORDER BY position"):
            writing.rpush(f"supervisor:{key}", value)
        for key, member in store.execute("SELECT key, member FROM members"):
            writing.zadd(f"supervisor:{key}", {member: 0})
        writing.execute()


def holds(new, old):
    """Whether `new` is `old` with, at most, more fields."""
    if isinstance(old, dict):
        return all(key == "format" or (key in new and holds(new[key], value)) for key, value in old.items())
    return len(new) == len(old) and all(map(holds, new, old)) if isinstance(old, list) else new == old


@pytest.fixture(scope="module")
def built(payments, encoder, tmp_path_factory):
    data = tmp_path_factory.mktemp("released")
    return build(Settings(workspace=RELEASED / "workspace", data_dir=data, jwt_secret=SECRET), encoder)


@pytest.fixture(params=["embedded", "redis"])
def old(request, built, payments, tmp_path):
    redis = request.getfixturevalue("redis_server") if request.param == "redis" else None
    for name in ["till"] if redis else ["till", "store"]:
        with load(name, tmp_path / f"{name}.db"):
            pass
    if redis:
        copy_to_redis(redis.client)
    settings = Settings(
        workspace=RELEASED / "workspace",
        data_dir=tmp_path,
        redis_url=redis and redis.url,
        jwt_secret=SECRET,
        rate_limit=0,
        retention_days=CENTURY,
        action_ttl_seconds=CENTURY * DAY,
    )
    with Till(settings, built, payments) as till:
        yield till


@pytest.mark.parametrize("name", [*KINDS, "Message", "Counts"])
def test_each_kind_opens_whole(name):
    kind = (record_kinds() | {"Message": Message, "Counts": Counts})[name]
    assert stored(kind)
    for raw in stored(kind):
        before, after = json.loads(raw), json.loads(kind.parse(raw).model_dump_json())
        if kind is Conversation:  # how its open questions go on is for the dialogue's tests
            before = {field: before[field] for field in ("id", "user", "guest", "created_at", "updated_at", "language")}
        assert holds(after, before) and after["format"] == kind.model_fields["format"].default


def test_every_upgrade_function_has_a_released_record_to_run_on():
    kinds = {*Stored.__subclasses__(), *Record.__subclasses__()}
    assert [kind for kind in kinds if "upgraded" in vars(kind) and not stored(kind)] == []


def test_what_was_sent_to_staff_needs_staff():
    needing = {action.id for action in map(Action.parse, stored(Action)) if action.needs_staff}
    assert needing == {ACTIONS[name]["id"] for name in ["rejected", "by_mcp", *(f"{t} for staff" for t in TOOLS)]}


def test_a_conversation_opens_to_the_same_id_from_either_issuer_and_to_no_other():
    mine = next(each for each in map(Conversation.parse, stored(Conversation)) if each.id == SEEN["conversation"])
    callers = [Caller(USER), Caller(f"staff:{USER}", staff=True), Caller("other"), Caller("staff:other", staff=True)]
    assert [mine.belongs_to(caller) for caller in callers] == [True, True, False, False]


def test_a_conversation_goes_on_under_its_id(old):
    me, stranger = old.person(USER), old.person("other")
    me.conversation = SEEN["conversation"]
    before = me.transcript()
    assert me.say("hello again")["conversation_id"] == SEEN["conversation"]
    assert [message["role"] for message in before][-1] == "staff" and me.transcript()[: len(before)] == before
    assert stranger.get(f"/conversations/{me.conversation}").status_code == 404


def test_the_api_serves_all_that_it_served_but_the_format(old):
    for path, before in SEEN["served"].items():
        response = old.admin.get(f"/admin/{path}")
        assert holds(response.json(), before) and '"format"' not in response.text, path
    repeat = old.person(USER).post("/chat", SEEN["replay"]["body"], {"Idempotency-Key": "k"})
    assert holds(repeat.json(), SEEN["replay"]["reply"])


def test_no_pending_action_is_stale(old):
    for tool in TOOLS:
        assert code_of(old.person(USER).confirm(ACTIONS[f"{tool} for the customer"])) == (200, "succeeded")
        assert code_of(old.decide("confirm", ACTIONS[f"{tool} for staff"])) == (200, "succeeded")
    decisions = old.services.decisions
    for tool in ("by_mail", "by_mcp", "in_python"):  # whether they would run as they were approved
        assert Execution.of(decisions.runners, decisions.outcomes, old.stored(ACTIONS[tool]))


def test_what_waited_for_staff_cannot_be_confirmed_by_its_customer(old):
    assert code_of(old.person(USER).confirm(ACTIONS["in_sql for staff"])) == (403, "needs_staff")


def test_the_users_listing_is_filled(old):
    records, ids = old.services.records, sorted((action["id"] for action in ACTIONS.values()), reverse=True)
    assert old.run(lambda: records.store.members(actions_of(USER), limit=99)) == ids
    assert [action.id for action in old.run(recent_actions, records, Caller(USER))] == ids[:10]


def test_the_filters_find_what_was_stored_before(old):
    everything = old.admin.get("/admin/actions").json()["items"]
    for name in ("user", "tool", "decided_by"):
        for value in {action[name] for action in everything} - {None}:
            found = old.admin.get(f"/admin/actions?{name}={value}").json()["items"]
            assert [each["id"] for each in found] == [each["id"] for each in everything if each[name] == value]
    waiting = old.admin.get(f"/admin/actions/{ACTIONS['in_sql for staff']['id']}").json()
    assert waiting["why_staff"]["cause"] == "rule"


def test_the_ledger_says_who_approved_what_an_earlier_release_resolved(old):
    old.decide("resolve", ACTIONS["unknown"], status="failed").raise_for_status()
    records, resolved = old.services.records, old.stored(ACTIONS["unknown"])
    fields = resolved.model_dump(mode="json", exclude={"approved_by", "approved_at"}) | {"format": 1}
    old.run(records.save, *records.removing(resolved), Action.parse(json.dumps(fields)))
    found = old.admin.get(f"/admin/actions?decided_by={USER}&status=failed&tool={resolved.tool}").json()["items"]
    assert (resolved.id, USER, "staff-1") in [(a["id"], a["approved_by"], a["resolved_by"]) for a in found]


def test_the_reason_for_an_earlier_rejection_is_kept(old):
    assert old.admin.get(f"/admin/actions/{ACTIONS['rejected']['id']}").json()["staff_reason"] == "No receipt"


def test_a_restore_that_loses_an_earlier_effect_is_noticed(old):
    old.sql("DELETE FROM supervisor_ledger WHERE action_id = :id", id=ACTIONS["succeeded"]["id"])
    assert code_of(old.person(USER).confirm(ACTIONS["in_sql for the customer"])) == (409, "paused")


def test_erasure_reaches_what_was_stored_before(old):
    old.decide("resolve", ACTIONS["unknown"], status="failed").raise_for_status()
    old.admin.request("DELETE", f"/admin/users/{USER}").raise_for_status()
    left = raw_store(old)
    assert [text for text in (f'"{USER}"', f":{USER}'", "PUR-", "No receipt", "Here I am") if text in left] == []


@pytest.mark.parametrize(("answer", "status"), [("yes", "succeeded"), ("no", "rejected"), ("make it $4", "rejected")])
def test_an_open_proposal_takes_its_answer(old, answer, status):
    me, action = old.person(USER), ACTIONS["in_sql for the customer"]
    me.conversation = old.admin.get(f"/admin/actions/{action['id']}").json()["conversation_id"]
    me.say(answer)
    assert me.status_of(action) == status


def test_a_postgres_ledger_of_the_release_goes_on(built, payments, postgres, open_till, tmp_path):
    actions, url = json.loads((RELEASED / "postgres/seen.json").read_text()), postgres.new_database()
    postgres.run((RELEASED / "postgres/till.sql").read_text(), url.rpartition("/")[2])
    with load("postgres/store", tmp_path / "store.db"):
        where = {"data_dir": tmp_path, "database_url": url, "retention_days": CENTURY}
    with Till(Settings(workspace=RELEASED / "workspace", jwt_secret=SECRET, **where), built, payments) as old:
        old.sql("UPDATE supervisor_ledger SET recorded_at = now() WHERE status = 'started'")  # its key still lives
        old.recover()
        ends = {name: code_of(old.person(action["user"]).confirm(action))[1] for name, action in actions.items()}
        assert list(ends.values()) == ["succeeded", "unknown", "succeeded", "succeeded", "needs_staff"]
        assert code_of(old.decide("confirm", actions["for staff"])) == (200, "succeeded")
        unknown, owner = actions["unknown"], old.person(actions["unknown"]["user"])
        beside = owner.propose(f"Refund $5 of {unknown['purchase']}", agent="in_sql")
        assert code_of(owner.confirm(beside)) == (409, "failed")
        old.decide("resolve", unknown, status="succeeded", result={"reference": "found"}).raise_for_status()
        assert sorted(old.sql("SELECT action_id FROM refunds")) == sorted((each["id"],) for each in actions.values())

    today = open_till(**where)  # with a tool that settles, on the same tables
    today.sql("DELETE FROM purchases")  # a new buyer may get the number of an old one
    me, action = settling(today)
    assert (ended(today, me, action), today.sql("SELECT * FROM supervisor_holds")) == ("succeeded", [])
