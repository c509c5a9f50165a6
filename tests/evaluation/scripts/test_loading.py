"""A mistake in a file of tests is an error, and never a check that cannot fail."""

import pytest

from supervisor.errors import WorkspaceError
from supervisor.evaluation.scripts.loading import load_scripts
from supervisor.workspace.loading import load_workspace
from tests.support.desk import write_files
from tests.support.library import WHOLE_LIBRARY


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ROOMS_URL", "http://127.0.0.1")
        return load_workspace(write_files(tmp_path_factory.mktemp("library"), WHOLE_LIBRARY))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("never_say: sorry", "never_says"),
        ("says:", "`says` has nothing after it"),
        ("says: []", "says"),
        ("never_says: '!!'", "must hold a word or a number"),
        ("never_says: order #12", "takes all from # on for a comment"),
        ("proposes: renew_lone", "Did you mean `renew_loan`"),
        ("proposes: {renew_loan: {loan: LN-1}}", "renew_loan has no parameter 'loan'"),
        ("proposes: {set_pin: {pin: '1234'}}", "is sensitive"),
        ("proposes: due_date", "there is no action named due_date"),
        ("outcome: {renew_loan: done}", "succeeded"),
        ("routes: lons", "there is no agent named lons"),
        ("press: confirm", "needs exactly one of"),
        ("of: renew_loan", "`of` does not go with `text`"),
        ("database: {sql: SELECT 1}", "rows"),
        ("database: {sql: SELECT 1, rows: [{}]}", "a row names no value"),
        ("answers: {tool: free_room, rows: []}", "there is no tool named free_room"),
        ("answers: {tool: renew_loan, gives: {}}", "give its `outcome`"),
        ("answers: {tool: due_date, with: {id: 1}, rows: []}", "due_date has no parameter 'id'"),
    ],
)
def test_a_mistake_is_named_with_its_place(workspace, tmp_path, line, cause):
    (file := tmp_path / "t.yaml").write_text(f"tests:\n  - name: a\n    turns:\n      - text: hello\n        {line}\n")
    with pytest.raises(WorkspaceError, match=r"t\.yaml:[45]: ") as raised:
        load_scripts([file], workspace)
    assert cause in str(raised.value)


def test_a_message_that_yaml_would_change_must_be_quoted(workspace, tmp_path):
    (file := tmp_path / "t.yaml").write_text("tests: [{name: a, turns: [{text: 1.50}]}]")
    with pytest.raises(WorkspaceError, match="Put it in quotes"):
        load_scripts([file], workspace)


def test_a_folder_is_read_with_its_files_as_windows_saves_them(workspace, tmp_path):
    (tmp_path / "A.YML").write_text("tests:\n- name: a\n  turns:\n  - text: no\n", "utf-8-sig", newline="\r\n")
    assert [each.script.turns[0].text for each in load_scripts([tmp_path], workspace)] == ["no"]
