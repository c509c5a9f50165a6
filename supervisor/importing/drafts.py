"""A tool's file before it is written, and the source that it is made from."""

import io
import re
import stat
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pydantic import ValidationError
from ruamel.yaml import YAML
from ruamel.yaml.scalarstring import LiteralScalarString

from supervisor.errors import SetupError
from supervisor.workspace.config import Config
from supervisor.workspace.references import RESERVED
from supervisor.workspace.tools import Tool

TEMPLATE_WORDS = {"and", "or", "not", "in", "is", "if", "else", "true", "false", "none", "self"}


class NotImported(Exception):
    """The message says why, and what to do."""


@dataclass
class Draft:
    name: str
    suffix: str
    text: str
    notes: list[str] = field(default_factory=list)

    @property
    def file(self) -> str:
        return self.name + self.suffix


def read_source(file: Path, most_bytes: int) -> str:
    if not stat.S_ISREG(file.stat().st_mode):
        raise SetupError(f"{file}: is not a file.")
    if file.stat().st_size > most_bytes:
        raise SetupError(f"{file}: is over the limit of {most_bytes:,} bytes.")
    try:
        if "\0" not in (text := file.read_text(encoding="utf-8-sig")):
            return text
    except UnicodeDecodeError:
        pass
    raise SetupError(f"{file}: is not UTF-8 text. Save it as UTF-8.")


def free_name(name: str, config: Config) -> str:
    """For a parameter: one that means nothing else in a template."""
    return f"{name}_value" if name in RESERVED | TEMPLATE_WORDS or name in config.values else name


def check_tool(name: str, keys: dict[str, Any]) -> None:
    try:
        Tool.model_validate(keys | {"name": name})
    except ValidationError as error:
        first = error.errors()[0]
        place, cause = ".".join(map(str, first["loc"])), first["msg"].removeprefix("Value error, ")
        raise NotImported(f"{place}: {cause}." if place else f"{cause}.") from None


def as_yaml(keys: dict[str, Any], comments: list[str]) -> str:
    yaml, written = YAML(), io.StringIO()
    yaml.width = 100_000
    yaml.indent(sequence=4, offset=2)
    yaml.representer.ignore_aliases = lambda value: True
    yaml.dump({key: _as_block(value) for key, value in keys.items() if value not in (None, "", [])}, written)
    return as_comments(comments) + written.getvalue()


def _as_block(value: Any) -> Any:
    has_lines = isinstance(value, str) and "\n" in value and value.replace("\n", "").isprintable()
    return LiteralScalarString(value) if has_lines else value


def as_comments(lines: list[str]) -> str:
    # Python takes `coding:` in a first line for the name of the file's encoding.
    return "".join(f"# {re.sub('(?<=coding)(?=[:=])', ' ', one_line(line))}\n" for line in lines)


def one_line(text: str) -> str:
    return "".join(filter(str.isprintable, " ".join(text.split())))
