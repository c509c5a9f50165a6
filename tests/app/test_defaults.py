"""What a deployment gets with nothing set: its folder, its mail, and what passes for the sample."""

import socket
import subprocess

import pytest

from supervisor.errors import SetupError
from supervisor.settings import Settings
from supervisor.workspace.sample import DIGESTS, copy_sample, digest_of, sample_folder, workspace_folder
from tests.support.servers import SECRET, Served
from tests.support.workspaces import with_tools


def test_the_samples_digest_is_up_to_date():
    assert DIGESTS.read_text().split()[0] == digest_of(sample_folder()), "run `make format`"


def test_a_data_folder_that_was_there_is_closed_to_others_and_to_git(tmp_path):
    (folder := tmp_path / "data").mkdir(mode=0o755)
    Settings(data_dir=folder).secret()
    subprocess.run(["git", "init", "-q", tmp_path], check=True)
    assert folder.stat().st_mode & 0o777 == 0o700
    assert subprocess.check_output(["git", "status", "--porcelain"], cwd=tmp_path) == b""


def test_a_folder_that_every_account_shares_is_refused_and_left_alone(tmp_path):
    (folder := tmp_path / "shared").mkdir()
    folder.chmod(0o1777)
    with pytest.raises(SetupError, match="Other accounts"):
        Settings(data_dir=folder).data_folder()
    assert (folder.stat().st_mode & 0o777, list(folder.iterdir())) == (0o777, [])


def test_the_sample_stands_in_only_where_nothing_is_real(open_desk, tmp_path, monkeypatch):
    served = open_desk(with_tools(tmp_path / "own", {"one": "access: public\nsql: SELECT 1"})).settings.data_dir
    monkeypatch.chdir(tmp_path)
    assert workspace_folder(Settings()) == sample_folder()
    for real in ({"jwt_secret": SECRET}, {"redis_url": "redis://127.0.0.1"}, {"data_dir": served}):
        assert workspace_folder(Settings(**real)) == tmp_path


def test_an_edited_sample_with_no_mail_server_sends_nothing_and_says_so(
    open_desk, indexed, tmp_path, tmp_path_factory, caplog
):
    copy_sample(tmp_path)
    with (tmp_path / "supervisor.yaml").open("a") as config:
        config.write("# ours\n")
    desk = open_desk(tmp_path, data_dir=indexed(tmp_path_factory.mktemp("data")))
    me = desk.shopper()
    turn = me.say(f"Email the invoice for {me.lamp}")
    assert (turn["status"], turn["actions"]) == ("declined", [])
    assert "email_invoice is off" in caplog.text and not (desk.settings.data_dir / "mail").exists()


def test_a_header_past_the_limit_is_refused_before_its_end(sample, indexed, tmp_path):
    with (
        Served(indexed(tmp_path / "data")) as server,
        socket.create_connection(("127.0.0.1", server.http.base_url.port)) as line,
    ):
        line.settimeout(60)
        line.sendall(b"GET /healthz HTTP/1.1\r\nHost: a\r\nCookie: " + b"a" * 64_000)
        assert line.recv(100).startswith(b"HTTP/1.1 400")
        assert server.http.get("/healthz", headers={"Cookie": "a" * 30_000}).is_success
