"""Which files make a workspace, and copying them."""

import pytest

from supervisor.errors import WorkspaceError
from supervisor.workspace.files import Files
from tests.support.desk import write_files

FILES = {"supervisor.yaml": "format: 1", "tools/a.yaml": "a", "tools/_lib/b.py": "b", "indexes/help/page.md": "c"}


def files_in(root):
    return Files(write_files(root, FILES), root / "tools/data", [".md"])


def test_only_the_workspaces_own_files_count(tmp_path):
    stamp = (files := files_in(tmp_path)).stamp()
    litter = [
        "calls.txt",
        ".a.yaml.swp",
        "a.yaml~",
        "#a.yaml#",
        "4913",
        "a.yaml___jb_tmp___",
        "data/x.py",
        "__pycache__/x.py",
    ]
    write_files(tmp_path, dict.fromkeys([*(f"tools/{name}" for name in litter), "indexes/help/~$x.md", "x.txt"], ""))
    (tmp_path / "tools/.#a.yaml").symlink_to("nowhere")
    (tmp_path / "tools/loop").symlink_to(".")
    assert files.stamp() == stamp
    for name in FILES:
        stamp = files.stamp()
        (tmp_path / name).unlink()
        assert files.stamp() != stamp


def test_the_version_follows_content_and_not_place(tmp_path):
    version = files_in(tmp_path / "a").copy_to(tmp_path / "copy")
    other = files_in(tmp_path / "b")
    assert other.copy_to(tmp_path / "copy") == version
    write_files(other.root, {"indexes/help/page.md": "d"})
    assert other.copy_to(tmp_path / "copy") != version and not (tmp_path / "copy/indexes/help/page.md").exists()


def test_a_file_that_changes_during_the_copy_starts_it_again(tmp_path, monkeypatch):
    files, copy, edits = files_in(tmp_path / "a"), Files._copy, ["later"]

    def copy_and_edit(*arguments):
        copy(*arguments)
        if edits:
            write_files(files.root, {"tools/a.yaml": edits.pop()})

    monkeypatch.setattr(Files, "_copy", copy_and_edit)
    monkeypatch.setattr("supervisor.workspace.files.PAUSE_SECONDS", 0)
    files.copy_to(tmp_path / "copy")
    assert (tmp_path / "copy/tools/a.yaml").read_text() == "later"
    edits += ["x" * length for length in range(20)]
    with pytest.raises(WorkspaceError, match="keep changing"):
        files.copy_to(tmp_path / "copy")


def test_a_link_that_leads_nowhere_is_named(tmp_path):
    files = files_in(tmp_path / "a")
    (files.root / "tools/gone.yaml").symlink_to("nowhere")
    with pytest.raises(WorkspaceError, match=r"tools/gone\.yaml: cannot be read"):
        files.copy_to(tmp_path / "copy")


def test_a_folder_that_is_a_link_to_its_neighbour_is_copied_too(tmp_path):
    files = files_in(write_files(tmp_path / "a", {"languages/pt/words.yaml": "a"}))
    (files.root / "languages/pt_BR").symlink_to("pt")
    files.copy_to(tmp_path / "copy")
    assert (tmp_path / "copy/languages/pt_BR/words.yaml").read_text() == "a"
