"""A store's contents as they are copied to another store, whatever kind either is."""

from pydantic import BaseModel, ConfigDict, Field

from supervisor.errors import SetupError

RESTORING = "restore:unfinished"
"""Stands in a store from before a restore's first write until after its last."""
RESTORED = "restore:as-of"
"""When the backup was begun. It stands until the store has been brought up to the ledger."""

Expiry = float | None
"""Seconds since the epoch, so that the time which a backup spends on a shelf counts towards the retention."""


class Portion(BaseModel):
    """Loaded in order, portions make the store as it was at one moment. A later one overrules an earlier one."""

    model_config = ConfigDict(extra="forbid")

    values: list[tuple[str, str, Expiry]] = Field(default_factory=list)
    """Key and value. A counter is a value too."""
    logs: list[tuple[str, int, list[str], Expiry]] = Field(default_factory=list)
    """Key, position, and the entries from there. Position 0 begins the log anew."""
    members: list[tuple[str, str, Expiry]] = Field(default_factory=list)
    """Index and member."""
    deleted: list[str] = Field(default_factory=list)
    """Keys of any kind."""
    unindexed: list[tuple[str, str]] = Field(default_factory=list)

    def __len__(self) -> int:
        return len(self.values) + len(self.members) + sum(len(entries) for _, _, entries, _ in self.logs)


def refuse_unfinished_restore(mark: str | None) -> None:
    if mark is not None:
        raise SetupError(
            "A restore into this store has not finished, so it holds only a part of the backup. "
            "Run `supervisor restore` again.",
            code="unfinished_restore",
        )
