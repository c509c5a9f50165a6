"""Imports one script into a workspace. A function that cannot be imported does not hold up the others."""

import logging
import re
import shlex
from pathlib import Path

from sqlglot import Dialect

from supervisor.errors import SetupError
from supervisor.importing.drafts import NotImported
from supervisor.importing.target import Report, Target, language_of
from supervisor.importing.uc.agents import add_agents
from supervisor.importing.uc.functions import Function, parse_function
from supervisor.importing.uc.scripts import Statement, read_statements
from supervisor.importing.uc.tables import seed_of
from supervisor.importing.uc.tool_files import ACCESS, draft_of
from supervisor.settings import Settings
from supervisor.workspace.base import expand
from supervisor.workspace.config import Config

DIALECTS = {"postgresql": "postgres", "mariadb": "mysql", "mssql": "tsql"}
"""sqlglot's names, where they are not SQLAlchemy's."""
SEED = "database/seed.sql"


def import_script(file: Path, settings: Settings, dialect: str | None, *, is_reviewed: bool) -> Report:
    target = Target(settings.workspace)
    report, dialect = target.report, _dialect(dialect, target.config, settings)
    statements = read_statements(file)
    if not any(statement.is_function for statement in statements):
        raise SetupError(f"{file}: has no CREATE FUNCTION statement.")
    logging.getLogger("sqlglot").setLevel(logging.ERROR)  # the report says what it could not read
    script: dict[str, Function] = {}
    places, imported = {}, []
    for statement in (statement for statement in statements if statement.is_function):
        try:
            function = parse_function(statement, target.config)
            key = function.full_name.lower()
            script[key], places[key] = function, statement.place  # a later one replaces an earlier
        except NotImported as cause:
            report.failures.append(f"{statement.place}: not imported: {cause}")
    for key, function in script.items():
        try:
            target.add_tool(draft_of(function, script, dialect, is_reviewed=is_reviewed))
            imported.append(function)
        except NotImported as cause:
            report.failures.append(f"{places[key]}: {function.name} is not imported: {cause}")
    if imported:
        add_agents(target, imported)
        lacks_data = target.is_new and not settings.database_url
        is_seeded = lacks_data and dialect == "sqlite" and _add_seed(target, statements)
        seeded = {"databases": {"main": {"seed": SEED}}} if is_seeded else {}
        target.add_config([function.manual["description"] for function in imported], **seeded)
        report.lines += _next_steps(target, imported, dialect, lacks_data=lacks_data and not is_seeded)
    return report


def _add_seed(target: Target, statements: list[Statement]) -> bool:
    on_tables = [statement for statement in statements if not statement.is_function]
    if not on_tables or (target.root / SEED).exists():
        return False
    try:
        target.write(SEED, seed_of(on_tables))
    except NotImported as cause:
        target.report.lines.append(f"The script's tables are not copied: {cause}")
        return False
    return True


def _next_steps(target: Target, imported: list[Function], dialect: str, *, lacks_data: bool) -> list[str]:
    lines = [""]
    if untied := [function.name for function in imported if not function.is_tied_to_user]:
        lines += [f"Not yet tied to a user: {', '.join(untied)}.", "Whoever may call these can read anyone's rows."]
    lines += [
        f"SQL is written for {dialect}. Each tool has `access: [{ACCESS}]`, so no customer can call it.",
        "To open one to them, limit its query with :user_id, set `access: own`, and run `supervisor check`.",
    ]
    language = language_of([function.manual["description"] for function in imported])
    if language and language not in target.config.languages:
        lines.append(f"To answer in the comments' language, add {language} to `languages` in supervisor.yaml.")
    if lacks_data and any(not isinstance(function.body, str) for function in imported):
        lines.append("The queries need your tables: set SUPERVISOR_DATABASE_URL, to a database of that kind.")
    serve = shlex.join(["supervisor", "serve", "--workspace", str(target.root)])
    return [*lines, "", f"To try it: {serve}", f"and beside that: supervisor chat --user me --role {ACCESS}"]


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
