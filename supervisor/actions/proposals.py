"""Turns a checked call into a pending action. Nothing changes here."""

import json
import re
import secrets
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from decimal import Decimal
from functools import partial
from typing import Any

from babel.numbers import get_currency_precision

from supervisor.actions.controls import cause_for_staff
from supervisor.actions.labels import labels_of
from supervisor.actions.outcomes import Outcomes
from supervisor.actions.previews import Preview
from supervisor.actions.record import Action, Approver, Cause, recent_actions
from supervisor.actions.resources import parts_of, resource_of
from supervisor.caller import Caller
from supervisor.conversations.cards import MASK
from supervisor.conversations.masking import Masker
from supervisor.errors import RefusedValue
from supervisor.formats import format_list, format_moment
from supervisor.languages import Phrases
from supervisor.runners.dispatch import Runners
from supervisor.settings import DAY, Settings
from supervisor.store import Check, Put
from supervisor.store.records import Records, now
from supervisor.templates import evaluate, in_language, render, words_in
from supervisor.values import digest, freeze, in_any_order, items_of, thaw
from supervisor.workspace.tools import ActionSpec, Tool

LIFETIME = {"customer": 15 * 60, "admin": 3 * DAY}
ID_SUFFIX = re.compile(r"_id(s?)$")


@dataclass(frozen=True, kw_only=True)
class Asker:
    """Who asks for an action, and in what words."""

    caller: Caller
    language: str
    masker: Masker
    conversation_id: str | None = None
    turn_id: str | None = None
    words: str = ""
    currency: str | None = None
    """The currency that the words name."""
    as_of: datetime | None = None
    """The time that a job's run is for."""


def waiting_for(approver: Approver, settings: Settings) -> dict[str, Any]:
    """The fields of an action that starts to wait for this approver."""
    expires_at = now() + timedelta(seconds=settings.action_ttl_seconds or LIFETIME[approver])
    return {"approver": approver, "expires_at": expires_at, "due": expires_at.timestamp()}


def cause_in_tool(spec: ActionSpec, scope: dict[str, Any]) -> Cause | None:
    if spec.confirm == "admin":
        return "always"
    return "rule" if spec.admin_if and evaluate(spec.admin_if, scope) else None


@dataclass
class Proposals:
    settings: Settings
    records: Records
    runners: Runners
    outcomes: Outcomes
    phrases: Phrases

    async def draft(self, asker: Asker, agent: str, tool: Tool, arguments: dict[str, Any]) -> Action | None:
        """None where the preview finds nothing. Raises `Refusal` where a rule forbids it."""
        caller, created_at = asker.caller, now()
        preview = Preview(self.runners, tool, caller, dict(arguments), asker.language, asker.as_of or created_at)
        rows = await preview.read()
        if preview.spec.preview and not rows:
            return None
        self._fit_money(preview, asker, preview.scope(rows, {})["currency"])
        let = preview.judge(rows)
        scope, spec = preview.scope(rows, let), preview.spec
        masker = asker.masker
        masker.learn(tool, preview.arguments)
        shown = masker.arguments(tool, preview.arguments)
        in_full = [freeze(each) for each in (preview.arguments, rows, let)]
        masked = [freeze(masker.values(each)) for each in (preview.arguments, rows, let)]
        summary = await self._summary(preview, asker, _on_one_line(scope, shown), _on_one_line(shown, shown))
        amount = preview.amount(scope)
        action = Action(
            user=caller.id,
            roles=sorted(caller.roles),
            guest=caller.guest,
            claims=dict(caller.claims),
            language=asker.language,
            request=asker.words,
            conversations=[asker.conversation_id] if asker.conversation_id else [],
            turn_id=asker.turn_id,
            created_at=created_at,
            as_of=asker.as_of,
            agent=agent,
            tool=tool.name,
            fingerprint=self.runners.workspace.fingerprints[tool.name],
            destination=self.runners.workspace.destination(tool),
            database=tool.database,
            ledger_id=self.runners.databases[tool.database].ledger_id,
            resource=resource_of(tool, caller, scope),
            parts=parts_of(tool, self.runners.workspace.tools.values(), scope),
            arguments=shown,
            frozen_arguments=masked[0],
            frozen_preview=masked[1],
            frozen_let=masked[2],
            sealed="" if masked == in_full else self.runners.sealer.seal(json.dumps(in_full)),
            summary=masker.text(summary),
            amount=amount,
            currency=scope["currency"],
            token=secrets.token_urlsafe(32),
            **waiting_for("customer", self.settings),
        )
        if cause := await self._cause_for_staff(action, spec, scope):
            repeat_of = await self._rejected_before(action, caller)
            return action.changed(needs_staff=True, staff_cause=cause, repeat_of=repeat_of)
        return action

    async def file(self, action: Action, records: Records) -> Action:
        """Stores a draft, or gives the action that already waits for the very same thing."""
        arguments, preview, _ = action.approved(self.runners.sealer) or ("{}", "", "")
        arguments = freeze(in_any_order(thaw(arguments)))
        # With the secret, since a short code could be found by trying each.
        salt = [self.settings.secret()] if action.sealed else []
        key = "asked:" + digest(action.user, action.tool, action.fingerprint, arguments, preview, *salt)
        while True:
            earlier_id = await self.records.store.get(key)
            earlier = await self.records.get(Action, earlier_id) if earlier_id else None
            if earlier:
                (earlier,) = await self.outcomes.current([earlier])
            if earlier and (earlier.status == "running" or _still_stands(earlier, action)):
                conversations = list(dict.fromkeys(earlier.conversations + action.conversations))[-20:]
                again = earlier.changed(conversations=conversations)
                if earlier.status == "pending":  # what is confirmed must be readable to whoever is asked
                    again = again.changed(language=action.language, summary=action.summary)
                if await records.update(again):
                    return again
                continue
            remembered = (self.settings.action_ttl_seconds or 0) + LIFETIME["admin"] + DAY
            if await records.save(Check(key, earlier_id), Put(key, action.id, remembered), action):
                return action

    async def file_as(self, action_id: str, draft: Action, records: Records) -> Action:
        """Stores a draft under that id, or gives the action that has it. A like action of another run stays apart."""
        action = draft.changed(id=action_id)
        if await records.save(Check(action.key, None), action):
            return action
        return await self.records.get(Action, action_id) or action

    async def _summary(self, preview: Preview, asker: Asker, scope: dict[str, Any], shown: dict[str, Any]) -> str:
        """Labels are looked up only where they are shown. They reach neither the effect nor what makes it stale."""
        tool, template = preview.tool, preview.spec.summary
        labelled = partial(labels_of, self.runners, tool, asker.caller, asker.language, preview.arguments)
        if not template:
            return _plain_summary(tool, shown, await labelled(shown.keys()), asker.language)
        named = words_in(in_language(template, asker.language))
        if "labels" not in named or "labels" in scope:  # a workspace's own name keeps its meaning
            return render(template, scope)
        return render(template, scope | {"labels": preview.arguments | await labelled(named & tool.parameters.keys())})

    async def _cause_for_staff(self, action: Action, spec: ActionSpec, scope: dict[str, Any]) -> Cause | None:
        zone = self.runners.workspace.config.zone
        return cause_in_tool(spec, scope) or await cause_for_staff(self.records.store, action, spec.daily_limit, zone)

    async def _rejected_before(self, action: Action, caller: Caller) -> str | None:
        recent = await recent_actions(self.records, caller)
        same = (each for each in recent if each.tool == action.tool and each.holds & action.holds)
        return next((each.id for each in same if each.was_rejected_by_staff), None)

    def _fit_money(self, preview: Preview, asker: Asker, currency: str) -> None:
        """An amount is in the preview's currency, and has exactly its decimals."""
        for name, amount in preview.arguments.items():
            if amount is not None and preview.tool.parameters[name].type == "money":
                unit = Decimal(1).scaleb(-get_currency_precision(currency))
                fitted = [item.quantize(unit) for item in items_of(amount)]
                preview.arguments[name] = fitted if name in preview.tool.lists else fitted[0]
                if asker.currency not in (None, currency):
                    raise RefusedValue(self.phrases.say(asker.language, "other_currency", currency=currency), name)
                if preview.arguments[name] != amount:
                    raise RefusedValue(self.phrases.say(asker.language, "amount_too_fine", currency=currency), name)


def _on_one_line(values: dict[str, Any], names: Iterable[str]) -> dict[str, Any]:
    """With its line breaks, an argument could forge lines of a summary."""
    return values | {n: " ".join(text.split()) for n in names if isinstance(text := values[n], str) and "\n" in text}


def _still_stands(earlier: Action, again: Action) -> bool:
    return earlier.status == "pending" and earlier.expires_at > now() and earlier.destination in ("", again.destination)


def _plain_summary(tool: Tool, shown: dict[str, Any], labels: dict[str, Any], language: str) -> str:
    def worded(name: str, item: Any) -> Any:
        is_moment = tool.parameters[name].type == "datetime" and MASK not in item
        return format_moment(datetime.fromisoformat(item), language) if is_moment else item

    values = {name: format_list((worded(name, item) for item in items_of(v)), language) for name, v in shown.items()}
    values |= {name: format_list(items_of(label), language) for name, label in labels.items()}
    names = {name: ID_SUFFIX.sub(r"\1", name) if name in labels else name for name in values}
    details = ", ".join(f"{names[name].replace('_', ' ')}: {value}" for name, value in values.items())
    title = tool.title_in(language)
    return title[0].upper() + title[1:] + (f" ({details})" if details else "")
