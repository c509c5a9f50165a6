"""Identity comes only from a JWT that the right issuer signed."""

import time

import jwt
import pytest
from cryptography.hazmat.primitives.asymmetric import ec, rsa

from tests.support.desk import Person, token_for
from tests.support.servers import SECRET, MockService, eventually
from tests.support.workspaces import with_tools

STAFF_SECRET = "staff-only-" + "1" * 32


class Provider(MockService):
    def __init__(self, name):
        super().__init__(lambda request: {"keys": self.published})
        self.name = name
        self.rotate("first", rsa.generate_private_key(65537, 2048), "RS256")

    def rotate(self, key_id, key, algorithm):
        self.key_id, self.key, self.algorithm = key_id, key, algorithm
        public = jwt.get_algorithm_by_name(algorithm).to_jwk(key.public_key(), as_dict=True)
        self.published = [public | {"kid": key_id}]

    def token(self, **claims):
        usual = {"sub": "c1", "iss": self.name, "aud": "support", "exp": int(time.time()) + 3600}
        given = {name: value for name, value in (usual | claims).items() if value is not None}
        return jwt.encode(given, self.key, self.algorithm, {"kid": self.key_id})

    def settings(self, prefix=""):
        return {f"{prefix}jwks_url": self.url, f"{prefix}jwt_issuer": self.name, f"{prefix}jwt_audience": "support"}


@pytest.fixture
def provider():
    with Provider("customers") as running:
        yield running


@pytest.fixture
def staff_provider():
    with Provider("staff") as running:
        yield running


def answer(desk, token, path=None):
    person = Person(desk.http, "", token=token)
    return person.get(path) if path else person.post("/route", {"message": "hi"})


@pytest.mark.parametrize(
    ("token", "cause"),
    [
        ("nonsense", "not a valid JWT"),
        (token_for("c1", secret="x" * 40), "signature"),
        (jwt.encode({"sub": "c1", "exp": 2**40}, None, "none"), "signature"),
        (token_for("c1", exp=1), "expired"),
        (token_for("c1", exp=int(time.time()) - 1), "expired"),
        (token_for("c1", exp=float("inf")), "not a valid JWT"),
        (token_for("c1", nbf=2**40), "not valid yet"),
        (jwt.encode({"sub": "c1"}, SECRET), "exp"),
        (token_for(7), "sub"),
        (token_for(""), "sub"),
        (token_for("guest:1"), "sub"),
        (token_for("c1", aud="payments"), "audience"),
        (jwt.encode({"sub": "c1", "exp": 2**40, "roles": {"admin": True}}, SECRET), "roles"),
    ],
    ids=lambda value: value if len(value) < 20 else "token",
)
def test_a_bad_token_is_401_with_the_cause(shop, token, cause):
    response = answer(shop, token)
    assert (response.status_code, response.headers["www-authenticate"]) == (401, "Bearer")
    assert cause in response.json()["detail"]


def test_a_token_that_was_accepted_still_expires(shop, monkeypatch):
    monkeypatch.setattr("supervisor.identity.VERIFIED_SECONDS", 3600)
    token = eventually(lambda: answer(shop, short := token_for("c1", exp=int(time.time()) + 2)).is_success and short)
    eventually(lambda: answer(shop, token).status_code == 401)


def test_a_providers_token_needs_its_key_issuer_and_audience(open_desk, provider, staff_provider):
    desk = open_desk(jwt_secret=None, **provider.settings())
    assert answer(desk, provider.token()).status_code == 200
    wrong = [provider.token(iss="other"), provider.token(aud="other"), staff_provider.token(iss="customers")]
    wrong.append(token_for("c1", secret=desk.settings.secret(), iss="customers", aud="support"))
    assert [answer(desk, token).status_code for token in wrong] == [401] * 4


def test_a_rotated_key_is_picked_up_and_the_old_one_dropped(open_desk, provider, monkeypatch):
    monkeypatch.setattr("supervisor.identity.KEYS_RETRY_SECONDS", 0)
    monkeypatch.setattr("supervisor.identity.VERIFIED_SECONDS", 0)
    desk, old = open_desk(**provider.settings()), provider.token()
    assert answer(desk, old).status_code == 200
    provider.rotate("second", ec.generate_private_key(ec.SECP256R1()), "ES256")
    assert [answer(desk, token).status_code for token in (provider.token(), old)] == [200, 401]


def test_unknown_key_ids_do_not_flood_the_provider(open_desk, provider, monkeypatch):
    monkeypatch.setattr("supervisor.identity.KEYS_RETRY_SECONDS", 3600)
    desk = open_desk(**provider.settings())
    for provider.key_id in "abcde":
        assert answer(desk, provider.token()).status_code == 401
    assert len(provider.received) == 1


def test_known_keys_outlast_an_outage_of_the_provider(open_desk, provider, monkeypatch):
    monkeypatch.setattr("supervisor.identity.KEYS_RETRY_SECONDS", 0)
    monkeypatch.setattr("supervisor.identity.KEYS_FRESH_SECONDS", 0)
    monkeypatch.setattr("supervisor.identity.VERIFIED_SECONDS", 0)
    desk = open_desk(**provider.settings())
    answer(desk, provider.token())
    provider.answer = lambda request: (500, {})
    assert (answer(desk, provider.token()).status_code, len(provider.received)) == (200, 2)


def test_an_outage_of_the_staffs_provider_does_not_lock_customers_out(open_desk, provider, staff_provider):
    staff_provider.answer = lambda request: (500, {})
    desk = open_desk(**provider.settings(), **staff_provider.settings("staff_"))
    assert [answer(desk, each.token()).status_code for each in (provider, staff_provider)] == [200, 503]


def test_with_a_staff_secret_the_storefront_cannot_mint_an_admin(open_desk):
    desk = open_desk(staff_jwt_secret=STAFF_SECRET)
    tokens = [token_for("x", ["admin"], secret) for secret in (SECRET, STAFF_SECRET)]
    assert [answer(desk, token, "/admin/calls").status_code for token in tokens] == [403, 200]


def test_staff_roles_can_come_from_a_nested_claim_of_their_own_provider(open_desk, provider, staff_provider):
    desk = open_desk(**provider.settings(), **staff_provider.settings("staff_"), roles_claim="realm.roles")
    tokens = [each.token(realm={"roles": ["admin"]}) for each in (provider, staff_provider)]
    assert [answer(desk, token, "/admin/calls").status_code for token in tokens] == [403, 200]


@pytest.mark.parametrize("role", ["admin", "approver", "support"])
def test_a_providers_customer_is_no_member_of_staff_whatever_their_role_is_called(open_desk, provider, role):
    desk = open_desk(**provider.settings())
    token = provider.token(roles=[role, "wholesale"])
    assert answer(desk, token, "/admin/queues").status_code == 403
    assert answer(desk, token, "/me").json()["roles"] == ["wholesale"]


def test_a_clerk_is_not_the_customer_of_the_same_id(open_desk):
    desk = open_desk(staff_jwt_secret=STAFF_SECRET)
    me = desk.shopper()
    clerk = Person(desk.http, me.id, token=token_for(me.id, ["support"], STAFF_SECRET))
    action = me.propose(f"Refund {me.lamp}")
    assert clerk.say(f"Refund {me.lamp}")["actions"] == []
    assert clerk.confirm(action).status_code == clerk.get(f"/conversations/{me.conversation}").status_code == 404
    assert me.get(f"/conversations/{clerk.conversation}").status_code == 404
    assert answer(desk, token_for(f"staff:{me.id}"), f"/conversations/{clerk.conversation}").status_code == 401


def test_one_person_with_a_token_from_each_issuer_cannot_approve_their_own_request(open_desk):
    desk = open_desk(staff_jwt_secret=STAFF_SECRET)
    me = desk.shopper()
    path = f"/admin/actions/{me.queue(f'Refund {me.espresso}')['id']}/confirm"
    same, other = (Person(desk.http, n, token=token_for(n, ["approver"], STAFF_SECRET)) for n in (me.id, "kim"))
    assert (same.post(path).json()["code"], other.post(path).json()["decided_by"]) == ("own_action", "kim")


def test_a_claim_that_is_blank_or_unverified_opens_no_row(open_desk, tmp_path):
    tool = "access: own\nsql: SELECT plan FROM people WHERE mail IN (:email, :login)"
    seed = "CREATE TABLE people (mail, plan); INSERT INTO people VALUES ('', 'free'), (' ', 'free'), ('a@b.c', 'gold')"
    config = "claims: {email: email, login: preferred_username}\ndatabases: {main: {seed: seed.sql}}"
    desk = open_desk(with_tools(tmp_path, {"my_plan": tool}, config, **{"seed.sql": seed}))

    def found(**claims):
        return desk.person("x", **claims).say("my plan", agent="desk")["tool_calls"][0]["outcome"] == "ok"

    assert found(email="a@b.c") and found(email="a@b.c", email_verified="true")
    assert not any(found(email=blank) for blank in ("", " "))
    assert not any(found(email="a@b.c", email_verified=no) for no in (False, "false", 0))
    assert not found(email="a@b.c", preferred_username="a@b.c", email_verified=False)


def test_one_role_may_be_a_string_and_the_issuers_clock_a_little_ahead(shop):
    claims = {"sub": "c1", "exp": 2**40, "nbf": int(time.time()) + 20}
    for role in ("wholesale", "not admin"):
        assert answer(shop, jwt.encode(claims | {"roles": role}, SECRET), "/me").json()["roles"] == [role]


def test_a_token_with_no_aud_must_name_our_client_or_our_origin(open_desk, provider):
    desk = open_desk(**provider.settings(), **provider.settings("staff_") | {"staff_jwt_audience": "console"})

    def roles(**claims):
        return answer(desk, provider.token(**{"aud": None, "roles": "admin"} | claims), "/me").json().get("roles")

    assert roles(client_id="support", token_use="access") == roles(azp="support") == []
    assert roles(client_id="console") == ["admin"]
    for refused in (
        {},
        {"client_id": "other", "azp": "support"},
        {"aud": "other", "azp": "support"},
        {"azp": "console"},
    ):
        assert roles(**refused) is None
