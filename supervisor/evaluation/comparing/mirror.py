"""Keeps the scratch store's actions as the real ones stood at each turn, whoever decided them."""

from dataclasses import dataclass, field

from supervisor.actions.record import RECENT, Action, actions_of
from supervisor.desk.episode import Episode, Moment
from supervisor.evaluation.disarming import LEDGER
from supervisor.gate.gate import Gate
from supervisor.store.ids import stamp
from supervisor.store.records import Records
from supervisor.values import freeze

STANDING = {"status", "approver", "needs_staff", "result", "decided_at", "decided_by", "expires_at"}


@dataclass
class Mirror:
    real: Records
    gate: Gate
    episode: Episode
    _twins: dict[str, str] = field(default_factory=dict)
    """The id of each stored action's copy."""

    async def bring_to(self, moment: Moment) -> list[Action]:
        """Gives the copies. They include the user's recent actions from other conversations."""
        until, scratch = stamp(moment.turn.created_at.timestamp()), self.gate.records
        recent, _ = await self.real.page(Action, actions_of(moment.turn.user), limit=RECENT, cursor=until)
        known = [action for name, action in self.episode.actions.items() if name in self._twins]
        copies = []
        for action in {each.id: each for each in [*known, *recent] if each.turn_id != moment.turn.id}.values():
            then = self.episode.standing(action, moment.at)
            twin = await scratch.get(Action, self._twins.get(action.id, "")) or await self._copy_of(then)
            copy = twin.changed(**{name: getattr(then, name) for name in STANDING}, guest=moment.caller.guest)
            if copy != twin:
                await scratch.save(copy)
            self._twins[action.id] = copy.id
            copies.append(copy)
        return copies

    def pair(self, stored: list[Action], replayed: list[Action]) -> None:
        self._twins |= {real.id: twin.id for real, twin in zip(stored, replayed, strict=True)}

    async def clear(self) -> None:
        """The user's next conversation may be an earlier one."""
        scratch, index = self.gate.records, actions_of(self.episode.conversation.user)
        while actions := (await scratch.page(Action, index, limit=200))[0]:
            await scratch.save(*(operation for action in actions for operation in scratch.removing(action)))

    async def _copy_of(self, action: Action) -> Action:
        """Filed as a proposal is, so that the same request finds it again."""
        workspace = self.gate.workspace
        fields = {"database": LEDGER, "ledger_id": "", "destination": "", "sealed": "", "conversations": []}
        copy = Action.model_validate(
            dict(action) | fields | {"fingerprint": workspace.fingerprints.get(action.tool, "")}
        )
        if action.status != "pending" or not (arguments := self._typed_arguments(action)):
            await self.gate.records.save(copy)
            return copy
        return await self.gate.proposals.file(
            copy.changed(frozen_arguments=arguments, ledger_step=0), self.gate.records
        )

    def _typed_arguments(self, action: Action) -> str:
        """A finished action keeps them only as they are shown."""
        workspace, given = self.gate.workspace, action.arguments
        try:
            parameters = workspace.tools[action.tool].parameters.items()
            return freeze({n: p.check(given[n], workspace.config.zone) if n in given else None for n, p in parameters})
        except (KeyError, ValueError):
            return ""
