"""OAuth client credentials."""

import asyncio
import base64
from types import SimpleNamespace
from urllib.parse import parse_qs, parse_qsl

import pytest
from pydantic import ValidationError

from supervisor.errors import NotReached, ToolFailed
from supervisor.runners import oauth
from supervisor.workspace.destinations import destination_of
from supervisor.workspace.tools import Tool
from tests.support.servers import MockService


class TestTokens:
    @pytest.fixture(autouse=True)
    def issuer(self, api):
        def answer(request):
            if request.path == "/token":
                return api.granting or {"access_token": f"t{len(self.asked(api))}", "token_type": "bearer", **api.life}
            return (401, {}) if request.headers["authorization"] in api.revoked else {"ok": True}

        api.answer, api.granting, api.revoked, api.life = answer, None, [], {"expires_in": "3600"}
        self.keys = {"token_url": f"{api.url}/token", "client_id": "desk:1", "client_secret": "p+s/é"}

    def asked(self, api):
        return [request for request in api.received if request.path == "/token"]

    async def test_one_fetch_serves_every_caller_and_tool(self, api, call):
        await asyncio.gather(*(call(path, oauth=self.keys | {"scope": ["a", "b"]}) for path in ["/x", "/y"] * 5))
        (asked,) = self.asked(api)
        assert parse_qs(asked.body.decode()) == {"grant_type": ["client_credentials"], "scope": ["a b"]}
        assert base64.b64decode(asked.headers["authorization"].split()[1]) == b"desk%3A1:p%2Bs%2F%C3%A9"

    async def test_the_secret_can_go_in_the_body(self, api, call):
        await call(oauth=self.keys | {"credentials_in": "body", "audience": "shop"})
        sent = dict(parse_qsl(api.received[0].body.decode()))
        assert (sent["client_secret"], sent["audience"]) == ("p+s/é", "shop")
        assert "authorization" not in api.received[0].headers

    async def test_a_refused_token_is_renewed_once_for_all_and_the_call_repeated_as_it_was(self, api, call):
        api.revoked = ["Bearer t1"]
        await asyncio.gather(*(call("/pay", acts=True, form={"n": 5}, oauth=self.keys) for _ in range(5)))
        paid = [(r.body, r.headers["idempotency-key"]) for r in api.received if "t2" in r.headers["authorization"][:9]]
        assert (len(self.asked(api)), paid) == (2, [(b"n=5", "a1")] * 5)

    async def test_a_second_refusal_stands(self, api, call):
        api.revoked = ["Bearer t1", "Bearer t2"]
        with pytest.raises(ToolFailed, match="401"):
            await call(oauth=self.keys)
        assert len(api.received) == 4

    async def test_a_token_is_renewed_shortly_before_it_ends(self, api, call, monkeypatch):
        for moment, fetches in ((0, 1), (3500, 1), (3590, 2)):
            monkeypatch.setattr(oauth, "time", SimpleNamespace(monotonic=lambda moment=moment: moment))
            await call(oauth=self.keys)
            assert len(self.asked(api)) == fetches

    @pytest.mark.parametrize(
        ("granting", "cause"),
        [
            ((401, {"error": "invalid_client", "error_description": "p+s/é"}), "answered invalid_client$"),
            ((503, {}, {"Retry-After": "100"}), "HTTP 503"),
            ((302, {}, {"Location": "/elsewhere"}), "HTTP 302"),
            (b"<html>", "cannot be read"),
            ({"access_token": "a\r\nb"}, "no usable"),
            ({"access_token": "a", "token_type": "mac"}, "not a bearer"),
            (MockService.HANG_UP, "cannot be reached"),
        ],
    )
    async def test_with_no_token_nothing_is_sent(self, api, call, granting, cause):
        api.granting = granting
        with pytest.raises(NotReached, match=cause):
            await call(acts=True, oauth=self.keys)
        assert api.received == self.asked(api)

    async def test_a_token_endpoint_that_hangs_leaves_the_call_unsent(self, api, call):
        api.answer = lambda request: api.release.wait(30)
        with pytest.raises(NotReached):
            await call(acts=True, seconds=0.05, oauth=self.keys)

    def tool(self, **keys):
        spec = {"url": "https://shop.example", "oauth": self.keys | keys}
        return Tool(name="t", description="-", access="public", http=spec)

    def test_a_secret_goes_in_the_clear_only_where_that_is_asked_for(self):
        with pytest.raises(ValidationError, match="in the clear"):
            self.tool(token_url="http://id.example/token")
        assert self.tool(token_url="http://id.example/token", allow_http=True).http.oauth

    def test_another_client_is_another_destination_and_another_secret_is_not(self):
        same, renewed, other = (
            destination_of(self.tool(**keys), {}) for keys in ({}, {"client_secret": "new"}, {"client_id": "new"})
        )
        assert same == renewed != other
