"""`supervisor compare` beside a running server."""

import json
from dataclasses import dataclass

import pytest

from supervisor.conversations.turn import Turn
from tests.support.desk import Desk, write_files


@dataclass
class Served:
    desk: Desk
    command: object

    def talk(self, *messages, user="ann", **claims):
        person = self.desk.person(user, **claims)
        return person, [person.say(message) for message in messages][-1]

    def compare(self, *flags):
        done = self.command("compare", "--json", "--data-dir", self.desk.settings.data_dir, *flags)
        report = json.loads(done.stdout)
        groups = {f"{group['kind']}: {group['what']}": len(group["turns"]) for group in report["differences"]}
        return done.exit_code, report["same"], groups, {gap["cause"]: len(gap["turns"]) for gap in report["gaps"]}

    def everything(self):
        """What the store holds of conversations, the database with its ledger, and the mail."""

        async def stored():
            store = self.desk.services.records.store
            kinds = ("conversation", "turn", "action", "call", "messages", "ticket", "asked", "delivery")
            keys = sorted({key for kind in kinds async for batch in store.keys(f"{kind}:") for key in batch})
            return [(key, await (store.length if key.startswith("messages") else store.get)(key)) for key in keys]

        tables = [self.desk.sql(f"SELECT * FROM {table}") for table in ("loans", "supervisor_ledger")]
        return self.desk.run(stored), tables


@pytest.fixture
def serve(whole_library, service, open_desk, command, monkeypatch):
    def start(backend="embedded", **settings):
        desk = open_desk(whole_library, backend, **settings)
        for name in ("redis_url", "database_url"):
            monkeypatch.setenv(f"SUPERVISOR_{name.upper()}", getattr(desk.settings, name) or "")
        return Served(desk, command)

    return start


def edit(folder, name, old, new):
    text = (folder / name).read_text()
    assert old in text
    write_files(folder, {name: text.replace(old, new)})


def test_an_unchanged_workspace_shows_nothing_and_nothing_is_touched(serve, backend, service, whole_library):
    served = serve(backend)
    served.talk("Renew the atlas", "yes", "Renew LN-101")  # the data moves on: it cannot be renewed again
    bob, proposed = served.talk("Renew LN-202", user="bob")
    served.talk("Renew LN-202", user="bob")
    bob.confirm(proposed["actions"][0])
    bob.say("yes")
    served.talk("Reserve the seminar hall", "yes")
    served.talk("print a poster", "no")
    served.talk("Email me a receipt")  # refused: the server has no mail
    served.talk("Which rooms are free?", "thanks")
    served.talk("what are the opening hours")
    served.talk("set my PIN to 4821")
    (whole_library / "tools/opening_hours.called").unlink()
    before, calls = served.everything(), len(service.received)

    assert served.compare() == (0, 11, {}, {"outside": 2, "masked": 1, "after_a_gap": 1})
    assert served.everything() == before
    assert len(service.received) == calls
    assert not list(whole_library.glob("tools/*.called"))


def test_changes_are_grouped_and_later_turns_are_left(serve, whole_library, command):
    served = serve()
    served.talk("Renew LN-101", "yes")
    served.talk("Renew LN-202", "no", user="bob")
    served.talk("Which rooms are free?")
    served.talk("Reserve the seminar hall")
    served.talk("When is LN-101 due?")
    edit(whole_library, "supervisor.yaml", "most_renewals: 1", "most_renewals: 0")
    edit(whole_library, "tools/book_room.yaml", "confirm: customer", "confirm: admin")
    edit(whole_library, "agents/rooms.yaml", "free_rooms, ", "")
    edit(whole_library, "agents/loans.yaml", "my_loans, ", "my_loans, free_rooms, ")
    groups = {
        "proposed: loans/renew_loan: proposed → refused": 2,
        "proposed: book_room: now needs staff": 1,
        "routed: rooms/free_rooms → loans/free_rooms": 1,
    }
    assert served.compare() == (1, 1, groups, {"after_a_difference": 2})

    shown = command("compare", "--data-dir", served.desk.settings.data_dir, "--limit", "2", "--allow", "1")
    assert shown.exit_code == 0
    assert '"Reserve the seminar hall"' in shown.stdout
    assert "Conversations: 2. Turns: 2. Same: 1. Different: 1. Not replayed: 0." in shown.stdout


def test_what_the_data_or_an_old_record_may_explain_is_no_difference(serve):
    served = serve()
    served.talk("Renew the atlas", "no")
    _, turn = served.talk("Renew the poems", user="bob")
    served.talk("hello")
    served.desk.sql("UPDATE loans SET title = 'Cookbook'")
    records = served.desk.services.records
    stored = served.desk.run(records.get, Turn, turn["turn_id"])
    served.desk.run(records.save, stored.changed(circumstances=None))
    assert served.compare() == (0, 1, {}, {"data": 1, "old": 1, "after_a_gap": 1})


def test_no_model_is_called_and_its_turns_are_not_passed_as_the_same(serve, model, monkeypatch):
    served = serve(**model.settings)
    served.talk("When is LN-101 due?", "and could a flamingo collect it on my behalf, unless it rains?", "thanks")
    asked = len(model.requests)
    for name, value in model.settings.items():
        monkeypatch.setenv(f"SUPERVISOR_{name.upper()}", str(value))
    assert served.compare() == (0, 1, {}, {"model": 1, "after_a_gap": 1})
    assert len(model.requests) == asked > 0


def test_accepted_examples_count_as_they_do_in_the_server(serve, evaluate):
    served, words = serve(), "which rooms have my borrowed books"
    _, turn = served.talk(words)
    tool = "free_rooms" if turn["routes"][0]["agent"] == "loans" else "my_loans"
    label = {"agent": "rooms" if tool == "free_rooms" else "loans", "tool": tool}
    assert served.desk.admin.post(f"/admin/review/{turn['turn_id']}/label", label).status_code == 200
    code, _, groups, _ = served.compare()
    assert (code, [group.partition(" → ")[2] for group in groups]) == (1, [f"{label['agent']}/{tool}"])
    case, data = [{"text": words, "tools": tool}], ("--data-dir", served.desk.settings.data_dir)
    assert evaluate(case, *data)["figures"]["tool"]["share"] == 1
    assert evaluate(case, *data, "--no-learned")["figures"]["tool"]["share"] == 0


def test_with_nothing_to_compare_the_exit_code_is_two(serve, command, whole_library):
    done = command("compare")
    assert (done.exit_code, "holds no store" in done.stderr) == (2, True)
    assert not (whole_library / ".supervisor").exists()
    served = serve()
    served.talk("hello")
    for since, cause in (("2999-01-01", "no conversation since 2999"), ("last week", "write it as 7d")):
        done = command("compare", "--data-dir", served.desk.settings.data_dir, "--since", since)
        assert (done.exit_code, cause in done.stderr) == (2, True)
