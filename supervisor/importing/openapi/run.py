"""Imports one OpenAPI file into a workspace. An operation that cannot be imported does not hold up the others."""

import re
from collections import Counter
from dataclasses import replace
from pathlib import Path

from supervisor.caller import Access
from supervisor.errors import SetupError
from supervisor.importing.drafts import NotImported
from supervisor.importing.openapi.inputs import snake_case
from supervisor.importing.openapi.operations import METHODS, Operation, draft_of
from supervisor.importing.openapi.service import ADDRESS, Service, service_of
from supervisor.importing.openapi.spec import Spec, TooInvolved, object_of, text_of
from supervisor.importing.target import Report, Target
from supervisor.values import digest
from supervisor.workspace.base import UNDECIDED
from supervisor.workspace.spelling import likely

MAX_OPERATIONS = 20_000
LONGEST_NAME = 64


def import_spec(file: Path, target: Target, wanted: list[str], url: str | None, who: list[str]) -> Report:
    if url and not ADDRESS.fullmatch(url):
        raise SetupError("--url must be http(s)://HOST, with or without a path, and with no password or query.")
    access, spec, report = _access(who), Spec(file), target.report
    unread: list[str] = []
    operations = _operations(file, spec, unread)
    if wanted:
        operations = _named(operations, wanted, report.failures)
    if not wanted or report.failures:
        report.failures += unread
    imported: list[tuple[Operation, Service]] = []
    for operation in operations:
        try:
            spec.begin_operation()
            servers = operation.keys.get("servers") or operation.shared.get("servers")
            service = service_of(spec, operation.keys | {"servers": servers}, url)
            target.add_tool(draft_of(spec, operation, service, target.config, access))
            imported.append((operation, service))
        except (NotImported, TooInvolved) as cause:
            report.failures.append(f"{operation.place}: {operation.name} is not imported: {cause}")
    if imported:
        target.add_config([operation.description for operation, _ in imported[:20]])
        report.lines += _next_steps([service for _, service in imported], len(operations), access)
    return report


def _access(who: list[str]) -> Access | None:
    if who in (["own"], ["signed_in"]):
        return "own" if who == ["own"] else "signed_in"
    if {"own", "signed_in", "public", UNDECIDED} & {each.lower() for each in who} or any("," in each for each in who):
        raise SetupError("--access takes own, signed_in, or one role each time. Only a tool's file makes it public.")
    return who or None


def _operations(file: Path, spec: Spec, unread: list[str]) -> list[Operation]:
    paths, found = spec.root.get("paths"), []
    for path, item in paths.items() if isinstance(paths, dict) else ():
        if not isinstance(path, str) or path.startswith("x-"):
            continue
        try:
            spec.begin_operation()
            shared = spec.resolved(item)
            for key in shared:
                if (method := text_of(key).lower()) in METHODS:
                    keys = object_of(shared[key])
                    found.append(Operation(_name(text_of(keys.get("operationId"))), method, path, keys, shared))
        except (NotImported, TooInvolved) as cause:
            unread.append(f"{text_of(path, 200)}: not imported: {cause}")
        if len(found) > MAX_OPERATIONS:
            raise SetupError(f"{file}: is over the limit of {MAX_OPERATIONS:,} operations.")
    if not found and not unread:
        raise SetupError(f"{file}: has no operation under `paths`.")
    for rename in (_name_by_place, _name_with_digest):
        uses = Counter(operation.name for operation in found)
        found = [each if each.name and uses[each.name] == 1 else replace(each, name=rename(each)) for each in found]
    return found


def _name(words: str) -> str:
    """Empty where the words give no name that says the same."""
    name = snake_case(words)
    if not words.isascii() or not re.match("[a-z]", name):
        return ""
    return name if len(name) <= LONGEST_NAME else f"{name[: LONGEST_NAME - 7]}_{digest(name)[:6]}"


def _name_by_place(operation: Operation) -> str:
    return _name(snake_case(f"{operation.method} {operation.path[:500]}"))


def _name_with_digest(operation: Operation) -> str:
    return f"{operation.name[: LONGEST_NAME - 7]}_{digest(ascii(operation.path))[:6]}"


def _named(operations: list[Operation], wanted: list[str], failures: list[str]) -> list[Operation]:
    def names(operation: Operation) -> set[str]:
        return {operation.name, text_of(operation.keys.get("operationId"))}

    known = {name for operation in operations for name in names(operation)}
    failures += [f"There is no operation named {name}.{likely(name, known)}" for name in wanted if name not in known]
    return [operation for operation in operations if not names(operation).isdisjoint(wanted)]


def _next_steps(services: list[Service], tried: int, access: Access | None) -> list[str]:
    hosts = dict.fromkeys(url for each in services for url in (each.url, each.oauth.get("token_url")) if url)
    variables = {name: holds for service in services for name, holds in service.variables.items()}
    lines = ["", f"Imported {len(services):,} of {tried:,}. They call {', '.join(hosts)}.", "Next:"]
    if not access:
        lines += [
            f"- Each file has `access: {UNDECIDED}`, and the workspace does not load until you have said whose data",
            "  it is: own, signed_in or a list of roles. Delete the files that you do not need.",
        ]
    lines += [f"- Set {name} to {holds}." for name, holds in variables.items()]
    return [*lines, "- List the tools in files under agents/, give them `examples`, and run `supervisor check`."]
