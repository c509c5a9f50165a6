"""What one message says of one tool's parameters, and the sheet on which that is worked out."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from supervisor.dialogue.state import Doubt
from supervisor.languages import Words
from supervisor.understanding.tagging.heads import Mark, Tags
from supervisor.understanding.values.references import Reference
from supervisor.understanding.values.scan import Scan
from supervisor.understanding.values.vocabulary import Vocabulary
from supervisor.workspace.tools import Tool


@dataclass
class Reading:
    values: dict[str, Any] = field(default_factory=dict)
    references: dict[str, Reference] = field(default_factory=dict)
    unclear: set[str] = field(default_factory=set)
    doubts: dict[str, Doubt] = field(default_factory=dict)
    """Of some that are unclear: what can be offered, or the half of a datetime that was understood."""
    currency: str | None = None
    rest: str = ""
    """The words that gave no value."""
    left_out: list[str] = field(default_factory=list)
    """Wishes that no parameter holds."""

    is_taken_whole: bool = False
    """The whole message stands for a name that nothing in it was found to be."""

    def __bool__(self) -> bool:
        return bool(self.values or self.references or self.unclear)


@dataclass(kw_only=True)
class Sheet:
    tool: Tool
    vocabulary: Vocabulary
    text: str
    """As it was typed. `scan` has the same positions, with plain characters."""
    scan: Scan
    known: Mapping[str, Any]
    asked: str | None
    tags: Tags | None = None
    reading: Reading = field(default_factory=Reading)
    is_spent: bool = False
    """All its words went to give the value that was asked for, by their meaning."""

    @property
    def words(self) -> Words:
        return self.vocabulary.words

    def is_taught(self, name: str) -> bool:
        return name in self.vocabulary.taught(self.tool)

    def is_free(self, start: int, end: int) -> bool:
        """Whether no value has taken any of these words."""
        return all(
            left != " " or typed.isspace()
            for left, typed in zip(self.scan.text[start:end], self.text[start:end], strict=True)
        )

    def marks(self, name: str) -> list[Mark]:
        marks = self.tags.marks if self.tags else []
        return [mark for mark in marks if mark.label == name and self.is_free(mark.start, mark.end)]

    def share(self, name: str, start: int, end: int) -> float:
        return self.tags.share(name, start, end) if self.tags else 0
