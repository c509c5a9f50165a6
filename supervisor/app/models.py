"""The parts that call a language model. Their SDKs are slow to import, so that waits until one is configured."""

from dataclasses import replace
from typing import TYPE_CHECKING

from supervisor.errors import SetupError
from supervisor.settings import Settings
from supervisor.workspace import Workspace

if TYPE_CHECKING:
    from supervisor.llm.providers import PricedModel
    from supervisor.turns.crew import Crew


def models_of(settings: Settings) -> "list[PricedModel]":
    if not settings.model and not settings.fallback_model:
        if not settings.direct:
            raise SetupError("SUPERVISOR_DIRECT=false needs SUPERVISOR_MODEL.")
        return []
    from supervisor.llm.providers import configured_models

    return configured_models(settings)


def with_model_allowance(settings: Settings, workspace: Workspace, models: "list[PricedModel]") -> Settings:
    if not models and not any(agent.remote for agent in workspace.agents.values()):
        return settings
    from supervisor.llm.allowance import with_allowance

    return with_allowance(settings, workspace, models)


def with_models(crew: "Crew", configured: "list[PricedModel]") -> "Crew":
    gate, settings = crew.gate, crew.settings
    if configured:
        from supervisor.llm.access import Models
        from supervisor.llm.prompt_steps import PromptSteps
        from supervisor.specialists.model import ModelAgents
        from supervisor.understanding.routing.router_agent import RouterAgent

        models = Models(configured, settings, gate.records.store, gate.workspace.config.zone)
        gate.prompts = PromptSteps(models)
        agents = ModelAgents(gate, models, gate.workspace.words, crew.readers.router.mentions)
        crew = replace(crew, router_agent=RouterAgent(gate.workspace, models), model_agents=agents)
    if remote := {name: agent.remote for name, agent in gate.workspace.agents.items() if agent.remote}:
        from supervisor.specialists.remote.agent import RemoteAgent

        zone = gate.workspace.config.zone
        served = {name: RemoteAgent(spec, settings, gate.records, zone) for name, spec in remote.items()}
        crew = replace(crew, remote_agents=served)
    return crew
