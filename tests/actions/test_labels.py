"""A summary shows what the customer knows a candidate by. The effect gets its id."""

import pytest

from supervisor.testing import Client
from tests.support.desk import write_files


def action(summary, more=""):
    return f"""
        description: Freezes cards.
        access: own
        parameters: {{card_ids: {{from: list_cards, many: true}}{more}}}
        action: {{{summary}}}
        sql: {{run: "UPDATE cards SET frozen = 1 WHERE id IN :card_ids AND owner = :user_id", rows: any}}
    """


FILES = {
    "supervisor.yaml": "format: 1\nlanguages: [en]\ndatabases: {main: {file: cards.db, seed: seed.sql}}",
    "seed.sql": """
        CREATE TABLE cards (id, owner, name, frozen);
        INSERT INTO cards
        VALUES ('c1', 'u', 'Visa' || char(10) || '1111', 0), ('c2', 'u', 'Gift', 0), ('c3', 'u', 'Gift', 0);
    """,
    "agents/cards.yaml": "description: Cards.\ntools: [list_cards, freeze, worded, own_name]",
    "tools/list_cards.yaml": """
        description: Lists cards.
        access: own
        sql: SELECT id, name FROM cards WHERE owner = :user_id
        choices: {label: "{{ name }}"}
        examples: [show my cards]
    """,
    "tools/freeze.yaml": action(""),
    "tools/worded.yaml": action("summary: 'Freeze {{ labels.card_ids }} [{{ card_ids }}]'"),
    "tools/own_name.yaml": action("summary: 'Freeze as {{ labels }}'", ", labels: {enum: [lost]}"),
}


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with Client(write_files(tmp_path_factory.mktemp("cards"), FILES)) as client:
        yield client


@pytest.mark.parametrize(
    ("tool", "arguments", "summary"),
    [
        ("freeze", {"card_ids": ["c1", "c2"]}, "Freeze (cards: Visa 1111 and Gift (c2))"),
        ("worded", {"card_ids": ["c1"]}, "Freeze Visa 1111 [c1]"),
        ("own_name", {"card_ids": ["c1"], "labels": "lost"}, "Freeze as lost"),
    ],
)
def test_a_summary_shows_labels(client, tool, arguments, summary):
    proposed = client.user("u").call(tool, **arguments)["action"]
    assert (proposed["summary"], proposed["arguments"]) == (summary, arguments)


def test_a_label_that_changes_makes_nothing_stale(client):
    proposed = (user := client.user("u")).call("worded", card_ids=["c3"])["action"]
    client.sql("UPDATE cards SET name = 'Old gift' WHERE id = 'c3'")
    assert user.confirm(proposed)["status"] == "succeeded"
    assert client.sql("SELECT id FROM cards WHERE frozen") == [{"id": "c3"}]
    client.sql("UPDATE cards SET name = 'Gift' WHERE id = 'c3'")
