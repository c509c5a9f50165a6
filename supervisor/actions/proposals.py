"""Turns a checked call into a pending action. Nothing changes here."""

import secrets
from dataclasses import dataclass
from datetime import timedelta
from decimal import Decimal
from typing import Any

from babel.numbers import get_currency_precision

from supervisor.actions.controls import needs_staff
from supervisor.actions.outcomes import Outcomes
from supervisor.actions.previews import Preview
from supervisor.actions.record import Action, Approver
from supervisor.caller import Caller
from supervisor.errors import Refusal, ToolFailed
from supervisor.journal.masking import masked_arguments
from supervisor.journal.webhook import Webhook
from supervisor.languages import Phrases
from supervisor.runners.dispatch import Runners
from supervisor.settings import DAY, Settings
from supervisor.store import Check, Put
from supervisor.store.records import Records, now
from supervisor.templates import evaluate, render
from supervisor.values import digest, freeze
from supervisor.workspace.tools import Tool

LIFETIME = {"customer": 15 * 60, "admin": 3 * DAY}


@dataclass(frozen=True, kw_only=True)
class Asker:
    """Who asks for an action, and in what words."""

    caller: Caller
    language: str
    conversation_id: str | None = None
    words: str = ""
    currency: str | None = None
    """The currency that the words name."""


def waiting_for(approver: Approver, settings: Settings) -> dict[str, Any]:
    """The fields of an action that starts to wait for this approver."""
    expires_at = now() + timedelta(seconds=settings.action_ttl_seconds or LIFETIME[approver])
    token = secrets.token_urlsafe(32) if approver == "customer" else None
    return {"approver": approver, "token": token, "expires_at": expires_at, "due": expires_at.timestamp()}


@dataclass
class Proposals:
    settings: Settings
    records: Records
    runners: Runners
    outcomes: Outcomes
    webhook: Webhook
    phrases: Phrases

    async def draft(self, asker: Asker, agent: str, tool: Tool, arguments: dict[str, Any]) -> Action | None:
        """None where the preview finds nothing. Raises `Refusal` where a rule forbids it."""
        caller, created_at = asker.caller, now()
        preview = Preview(self.runners, tool, caller, dict(arguments), asker.language, created_at)
        rows = await preview.read()
        if preview.spec.preview and not rows:
            return None
        self._fit_money(preview, asker, preview.scope(rows, {})["currency"])
        let = preview.judge(rows)
        scope, spec = preview.scope(rows, let), preview.spec
        shown = masked_arguments(tool, {name: value for name, value in preview.arguments.items() if value is not None})
        for_admin = spec.confirm == "admin" or bool(spec.admin_if and evaluate(spec.admin_if, scope))
        action = Action(
            user=caller.id,
            roles=sorted(caller.roles),
            guest=caller.guest,
            claims=dict(caller.claims),
            language=asker.language,
            request=asker.words,
            conversations=[asker.conversation_id] if asker.conversation_id else [],
            created_at=created_at,
            agent=agent,
            tool=tool.name,
            fingerprint=self.runners.workspace.fingerprints[tool.name],
            database=tool.database,
            ledger_id=self.runners.databases[tool.database].ledger_id,
            resource=_resource(tool, caller, scope),
            arguments=shown,
            frozen_arguments=freeze(preview.arguments),
            frozen_preview=freeze(rows),
            frozen_let=freeze(let),
            summary=render(spec.summary, scope) if spec.summary else _plain_summary(tool, shown, asker.language),
            amount=preview.amount(scope),
            currency=scope["currency"],
            expires_at=created_at,
        )
        for_admin = for_admin or await needs_staff(self.records.store, action, spec.daily_limit)
        return action.changed(**waiting_for("admin" if for_admin else "customer", self.settings))

    async def file(self, action: Action) -> Action:
        """Stores a draft, or gives the action that already waits for the very same thing."""
        key = "asked:" + digest(
            action.user, action.tool, action.fingerprint, action.frozen_arguments, action.frozen_preview
        )
        while True:
            earlier_id = await self.records.store.get(key)
            earlier = await self.records.get(Action, earlier_id) if earlier_id else None
            if earlier:
                (earlier,) = await self.outcomes.current([earlier])
            if earlier and (
                earlier.status == "running" or (earlier.status == "pending" and earlier.expires_at > now())
            ):
                conversations = list(dict.fromkeys(earlier.conversations + action.conversations))[-20:]
                again = earlier.changed(conversations=conversations)
                if earlier.status == "pending":  # what is confirmed must be readable to whoever is asked
                    again = again.changed(language=action.language, summary=action.summary)
                if await self.records.update(again):
                    return again
                continue
            news = (
                self.webhook.news("action.pending", action.user, action.for_webhook())
                if action.approver == "admin"
                else []
            )
            remembered = (self.settings.action_ttl_seconds or 0) + LIFETIME["admin"] + DAY
            if await self.records.save(Check(key, earlier_id), Put(key, action.id, remembered), action, *news):
                return action

    def _fit_money(self, preview: Preview, asker: Asker, currency: str) -> None:
        """An amount is in the preview's currency, and has exactly its decimals."""
        for name, amount in preview.arguments.items():
            if amount is not None and preview.tool.parameters[name].type == "money":
                preview.arguments[name] = amount.quantize(Decimal(1).scaleb(-get_currency_precision(currency)))
                if asker.currency not in (None, currency):
                    raise Refusal(self.phrases.say(asker.language, "other_currency", currency=currency))
                if preview.arguments[name] != amount:
                    raise Refusal(self.phrases.say(asker.language, "amount_too_fine", currency=currency))


def _resource(tool: Tool, caller: Caller, scope: dict[str, Any]) -> str:
    """Tools that name the same parameter share it. A database may ignore letter case, so the lock does too."""
    name = tool.action and tool.action.resource
    if name and name not in scope:
        raise ToolFailed(f"`resource` names {name}, which is neither a parameter nor a column of the preview")
    return digest(name, str(scope[name]).casefold()) if name else digest(tool.name, caller.id, None)


def _plain_summary(tool: Tool, shown: dict[str, Any], language: str) -> str:
    details = ", ".join(f"{name.replace('_', ' ')}: {value}" for name, value in shown.items())
    title = tool.title_in(language)
    return title[0].upper() + title[1:] + (f" ({details})" if details else "")
