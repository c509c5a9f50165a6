"""Installs the product outside the checkout, borrowing this environment's dependencies so as to download nothing."""

import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from tests.support import servers
from tests.support.desk import Person
from tests.support.workspaces import ROOT

PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
OFFLINE = ["--no-deps", "--no-index", "--no-build-isolation"]


def run(*command, cwd=None):
    done = subprocess.run([*map(str, command)], cwd=cwd, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def new_environment(folder):
    """A path in a .pth file is searched, but the .pth files there are not read, so the checkout stays out of reach."""
    venv.create(folder, symlinks=os.name != "nt")
    python = Path(sysconfig.get_path("scripts", "venv", {"base": folder})) / "python"
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": folder}))
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    return python, packages


def install(folder, source):
    python, packages = new_environment(folder)
    run(python, *PIP[1:], "install", *OFFLINE, "--ignore-installed", "--no-compile", source, cwd=folder)
    assert run(python, "-c", "import supervisor; print(supervisor.__file__)", cwd=folder).startswith(str(packages))
    return python.with_name("supervisor"), packages / "supervisor"


def files_in(folder):
    files = (file for file in folder.rglob("*") if file.is_file() and "__pycache__" not in file.parts)
    return {file.relative_to(folder): file.read_bytes() for file in files}


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """What goes into the package, as a git repository of its own."""
    folder = tmp_path_factory.mktemp("source")
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore", "supervisor.yaml"):
        shutil.copy(ROOT / name, folder)
    for name in ("supervisor", "agents", "tools", "indexes", "database"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    return folder


@pytest.fixture(scope="module")
def from_wheel(source, tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    run(*PIP, "wheel", *OFFLINE, "--wheel-dir", folder, source)
    return install(folder / "environment", *folder.glob("*.whl"))


def test_a_wheel_runs_init_check_and_serve(from_wheel, tmp_path, monkeypatch):
    command, _ = from_wheel
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(servers, "COMMAND", str(command))
    run(command, "init", "shop")
    assert "no errors" in run(command, "check", "--workspace", "shop")
    with servers.Served(tmp_path / "data", "--workspace", "shop") as server:
        assert "TRK5551002" in Person(server.http, "c1").say("Where is my order ORD-1002?")["reply"]


def test_the_wheel_has_every_file_of_the_package_and_no_other_package(from_wheel, source):
    _, package = from_wheel
    assert files_in(source / "supervisor").items() <= files_in(package).items()
    assert [path.name for path in package.parent.iterdir() if not path.suffix] == ["supervisor"]


def test_a_git_url_installs_the_same_files(from_wheel, source, program, tmp_path):
    git = [program("git"), "-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"]
    for arguments in (["init"], ["add", "."], ["commit", "-m", "All"]):
        run(*git, *arguments, cwd=source)
    command, package = install(tmp_path / "environment", f"git+{source.as_uri()}")
    assert files_in(package) == files_in(from_wheel[1])
    assert "check" in run(command, "--help", cwd=tmp_path)
