"""One job's run for one time, as it is stored and as staff see it."""

from collections.abc import Iterable
from datetime import datetime
from decimal import Decimal
from typing import Literal

from pydantic import BaseModel

from supervisor.store.ids import stamp
from supervisor.store.records import Record
from supervisor.values import digest

Status = Literal["running", "waiting", "succeeded", "empty", "rejected", "failed"]
RUNS, OPEN_RUNS = "runs", "runs-open"
OPEN: tuple[Status, ...] = ("running", "waiting")
ENDED: tuple[Status, ...] = ("succeeded", "empty", "rejected", "failed")


class RunView(BaseModel):
    id: str
    job: str
    at: datetime
    """The time that it is for."""
    status: Status
    cause: str
    """Why it failed, or what it waits for."""
    action_id: str | None
    started_at: datetime
    attempts: int
    skipped: int
    """Earlier times that were missed too, and are not made up."""
    seconds: float
    usd: float
    model_calls: int
    input_tokens: int
    output_tokens: int


def run_id(job: str, at: datetime) -> str:
    return digest("run", job, int(at.timestamp()))


def runs_of(user: str) -> str:
    return f"{RUNS}-of:{user}"


class Run(Record):
    """It holds no rows, and no text of the model's. Its time and cost are those of all its attempts."""

    kind = "run"
    lasting_indexes = frozenset({OPEN_RUNS})

    job: str
    at: datetime
    status: Status = "running"
    cause: str = ""
    action_id: str | None = None
    started_at: datetime
    ended_at: datetime | None = None
    attempts: int = 0
    interruptions: int = 0
    """In a row."""
    skipped: int = 0
    seconds: float = 0
    usd: Decimal = Decimal(0)
    usd_counted: Decimal = Decimal(0)
    """What the job's totals already hold."""
    model_calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0

    @property
    def kept_from(self) -> datetime | None:
        return self.ended_at

    def listings(self) -> Iterable[tuple[str, str]]:
        indexes = [RUNS, runs_of(self.user), *([OPEN_RUNS] if self.status in OPEN else [])]
        return [(index, stamp(self.started_at.timestamp()) + self.id) for index in indexes]

    @classmethod
    def indexes_of(cls, user: str) -> Iterable[str]:
        return [runs_of(user)]

    def view(self) -> RunView:
        return RunView.model_validate(dict(self))
