"""Runs a trial in a process of its own, since training would take a worker's time and keep its memory."""

import asyncio
import os
import pickle
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout, suppress
from subprocess import PIPE

from supervisor.errors import SetupError
from supervisor.learning.effect import PARTS, Effect
from supervisor.settings import Settings
from supervisor.workspace import Workspace
from supervisor.workspace.accepted import Accepted
from supervisor.workspace.loading import load_copy, load_workspace

NICENESS, ROUNDS = 10, PARTS


async def trial_in_child(accepted: Sequence[Accepted], workspace: Workspace, settings: Settings) -> Effect:
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
    command = [sys.executable, "-P", "-m", __name__]
    child = await asyncio.create_subprocess_exec(*command, env=environment, stdin=PIPE, stdout=PIPE)
    try:
        printed, _ = await child.communicate(pickle.dumps((accepted, workspace.root, workspace.copy, settings, ROUNDS)))
    finally:
        with suppress(ProcessLookupError):
            child.kill()
        await child.wait()
    if child.returncode:
        raise SetupError(f"The process that measures the examples ended with the code {child.returncode}. See the log.")
    return Effect.model_validate_json(printed.splitlines()[-1])


def _main() -> None:
    from supervisor.encoder import Encoder
    from supervisor.learning.trial import trial

    os.nice(NICENESS)
    accepted, root, copy, settings, rounds = pickle.load(sys.stdin.buffer)  # from the worker that started this process
    with redirect_stdout(sys.stderr):
        workspace = load_copy(root, copy, check=False) if copy else load_workspace(root)
        effect = asyncio.run(
            trial(accepted, workspace, Encoder(settings.encoder, settings.cache_dir), settings, rounds)
        )
    print(f"\n{effect.model_dump_json()}", flush=True)
    os._exit(0)  # a Python tool may have started a thread that never ends


if __name__ == "__main__":
    _main()
