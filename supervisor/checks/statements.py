"""What one SQL statement would do, found out without running its effect."""

import logging
import re
import sqlite3
from collections.abc import Mapping
from typing import Any

import sqlglot
from sqlalchemy import Connection, exc
from sqlglot import exp

from supervisor.runners.databases import execute
from supervisor.workspace.sql_text import SQL_COMMENTS_AND_STRINGS, bound_names

DIALECTS = {"sqlite": "sqlite", "postgresql": "postgres", "mysql": "mysql", "mariadb": "mysql", "mssql": "tsql"}
EXAMINED = ("sqlite", "postgresql")
WRITING_WORDS = re.compile(
    r"(?i)\s*(insert|update|delete|replace|merge|create|drop|alter|truncate|grant|revoke|vacuum|attach|copy)\b"
)
FOR_THE_SESSION = re.compile(
    r"(?i)^\s*set\s+(?!\s|(local|transaction|constraints)\b)|\bpg_(try_)?advisory_lock|\bset_config\b[^)]*,\s*false"
)
# A stand-in NULL has no type, which PostgreSQL may need. The real value will have one.
UNTYPED_PARAMETER = ("42P18", "42725", "42P08")
SQLITE_STEPS = 5_000_000


def writes(sql: str, backend: str) -> bool:
    if any(WRITING_WORDS.match(statement) for statement in _bare(sql).split(";")):
        return True
    logging.getLogger("sqlglot").setLevel(logging.ERROR)
    try:
        trees = sqlglot.parse(sql, DIALECTS.get(backend))
    except sqlglot.errors.SqlglotError:
        return False  # the database's own parser has the last word
    return any(tree.find(exp.Insert, exp.Update, exp.Delete, exp.Merge, exp.Into) for tree in trees if tree)


def is_one_statement(sql: str) -> bool:
    return ";" not in _bare(sql).rstrip("; \t\r\n")


def outlives_its_transaction(sql: str) -> bool:
    return bool(FOR_THE_SESSION.search(_bare(sql)))


def try_out(connection: Connection, sql: str, values: Mapping[str, Any], *, is_query: bool) -> list[str] | None:
    """A query's columns, where they can be known. Raises the database's own error where the statement does not fit."""
    scope = dict.fromkeys(bound_names(sql)) | dict(values)
    try:
        if connection.dialect.name == "sqlite":
            execute(connection, f"EXPLAIN {sql}", scope).close()
            return _sqlite_columns(connection, sql, scope) if is_query else None
        connection.exec_driver_sql("SET TRANSACTION READ ONLY")
        connection.exec_driver_sql("SET LOCAL statement_timeout = '10s'")
        if not re.match(r"(?i)[\s(]*(select|with|values|table|insert|update|delete|merge)\b", _bare(sql)):
            return None  # EXPLAIN takes nothing else, a CALL for one
        execute(connection, f"EXPLAIN (ANALYZE false) {sql}", scope).close()
        if not is_query:
            return None
        with execute(
            connection, f"SELECT * FROM (\n{sql[: len(_bare(sql).rstrip('; '))]}\n) q LIMIT 0", scope
        ) as empty:
            return list(empty.keys())
    except exc.DBAPIError as error:
        if getattr(error.orig, "sqlstate", None) in UNTYPED_PARAMETER:
            return None
        raise
    finally:
        connection.rollback()


def _sqlite_columns(connection: Connection, sql: str, scope: Mapping[str, Any]) -> list[str] | None:
    """The query itself is started, since as a subquery its columns can be named differently."""
    driver = connection.connection.driver_connection
    assert isinstance(driver, sqlite3.Connection)
    driver.set_progress_handler(lambda: 1, SQLITE_STEPS)
    try:
        with execute(connection, sql, scope) as result:
            return list(result.keys()) if result.returns_rows else None
    except exc.DBAPIError:
        return None  # it is slow, or it cannot run on stand-in values
    finally:
        driver.set_progress_handler(None, 0)


def _bare(sql: str) -> str:
    """Of the same length, on one line, with comments blanked and strings filled in."""
    inert = SQL_COMMENTS_AND_STRINGS.sub(lambda m: ("'" if m[0].startswith("'") else " ") * len(m[0]), sql)
    return re.sub(r"\s", " ", inert)
