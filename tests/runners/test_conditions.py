"""`failed_if`, `pending_if` and `settle` on reads."""

import pytest

from supervisor.errors import WorkspaceError
from supervisor.workspace.loading import load_workspace
from tests.support.servers import MockService
from tests.support.workspaces import client_with, with_tools

READ = """access: public
http: {url: "${API}/reports", rows: data}
failed_if: result.rc == 51
pending_if: result.phase == 'building'
reply: "{{ total }}"
"""
TOOLS = {
    "report": READ + 'settle: {tool: get_report, with: {id: "{{ result.job }}"}}\ntimeout_seconds: 5',
    "at_once": READ,
    "get_report": "access: [finance]\nparameters: {id: The job}\nhttp: {url: '${API}/jobs/{{ id }}', rows: data}",
}
BUILDING, DONE = {"phase": "building", "job": 7}, {"phase": "ready", "data": [{"total": 12}]}


@pytest.fixture(scope="module")
def reading(tmp_path_factory):
    folder, script = with_tools(tmp_path_factory.mktemp("reports"), TOOLS, listed=["report", "at_once"]), []
    with MockService(lambda request: script.pop(0)) as service, client_with(folder, API=service.url) as client:

        def read(tool, *answers):
            script[:], service.received[:] = answers, []
            return client.user("u1").call(tool), [request.path for request in service.received]

        yield read


def test_a_pending_read_is_followed_until_it_has_its_rows(reading):
    call, paths = reading("report", BUILDING, {"phase": "building"}, DONE)
    assert (call["reply"], paths) == ("12", ["/reports", "/jobs/7", "/jobs/7"])


@pytest.mark.parametrize(
    ("tool", "answers"),
    [
        ("at_once", [DONE | {"rc": 51}]),
        ("at_once", [DONE | BUILDING]),
        ("report", [BUILDING, DONE | {"rc": 51}]),
        ("report", [BUILDING, (404, {})]),
        ("report", [{"phase": "building"}]),
    ],
)
def test_a_failed_or_unfinished_answer_is_not_given_as_data(reading, tool, answers):
    call, paths = reading(tool, *answers)
    assert (call["outcome"], call["rows"], len(paths)) == ("error", [], len(answers))


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ("action: {settle: look}", "`settle` needs `pending_if`"),
        ("action: {pending_if: result.wait, settle: lok}", "no tool named lok. Did you mean `look`"),
        ("action: {pending_if: result.wait, settle: look}", "look needs id. Give it under `with`"),
        ("action: {pending_if: result.wait, settle: {tool: look, with: {id: 1, ids: 2}}}", "of look named ids"),
        ("action: {pending_if: result.wait, settle: pay}", "pay must be a read tool"),
        ("action: {}\npending_if: result.wait", "`pending_if` goes under `action`"),
    ],
)
def test_a_mistake_is_named_with_its_file(tmp_path, keys, cause):
    call = "access: signed_in\nhttp: http://127.0.0.1/x\n"
    with pytest.raises(WorkspaceError, match=rf"pay\.yaml:\d+: .*{cause}"):
        load_workspace(with_tools(tmp_path, {"pay": call + keys, "look": call + "parameters: {id: The payment}"}))
