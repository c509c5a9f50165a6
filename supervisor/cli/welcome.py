"""What `serve` prints once it is ready."""

import shlex
import sys

from supervisor.settings import Settings
from supervisor.workspace import Workspace


def welcome(settings: Settings, workspace: Workspace, host: str, port: int) -> str:
    url = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
    model = f"with {settings.model}" if settings.model else "with no model"
    lines = [f"{workspace.config.name} is served at {url}, {model}."]
    if demo := workspace.config.demo:
        command = shlex.join(
            [sys.argv[0], "chat", "--user", demo.user, "--url", url, "--data-dir", str(settings.data_dir)]
        )
        lines += ["", "Things to try:", *(f"  {message}" for message in demo.messages), "", f"In a terminal: {command}"]
    return "\n".join(["", *lines, ""])
