"""Runs the patterns of a workspace's own languages under a time limit, since a check of their shape can miss one."""

import logging
import re
from functools import partial
from typing import Any, cast

from supervisor.errors import BudgetExceeded
from supervisor.workspace.patterns import SECONDS, as_regex

MATCHING = frozenset({"search", "match", "fullmatch", "findall", "finditer", "split", "sub", "subn"})
log = logging.getLogger(__name__)


def limited(source: str, flags: int = 0) -> re.Pattern[str]:
    return cast(re.Pattern[str], _Limited(source, flags))


class _Limited:
    """Stands in for a compiled pattern. Running out of time ends the turn: "not found" could miss a negation."""

    def __init__(self, source: str, flags: int) -> None:
        self.pattern, self._compiled = source, as_regex(source, flags)

    def __getattr__(self, name: str) -> Any:
        return partial(self._run, name) if name in MATCHING else getattr(self._compiled, name)

    def _run(self, method: str, *arguments: Any, **options: Any) -> Any:
        try:
            found = getattr(self._compiled, method)(*arguments, **options, concurrent=False, timeout=SECONDS)
            return iter(list(found)) if method == "finditer" else found
        except TimeoutError:
            log.warning("A pattern of the workspace's languages ran out of time: %s", self.pattern)
            raise BudgetExceeded("The message could not be read in time.", code="seconds") from None
