"""A turn that dies at any write, and is sent again with its Idempotency-Key, is one turn."""

import itertools
from contextlib import suppress
from contextvars import ContextVar

import pytest

from supervisor.store import Delete
from tests.support.desk import write_files
from tests.support.scripted import Calls

doomed = ContextVar("doomed", default=False)


class Killed(BaseException):
    """Nothing that the turn tries after this reaches the store."""


@pytest.fixture
def dying(monkeypatch):
    def send(desk, person, message, *, at, between=None):
        """The reply to the second try, or None where the turn has fewer writes than that."""
        turns, store, writes, leases = desk.services.turns, desk.services.records.store, itertools.count(1), set()
        body, key = {"message": message, "conversation_id": person.conversation}, {"Idempotency-Key": f"{person.id}"}
        chat, commit, died = turns.chat, store.commit, []

        async def commit_until_dead(*operations, **options):
            if not doomed.get():
                return await commit(*operations, **options)
            if died or next(writes) == at:
                died.append(True)
                raise Killed
            leases.update(each.key for each in operations if each.key.startswith("lease:"))
            return await commit(*operations, **options)

        async def chat_until_dead(*arguments):
            doomed.set(True)
            with suppress(Killed):
                return await chat(*arguments)
            raise ConnectionError

        with monkeypatch.context() as patch, suppress(ConnectionError):
            patch.setattr(store, "commit", commit_until_dead)
            patch.setattr(turns, "chat", chat_until_dead)
            person.post("/chat", body, key)
        if not died:
            return None
        desk.run(store.commit, *map(Delete, leases))  # as time would
        if between:
            between(person)
        response = person.post("/chat", body, key)
        assert response.status_code == 200, response.text
        person.conversation = response.json()["conversation_id"]
        return response.json()

    return send


@pytest.fixture
def desk(open_desk):
    return open_desk()


def each_death(dying, desk, message, before=lambda me: None):
    for at in itertools.count(1):
        me = desk.shopper()
        earlier = before(me)
        if not (turn := dying(desk, me, message.format(me=me), at=at)):
            assert at > 2
            return
        assert [each["text"] for each in me.transcript()].count(message.format(me=me)) == 1
        yield me, earlier, turn


def actions_of(desk, person):
    return [each for each in desk.admin.get("/admin/actions?limit=200").json()["items"] if each["user"] == person.id]


def test_one_proposal_in_one_conversation(dying, desk):
    for me, _, turn in each_death(dying, desk, "Cancel {me.backpack}"):
        assert [(a["id"], a["conversation_id"]) for a in actions_of(desk, me)] == [
            (turn["actions"][0]["id"], me.conversation)
        ]


def test_one_ticket(dying, desk):
    for me, _, turn in each_death(dying, desk, "Track {me.bottle}. Also I want to talk to a human"):
        tickets = desk.admin.get("/admin/tickets?limit=200").json()["items"]
        assert [ticket["id"] for ticket in tickets if ticket["user"] == me.id] == [me.conversation]
        assert "passed this conversation" in turn["reply"]


def test_a_yes_to_two_actions_runs_each_once(dying, desk):
    for me, _, turn in each_death(
        dying, desk, "yes", lambda me: me.say(f"Refund $5 of {me.lamp} and cancel {me.backpack}")
    ):
        assert [action["status"] for action in turn["actions"]] == ["succeeded", "succeeded"]
        assert (desk.refunds(me.lamp), desk.order_status(me.backpack)) == ([500], "cancelled")


@pytest.mark.parametrize("answer", ["yes", "no"])
def test_an_answer_that_is_sent_again_is_not_for_a_later_proposal(dying, desk, answer):
    for at in itertools.count(2):  # before its first write, there is no telling that it was ever sent
        me, later = desk.shopper(), []
        me.propose(f"Refund $5 of {me.lamp}")
        if not dying(desk, me, answer, at=at, between=lambda me: later.append(me.say(f"Cancel {me.backpack}"))):  # noqa: B023
            break
        assert me.status_of(later[0]["actions"][0]) == "pending"
    assert at > 3


def test_a_correction_replaces_once(dying, desk):
    for me, first, turn in each_death(dying, desk, "make it $9", lambda me: me.propose(f"Refund $5 of {me.lamp}")):
        assert turn["replaced"] == [first["id"]]
        assert [action["status"] for action in actions_of(desk, me)] == ["pending", "rejected"]


def test_a_models_cost_is_carried_over_and_its_first_proposal_is_dropped(dying, open_desk, model):
    desk, amounts = open_desk(direct=False, **model.settings), itertools.count(1)

    def script(me):
        def answer(request):
            is_first = request["messages"][-1]["role"] == "user"
            return Calls(("issue_refund", {"order_id": me.lamp, "amount": next(amounts)})) if is_first else "Proposed."

        model.play(answer)
        return len(model.requests)

    for me, earlier, turn in each_death(dying, desk, "I want a refund for {me.lamp}", script):
        assert turn["usage"]["model_calls"] == len(model.requests) - earlier
        assert [a["id"] for a in actions_of(desk, me) if a["status"] == "pending"] == [turn["actions"][0]["id"]]


def test_a_remote_agent_is_called_at_most_once(dying, open_desk, model, tmp_path):
    files = {
        "supervisor.yaml": "format: 1\ndatabases: {main: {seed: seed.sql}}",
        "seed.sql": "CREATE TABLE unused (id INT);",
        "agents/leave.yaml": f"""
            description: Books holidays and sick leave.
            access: signed_in
            remote: {{url: "{model.url}/v1", model: scripted}}
            examples: [book a day of leave, I need a holiday, I am off sick, how much leave is left, book time off]
        """,
    }
    desk, statuses = open_desk(write_files(tmp_path, files)), set()
    for *_, turn in each_death(dying, desk, "book a day of leave", lambda me: model.play("It is booked.")):
        assert len(model.requests) <= 1
        statuses.add(turn["status"])
    assert statuses == {"answered", "failed"}
