"""The workspace's query, and the token that is made from its row."""

import asyncio

import pytest
from pydantic import ValidationError
from sqlalchemy import create_engine, make_url

from supervisor.caller import Caller
from supervisor.checks.sign_in import sign_in_query
from supervisor.identity import Identities
from supervisor.runners.databases import Database
from supervisor.settings import Settings
from supervisor.signin.users import Users
from supervisor.workspace.config import Config
from supervisor.workspace.sign_in import SignInSpec
from tests.support.servers import SECRET

PEOPLE = "(SELECT 7 AS id, 'Ann@Example.com' AS email, 'north' AS tenant UNION SELECT 8, 'bob@example.com', 'south') p"


def user_at(folder, sql, address="ann@example.com", claims=None):
    (file := folder / "empty.db").touch()
    database = Database("main", url := make_url(f"sqlite:///{file}"), url, 30)
    try:
        return asyncio.run(Users(SignInSpec(sql=sql), claims or {}, database).at(address))
    finally:
        database.close()


@pytest.mark.parametrize(
    "where",
    [
        "email = :email",
        "p.email=lower(:email)",
        ":email = email",
        'id > 0 AND ("email" = :email)',
        "lower(email) = :email",
    ],
)
def test_case_is_ignored_however_the_query_compares(tmp_path, where):
    assert user_at(tmp_path, f"SELECT id AS user_id FROM {PEOPLE} WHERE {where}").id == "7"


def test_a_column_in_brackets_is_compared_as_it_is(tmp_path):
    assert user_at(tmp_path, f"SELECT id AS user_id FROM {PEOPLE} WHERE (email) = :email") is None


def test_only_declared_claims_are_taken(tmp_path):
    sql = f"SELECT id AS user_id, tenant, 'x' AS password_hash, 'admin' AS roles FROM {PEOPLE} WHERE email = :email"
    user = user_at(tmp_path, sql, claims={"tenant": "org.id", "email": "email", "plan": "plan"})
    assert user == Caller("7", claims={"tenant": "north", "email": "ann@example.com", "plan": None})


@pytest.mark.parametrize("column", ["NULL AS user_id", "id", "'staff:ann' AS user_id", "'guest:1' AS user_id", "nope"])
def test_a_row_with_no_usable_id_signs_no_one_in(tmp_path, column):
    assert user_at(tmp_path, f"SELECT {column} FROM {PEOPLE} WHERE email = :email") is None


@pytest.mark.parametrize(("column", "found"), [("id", False), ("'same'", True)])
def test_several_rows_count_only_where_they_agree(tmp_path, column, found):
    assert bool(user_at(tmp_path, f"SELECT {column} AS user_id FROM {PEOPLE} WHERE :email <> ''")) == found


@pytest.mark.parametrize(
    "where", ["1", "id = :id AND email = :email", "email ILIKE :email", "email LIKE lower(:email)"]
)
def test_a_query_that_would_find_others_does_not_load(where):
    with pytest.raises(ValidationError, match=":email"):
        SignInSpec(sql=f"SELECT id AS user_id FROM people WHERE {where}")


@pytest.mark.parametrize(
    ("columns", "cause"), [("id, tenant", "user_id"), ("id AS user_id", "tenant"), ("nope", "does not fit")]
)
def test_check_says_what_the_query_lacks(columns, cause):
    config = Config(format=1, claims=["tenant"], sign_in=f"SELECT {columns} FROM {PEOPLE} WHERE email = :email")
    with (engine := create_engine("sqlite://")).connect() as connection:
        (finding,) = sign_in_query(config, "main", connection)
    engine.dispose()
    assert cause in finding.cause


def test_the_token_has_claims_and_no_role_and_works_beside_a_provider():
    provider = {"jwks_url": "http://127.0.0.1:9/never-asked", "jwt_issuer": "idp", "jwt_audience": "desk"}
    identities = Identities(Settings(jwt_secret=SECRET, **provider), {"tenant": "org.id", "roles": "roles"}, True, None)
    claims = {"tenant": "north", "roles": ["admin"]}
    caller = asyncio.run(identities.caller(identities.signed_in_token(Caller("7", claims=claims))))
    assert (caller.id, caller.guest, caller.roles, caller.claims) == ("7", False, frozenset(), claims)
