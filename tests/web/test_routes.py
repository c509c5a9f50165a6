"""What the pages stand on: their headers, the console's routes, and the links that `serve` prints."""

import re
from dataclasses import replace
from importlib import import_module
from pkgutil import iter_modules
from typing import get_args

import pytest
from pydantic import BaseModel

from supervisor import api
from supervisor.api.shapes import Page
from supervisor.cli.welcome import welcome
from supervisor.desk.ticket import Ticket
from supervisor.errors import SetupError
from supervisor.settings import Settings
from supervisor.store.records import Stored
from supervisor.workspace.sample import copy_sample
from tests.support.desk import Person
from tests.support.servers import SECRET, eventually


def test_no_admin_route_is_open_to_a_stranger_or_a_customer(shop):
    paths = shop.http.get("/openapi.json").json()["paths"]
    routes = [(method, re.sub(r"\{.*?\}", "x", path)) for path in paths if "/admin/" in path for method in paths[path]]
    assert {shop.http.request(*route).status_code for route in routes} == {401}
    assert {shop.person("c1").request(method, path[3:]).status_code for method, path in routes} == {403}


def stored_in(annotation):
    if isinstance(annotation, type) and issubclass(annotation, Stored):
        return {annotation}
    is_model = isinstance(annotation, type) and issubclass(annotation, BaseModel)
    parts = [field.annotation for field in annotation.model_fields.values()] if is_model else get_args(annotation)
    return {found for part in parts for found in stored_in(part)}


def test_no_route_serves_a_stored_record(shop):
    assert stored_in(Page[dict[str, Ticket | None]]) == {Ticket}
    modules = [import_module(f"{api.__name__}.{module.name}") for module in iter_modules(api.__path__)]
    routes = [route for module in modules if hasattr(module, "router") for route in module.router.routes]
    assert {route.path_format for route in routes} >= shop.http.get("/openapi.json").json()["paths"].keys()
    assert {route.path: found for route in routes if (found := stored_in(route.response_model))} == {}


@pytest.mark.parametrize("path", ["/", "/console", "/docs"])
def test_a_page_allows_only_its_own_scripts(shop, path):
    policy = shop.http.get(path).headers["content-security-policy"]
    assert "default-src 'none'; script-src 'self';" in policy
    assert "unsafe" not in policy


def test_only_the_named_origins_may_call_the_api_or_frame_the_chat(open_desk):
    http = open_desk(allowed_origins="https://A.example:443/, http://b.example:8080").http

    def allowed(origin):
        asking = {
            "Access-Control-Request-Method": "POST",
            "Access-Control-Request-Headers": "authorization,content-type,x-stainless-os,x-stainless-retry-count",
        }
        answer = http.options("/v1/chat/completions", headers={"Origin": origin} | asking)
        return answer.headers["access-control-allow-origin"] if answer.is_success else None

    assert (allowed("https://a.example"), allowed("https://c.example")) == ("https://a.example", None)
    assert http.get("/").headers["content-security-policy"].endswith("'self' https://a.example http://b.example:8080")
    assert http.get("/console").headers["content-security-policy"].endswith("frame-ancestors 'none'")


@pytest.mark.parametrize("origin", ["*", "a.example", "https://a.example/help", "https://a.example;script-src"])
def test_what_is_no_origin_is_refused_at_start(open_desk, origin):
    with pytest.raises(SetupError, match="SUPERVISOR_ALLOWED_ORIGINS"):
        open_desk(allowed_origins=origin)


def test_the_overview_adds_up_every_replicas_turns(open_desk, tmp_path):
    one, two = open_desk(data_dir=tmp_path), open_desk(data_dir=tmp_path)
    one.person("c1").say("Where is ORD-1002?")
    two.person("c1").say("Where is ORD-1002?", budget={"tool_calls": 0})

    def total(pick):
        return sum(map(pick, one.admin.get("/admin/overview").json()["hours"]))

    eventually(lambda: total(lambda hour: hour["turns"]) == 2)
    assert total(lambda hour: hour["agents"]["shipping"]) == total(lambda hour: sum(hour["seconds"])) == 2
    assert total(lambda hour: hour["statuses"].get("budget_exceeded", 0)) == 1


def test_the_workspace_names_what_each_tool_touches(shop):
    tools = {tool["name"]: tool for tool in shop.admin.get("/admin/workspace").json()["tools"]}
    assert (tools["issue_refund"]["reads"], tools["issue_refund"]["writes"]) == (["orders", "refunds"], ["refunds"])
    assert tools["cancel_order"]["writes"] == ["orders"]
    assert tools["search_docs"]["indexes"] == ["policies"]
    assert not any(tool["unparsed"] for tool in tools.values())


def test_the_printed_links_sign_in_a_customer_and_someone_who_can_approve_for_them(open_desk):
    desk = open_desk(jwt_secret=None)
    printed = welcome(desk.settings, desk.built.workspace, "127.0.0.1", 8000)
    customer, staff = (Person(desk.http, "", token=token) for token in re.findall(r"#token=(\S+)", printed))
    action = customer.queue("Refund ORD-1004")
    assert staff.post(f"/admin/actions/{action['id']}/confirm").json()["status"] == "succeeded"


@pytest.mark.parametrize(
    ("host", "settings"),
    [
        ("0.0.0.0", {}),
        ("127.0.0.1", {"database_url": "sqlite:///own.db"}),
        ("127.0.0.1", {"redis_url": "redis://127.0.0.1:1"}),
        ("127.0.0.1", {"jwt_secret": SECRET}),
        ("127.0.0.1", {"staff_jwks_url": "http://127.0.0.1:1"}),
    ],
)
def test_no_token_is_printed_where_it_could_reach_something_real(sample, tmp_path, host, settings):
    assert "#token" not in welcome(Settings(data_dir=tmp_path, **settings), sample.workspace, host, 8000)


def test_no_token_is_printed_once_a_copy_of_the_sample_is_edited(sample, tmp_path):
    copy_sample(tmp_path / "copy")
    serving = Settings(data_dir=tmp_path), replace(sample.workspace, root=tmp_path / "copy"), "::1", 8000
    assert "#token" in welcome(*serving)
    (tmp_path / "copy/indexes/policies/ours.md").write_text("Our own page.")
    assert "#token" not in welcome(*serving)
