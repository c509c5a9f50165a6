"""Whatever keeps `serve` from starting is one clear message."""

import socket

import pytest

from tests.support.servers import MockService, free_port, run_command

pytestmark = pytest.mark.usefixtures("sample")  # so that the router is trained already


def refusal(folder, *arguments, **settings):
    done = run_command("serve", *(arguments or ("--port", 0)), cwd=folder, **settings)
    assert (done.returncode, done.stdout) == (1, "") and "Traceback" not in done.stderr, done.stderr
    return done.stderr


def test_a_port_in_use(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Cannot listen on 127.0.0.1:{port}" in refusal(tmp_path, "--port", port)


def test_redis_out_of_reach(tmp_path):
    said = refusal(tmp_path, redis_url=f"redis://:hunter2@127.0.0.1:{(port := free_port())}")
    assert "Redis cannot be reached" in said and str(port) in said and "hunter2" not in said


def test_bad_settings_are_all_named_and_a_secret_is_not_shown(tmp_path):
    said = refusal(tmp_path, rate_limit="many", jwt_secret="hunter2")
    assert [line.partition(":")[0] for line in said.splitlines()] == ["SUPERVISOR_JWT_SECRET", "SUPERVISOR_RATE_LIMIT"]
    assert "hunter2" not in said


def test_a_model_without_its_key(tmp_path):
    assert "OPENAI_API_KEY" in refusal(tmp_path, model="openai:gpt-4o-mini")


def test_an_encoder_that_cannot_be_fetched(tmp_path, monkeypatch):
    with MockService(lambda request: (404, {})) as hub:
        monkeypatch.setenv("HF_ENDPOINT", hub.url)
        monkeypatch.setenv("HF_HOME", str(tmp_path / "hub"))
        said = refusal(tmp_path, cache_dir=tmp_path / "cache")
    assert "could not be prepared" in said and "SUPERVISOR_ENCODER" in said
    assert not list((tmp_path / "cache").rglob("*.onnx"))
