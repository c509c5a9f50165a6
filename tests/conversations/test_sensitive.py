"""A `sensitive` value reaches its tool, and nothing else."""

import json

import pytest

from supervisor.toolkit.calls import Calls, named_caller
from tests.support.desk import write_files
from tests.support.scripted import Calls as ToolCalls
from tests.support.servers import MockService, eventually
from tests.support.stores import raw_store

FILES = {
    "supervisor.yaml": "format: 1\nlanguages: [en]\ndatabases: {main: {seed: seed.sql}}",
    "seed.sql": "CREATE TABLE saved (who, what, more)",
    "agents/safe.yaml": "description: The safe.\ntools: [set_combination]",
    "agents/login.yaml": "description: Signing in.\ntools: [set_password]",
    "agents/age.yaml": "description: Age.\ntools: [set_birthday]",
    "agents/notes.yaml": "description: Notes.\ntools: [leave_note]",
    "tools/set_combination.yaml": r"""
        description: Sets the safe's combination.
        access: own
        parameters:
          combination: {pattern: '\d\d-\d\d-\d\d', sensitive: true}
          shelf: {enum: [upper, lower]}
        action:
          preview: SELECT :combination AS echo
          summary: Set the {{ shelf }} safe to {{ combination }}
        sql: INSERT INTO saved VALUES (:user_id, :combination, :shelf)
        reply: It is now {{ combination }}.
        examples: [set my combination to 11-22-33, change the combination, new combination for the upper safe]
    """,
    "tools/set_password.yaml": """
        description: Sets the password.
        access: own
        parameters: {password: {sensitive: true, ask: "Which password?"}}
        action: {summary: "Use {{ password | upper }}"}
        sql: INSERT INTO saved VALUES (:user_id, :password, NULL)
        examples: [change my password, I want a new password, reset my password please]
    """,
    "tools/set_birthday.yaml": """
        description: Sets the date of birth.
        access: own
        parameters: {born: {type: date, sensitive: true}}
        action: {summary: "Born on {{ born | date }}"}
        sql: INSERT INTO saved VALUES (:user_id, :born, NULL)
        examples: [correct my date of birth, my birthday is wrong]
    """,
    "tools/leave_note.yaml": """
        description: Leaves a note.
        access: own
        parameters: {note: Its text}
        action: {}
        sql: INSERT INTO saved VALUES (:user_id, :note, NULL)
        examples: [leave a note, write this down]
    """,
}


@pytest.fixture
def start(open_desk, tmp_path):
    with MockService() as hook:

        def started(**settings):
            desk = open_desk(write_files(tmp_path, FILES), webhook_url=hook.url, webhook_secret="w" * 32, **settings)
            desk.hook = hook
            return desk

        yield started


@pytest.mark.parametrize(
    ("agent", "messages", "saved", "secrets"),
    [
        ("safe", ["set the upper combination to 73-19-46"], "73-19-46", ["73-19"]),
        ("login", ["change my password, but only if quokka is long enough", "koala8"], "koala8", ["koala", "quokka"]),
        ("safe", ["set my combination to 73-19-46", "upper"], "73-19-46", ["73-19"]),
        ("safe", ["change the upper combination", "731946", "73-19-46"], "73-19-46", ["73-19", "731946"]),
        ("login", ["change my password, wombat would be good", "wombat"], "wombat", ["wombat"]),
        (
            "login",
            [
                "change my password",
                "emu55",
                "oops, a typo: dingo77",
                "no, make it numbat2",
                "change my password",
                "koala8",
            ],
            "koala8",
            ["emu55", "dingo", "numbat", "koala"],
        ),
        ("age", ["correct my date of birth to 9 October 1987"], "1987-10-09", ["1987", "october"]),
    ],
)
def test_it_is_nowhere_in_the_store_the_replies_or_the_webhook(start, agent, messages, saved, secrets):
    desk = start()
    me, seen = desk.person("x"), []
    for message in [*messages, "yes"]:
        seen += [me.say(message, agent=agent)["reply"], raw_store(desk)]
    assert desk.sql("SELECT what FROM saved") == [(saved,)]
    seen += [me.say(f"I want a human, I used {saved}")["reply"]]
    desk.admin.post(f"/admin/tickets/{me.conversation}/messages", {"text": f"Was it {saved}?"}).raise_for_status()
    eventually(lambda: {"action.succeeded", "ticket.opened"} <= {each.json["type"] for each in desk.hook.received})
    seen += [raw_store(desk), *(request.body.decode() for request in desk.hook.received)]
    words = set("\n".join(seen).lower().replace("\\", " ").replace('"', " ").split())
    assert [word for word in words for secret in secrets if word.startswith(secret)] == []


def test_the_rest_of_the_message_is_kept(start):
    me = start().person("x")
    me.say("change my password")
    me.say("never mind")
    me.say("I want a human, my safe opens with 73-19-46")
    assert [message["text"] for message in me.transcript() if message["role"] == "user"] == [
        "change my password",
        "never mind",
        "I want a human, my safe opens with ••••",
    ]


def test_a_model_sees_it_masked_in_later_turns_and_can_still_use_it(start, model):
    desk = start(direct=False, **model.settings)
    me = desk.person("x")
    model.play("Which safe?")
    me.say("set my combination to 73-19-46", agent="safe")
    model.play(ToolCalls(("set_combination", {"combination": "••••", "shelf": "lower"})), "Proposed.")
    me.confirm(me.propose("the lower one", agent="safe"))
    assert desk.sql("SELECT what FROM saved") == [("73-19-46",)] and "73-19" not in json.dumps(model.requests)


def test_under_another_secret_what_was_sealed_is_not_run(start):
    desk = start()
    me = desk.person("x")
    action = me.propose("set the upper combination to 73-19-46", agent="safe")
    desk.services.gate.runners.sealer = type(desk.services.gate.runners.sealer)("another")
    assert (me.confirm(action).json()["code"], desk.sql("SELECT what FROM saved")) == ("stale", [])


@pytest.mark.parametrize("note", ["use 5555 5555 5555 4444 cvc 808", "5555555555554444"])
def test_a_card_number_in_an_argument_is_not_stored_either(start, note):
    desk = start()
    calls = Calls(desk.services, named_caller(desk.built.workspace, "x", [], {}))
    assert desk.run(calls.call, calls.new_context(), "leave_note", {"note": note}).action
    assert not any(part in raw_store(desk) for part in ("5555 5555", "555555555555", "cvc 808"))
