"""Reads one YAML file into a model, and words its mistakes with file, line and cause."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails
from ruamel.yaml import YAML
from ruamel.yaml.error import MarkedYAMLError, YAMLError

from supervisor.errors import WorkspaceError
from supervisor.workspace.base import Format

M = TypeVar("M", bound=BaseModel)
Location = Sequence[str | int]
MAX_BYTES = 2_000_000
MAX_VALUES = 100_000
MAX_DEPTH = 40


def likely(word: object, known: Iterable[str]) -> str:
    close = get_close_matches(str(word).lower(), list(known), n=1)
    return f" Did you mean `{close[0]}`?" if close else ""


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
            return cls(label, YAML().load(file.read_bytes()))
        except OSError as error:
            raise WorkspaceError(f"{label}: {error.strerror}.") from None
        except MarkedYAMLError as error:
            line = error.problem_mark.line + 1 if error.problem_mark else 1
            advice = "Indent with spaces, and quote text that starts with { or holds a colon."
            raise WorkspaceError(f"{label}:{line}: is not valid YAML: {error.problem}. {advice}") from None
        except (YAMLError, ValueError, TypeError, RecursionError) as error:
            cause = str(error).partition("\n")[0]
            raise WorkspaceError(f"{label}: cannot be read as YAML in UTF-8: {cause}") from None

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
            raise WorkspaceError("\n".join(self.mistake(e["loc"], _cause(e)) for e in error.errors())) from None

    def mistake(self, location: Location, cause: str) -> str:
        line, node = self.first_line, self.content
        for step in location:
            if not hasattr(node, "lc") or step not in (node.lc.data or {}):
                break
            line, node = node.lc.data[step][0] + 1, node[step]
        path = ".".join(str(step) for step in location if step != "")
        return f"{self.label}:{line}: {path + ': ' if path else ''}{cause}"

    def _plain(self, node: Any, allowance: Any, depth: int) -> Any:
        """Ordinary values in place of the parser's, within limits, since aliases can multiply a small file."""
        if next(allowance, None) is None or depth > MAX_DEPTH:
            raise WorkspaceError(f"{self.label}: has over {MAX_VALUES:,} values or {MAX_DEPTH} levels.")
        if isinstance(node, dict):
            if any(isinstance(key, dict) for key in node):
                raise WorkspaceError(f"{self.label}:{node.lc.line + 1}: quote text that starts with {{{{.")  # type: ignore[attr-defined]
            return {key: self._plain(value, allowance, depth + 1) for key, value in node.items()}
        if isinstance(node, list):
            return [self._plain(value, allowance, depth + 1) for value in node]
        return next((kind(node) for kind in (bool, int, float, str) if isinstance(node, kind)), node)


def _cause(error: ErrorDetails) -> str:
    if error["type"] == "extra_forbidden":
        keys = {field.alias or name for model in Format.__subclasses__() for name, field in model.model_fields.items()}
        return "is not a known key here." + likely(error["loc"][-1], keys - {error["loc"][-1]})
    if error["type"] == "missing":
        return "is required."
    options = error.get("ctx", {}).get("expected", "").split("'")[1::2] if error["type"] == "literal_error" else []
    return error["msg"].removeprefix("Value error, ").rstrip(".") + "." + likely(error["input"], options)
