"""`supervisor import-openapi`: what it writes loads, and sends what the file describes."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import unquote

import pytest
from ruamel.yaml import YAML
from typer.testing import CliRunner

from supervisor.caller import Caller
from supervisor.cli import app
from supervisor.errors import SetupError, WorkspaceError
from supervisor.toolkit.calls import Calls
from supervisor.workspace.loading import load_workspace
from tests.support.desk import write_files

TEXT, NUMBER = {"type": "string"}, {"type": "integer"}
TEXTS = {"type": "array", "items": TEXT}
FORM = "application/x-www-form-urlencoded"


def parameter(name, place="query", schema=TEXT, **keys):
    return {"name": name, "in": place, "schema": schema, **keys}


def record(*required, **properties):
    return {"type": "object", "required": list(required), "properties": properties}


def body(schema, kind="application/json", **keys):
    return {"requestBody": {"required": True, "content": {kind: {"schema": schema, **keys}}}}


def ref(name):
    return {"$ref": f"#/components/schemas/{name}"}


def spec(paths, **keys):
    return {"openapi": "3.1.0", "servers": [{"url": "https://bikes.example/v1"}], "paths": paths} | keys


def imported(tmp_path, content, *options, name="api.json"):
    (tmp_path / name).write_text(content if isinstance(content, str) else json.dumps(content))
    return CliRunner().invoke(app, ["import-openapi", str(tmp_path / name), *options, f"--workspace={tmp_path}/w"])


def written(tmp_path):
    return {file.stem: YAML(typ="safe").load(file) for file in tmp_path.glob("w/tools/*")}


def one(tmp_path, operation, method="post", **keys):
    result = imported(tmp_path, spec({"/a": {method: {"operationId": "it", **operation}}}, **keys))
    assert result.exit_code == 0, result.output
    return written(tmp_path)["it"]


@pytest.fixture
def service():
    class Handler(BaseHTTPRequestHandler):
        def answer(self):
            sent = self.rfile.read(int(self.headers.get("content-length", 0))).decode()
            server.seen.append((f"{self.command} {unquote(self.path)}", self.headers, sent))
            self.send_response(200)
            self.send_header("content-type", "application/json")
            self.end_headers()
            self.wfile.write(b'{"id": "b1", "data": [{"id": "b1"}], "has_more": false}')

        do_GET = do_POST = do_PATCH = answer

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.seen = []
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def test_the_tools_send_what_the_file_describes(tmp_path, service, open_desk, monkeypatch):
    page = record(data={"type": "array", "items": ref("Bike")}, has_more={"type": "boolean"})
    listing = {
        "operationId": "listBikes",
        "summary": "Lists {{ 7 * 7 }} ${HOME} bikes",
        "parameters": [
            parameter("tag", schema=TEXTS),
            parameter("ids", schema=TEXTS, explode=False),
            parameter("unused", schema=TEXTS, explode=False),
            parameter("filter", schema=record(**{"in": TEXT}), style="deepObject"),
            parameter("X-Fresh", "header", {"type": "boolean"}),
            parameter("limit", schema=NUMBER | {"default": 10}),
        ],
        "responses": {"200": {"content": {"application/json": {"schema": page}}}},
    }
    hire = body(record("days", days=NUMBER, extras=TEXTS), FORM, encoding={"extras": {"style": "deepObject"}})
    paths = {
        "/bikes": {"get": listing},
        "/bikes/{bike-id}": {
            "parameters": [parameter("bike-id", "path")],
            "patch": {"operationId": "editBike", **body({"allOf": [ref("Bike"), record("name")]})},
            "post": {"operationId": "hireBike", "parameters": [parameter("X-Idempotency-Key", "header")], **hire},
        },
    }
    components = {
        "schemas": {"Bike": record(id=TEXT | {"readOnly": True}, name=TEXT, dock=record(city=TEXT), size=NUMBER)},
        "securitySchemes": {"key": {"type": "apiKey", "in": "header", "name": "X-Key"}},
    }
    options = ["--access=mechanic", f"--url=http://127.0.0.1:{service.server_port}/v1"]
    assert imported(tmp_path, spec(paths, components=components, security=[{"key": []}]), *options).exit_code == 0
    write_files(tmp_path / "w", {"agents/bikes.yaml": "description: Bikes.\ntools: [list_bikes, edit_bike, hire_bike]"})
    monkeypatch.setenv("OPENAPI_127_0_0_1_KEY", "k1")
    desk = open_desk(tmp_path / "w")
    calls, person = Calls(desk.services, Caller("kim", frozenset(["mechanic"]))), desk.person("kim", ["mechanic"])

    def call(tool, **arguments):
        before = len(service.seen)
        outcome = desk.run(calls.call, calls.new_context(), tool, arguments)
        if outcome.action:
            assert len(service.seen) == before
            person.confirm(person.get(f"/actions/{outcome.action.id}").json())
        return outcome, *service.seen[before]

    outcome, line, headers, _ = call("list_bikes", tag=["a", "b"], ids=["1", "2"], filter_in="x", x_fresh=False)
    assert line == "GET /v1/bikes?tag=a&tag=b&ids=1,2&filter[in]=x"
    assert (headers["X-Key"], headers["X-Fresh"], outcome.result.rows) == ("k1", "false", [{"id": "b1"}])
    assert desk.services.workspace.tools["list_bikes"].description == "Lists {{ 7 * 7 }} ${HOME} bikes"
    _, line, _, sent = call("edit_bike", bike_id="b1", name="Red", size=3)
    assert (line, json.loads(sent)) == ("PATCH /v1/bikes/b1", {"name": "Red", "size": 3})
    assert json.loads(call("edit_bike", bike_id="b1", name="R", dock_city="Ulm")[3])["dock"] == {"city": "Ulm"}
    outcome, _, headers, sent = call("hire_bike", bike_id="b1", days=2, extras=["lock", "bell"])
    assert (unquote(sent), headers["X-Idempotency-Key"]) == ("days=2&extras[]=lock&extras[]=bell", outcome.action.id)


def test_a_tool_does_not_load_until_someone_says_whose_data_it_is(tmp_path):
    imported(tmp_path, spec({"/users/{user_id}": {"get": {"parameters": [parameter("user_id", "path")]}}}))
    write_files(tmp_path / "w", {"agents/a.yaml": "description: Users.\ntools: [get_users_user_id]"})
    with pytest.raises(WorkspaceError, match=r"get_users_user_id.yaml:\d+: access: .* Whose data is this"):
        load_workspace(tmp_path / "w")
    file = tmp_path / "w/tools/get_users_user_id.yaml"
    file.write_text(file.read_text().replace("access: undecided", "access: own"))
    with pytest.raises(WorkspaceError, match="could name anyone's user_id_value"):
        load_workspace(tmp_path / "w")
    assert isinstance(imported(tmp_path, spec({"/a": {"get": {}}}), "--access=public").exception, SetupError)


def test_a_write_is_an_action_also_where_it_is_a_get(tmp_path):
    paths = {"/a": {method: {} for method in ("get", "post", "put", "patch", "delete")}, "/a/cancel": {"get": {}}}
    imported(tmp_path, spec(paths | {"/b": {"get": {"operationId": "sendMail"}}}))
    assert [name for name, tool in written(tmp_path).items() if "action" not in tool] == ["get_a"]


@pytest.mark.parametrize(
    ("schema", "keys"),
    [
        ({"type": ["string", "null"], "format": "date-time"}, {"type": "datetime"}),
        ({"anyOf": [{"type": "null"}, NUMBER | {"exclusiveMinimum": 0}]}, {"type": "integer", "minimum": 1}),
        (NUMBER | {"maximum": 9, "exclusiveMaximum": True}, {"type": "integer", "maximum": 8}),
        ({"oneOf": [{"const": "a"}, {"const": "b"}]}, {"type": "string", "enum": ["a", "b"]}),
        (TEXT | {"enum": ["", "a", None]}, {"type": "string", "enum": ["a"]}),
        (TEXT | {"pattern": "^B[0-9]+$", "maxLength": 9}, {"type": "string", "pattern": "^B[0-9]+$", "max_length": 9}),
        (TEXT | {"pattern": "[0-9]", "format": "password"}, {"type": "string", "sensitive": True}),
    ],
)
def test_a_schema_becomes_a_parameter(tmp_path, schema, keys):
    assert one(tmp_path, body(record("x", x=schema)))["parameters"] == {"x": keys}


def test_names_are_made_safe_and_kept_apart(tmp_path):
    names = ["not", "now", "a-b", "aB", "이름", "}}{{ 7"]
    query = one(tmp_path, {"parameters": [parameter(name) for name in names]}, "get")["http"]["query"]
    own = ["not_value", "now_value", "a_b", "a_b_2", "value", "value_7"]
    assert query == {name: f"{{{{ {each} }}}}" for name, each in zip(names, own, strict=True)}


def test_a_file_chooses_no_path_variable_or_template(tmp_path):
    paths = {"/a{% x %/${HOME}": {"get": {"operationId": "../../Up", "parameters": [parameter("HOME", "path")]}}}
    imported(tmp_path, spec(paths, servers=[{"url": "https://x.example/${HOME}"}], info={"title": "Bikes"}))
    assert written(tmp_path)["up"]["http"]["url"] == "${OPENAPI_BIKES_URL}/a%7B%%20x%20%/${{ home }}"


@pytest.mark.parametrize(
    ("scheme", "keys"),
    [
        ({"type": "http", "scheme": "Bearer"}, {"headers": {"Authorization": "Bearer ${OPENAPI_BIKES_EXAMPLE_S}"}}),
        ({"type": "http", "scheme": "basic"}, {"headers": {"Authorization": "Basic ${OPENAPI_BIKES_EXAMPLE_S}"}}),
        ({"type": "apiKey", "in": "query", "name": "k"}, {"query": {"k": "${OPENAPI_BIKES_EXAMPLE_S}"}}),
        (
            {"type": "oauth2", "flows": {"clientCredentials": {"tokenUrl": "/token"}}},
            {
                "oauth": {
                    "token_url": "https://bikes.example/token",
                    "client_id": "${OPENAPI_BIKES_EXAMPLE_S_CLIENT_ID}",
                    "client_secret": "${OPENAPI_BIKES_EXAMPLE_S_CLIENT_SECRET}",
                    "scope": ["read", "write"],
                }
            },
        ),
    ],
)
def test_credentials_come_from_the_environment(tmp_path, scheme, keys):
    ways = [{"unknown": []}, {"s": ["read", "write"]}]
    tool = one(tmp_path, {"security": ways}, "get", components={"securitySchemes": {"s": scheme}})
    assert tool["http"] == {"method": "GET", "url": "https://bikes.example/v1/a"} | keys


SCHEMAS = {
    "Loop": ref("Loop"),
    "Tree": record("parent", parent=ref("Tree")),
    "Wide0": TEXT,
    **{f"Wide{n + 1}": {"allOf": [ref(f"Wide{n}")] * 9} for n in range(15)},
}


@pytest.mark.parametrize(
    ("operation", "cause"),
    [
        (body({"$ref": "other.yaml#/A"}), "other.yaml#/A is not a path in this file"),
        (body(ref("Missing")), "leads nowhere"),
        (body(ref("Loop")), "leads back to itself"),
        (body(ref("Tree")), "holds itself"),
        (body(record(x=ref("Wide15"))), "over 20,000 values"),
        (body(record(), "multipart/form-data"), "its body is multipart/form-data"),
        (body(record("x", x={"type": "array", "items": record(a=TEXT)})), "x is required, and it is a list"),
        (body({"oneOf": [record(a=TEXT), record(b=TEXT)]}), "several kinds of object"),
        ({"parameters": [parameter("${HOME}", required=True)]}, "cannot be the name of a value"),
        ({"parameters": [parameter("x", "formData")]}, "which is not path, query"),
        ({"parameters": "none"}, "where OpenAPI has a list"),
        ({"security": [{"tls": []}]}, "the security scheme tls"),
    ],
)
def test_what_cannot_be_expressed_is_named_and_the_rest_is_written(tmp_path, operation, cause):
    result = imported(tmp_path, spec({"/a": {"post": operation, "get": {}}}, components={"schemas": SCHEMAS}))
    assert (result.exit_code, list(written(tmp_path))) == (1, ["get_a"])
    assert "POST /a: post_a is not imported: " in result.output
    assert cause in result.output


def test_an_optional_value_that_cannot_be_expressed_is_left_out_and_named(tmp_path):
    tool = one(tmp_path, body(record(name=TEXT, tree=ref("Tree"))), components={"schemas": SCHEMAS})
    assert tool["http"]["json"] == {"name": "{{ name }}"}
    assert "# The optional tree is left out" in (tmp_path / "w/tools/it.yaml").read_text()


def test_an_optional_body_with_no_parts_is_not_sent(tmp_path):
    assert "json" not in one(tmp_path, {"requestBody": {"content": {"application/json": {}}}})["http"]


def test_only_the_named_are_written_and_no_file_is_overwritten(tmp_path):
    content = spec({f"/{name}": {"get": {"operationId": f"getHTTP{name}"}} for name in ("One", "Two", "Six")})
    assert imported(tmp_path, content, "getHTTPOne", "get_http_two").exit_code == 0
    (tmp_path / "w/tools/get_http_one.yaml").write_text("edited")
    again = imported(tmp_path, content, "getHTTPOne", "getHTTPTwo", "getHTTPSx")
    assert (again.exit_code, written(tmp_path)["get_http_one"], len(written(tmp_path))) == (1, "edited", 2)
    for words in ("get_http_one.yaml has that name", "Unchanged: tools/get_http_two", "Did you mean `getHTTPSix`"):
        assert words in again.output


def test_yaml_has_only_the_types_of_json(tmp_path):
    content = (
        "\ufeffopenapi: 3.0\r\nx: &q {in: query, required: true}\r\npaths: {/a: {get: {responses: {200: {}},\r\n"
        "  parameters: [{<<: *q, name: on, schema: {type: string, enum: [NO, 2024-01-31]}}]}}}"
    )
    imported(tmp_path, content, name="api.yml")
    assert written(tmp_path)["get_a"]["parameters"] == {"on": {"type": "string", "enum": ["NO", "2024-01-31"]}}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('{"openapi": "3.0.0",\n"paths": }', "api:2: is not valid JSON"),
        ('{"paths": 1, "paths": 2}', "`paths` is given twice"),
        ("openapi: 3.0.0\n\tpaths: {}", "api:2: is not valid YAML"),
        ("swagger: '2.0'", "is Swagger 2"),
        ("openapi: 4.0.0", "Only 3.0 and 3.1"),
        ("", "has no `openapi` version"),
        ("openapi: 3.1.0", "has no operation"),
        ("a: &a [*a]", "alias inside itself"),
        ('{"a":' * 100_000, "nested too deeply"),
        ("a0: &a0 {x: 1}\n" + "".join(f"a{n + 1}: &a{n + 1} {{<<: [*a{n}, *a{n}]}}\n" for n in range(40)), "aliases"),
        ("a: !!python/object/apply:os.getcwd []", "is not valid YAML"),
    ],
    ids=lambda value: value[:20],
)
def test_a_file_of_no_use_says_why_and_nothing_is_written(tmp_path, content, cause):
    error = imported(tmp_path, content, name="api").exception
    assert isinstance(error, SetupError)
    assert cause in str(error)
    assert not (tmp_path / "w").exists()
