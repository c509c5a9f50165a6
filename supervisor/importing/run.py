"""Imports one script into a workspace. A function that cannot be imported does not hold up the others."""

import logging
import re
from dataclasses import dataclass, field
from pathlib import Path

from sqlglot import Dialect

from supervisor.errors import SetupError
from supervisor.importing.functions import Function, NotImported, parse_function
from supervisor.importing.scripts import read_statements
from supervisor.importing.tool_files import FOR_REVIEW, ToolFile, tool_file
from supervisor.settings import Settings
from supervisor.workspace.agents import HANDOFF
from supervisor.workspace.base import expand
from supervisor.workspace.config import Config
from supervisor.workspace.documents import Document
from supervisor.workspace.loading import CONFIG

DIALECTS = {"postgresql": "postgres", "mariadb": "mysql", "mssql": "tsql"}
"""sqlglot's names, where they are not SQLAlchemy's."""


@dataclass
class Report:
    dialect: str
    written: list[ToolFile] = field(default_factory=list)
    unchanged: list[ToolFile] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)


def import_script(file: Path, settings: Settings, dialect: str | None) -> Report:
    """Only supervisor.yaml is read, since an agent may already list the tools that are about to be written."""
    root = settings.workspace or Path.cwd()
    if not (root / CONFIG).is_file():
        raise SetupError(f"{root} is not a workspace: it has no {CONFIG}. `supervisor init DIR` writes one.")
    config = Document.read(root / CONFIG, CONFIG).parse(Config)
    report = Report(_dialect(dialect, config, settings))
    if not (statements := read_statements(file)):
        raise SetupError(f"{file}: has no CREATE FUNCTION statement.")
    logging.getLogger("sqlglot").setLevel(logging.ERROR)  # the report says what it could not read
    functions: dict[str, tuple[str, Function]] = {}
    for statement in statements:
        try:
            function = parse_function(statement, config)
            functions[function.full_name.lower()] = statement.place, function  # a later one replaces an earlier
        except NotImported as cause:
            report.failures.append(f"{statement.place}: not imported: {cause}")
    for place, function in functions.values():
        try:
            made = tool_file(function, report.dialect)
            (report.written if _write(root / "tools", function.name, made) else report.unchanged).append(made)
        except NotImported as cause:
            report.failures.append(f"{place}: {function.name} is not imported: {cause}")
    return report


def _dialect(named: str | None, config: Config, settings: Settings) -> str:
    if not named:
        try:
            main = config.databases.get("main")
            url = settings.database_url or expand(main.url if main and main.url else "sqlite")
        except SetupError as error:
            raise SetupError(f"The database main: {error}. Set it, or give --dialect.") from None
        named = re.split(r"\W", url)[0]
    dialect = DIALECTS.get(named.lower(), named.lower())
    if not dialect or not Dialect.get(dialect):
        raise SetupError("That SQL dialect is not known. Give --dialect sqlite, postgres, mysql or databricks.")
    return dialect


def _write(folder: Path, name: str, made: ToolFile) -> bool:
    """False where the very same file is there already."""
    if name in (HANDOFF, "message"):
        raise NotImported("that name is reserved.")
    folder.mkdir(exist_ok=True)
    target, content = folder / made.name, made.text.encode()
    if target.is_file() and target.read_bytes() == content:
        return False
    defines = re.compile(rb"^(?:async )?def %b\(" % name.encode(), re.MULTILINE)
    taken = [name + suffix for suffix in (".yaml", ".yml", ".py", FOR_REVIEW)]
    for other in folder.glob("[!._]*"):
        if other.name.lower() in taken or (other.suffix == ".py" and defines.search(other.read_bytes())):
            raise NotImported(f"tools/{other.name} has that name, and is left as it is.")
    with target.open("xb") as written:
        written.write(content)
    return True
