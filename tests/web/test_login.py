"""Staff login by OpenID Connect, against the program oidc-provider on loopback."""

import subprocess
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import httpx2
import pytest
from playwright.sync_api import expect

from supervisor.api import oidc
from supervisor.api.staff_provider import check_settings
from supervisor.errors import SetupError
from supervisor.settings import Settings
from tests.support.desk import Person
from tests.support.servers import eventually, free_port
from tests.web.server import WebServer
from tests.web.using import assert_accessible, press

SETTINGS = {
    "staff_jwt_secret": "for-staff-" + "1" * 32,
    "oidc_issuer": "https://login.example",
    "oidc_client_id": "console",
    "oidc_client_secret": "a secret: 100% + more",
    "oidc_redirect_url": "https://support.example/console",
    "oidc_roles": {"admin": ["leads"], "support": ["clerks"]},
}


@pytest.fixture(scope="module")
def server(sample, program, tmp_path_factory):
    port, providers_port = free_port(), free_port()
    issuer, back = f"http://127.0.0.1:{providers_port}", f"http://127.0.0.1:{port}/console"
    settings = SETTINGS | {"oidc_issuer": issuer, "oidc_redirect_url": back}
    command = [program("node"), Path(__file__).with_name("provider.js"), str(providers_port), back]
    with subprocess.Popen(command) as provider:
        try:
            with WebServer(sample, tmp_path_factory.mktemp("login"), port, **settings) as running:
                eventually(lambda: httpx2.get(f"{issuer}/jwks"))
                yield running
        finally:
            provider.kill()


def query_of(url):
    return dict(parse_qsl(urlsplit(url).query))


def answer_for(site, sub, **altered):
    """What the page would send once `sub` has signed in. `altered` changes what the provider is asked."""
    started = site.post("/console/login", json={}).json()
    site.cookies.clear()
    login_page = site.get(httpx2.URL(started["url"]).copy_merge_params(altered), follow_redirects=True).url
    back = site.get(login_page, params={"who": sub}, follow_redirects=True).url
    return {"attempt": started["attempt"], **back.params}


def log_in(site, sub, **altered):
    return site.post("/console/token", json=answer_for(site, sub, **altered))


def profile_of(site, response):
    me = Person(site, "", token=response.json()["token"]).get("/me").json()
    return me["user"], me["roles"]


def test_a_code_gives_a_staff_token_once(site):
    response = site.post("/console/token", json=(answer := answer_for(site, "lead")))
    assert profile_of(site, response) == ("lead", ["admin"])
    assert response.headers["cache-control"] == "no-store"
    assert site.post("/console/token", json=answer).json()["code"] == "login_failed"


def test_a_client_with_no_secret_logs_in(site, server, monkeypatch):
    monkeypatch.setattr(server.settings, "oidc_client_id", "public")
    monkeypatch.setattr(server.settings, "oidc_client_secret", None)
    assert profile_of(site, log_in(site, "lead")) == ("lead", ["admin"])


@pytest.mark.parametrize("altered", [{"nonce": "another"}, {"code_challenge": "A" * 43}])
def test_a_code_for_another_request_is_refused(site, altered):
    assert log_in(site, "lead", **altered).json()["code"] == "login_failed"


def test_roles_come_only_from_the_map(site):
    assert profile_of(site, log_in(site, "clerk")) == ("clerk", ["support"])
    assert log_in(site, "it").json()["code"] == "no_staff_role"
    assert Person(site, "from-the-storefront", ["admin"]).get("/admin/queues").status_code == 403


def test_only_a_verified_address_is_an_id(site, server, monkeypatch):
    monkeypatch.setattr(server.settings, "oidc_user_claim", "email")
    assert profile_of(site, log_in(site, "lead")) == ("lead@a.example", ["admin"])
    assert log_in(site, "clerk").status_code == 403


def test_an_answer_counts_only_for_its_own_attempt_and_in_time(site, monkeypatch):
    mine, other = answer_for(site, "clerk"), answer_for(site, "lead")
    monkeypatch.setattr(oidc, "ATTEMPT_SECONDS", -1)
    for body, code in (
        (other | {"attempt": mine["attempt"]}, "login_lapsed"),
        (mine | {"attempt": "not.an.attempt"}, "login_lapsed"),
        (answer_for(site, "lead"), "login_lapsed"),
        (mine | {"iss": "https://another.example"}, "login_failed"),
        (mine | {"iss": None}, "login_failed"),
    ):
        assert site.post("/console/token", json=body).json()["code"] == code


def test_the_caller_cannot_choose_where_the_code_goes(site, server):
    assert site.post("/console/login", json={"redirect_uri": "https://another.example"}).status_code == 422
    started = site.post("/console/login", json={}, headers={"Host": "another.example"}).json()
    assert query_of(started["url"])["redirect_uri"] == f"{server.url}/console"


@pytest.mark.parametrize(
    "fault", ["unsigned", "bad-signature", "no-id-token", "no-json", "another-person", "another-issuer", "no-keys"]
)
def test_a_provider_that_breaks_the_protocol_signs_no_one_in(site, server, fault):
    answer = answer_for(site, "lead")
    site.put(f"{server.settings.oidc_issuer}/fault/{fault}")
    refusal = site.post("/console/token", json=answer).json()
    site.put(f"{server.settings.oidc_issuer}/fault/none")
    assert refusal["code"] == ("provider_unavailable" if fault == "no-json" else "login_failed")


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"staff_jwt_secret": None}, "needs SUPERVISOR_STAFF_JWT_SECRET"),
        ({"oidc_issuer": None, "oidc_roles": None}, "needs SUPERVISOR_OIDC_ISSUER, SUPERVISOR_OIDC_ROLES"),
        ({"oidc_issuer": "http://login.example"}, "ISSUER must be an https"),
        ({"oidc_redirect_url": "https://support.example/"}, "ends in /console"),
        ({"oidc_scope": "email"}, "include openid"),
        ({"oidc_roles": {"leads": ["admin"]}}, "one of the keys"),
    ],
)
def test_settings_that_cannot_work_are_refused(given, cause):
    with pytest.raises(SetupError, match=cause):
        check_settings(Settings(**SETTINGS | given))


def test_staff_log_in_and_are_back_where_they_were(visit, server):
    page = visit("/console?code=unasked&state=unasked")
    expect(page.get_by_role("alert")).to_contain_text("another tab")
    assert_accessible(page)
    page.goto("/console#workspace")
    for choice, said in (("nobody", "access_denied"), ("it", "none of the roles")):
        press(page, "Sign in with your work account")
        page.get_by_role("link", name=choice, exact=True).click()
        expect(page.get_by_role("alert")).to_contain_text(said)
    with page.expect_request(f"{server.settings.oidc_issuer}/**") as asked:
        press(page, "Sign in with your work account")
    assert query_of(asked.value.url)["prompt"] == "login"
    page.get_by_role("link", name="lead").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Workspace")
    assert page.url.endswith("/console#workspace")
