"""The sample shop in this process, on data of its own, whatever the shell points at."""

import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from supervisor.app import build
from supervisor.settings import Settings
from supervisor.workspace.sample import sample_folder
from tests.support.desk import Desk
from tests.support.servers import SECRET, RedisServer


@contextmanager
def scratch_shop(*, on_redis: bool = False, **more: Any) -> Iterator[Desk]:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        settings = Settings(
            workspace=sample_folder(),
            data_dir=folder,
            redis_url=stack.enter_context(RedisServer(folder)).url if on_redis else None,
            redis_disposable=True,
            database_url=None,
            model=None,
            jwt_secret=SECRET,
            rate_limit=0,
            **more,
        )
        yield stack.enter_context(Desk(settings, build(settings, scratch=True)))
