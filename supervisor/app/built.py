"""What a workspace needs before it can serve: its router, its tagger and its indexes."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import TYPE_CHECKING

from supervisor.app.models import models_of, with_model_allowance
from supervisor.encoder import Encoder
from supervisor.encoder.reranker import Reranker
from supervisor.encoder.search import search_encoder
from supervisor.errors import SetupError
from supervisor.learning.training import router_and_tagger
from supervisor.retrieval.library import Library
from supervisor.runners.seeding import create_own_files
from supervisor.settings import Settings
from supervisor.understanding.routing.leaning import leaning_weights
from supervisor.understanding.routing.remarks import remark_weights
from supervisor.understanding.routing.weights import Weights
from supervisor.understanding.tagging.chains import Chains
from supervisor.workspace import Workspace
from supervisor.workspace.accepted import Accepted
from supervisor.workspace.base import expand
from supervisor.workspace.loading import load_workspace
from supervisor.workspace.sample import workspace_folder

if TYPE_CHECKING:
    from supervisor.llm.providers import PricedModel

log = logging.getLogger(__name__)
_reranker = cache(Reranker)


@dataclass(frozen=True)
class Built:
    """What is slow to make, and needs no event loop."""

    workspace: Workspace
    encoder: Encoder
    weights: Weights
    remark_weights: Weights
    leaning_weights: Weights | None
    chains: Chains
    library: Library
    scratch: bool = False
    """It runs for a test or a measurement: mail is not sent, and a real ledger is not asked for its switches."""


def build(
    settings: Settings, encoder: Encoder | None = None, *, scratch: bool = False, accepted: Sequence[Accepted] = ()
) -> Built:
    """Loads the workspace, and brings its router, its indexes and its own database files up to date."""
    workspace = replace(load_workspace(workspace_folder(settings)), accepted=tuple(accepted))
    return brought_up_to_date(settings, workspace, models_of(settings), encoder, scratch=scratch)


def brought_up_to_date(
    settings: Settings,
    workspace: Workspace,
    models: "list[PricedModel]",
    encoder: Encoder | None = None,
    *,
    scratch: bool = False,
) -> Built:
    check_settings(settings, workspace, models)  # before the slow steps
    create_own_files(workspace, settings)
    built = built_from(settings, workspace, encoder, scratch=scratch)
    for cause in built.library.build().skipped:
        log.warning("Not indexed: %s", cause)
    return built


def built_from(
    settings: Settings, workspace: Workspace, encoder: Encoder | None = None, *, scratch: bool = False
) -> Built:
    """Trains what the caches lack. It leaves the data folder's indexes and databases as they are."""
    encoder, cache_dir = encoder or Encoder(settings.encoder, settings.cache_dir), settings.cache_dir
    library = Library(
        workspace.root / "indexes",
        workspace.indexes,
        settings.data_folder(),
        search_encoder(settings) if workspace.indexes else encoder,
        _reranker(settings.reranker, cache_dir) if settings.reranker else None,
        workspace.words,
        encoder,
    )
    weights, chains = router_and_tagger(workspace, encoder, settings)
    remarks = remark_weights(workspace.words, encoder, cache_dir)
    leanings = leaning_weights(workspace, encoder, cache_dir)
    return Built(workspace, encoder, weights, remarks, leanings, chains, library, scratch)


def check_settings(settings: Settings, workspace: Workspace, models: "list[PricedModel]") -> None:
    """Those that must suit the workspace."""
    with_model_allowance(settings, workspace, models)
    callers = [tool.http for tool in workspace.tools.values()] + [agent.remote for agent in workspace.agents.values()]
    for assertion in (caller.as_user for caller in callers if caller and caller.as_user):
        secret = expand(assertion.secret)
        if len(secret) < 32 or secret in (settings.secret(), settings.staff_jwt_secret):
            raise SetupError(
                f"The `as_user` secret for {assertion.audience} must have 32 characters or more, and must not be "
                "a JWT secret of this server: the receiver could then sign in as anyone."
            )
