"""Tries the desk against real MLflow agents on loopback. MLflow is large, so it lives in an environment of its own.

python3 -m venv /tmp/mlflow && /tmp/mlflow/bin/pip install mlflow httpx uvicorn
.venv/bin/python examples/internal-desk/try_mlflow.py /tmp/mlflow
"""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx2

from supervisor.testing import Client

HERE = Path(__file__).resolve().parent
WAYS = {
    "server": [("", "api: responses"), ("", "api: responses\n  stream: true")],
    "responses": [("/invocations", "api: responses")],
    "chat": [("/invocations", "api: chat")],
}


@contextmanager
def served(kind, programs, scratch):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = str(free.getsockname()[1])
    own = {"PATH": f"{programs}{os.pathsep}{os.environ['PATH']}", "MLFLOW_DISABLE_TELEMETRY": "true"}
    command, options = [programs / "python", HERE / "mlflow_agent.py", kind], {"cwd": scratch, "env": own}
    if kind != "server":
        subprocess.run([*command, scratch / kind], check=True, **options)
        command = [programs / "mlflow", "models", "serve", "-m", scratch / kind, "--env-manager", "local", "--port"]
    process = subprocess.Popen([*command, port], start_new_session=True, **options)
    try:
        while process.poll() is None:
            with suppress(httpx2.TransportError):
                httpx2.get(f"http://127.0.0.1:{port}/health")
                break
            time.sleep(0.5)
        else:
            sys.exit("MLflow did not start. Its own message is above.")
        yield f"http://127.0.0.1:{port}"
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGTERM)
        process.wait()


def replies(url, keys, workspace):
    for name in ("HR", "FINANCE", "LEGAL"):
        os.environ |= {f"{name}_AGENT_URL": url, f"{name}_AGENT_SECRET": name * 16}
    (workspace / "agents/hr.yaml").write_bytes(
        (HERE / "agents/hr.yaml").read_bytes().replace(b"api: responses", keys.encode())
    )
    with Client(workspace) as client:
        employee = client.user("e1")
        return [employee.say(words)["reply"] for words in ("How many vacation days do I have left?", "작년에는요?")]


def main(environment):
    failed = False
    with tempfile.TemporaryDirectory() as folder:
        workspace = shutil.copytree(HERE, Path(folder) / "workspace")
        for kind, ways in WAYS.items():
            with served(kind, Path(environment).absolute() / "bin", Path(folder)) as url:
                for path, keys in ways:
                    got = replies(url + path, keys, workspace)
                    is_right = got == ["MLflow got 1 message(s).", "MLflow got 3 message(s)."]
                    print("ok" if is_right else "FAILED", kind, path, " ".join(keys.split()), got, flush=True)
                    failed |= not is_right
    return failed


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
