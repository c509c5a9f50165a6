# ruff: noqa: E501  (one case to a line)
"""An `own` tool loads only where it can be shown to keep to its caller."""

import json

import pytest

from supervisor.errors import WorkspaceError
from supervisor.workspace.loading import load_workspace
from tests.support.servers import MockService
from tests.support.workspaces import client_with, with_tools

PARAMETERS = {
    "ref": {"example": "PT-100"},
    "other": {"example": "PT-100", "required": False},
    "note": {"required": False},
}
OWN_PET = "SELECT id AS pk, kind FROM pets WHERE id = :ref AND keeper = :user_id"
OWN_KEEPER = "SELECT plan, account FROM keepers WHERE id = :user_id"
RENAME = "UPDATE pets SET name = :note WHERE id = :ref"
URL = "http://127.0.0.1/pets"
BESIDE = {"list_foods": "access: public\nsql: SELECT id FROM foods", "count_pets": "access: public\nsql: SELECT COUNT(*) FROM pets", "my_pets": "access: own\nsql: SELECT id FROM pets WHERE keeper = :user_id"}  # fmt: skip


def action(sql, preview=None, **keys):
    return {"action": {"preview": preview} | keys} | ({"sql": sql} if isinstance(sql, str | list) else sql)


def post(url="", **body):
    return {
        "http": {
            "method": "POST",
            "url": URL + url,
            "json": {name: f"{{{{ {value} }}}}" for name, value in body.items()},
        }
    }


def with_a_list(keys):
    return keys | {"parameters": PARAMETERS | {"refs": {"many": True, "example": "PT-100"}}}


OWN_PETS = "SELECT id FROM pets WHERE id IN :refs AND keeper = :user_id"
DELETE_PETS = "DELETE FROM pets WHERE id IN (:refs)"
TIED = [
    with_a_list(action(DELETE_PETS + " AND keeper = :user_id", OWN_PETS)),
    with_a_list(action("DELETE FROM pets WHERE id IN :ids", OWN_PETS, let={"ids": "rows | map(attribute='id')"})),
    with_a_list(action(post(pets="refs", keeper="user_id"))),
    {"sql": OWN_PET},
    {"sql": "SELECT * FROM pets WHERE lower(mail) = lower(:email) AND (id = :ref OR name = :ref)"},
    {"sql": "SELECT * FROM gifts WHERE id = :ref AND (giver = :user_id OR taker = :user_id)"},
    {"sql": "SELECT * FROM gifts WHERE id = :ref AND :user_id IN (giver, taker)"},
    {"sql": "SELECT v.day FROM visits v JOIN pets p ON p.id = v.pet WHERE v.id = :ref AND p.keeper = :user_id"},
    {"sql": "SELECT day FROM visits WHERE id = :ref AND pet IN (SELECT id FROM pets WHERE keeper = :user_id)"},
    {"sql": "SELECT day FROM visits v WHERE id = :ref AND EXISTS (SELECT 1 FROM pets p WHERE p.id = v.pet AND p.keeper = :user_id)"},
    {"sql": "WITH every AS (SELECT * FROM pets) SELECT name FROM every WHERE id = :ref AND keeper = :user_id"},
    {"sql": "SELECT name, (SELECT MAX(day) FROM visits WHERE pet = :ref) FROM pets WHERE id = :ref AND keeper = :user_id"},
    {"sql": "SELECT plan, (SELECT COUNT(*) FROM visits WHERE vet = :ref), (SELECT MAX(rate) FROM rates) FROM keepers WHERE id = :user_id"},
    {"sql": "SELECT f.price, k.plan FROM foods f, keepers k WHERE f.id = :ref AND k.id = :user_id"},
    {"sql": "SELECT v.name, k.plan FROM vets v, keepers k WHERE v.id = :ref AND k.id = :user_id", "not_owned": "vets"},
    {"sql": "SELECT * FROM pet_of(:user_id, :ref)"},
    {"sql": "SELECT name::text FROM public.pets WHERE id = CAST(:ref AS int) AND keeper = :user_id FOR UPDATE"},
    action(RENAME + " AND keeper = :user_id"),
    action(RENAME + " AND EXISTS (SELECT 1 FROM pets WHERE id = :ref AND keeper = :user_id)"),
    action(RENAME, OWN_PET),
    action("UPDATE pets SET name = :note WHERE id = :pk", OWN_PET),
    action(RENAME, "SELECT COUNT(*) AS n FROM pets WHERE id = :ref AND keeper = :user_id GROUP BY id"),
    action("DELETE FROM visits USING pets WHERE visits.pet = pets.id AND visits.id = :ref AND pets.keeper = :user_id"),
    action("INSERT INTO notes VALUES (:user_id, :ref, :note)"),
    action("INSERT INTO visits VALUES (:ref, :note)", OWN_PET),
    action("INSERT INTO wishes VALUES (:user_id, :ref)", "SELECT price FROM foods WHERE id = :ref"),
    action("INSERT INTO nicks (keeper, nick) VALUES (:user_id, :note) ON CONFLICT (keeper) DO UPDATE SET nick = :note"),
    action("CALL rename_pet(:user_id, :ref, :note)"),
    {"http": {"url": URL + "/{{ ref }}", "headers": {"X-Keeper": "{{ user_id }}"}}},
    action(post(pet="ref", keeper="user_id")),
    action(post("/{{ ref }}", name="note"), OWN_PET),
    action(post(pet="pk"), OWN_PET),
    action(post(pet="ref", name="note"), OWN_PET) | {"not_owned": "note"},
    action(post(pet="ref", keeper="user_id"), then=RENAME),
    {"mcp": {"server": "vet", "read": True, "with": {"pet": "{{ ref }}", "keeper": "{{ user_id }}"}}},
    {"http": URL + "/{{ ref }}", "access": "signed_in"},
]  # fmt: skip
UNTIED = [
    (with_a_list({"sql": "SELECT * FROM pets WHERE id IN :refs AND :user_id IS NOT NULL"}), "rows in pets"),
    (with_a_list(action(DELETE_PETS, OWN_PETS)), "every item of refs"),
    (with_a_list(action(f"{DELETE_PETS} AND EXISTS ({OWN_PETS})")), "rows in pets"),
    (with_a_list(action(f"{DELETE_PETS} AND EXISTS ({OWN_PETS})".replace(":refs", ":ids"), let={"ids": "refs"})), "rows in pets"),
    (with_a_list(action(post(pets="refs"), OWN_PETS)), "anyone's refs"),
    (with_a_list(action(post(pets="refs", keeper="user_id"), then=DELETE_PETS)), "rows in pets"),
    ({"http": URL + "/{{ to }}", "parameters": {"to": {"type": "email"}}}, "anyone's to"),
    ({"sql": "SELECT name FROM pets WHERE id = :ref AND :user_id IS NOT NULL"}, "rows in pets"),
    ({"sql": "SELECT name FROM pets WHERE id = :ref OR keeper = :user_id"}, "rows in pets"),
    ({"sql": "SELECT name FROM pets WHERE id = :ref AND keeper <> :user_id"}, "rows in pets"),
    ({"sql": "SELECT name FROM pets WHERE NOT (id = :ref AND keeper = :user_id)"}, "rows in pets"),
    ({"sql": "SELECT name FROM pets WHERE mail = COALESCE(:email, mail)"}, "rows in pets"),
    ({"sql": "SELECT name FROM pets WHERE keeper = COALESCE(:other, :user_id)"}, "rows in pets"),
    ({"sql": "SELECT name, keeper = :user_id AS mine FROM pets WHERE id = :ref"}, "rows in pets"),
    ({"sql": "SELECT p.name FROM pets p, keepers k WHERE p.id = :ref AND k.id = :user_id"}, "rows in pets"),
    ({"sql": "SELECT p.name FROM pets p LEFT JOIN keepers k ON k.id = p.keeper AND k.id = :user_id WHERE p.id = :ref"}, "rows in pets"),
    ({"sql": "SELECT (SELECT name FROM pets WHERE id = :ref) FROM keepers WHERE id = :user_id"}, "rows in pets"),
    ({"sql": "SELECT name FROM pets WHERE id = :ref AND EXISTS (SELECT 1 FROM keepers WHERE id = :user_id)"}, "rows in pets"),
    ({"sql": "SELECT name FROM pets WHERE keeper = :user_id UNION SELECT name FROM strays WHERE id = :ref"}, "rows in strays"),
    ({"sql": "WITH me AS (SELECT * FROM keepers WHERE id = :user_id) SELECT name FROM pets, me WHERE pets.id = :ref"}, "rows in pets"),
    (action(RENAME), "rows in pets"),
    (action(RENAME, OWN_KEEPER), "rows in pets"),
    (action(RENAME + " AND plan = :plan", OWN_KEEPER), "rows in pets"),
    (action(RENAME, "SELECT COUNT(*) AS n FROM pets WHERE id = :ref AND keeper = :user_id"), "only counts"),
    (action(RENAME, "SELECT (SELECT kind FROM pets WHERE id = :ref AND keeper = :user_id) AS kind"), "rows in pets"),
    (action(RENAME, "SELECT p.kind FROM keepers k LEFT JOIN pets p ON p.keeper = k.id AND p.id = :ref WHERE k.id = :user_id"), "rows in pets"),
    (action("UPDATE pets SET name = :note WHERE id = :pk", "SELECT :ref AS pk FROM keepers WHERE id = :user_id"), "rows in pets"),
    (action("UPDATE pets SET name = :note WHERE id = :pk", OWN_KEEPER, let={"pk": "ref | upper"}), "rows in pets"),
    (action("UPDATE pets SET keeper = :user_id WHERE id = :ref"), "rows in pets"),
    (action([RENAME, "DELETE FROM pets WHERE id = :other"], OWN_PET), "rows in pets"),
    (action("UPDATE foods SET price = 0 WHERE id = :ref", OWN_KEEPER), "rows in foods"),
    (action("INSERT INTO visits VALUES (:ref, :plan)", OWN_KEEPER), "rows in visits"),
    (action("INSERT INTO copies SELECT :user_id, name FROM pets WHERE id = :ref"), "rows in pets"),
    (action("INSERT OR REPLACE INTO pets VALUES (:ref, :user_id)"), "rows in pets"),
    (action("INSERT INTO pets (id, keeper) VALUES (:ref, :user_id) ON CONFLICT (id) DO UPDATE SET keeper = :user_id"), "rows in pets"),
    (action("CALL rename_pet(:ref, :note)"), "Pass it :user_id"),
    ({"http": URL}, "alike for everyone"),
    ({"http": URL + "/{{ note }}"}, "anyone's note"),
    ({"http": {"url": URL, "query": {"keeper": "{{ other or user_id }}"}}}, "anyone's other"),
    (action(post(pet="ref"), OWN_KEEPER), "anyone's ref"),
    (action(post("/{{ ref }}", merge="other"), OWN_PET), "anyone's other"),
    (action(post(pet="ref"), "count_pets"), "anyone's ref"),
    (action(post(keeper="user_id"), then=RENAME), "rows in pets"),
    ({"mcp": {"server": "vet", "read": True}}, "under `with`"),
]  # fmt: skip


def load(folder, keys):
    text = "\n".join(
        f"{key}: {json.dumps(value)}" for key, value in ({"access": "own", "parameters": PARAMETERS} | keys).items()
    )
    return load_workspace(
        with_tools(folder, BESIDE | {"it": text}, f"claims: [email]\nmcp_servers: {{vet: {{url: '{URL}'}}}}")
    )


@pytest.mark.parametrize("keys", TIED, ids=str)
def test_a_tool_that_keeps_to_its_caller_loads(tmp_path, keys):
    assert "it" in load(tmp_path, keys).tools


@pytest.mark.parametrize(("keys", "cause"), UNTIED, ids=str)
def test_a_tool_that_can_reach_anyones_record_does_not(tmp_path, keys, cause):
    with pytest.raises(WorkspaceError, match=rf"tools/it.yaml:\d+: .*{cause}"):
        load(tmp_path, keys)


@pytest.mark.parametrize(
    ("body", "loads"),
    [("context.user_id", True), ("find(pet, context)", True), ("context.values['user_id']", True), ("context.language", False), ("pet", False)],
)  # fmt: skip
def test_a_python_tool_must_read_who_is_calling(tmp_path, body, loads):
    code = f"from supervisor import Context, tool\n@tool(access='own')\ndef it(pet: str, context: Context):\n  'A pet.'\n  return {body}\n"
    folder = with_tools(tmp_path, {}, listed=["it"], **{"tools/it.py": code})
    if loads:
        assert "it" in load_workspace(folder).tools
    else:
        with pytest.raises(WorkspaceError, match="Take a `Context`"):
            load_workspace(folder)


def test_candidates_that_are_everyones_tie_nothing(tmp_path):
    with pytest.raises(WorkspaceError, match="anyone's ref"):
        load(tmp_path, {"http": URL + "/{{ ref }}", "parameters": {"ref": {"from": "list_foods"}}})


def test_a_value_with_from_counts_only_while_it_is_among_the_callers_own(tmp_path):
    seed = "CREATE TABLE pets (id, keeper); INSERT INTO pets VALUES ('PT-0', 'bo');" + "".join(
        f"INSERT INTO pets VALUES ('PT-{n}', 'al');" for n in range(1, 80)
    )
    listed = "access: own\nparameters: {pet: {from: my_pets}}\n"
    with MockService(lambda request: {"id": "1"}) as vet:
        tools = {
            "my_pets": BESIDE["my_pets"],
            "show": listed + f"http: '{vet.url}/{{{{ pet }}}}'",
            "book": listed + f"action: {{}}\nhttp: {{method: POST, url: '{vet.url}/{{{{ pet }}}}'}}",
        }
        with client_with(
            with_tools(tmp_path, tools, "databases: {main: {seed: seed.sql}}", **{"seed.sql": seed})
        ) as client:
            al = client.user("al")
            assert [al.call(tool, pet="PT-0")["outcome"] for tool in ("show", "book")] == ["empty", "empty"]
            assert al.call("show", pet="PT-79")["outcome"] == "ok"
            kept, sold = (al.call("book", pet=pet)["action"] for pet in ("PT-1", "PT-2"))
            client.sql("UPDATE pets SET keeper = 'bo' WHERE id = 'PT-2'")
            assert [al.confirm(each)["status"] for each in (kept, sold)] == ["succeeded", "stale"]
    assert [request.path for request in vet.received] == ["/PT-79", "/PT-1"]
