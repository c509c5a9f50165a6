"""One run of `supervisor eval` on conversation tests."""

import asyncio
import tempfile
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from pydantic import BaseModel

from supervisor.app import Built, running
from supervisor.caller import Caller
from supervisor.evaluation.scratch import NOTHING_LEFT, built_apart, scratch_settings
from supervisor.evaluation.scripts.checks import Checks, Miss
from supervisor.evaluation.scripts.copies import Copies
from supervisor.evaluation.scripts.loading import Loaded, load_scripts
from supervisor.evaluation.scripts.player import Player
from supervisor.evaluation.scripts.stand_ins import StandIn, wired
from supervisor.progress import progress_bars
from supervisor.runners.seeding import create_own_files
from supervisor.settings import Settings
from supervisor.workspace.loading import load_workspace
from supervisor.workspace.sample import workspace_folder

SHOWN_CHARACTERS = 600


class Failure(BaseModel):
    place: str
    turn: int
    """Counted from 1."""
    step: str
    misses: list[Miss]


class Result(BaseModel):
    name: str
    failure: Failure | None


class Results(BaseModel):
    passed: int
    failed: int
    usd: float
    tests: list[Result]
    notes: list[str]

    def lines(self) -> Iterator[str]:
        for test in self.tests:
            if failure := test.failure:
                yield from (f"FAILED {test.name}", f"  {failure.place}, turn {failure.turn}, {failure.step[:200]}")
                for miss in failure.misses:
                    yield f"    {miss.check}"
                    yield f"      expected  {miss.expected[:SHOWN_CHARACTERS]}"
                    yield f"      got       {miss.got[:SHOWN_CHARACTERS]}"
                yield ""
        yield from self.notes
        yield f"{self.passed} passed, {self.failed} failed." + f" The model cost {self.usd:.4f} USD." * bool(self.usd)


@dataclass
class _Run:
    settings: Settings
    built: Built
    copies: Copies
    default: Caller
    usd: float = 0

    def __post_init__(self) -> None:
        self._checks = Checks(self.built.workspace)

    async def result_of(self, loaded: Loaded, folder: Path) -> Result:
        script, workspace, missing = loaded.script, self.built.workspace, self.copies.missing
        left = max(self.settings.daily_usd - self.usd, NOTHING_LEFT)
        settings = self.settings.model_copy(update={"data_dir": folder, "daily_usd": left})
        roles = self.default.roles if script.roles is None else frozenset(script.roles)
        user = Caller(script.user or self.default.id, roles, claims=script.claims)
        with self.copies.fresh(folder) as databases:
            built = replace(self.built, workspace=wired(workspace, script.all_answers, databases, missing))
            create_own_files(built.workspace, settings)
            async with running(settings, built, housekeeping=False) as services:
                stand_in = StandIn(workspace, services.gate.runners, script.all_answers, missing, loaded.really_run)
                failed = await (player := Player(services, stand_in, self._checks, script, user)).first_failure()
        self.usd += player.usd
        if not failed:
            return Result(name=script.name, failure=None)
        position, misses = failed
        step = script.turns[position].title
        return Result(
            name=script.name,
            failure=Failure(place=loaded.place_of(position), turn=position + 1, step=step, misses=misses),
        )


def run_scripts(
    paths: list[Path],
    real: Settings,
    user: str | None,
    roles: list[str],
    *,
    databases: Mapping[str, str],
    usd: float,
    learned: bool | None,
) -> Results:
    workspace = load_workspace(workspace_folder(real))
    scripts, demo, results = load_scripts(paths, workspace), workspace.config.demo, []
    with tempfile.TemporaryDirectory(prefix="supervisor-eval-") as home:
        settings = scratch_settings(workspace, real, Path(home)).model_copy(update={"daily_usd": usd})
        copies = Copies(workspace, real, settings, databases)
        default = Caller(user or (demo.user if demo else "eval"), frozenset(roles))
        built, notes = built_apart(workspace, settings, real, learned=learned)
        run = _Run(settings, built, copies, default)
        with progress_bars() as bars:
            for loaded in bars.track(scripts, description="Testing"):
                with tempfile.TemporaryDirectory(dir=home) as folder:
                    results.append(asyncio.run(run.result_of(loaded, Path(folder))))
    failed = sum(bool(result.failure) for result in results)
    return Results(passed=len(results) - failed, failed=failed, usd=run.usd, tests=results, notes=copies.notes + notes)
