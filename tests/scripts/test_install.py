"""Which ways to torch the installer tries. No real installer runs here."""

import importlib.util
import subprocess
from pathlib import Path

import pytest


@pytest.mark.parametrize(
    ("platform", "pip_config", "failing", "expected"),
    [
        ("linux", "", (), ["+cpu", "constraints.txt"]),
        ("linux", "", ("+cpu",), ["+cpu", "--torch-backend", "constraints.txt"]),
        ("linux", "", ("+cpu", "--torch-backend"), ["+cpu", "--torch-backend", "constraints.txt", "CUDA"]),
        ("linux", "global.index-url='mine'", ("+cpu",), ["+cpu", "constraints.txt", "CUDA"]),
        ("darwin", "", (), ["constraints.txt"]),
    ],
)
def test_the_cuda_build_is_the_last_resort_and_is_announced(
    monkeypatch, capsys, platform, pip_config, failing, expected
):
    spec = importlib.util.spec_from_file_location("install", Path(__file__).parents[2] / "scripts/install.py")
    spec.loader.exec_module(install := importlib.util.module_from_spec(spec))
    ran = []

    def run(command, **_):
        ran.append(" ".join(command))
        return subprocess.CompletedProcess(command, any(mark in ran[-1] for mark in failing), pip_config)

    with monkeypatch.context() as patch:
        patch.setattr("subprocess.run", run)
        patch.setattr("sys.platform", platform)
        patch.setattr("sys.argv", ["install.py", "."])
        install.main()
    marks = ("+cpu", "--torch-backend", "constraints.txt", "CUDA")
    assert [mark for line in [*ran, capsys.readouterr().err] for mark in marks if mark in line] == expected
