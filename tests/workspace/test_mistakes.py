# ruff: noqa: E501  (one case to a line)
import codecs

import pytest

from supervisor.errors import WorkspaceError
from supervisor.workspace.loading import load_workspace
from supervisor.workspace.sample import copy_sample
from tests.support.desk import write_files

SOUND = {
    "supervisor.yaml": "format: 1",
    "agents/desk.yaml": "description: Loans.\ntools: [loans]",
    "tools/loans.yaml": "description: Lists loans.\naccess: public\nsql: SELECT 1",
}
HEAD = "description: A tool.\naccess: public\n"
READ = HEAD + "sql: SELECT 1\n"
LIST = HEAD + "parameters: {a: {many: true, required: false}}\n"
PYTHON = "from supervisor import tool\n\n"

TOOL_MISTAKES = [
    ("descripton: A tool.\naccess: public\nsql: SELECT 1", "1: descripton: is not a known key here. Did you mean `description`?"),
    ("description: A tool.\nsql: SELECT 1", "1: access: is required."),
    ("description: A tool.\naccess: Public\nsql: SELECT 1", "2: access: must be own, signed_in, public, or a list of roles such as [manager]. Did you mean `public`?"),
    ("description: A tool.\naccess: [own]\nsql: SELECT 1", "2: access: own, signed_in and public are not roles"),
    ("description: A tool.\naccess: own\nsql: SELECT 1 -- :user_id", "3: sql: with `access: own` the query must use :user_id"),
    ("description: Use when: asked\naccess: public", "1: is not valid YAML: mapping values are not allowed here"),
    (HEAD, "1: a tool needs exactly one of the keys sql, search, http, mcp, chain, email; this one has none"),
    (HEAD + "sql: SELECT :userid", "3: sql: :userid is not a parameter, a claim or a value. Did you mean `user_id`?"),
    (READ + "reply:\xa0Hello\nempty: None.", "4: holds a no-break space"),
    (READ + "sql: SELECT 2", "4: the key `sql` is given twice."),
    (READ + "parameters:\n\tid: An id", "5: is not valid YAML: it holds a tab."),
    (READ + "reply: {{ id }} is due", "4: is not valid YAML"),
    (READ + "reply: {{ id }}", "4: is not valid YAML. Put quotes around text"),
    (READ + 'reply: "It is due\nempty: None.\n', "4: is not valid YAML"),
    (READ + "reply: {en: Sorry, it is late}", "4: reply: `it is late` is not one of the languages de, en, ko. Quote text"),
    (READ + "reply: {EN: Hello}", "4: reply: `EN` is not one of the languages de, en, ko. Did you mean `en`?"),
    (READ + "reply: '{% if a %}{{ a | mony }}{% endif %}'", "4: reply: there is no filter named mony. Did you mean `money`?"),
    (READ + "reply:\n  en: Fine.\n  ko: '{{ a '", "6: reply.ko: unexpected end of template"),
    (READ + "preview: SELECT 1", "4: preview: is not a known key here. It belongs under `action`."),
    (READ + "action:\n  reply: Done.", "5: action.reply: is not a known key here. It belongs at the top of the file"),
    (READ + "action: true", "4: action: must hold `key: value` lines."),
    (READ + "action:\n  refuse:\n    - {if: a = 1, say: No.}", "6: action.refuse.0.if: compare with ==, not =, in 'a = 1'."),
    (READ + "action:\n  refuse:\n    - {if: '{{ a }}', say: No.}", "6: action.refuse.0.if: is an expression, so write it without {{ }}."),
    (READ + "action:\n  refuse:\n    - if: a\n      sya: No.", "7: action.refuse.0.sya: is not a known key here. Did you mean `say`?"),
    (READ + "action:\n  refuse:\n    - if: a", "6: action.refuse.0.say: is required."),
    (READ + "action:\n  preview: loan", "5: action.preview: there is no tool named loan. Did you mean `loans`?"),
    (READ + "parameters:\n  id: {type: int}", "5: parameters.id.type: must be one of string, integer, number, money, boolean, date, time, datetime, email. Did you mean `integer`?"),
    (READ + "parameters:\n  id: {form: loans}", "5: parameters.id.form: is not a known key here. Did you mean `from`?"),
    (READ + "parameters:\n  id: {description: An id, such as L1}", "5: parameters.id.such as L1: is not a known key here. Inside { }, put quotes"),
    (READ + "parameters:\n  loan-id: An id", "5: parameters.loan-id: must start with a letter"),
    (READ + "parameters:\n  id: {type: integer, enum: [a]}", "5: parameters.id: a, under `enum`, does not fit"),
    (READ + 'parameters:\n  id: {pattern: "\\d+"}', "5: is not valid YAML: found unknown escape character 'd'. Use single quotes"),
    (READ + "parameters:\n  user_id: Who", "5: parameters.user_id: comes from the caller's token"),
    (READ + "examples:\n  - fine\n  - txet: where is it", "6: examples.1.txet: is not a known key here. Did you mean `text`?"),
    (HEAD + "http: {method: POST, url: 'http://127.0.0.1/'}", "1: a POST needs `action` or, if it changes nothing, `read: true`"),
    (HEAD + "http: {url: 'http://127.0.0.1/', json: {a: 1}}", "3: http: a GET has no body"),
    (HEAD + "http: 'http://{{ host }}/a'", "3: http.url: must be http(s)://HOST/path"),
    (HEAD + "http: 'http://127.0.0.1{{ rest }}'", "3: http.url: must be http(s)://HOST/path"),
    (HEAD + "http: 'http://127.0.0.1/{% if a %}b{% endif %}'", "3: http.url: must be http(s)://HOST/path"),
    (HEAD + "http:\n  method: GET\n  url: ${NOT_SET_ANYWHERE}/a", "5: http.url: the environment variable NOT_SET_ANYWHERE is not set."),
    (READ + "parameters:\n  a: {type: boolean, many: true}", "5: parameters.a: a boolean cannot have `many`."),
    (READ + "parameters:\n  a: {from: message, many: true}", "5: parameters.a: `from: message` gives the whole message as one text"),
    (READ + "parameters:\n  a: {type: time, minimum: 9}", "5: parameters.a: `minimum` does not limit the type time."),
    (READ + "parameters:\n  a: {type: time, default: noon}", "5: parameters.a: noon, under `default`, does not fit: must be a time of day"),
    (READ + "parameters:\n  a: {type: datetime, default: 2030-01-31T18:45:00}", "5: parameters.a: 2030-01-31T18:45:00, under `default`, does not fit: needs its offset"),
    (READ + "parameters: {title: A title}\nexamples:\n  - any\n  - text: find Emma\n    arguments:\n      title: Ulysses", "9: examples.1.arguments.title: `Ulysses` is not in the text."),
    (READ + "parameters: {title: A title}\nanswers:\n  - text: Emma\n    arguments:\n      titel: Emma", "8: answers.0.arguments.titel: there is no parameter named titel. Did you mean `title`?"),
    (LIST + "sql: SELECT 1 WHERE 1 IN :a OR 2 = :a", "4: sql: a is a list, so it can stand only in `IN :a`"),
    (LIST + "action:\nsql:\n  - DELETE FROM t\n  - DELETE FROM t WHERE id IN (:a, 1)", "7: sql.1: a is a list"),
    (LIST + "http: 'http://127.0.0.1/{{ a }}'", "4: http.url: a is a list, which cannot fill a path."),
    (LIST + "sql: DELETE FROM t\naction:\n  resource: a", "6: action.resource: a is an optional list"),
    (HEAD + "mcp: lockers", "3: mcp: there is no MCP server named lockers."),
    (HEAD + "chain:\n  - loans\n  - loans", "5: chain.1: the name loans is taken."),
    (HEAD + "chain:\n  - {tool: loans, with: {id: 1}}", "4: chain.0.with.id: there is no parameter of loans named id."),
]  # fmt: skip
OTHER_MISTAKES = [
    ("supervisor.yaml", "format: 2", "1: format: this release reads format 1"),
    ("supervisor.yaml", "format: 1\ntimezone: Europe/Berln", "2: timezone: there is no time zone named Europe/Berln. Did you mean `Europe/Berlin`?"),
    ("supervisor.yaml", "format: 1\ntimezone: seoul", "2: timezone: there is no time zone named seoul. Did you mean `Asia/Seoul`?"),
    ("supervisor.yaml", "format: 1\ntimezone: '+09:00'", "2: timezone: there is no time zone named +09:00. Give an IANA name"),
    ("supervisor.yaml", "", "1: must hold `key: value` lines."),
    ("supervisor.yaml", "format: 1\ndatabases:\n  main: shop.db", "3: databases.main: must be a URL, such as sqlite:///PATH"),
    ("supervisor.yaml", "format: 1\nreplies:\n  greting: Hi", "3: replies.greting: there is no stock reply named greting. Did you mean `greeting`?"),
    ("supervisor.yaml", "format: 1\nmcp_servers:\n  a: {command: python a.py}", "3: mcp_servers.a.command: must be a list"),
    ("agents/desk.yaml", "description: Loans.\ntools:\n  - laons", "3: tools.0: there is no tool named laons. Did you mean `loans`?"),
    ("agents/hr.yaml", "description: HR.\naccess: own\nremote:\n  url: localhost\n  model: m", "4: remote.url: must start with http://"),
    ("tools/loans - Copy.yaml", READ, "1: name: must start with a letter"),
    ("tools/examples/loan.txt", "my loans", " tools/ has no loan. Did you mean `loans`?"),
    ("tools/a.py", "x = (\n\ny = 1 1", "1: SyntaxError"),
    ("tools/a.py", PYTHON + "@tool\ndef a(): ...", "3: the decorator needs `access`"),
    ("tools/a.py", PYTHON + "@tool(access='own')\ndef a(b): 'A.'", "3: annotate b as str"),
    ("tools/a.py", PYTHON + "@tool(access='own')\ndef a(): ...", "3: description: must not be empty."),
    ("tools/a.py", PYTHON + "@tool(access='own', replay='')\ndef a(): 'A.'", "3: replay: is not a known key here. Did you mean `reply`?"),
    ("tools/a.py", PYTHON + "@tool(access='own')\ndef a():\n  'A.'\n  yield", "3: a tool returns its rows"),
    ("tools/z.py", PYTHON + "@tool(access='own')\ndef loans(): 'A.'", "3: the tool loans is already defined in tools/loans.yaml."),
]  # fmt: skip


def mistakes_in(folder):
    with pytest.raises(WorkspaceError) as raised:
        load_workspace(folder)
    return str(raised.value).splitlines()


@pytest.mark.parametrize(
    ("file", "text", "expected"), [("tools/a.yaml", *case) for case in TOOL_MISTAKES] + OTHER_MISTAKES
)
def test_a_mistake_is_reported_once_with_file_line_and_cause(tmp_path, file, text, expected):
    (mistake,) = mistakes_in(write_files(tmp_path, SOUND | {file: text}))
    assert mistake.startswith(f"{file}:{expected}")


def test_mistakes_in_several_files_are_reported_together(tmp_path):
    broken = {name: f"{text}\noops: 1" for name, text in SOUND.items()}
    assert {line.partition(":")[0] for line in mistakes_in(write_files(tmp_path, broken))} == set(SOUND)


def test_a_list_is_not_handed_to_a_tool_that_takes_one_value(tmp_path):
    files = {
        "tools/one.yaml": READ + "parameters: {a: {required: false}}",
        "tools/chained.yaml": LIST + "chain: [one]",
        "tools/previewed.yaml": LIST + "sql: DELETE FROM t\naction: {preview: one}",
    }
    assert mistakes_in(write_files(tmp_path, SOUND | files)) == [
        "tools/chained.yaml:4: chain.0: a is a list, and one takes one value for it.",
        "tools/previewed.yaml:5: action.preview: a must have `many` both here and in one, or in neither.",
    ]


def test_a_chains_action_must_be_its_last_step(tmp_path):
    files = {"tools/act.yaml": READ + "action:", "tools/both.yaml": HEAD + "chain: [act, loans]"}
    assert mistakes_in(write_files(tmp_path, SOUND | files)) == [
        "tools/both.yaml:3: chain.0: act is an action, so it must be the last step."
    ]


def test_keys_left_empty_count_as_left_out_but_an_empty_action_is_an_action(tmp_path):
    text = READ + "parameters:\nexamples:\nuse_when:\naction:\n  # confirm: admin\n"
    tool = load_workspace(write_files(tmp_path, SOUND | {"tools/loans.yaml": text})).tools["loans"]
    assert (tool.parameters, tool.examples, tool.action.confirm) == ({}, [], "customer")


def test_a_tool_that_is_built_on_one_that_is_off_is_off_too(tmp_path):
    files = {
        "tools/off.yaml": HEAD + "only_if_set: NOT_SET_ANYWHERE\nhttp: ${NOT_SET_ANYWHERE}",
        "tools/above.yaml": HEAD + "chain: [loans, 'off']",
        "agents/desk.yaml": "description: Loans.\ntools: [loans, above]",
    }
    assert load_workspace(write_files(tmp_path, SOUND | files)).agents["desk"].tools == ["loans"]


def test_a_change_in_shared_python_code_changes_what_an_action_executes(tmp_path):
    code = (
        PYTHON + "from ._rules import LIMIT\n@tool(access='signed_in', action={}, max_rows=LIMIT)\ndef pay(): 'Pays.'"
    )
    first = load_workspace(write_files(tmp_path, SOUND | {"tools/pay.py": code, "tools/_rules.py": "LIMIT = 1"}))
    second = load_workspace(write_files(tmp_path, {"tools/_rules.py": "LIMIT = 2"}))
    assert second.tools["pay"].max_rows == 2
    assert first.fingerprints != second.fingerprints


def test_the_sample_means_the_same_as_windows_editors_save_it(tmp_path):
    copy_sample(tmp_path)
    clean = load_workspace(tmp_path)
    for number, file in enumerate(sorted([*tmp_path.rglob("*.yaml"), *tmp_path.rglob("*.txt")])):
        encoding = "utf-16" if number % 2 and file.suffix == ".yaml" else "utf-8-sig"
        file.write_bytes(file.read_text(encoding="utf-8").replace("\n", "\r\n").encode(encoding))
    assert load_workspace(tmp_path) == clean


def test_a_python_tool_works_with_a_byte_order_mark_and_crlf(tmp_path):
    code = PYTHON + "@tool(access='signed_in')\ndef a():\n  'Café.'\n"
    write_files(tmp_path, SOUND).joinpath("tools/a.py").write_bytes(
        codecs.BOM_UTF8 + code.replace("\n", "\r\n").encode()
    )
    assert load_workspace(tmp_path).tools["a"].description == "Café."


@pytest.mark.parametrize(
    ("file", "text"), [("tools/a.yaml", "a: 1\nb: café"), ("tools/examples/loans.txt", "a\ncafé!")]
)
def test_a_legacy_encoding_is_named_as_the_cause(tmp_path, file, text):
    write_files(tmp_path, SOUND | {file: ""}).joinpath(file).write_bytes(text.encode("cp1252"))
    assert mistakes_in(tmp_path) == [f"{file}:2: is not plain UTF-8 text. Save it as UTF-8."]
