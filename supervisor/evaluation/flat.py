"""The same cases with one agent that has every tool, and no routing. Its calls pass the same gate."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import numpy as np

from supervisor.errors import SetupError
from supervisor.evaluation.cases import Case
from supervisor.evaluation.scoring import Marked, play
from supervisor.evaluation.scratch import NOTHING_LEFT, Scratch
from supervisor.llm.allowance import with_allowance
from supervisor.llm.providers import configured_models
from supervisor.runners.seeding import create_own_files
from supervisor.workspace.agents import Agent

FLAT = "general"


class FlatRun:
    def __init__(self, routed: Scratch, cases: list[Case]) -> None:
        """Refuses what could not be compared, before anything is spent."""
        self._routed = routed
        self._local = [agent for name, agent in routed.built.workspace.agents.items() if name not in routed.remote]
        self.cases = [case for case in cases if not self._expects_a_remote_agent(case)]
        if not self._local or not self.cases:
            raise SetupError("--flat has nothing to compare: a remote agent's tools cannot be given to another agent.")
        widest = self._with_one_agent(self._local)
        with_allowance(widest.settings, widest.built.workspace, configured_models(widest.settings))

    async def play(self, folder: Path, usd: float, advance: Callable[[], None]) -> list[Marked]:
        """On data of its own, so that it sees no proposal of the routed run."""
        by_rights: dict[tuple[str, ...], list[Case]] = defaultdict(list)
        for case in self.cases:  # an agent's `access` still keeps its tools from a caller
            names = (agent.name for agent in self._local if not agent.access or case.caller.may_use(agent.access))
            by_rights[tuple(names)].append(case)
        marked = []
        for allowed, cases in by_rights.items():
            scratch = self._with_one_agent([agent for agent in self._local if agent.name in allowed])
            settings = scratch.settings.model_copy(update={"data_dir": folder, "daily_usd": max(usd, NOTHING_LEFT)})
            create_own_files(scratch.built.workspace, settings)
            marked += await play(replace(scratch, settings=settings), list(map(_unrouted, cases)), advance, agent=FLAT)
        return sorted(marked, key=lambda turn: turn.case)

    def _expects_a_remote_agent(self, case: Case) -> bool:
        return any(name in self._routed.remote for turn in case.turns for name in [*turn.routes, *turn.all_routes])

    def _with_one_agent(self, agents: list[Agent]) -> Scratch:
        routed, built = self._routed, self._routed.built
        flat = Agent.model_construct(
            name=FLAT,
            description=" ".join(agent.description.strip() for agent in agents),
            tools=list(dict.fromkeys(tool for agent in agents for tool in agent.tools)),
            instructions="\n".join(dict.fromkeys(agent.instructions for agent in agents if agent.instructions)),
            check_facts=all(agent.check_facts for agent in agents),
        )
        # Whatever the classifier makes of a message, it names this agent and no tool.
        weights = replace(built.weights, labels=np.full(len(built.weights.labels), f"agent:{FLAT}"))
        built = replace(built, workspace=replace(built.workspace, agents={FLAT: flat}), weights=weights)
        return replace(routed, built=built, settings=routed.settings.model_copy(update={"direct": False}))


def _unrouted(case: Case) -> Case:
    return replace(case, turns=[replace(turn, routes=[], all_routes=[]) for turn in case.turns])
