"""The running services, and the chores beside them."""

import logging
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, closing, contextmanager
from functools import partial

from fastapi import FastAPI

from supervisor.actions.arrears import catch_up
from supervisor.actions.decisions import Decisions
from supervisor.actions.fleet import Fleet
from supervisor.actions.outcomes import Outcomes
from supervisor.actions.proposals import Proposals
from supervisor.actions.restores import Restores
from supervisor.actions.switches import Switches, own_keeper
from supervisor.actions.worker import Worker
from supervisor.api import create_api
from supervisor.app.built import Built
from supervisor.app.channels import ends_of
from supervisor.app.models import models_of, with_model_allowance, with_models
from supervisor.channels.chatwoot.bot import MOST_BYTES, Chatwoot
from supervisor.conversations.changes import notifications
from supervisor.conversations.erasure import purge_if_due
from supervisor.conversations.moving import finish_moves
from supervisor.conversations.privacy import Privacy
from supervisor.conversations.retention import apply_retention
from supervisor.desk.gaps import Gaps
from supervisor.desk.handoffs import Handoffs
from supervisor.desk.reports.facts import facts_of_changes
from supervisor.desk.reports.history import fill_facts
from supervisor.desk.tickets import Tickets
from supervisor.encoder.batching import BatchedEncoder
from supervisor.errors import SetupError, ToolFailed, Unavailable
from supervisor.extraction.service import Extractors
from supervisor.gate.gate import Gate
from supervisor.identity import Identities
from supervisor.jobs.runs import Runs
from supervisor.jobs.work import Work
from supervisor.journal.outbox import Outbox
from supervisor.journal.webhook import Webhook
from supervisor.languages import Phrases
from supervisor.mail.letters import Letters
from supervisor.mail.reminders import Reminders
from supervisor.runners.connections import new_client
from supervisor.runners.databases import Database, cause_of
from supervisor.runners.dispatch import Runners
from supervisor.runners.email import Mailer
from supervisor.runners.engines import urls_of
from supervisor.services import Services
from supervisor.settings import Settings
from supervisor.signin.service import sign_in_of
from supervisor.store import open_store
from supervisor.store.backfills import fill_listings
from supervisor.store.records import Records
from supervisor.tasks import Tasks, every
from supervisor.turns.crew import Crew
from supervisor.turns.service import Turns
from supervisor.turns.shares import Shares
from supervisor.understanding.consent import Consent
from supervisor.understanding.quantities import Quantities
from supervisor.understanding.routing.classifier import Classifier
from supervisor.understanding.routing.leaning import Leanings
from supervisor.understanding.routing.remarks import Remarks
from supervisor.understanding.routing.router import Router
from supervisor.understanding.scene import Readers
from supervisor.understanding.values.reader import ValueReader
from supervisor.workspace.sample import is_trial, note_real_data

DRAIN_SECONDS = 25
log = logging.getLogger(__name__)


async def check_store(settings: Settings) -> None:
    store = open_store(settings)
    try:
        with _reported_at_start():
            await store.check()
    finally:
        await store.close()


def create_app(settings: Settings, built: Built) -> FastAPI:
    return create_api(settings, partial(running, settings, built))


@asynccontextmanager
async def running(settings: Settings, built: Built, *, housekeeping: bool = True) -> AsyncIterator[Services]:
    """Connects, and on the way out lets turns and actions finish. `housekeeping` is recovery and the outbox."""
    workspace = built.workspace
    as_given, settings = settings, with_model_allowance(settings, workspace)
    async with AsyncExitStack() as stack:
        store = open_store(settings)
        stack.push_async_callback(store.close)
        for_webhook, for_keys = [await stack.enter_async_context(new_client()) for _ in range(2)]
        databases = {
            n: Database(n, *urls_of(workspace, settings, n), settings.lease_seconds) for n in workspace.databases
        }
        for database in databases.values():
            stack.callback(database.close)
        encoder = BatchedEncoder(built.encoder)
        stack.callback(encoder.close)
        trial = is_trial(workspace, settings)
        runners = Runners(
            workspace, settings, databases, built.library, Mailer(settings, may_save=trial or built.scratch)
        )
        stack.push_async_callback(runners.close)

        records, phrases, words = (
            Records(store, settings.retention_seconds),
            Phrases(
                workspace.words,
                workspace.config.replies,
                {"currency": workspace.config.currency, **workspace.config.values},
            ),
            workspace.words,
        )
        webhook, letters = Webhook(settings, for_webhook), Letters(runners.mailer, runners.sealer)
        reminders = Reminders(settings, workspace.config, records, runners.mailer, phrases)
        outcomes = Outcomes(records, databases, webhook, phrases)
        worker = Worker(settings, records, runners, outcomes)
        ledgers = sorted({tool.database for tool in workspace.tools.values() if tool.action})
        keeper = (
            databases[ledgers[0]]
            if ledgers and not built.scratch
            else stack.enter_context(closing(own_keeper(settings)))
        )
        switches = Switches(store, keeper, list(workspace.tools), workspace.config.zone)
        restores, privacy = Restores(records, databases, workspace.tools, switches), Privacy(workspace, runners.sealer)
        proposals = Proposals(settings, records, runners, outcomes, phrases)
        sign_in = sign_in_of(workspace.config, settings.secret(), records, databases, letters, phrases)
        gate = Gate(workspace, records, runners, proposals, switches, phrases, signs_in_by_code=bool(sign_in))
        quantities = Quantities(words, workspace.config.zone, workspace.config.currency)
        crew = Crew(
            settings=settings,
            gate=gate,
            readers=Readers(
                gate=gate,
                router=Router(workspace, Classifier(built.weights, encoder), quantities),
                remarks=Remarks(Classifier(built.remark_weights, encoder)),
                leanings=Leanings(Classifier(built.leaning_weights, encoder)) if built.leaning_weights else None,
                values=ValueReader(workspace, built.chains, quantities, encoder),
                consent=Consent(words),
                direct=settings.direct,
            ),
            shares=Shares(settings.max_turns),
            decisions=Decisions(settings, records, runners, outcomes, worker, webhook, restores),
            handoffs=Handoffs(settings, workspace, records, webhook, phrases),
            privacy=privacy,
        )
        turns, chatwoot, arrivals, departures = Turns(with_models(crew, words)), None, None, None
        if settings.chatwoot_url or settings.chatwoot_token or settings.chatwoot_secret:
            chatwoot = Chatwoot(settings, await stack.enter_async_context(new_client(MOST_BYTES)))
            arrivals, departures = ends_of(chatwoot, crew, turns, sign_in)
        outbox = Outbox(records, [webhook, letters, reminders, *([departures] if departures else [])])
        records.sequels += [outbox.sequel, notifications, facts_of_changes]
        services = Services(
            settings=settings,
            workspace=workspace,
            records=records,
            identities=Identities(settings, workspace.config.claims, workspace.config.guests, for_keys),
            library=built.library,
            router=crew.readers.router,
            gate=crew.gate,
            decisions=crew.decisions,
            restores=restores,
            tickets=Tickets(records, phrases, privacy),
            turns=turns,
            gaps=Gaps(records, encoder),
            runs=Runs(as_given, Work(gate, crew.decisions)),
            extractors=Extractors(
                workspace,
                settings,
                as_given.model_fields_set,
                records,
                models_of(settings) if workspace.extractors else [],
            ),
            running_turns=Tasks(),
            outbox=outbox,
            letters=letters,
            reminders=reminders,
            sign_in=sign_in,
            chatwoot=chatwoot,
            arrivals=arrivals,
        )

        fleet = Fleet(store, settings.secret(), [databases[name] for name in ledgers])
        with _reported_at_start():
            await store.check()
            for database in databases.values():
                await database.ping()
            await fleet.join()
            await catch_up(records, outcomes, [databases[name] for name in ledgers])
            await fill_listings(records, seconds=1)
            await restores.check()
        if not trial:
            note_real_data(settings)
        if housekeeping:
            await stack.enter_async_context(outbox.started())
        stack.push_async_callback(worker.tasks.drain, DRAIN_SECONDS)
        stack.push_async_callback(services.running_turns.drain, settings.budget_seconds)
        if housekeeping and arrivals:  # it stops first, since its turns start actions and queue replies
            await stack.enter_async_context(Outbox(records, [arrivals]).started(settings.budget_seconds))
        chores = Tasks()
        stack.push_async_callback(chores.drain, 0)
        chores.start(every(1, fleet.beat))
        if housekeeping:
            for tool in filter(gate.why_off, workspace.tools.values()):
                log.warning("The tool %s is off, because %s", tool.name, gate.why_off(tool))
            chores.start(every(60, partial(fill_listings, records)))
            chores.start(every(60, partial(fill_facts, records)))
            chores.start(every(2, restores.check))
            chores.start(every(2, partial(finish_moves, records)))
            chores.start(every(2, partial(purge_if_due, store)))
            chores.start(every(3600, partial(apply_retention, records)))
            chores.start(every(3600, runners.mailer.discard_old))
            chores.start(every(0.5, worker.recover))
            chores.start(every(2, crew.handoffs.return_left))
            chores.start(every(60, store.sweep))
            for name in ledgers:
                chores.start(every(settings.lease_seconds, partial(worker.recover_from_ledger, name)))
        yield services


@contextmanager
def _reported_at_start() -> Iterator[None]:
    try:
        yield
    except (Unavailable, ToolFailed) as error:
        raise SetupError(f"{error} {cause_of(error.__cause__ or error)}") from None
