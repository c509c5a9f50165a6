"""What a workspace needs before it can serve: its router, its tagger and its indexes."""

import logging
from dataclasses import dataclass

from supervisor.app.models import with_model_allowance
from supervisor.encoder import Encoder
from supervisor.encoder.reranker import Reranker
from supervisor.encoder.search import search_encoder
from supervisor.errors import SetupError
from supervisor.retrieval.library import Library
from supervisor.runners.seeding import create_own_files
from supervisor.settings import Settings
from supervisor.understanding.routing.classifier import trained_weights
from supervisor.understanding.routing.leaning import leaning_weights
from supervisor.understanding.routing.remarks import remark_weights
from supervisor.understanding.routing.weights import Weights
from supervisor.understanding.tagging.chains import Chains, trained_chains
from supervisor.workspace import Workspace
from supervisor.workspace.base import expand
from supervisor.workspace.loading import load_workspace
from supervisor.workspace.sample import workspace_folder

log = logging.getLogger(__name__)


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


def build(settings: Settings, encoder: Encoder | None = None, *, scratch: bool = False) -> Built:
    """Loads the workspace, and brings its router, its indexes and its own database files up to date."""
    workspace = load_workspace(workspace_folder(settings))
    with_model_allowance(settings, workspace)  # a missing key is reported before the slow steps
    _check_assertion_secrets(workspace, settings)
    create_own_files(workspace, settings)
    encoder = encoder or Encoder(settings.encoder, settings.cache_dir)
    reranker = Reranker(settings.reranker, settings.cache_dir) if settings.reranker else None
    searcher = search_encoder(settings) if workspace.indexes else encoder
    library = Library(
        workspace.root / "indexes",
        workspace.indexes,
        settings.data_folder(),
        searcher,
        reranker,
        workspace.words,
        encoder,
    )
    for cause in library.build().skipped:
        log.warning("Not indexed: %s", cause)
    weights = trained_weights(workspace, encoder, settings.cache_dir)
    remarks = remark_weights(workspace.words, encoder, settings.cache_dir)
    leanings = leaning_weights(workspace, encoder, settings.cache_dir)
    chains = trained_chains(workspace, encoder, settings.cache_dir)
    return Built(workspace, encoder, weights, remarks, leanings, chains, library, scratch)


def _check_assertion_secrets(workspace: Workspace, settings: Settings) -> None:
    callers = [tool.http for tool in workspace.tools.values()] + [agent.remote for agent in workspace.agents.values()]
    for assertion in (caller.as_user for caller in callers if caller and caller.as_user):
        secret = expand(assertion.secret)
        if len(secret) < 32 or secret in (settings.secret(), settings.staff_jwt_secret):
            raise SetupError(
                f"The `as_user` secret for {assertion.audience} must have 32 characters or more, and must not be "
                "a JWT secret of this server: the receiver could then sign in as anyone."
            )
