"""Why sign-in by code is off, or would find no one."""

from collections.abc import Iterator

from sqlalchemy import Connection, exc

from supervisor.checks.findings import CONFIG, Finding, warning
from supervisor.checks.statements import try_out
from supervisor.runners.databases import cause_of
from supervisor.runners.email import NO_SERVER
from supervisor.workspace.config import Config

AT = ["sign_in"]


def sign_in_is_off(config: Config, *, can_mail: bool) -> Iterator[Finding]:
    if config.sign_in and not (config.guests and can_mail):
        cause = NO_SERVER if config.guests else "it is guests who sign in. Add `guests: true`."
        yield warning(CONFIG, AT, f"sign-in by code is off, because {cause}")


def sign_in_query(config: Config, database: str, connection: Connection) -> Iterator[Finding]:
    if not config.sign_in or config.sign_in.database != database:
        return
    try:
        found = try_out(connection, config.sign_in.without_case, {"email": "name@example.com"}, is_query=True)
    except exc.SQLAlchemyError as error:
        yield Finding(CONFIG, AT, f"does not fit the database {database}: {cause_of(error).rstrip('.')}.")
        return
    if not (columns := {name.lower() for name in found or ()}):
        return
    if "user_id" not in columns:
        yield Finding(CONFIG, AT, "gives no column named user_id. Write `SELECT id AS user_id`.")
    for name, path in config.claims.items():
        if {name.lower(), path.lower()}.isdisjoint({"email", *columns}):
            yield warning(CONFIG, AT, f"gives no column named {name}, so that claim is empty after sign-in by code.")
