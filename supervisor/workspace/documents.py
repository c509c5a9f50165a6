"""Reads one YAML file into a model, and words its mistakes with file, line and cause."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from ruamel.yaml import YAML, __version__
from ruamel.yaml.error import MarkedYAMLError, YAMLError
from ruamel.yaml.reader import ReaderError

from supervisor.errors import WorkspaceError
from supervisor.parsed import parsed_once
from supervisor.workspace.causes import QUOTE, Location, causes, syntax_cause
from supervisor.workspace.spelling import likely

__all__ = ["Document", "Location", "likely"]

M = TypeVar("M", bound=BaseModel)
MAX_BYTES = 2_000_000
MAX_VALUES = 100_000
MAX_DEPTH = 40


@dataclass(frozen=True)
class Document:
    label: str
    content: Any
    first_line: int = 1

    @classmethod
    def read(cls, file: Path, label: str) -> "Document":
        try:
            if file.stat().st_size > MAX_BYTES:
                raise WorkspaceError(f"{label}: is over the limit of {MAX_BYTES:,} bytes.")
            return cls(label, YAML().load(content := file.read_bytes()))
        except OSError as error:
            raise WorkspaceError(f"{label}: {error.strerror}.") from None
        except MarkedYAMLError as error:
            # An open quote or bracket is noticed lines later than where it is.
            unclosed = "flow" in str(error.context) or "quoted" in str(error.context) or "key" in str(error.context)
            mark = error.context_mark if unclosed and error.context_mark else error.problem_mark
            row = mark.line if mark else 0
            pasted = "\N{NO-BREAK SPACE}".encode() in b"".join(content.splitlines()[row : row + 1])
            cause = "holds a no-break space, as from a web page. Type a plain one." if pasted else syntax_cause(error)
            raise WorkspaceError(f"{label}:{row + 1}: {cause}") from None
        except ReaderError as error:
            line = content[: error.position].count(b"\n") + 1
            raise WorkspaceError(f"{label}:{line}: is not plain UTF-8 text. Save it as UTF-8.") from None
        except (YAMLError, ValueError, TypeError, RecursionError) as error:
            cause = str(error).partition("\n")[0]
            raise WorkspaceError(f"{label}: cannot be read as YAML: {cause}.") from None

    @classmethod
    def recalled(cls, file: Path, label: str) -> "Document":
        """From the cache where it can be. It knows no line numbers, so `read` it to word a mistake."""

        def plain() -> Any:
            document = cls(label, YAML().load(content))
            return document._plain(document.content, iter(range(MAX_VALUES)), 0)

        with suppress(OSError, YAMLError, ValueError, TypeError, RecursionError):
            if file.stat().st_size <= MAX_BYTES:
                content = file.read_bytes()
                return cls(label, parsed_once(content, f"plain {__version__}", plain))
        return cls.read(file, label)

    def parse(self, model: type[M], **given: Any) -> M:
        """`given` is what the file's place says, such as its name."""
        if not isinstance(self.content, dict):
            raise WorkspaceError(self.mistake((), "must hold `key: value` lines."))
        fields = self._plain(self.content, iter(range(MAX_VALUES)), 0)
        if clash := next((key for key, value in given.items() if fields.get(key, value) != value), None):
            raise WorkspaceError(self.mistake([clash], f"must be {given[clash]}, as the file is named."))
        try:
            return model.model_validate(fields | given)
        except ValidationError as error:
            found = {self._written(at, cause): cause for at, cause in reversed(list(causes(model, error.errors())))}
            lines = (self.mistake(at, found[at]) for at in sorted(found, key=self._line))
            raise WorkspaceError("\n".join(lines)) from None

    def mistake(self, location: Location, cause: str) -> str:
        path = ".".join(str(step) for step in location if step != "")
        return f"{self.label}:{self._line(location)}: {path + ': ' if path else ''}{cause}"

    def _line(self, location: Location) -> int:
        line, node = self.first_line, self.content
        for step in location:
            if not hasattr(node, "lc") or step not in (node.lc.data or {}):
                break
            line, node = node.lc.data[step][0] + 1, node[step]
        return line

    def _written(self, location: Location, cause: str) -> tuple[str | int, ...]:
        """Without the steps that a short form, or pydantic, adds to what the file says."""
        steps, node = [], self.content
        for step in location:
            if isinstance(node, dict | list) and step in (node if isinstance(node, dict) else range(len(node))):
                steps.append(step)
                node = node[step]  # type: ignore[index]
            elif not steps or (step == location[-1] and cause == "is required."):
                steps.append(step)
        return tuple(steps)

    def _plain(self, node: Any, allowance: Any, depth: int) -> Any:
        """Ordinary values in place of the parser's, within limits, since aliases can multiply a small file."""
        if next(allowance, None) is None or depth > MAX_DEPTH:
            raise WorkspaceError(f"{self.label}: has over {MAX_VALUES:,} values or {MAX_DEPTH} levels.")
        if isinstance(node, dict):
            if any(isinstance(key, Mapping) for key in node):
                raise WorkspaceError(f"{self.label}:{node.lc.line + 1}: is not valid YAML. {QUOTE}")  # type: ignore[attr-defined]
            return {key: self._plain(value, allowance, depth + 1) for key, value in node.items()}
        if isinstance(node, list):
            return [self._plain(value, allowance, depth + 1) for value in node]
        return next((kind(node) for kind in (bool, int, float, str) if isinstance(node, kind)), node)
