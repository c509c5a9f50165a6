"""One operation as the text of a tool file."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from urllib.parse import quote, unquote

from supervisor.caller import Access
from supervisor.importing.drafts import Draft, NotImported, as_yaml, check_tool
from supervisor.importing.openapi.inputs import Inputs, entries, snake_case
from supervisor.importing.openapi.responses import reading_keys
from supervisor.importing.openapi.service import Service
from supervisor.importing.openapi.spec import Object, Spec, list_of, object_of, text_of
from supervisor.templates import names_in
from supervisor.workspace.base import UNDECIDED
from supervisor.workspace.config import Config

CALLED = ("get", "post", "put", "patch", "delete")
METHODS = (*CALLED, "head", "options", "trace")
FORM = "application/x-www-form-urlencoded"
NOT_PARAMETERS = ("accept", "content-type", "authorization", "content-length", "host")
"""Headers. OpenAPI says to ignore the first three, and the client sets the others."""
PLACEHOLDER = re.compile(r"\{([^{}]*)\}")
TO_DECIDE = "Whose data is this? Set `access` to own, signed_in or a list of roles. Until then the tool does not load."


@dataclass(frozen=True)
class Operation:
    name: str
    method: str
    path: str
    keys: Object
    shared: Object
    """What the file says of all the operations on its path."""

    @property
    def place(self) -> str:
        return f"{self.method.upper()} {text_of(self.path, 200)}"

    @property
    def description(self) -> str:
        told = [text_of(self.keys.get(key) or self.shared.get(key), 1000) for key in ("summary", "description")]
        return "\n".join(dict.fromkeys(filter(None, told))) or self.name.replace("_", " ").capitalize()


def draft_of(spec: Spec, operation: Operation, service: Service, config: Config, access: Access | None) -> Draft:
    if operation.method not in CALLED:
        raise NotImported(f"a tool cannot send {operation.method.upper()}.")
    notes = ["The service calls it deprecated."] if operation.keys.get("deprecated") is True else []
    is_action = operation.method != "get" or _sounds_like_a_change(operation)
    if is_action and operation.method == "get":
        notes.append("It is a GET, but is named like a change. If it only reads, take `action` out.")
    inputs = Inputs(spec, config, notes)
    places, key_header = _placed(spec, operation, service, inputs, is_action=is_action)
    reading = reading_keys(spec, operation.keys, is_action=is_action)
    body, body_headers = _body(spec, operation, inputs)
    if operation.method == "put" and any("required" in keys for keys in inputs.parameters.values()):
        notes.append("A PUT may erase what it is not sent. Check its optional parameters.")
    http = {
        "method": operation.method.upper(),
        "url": service.url + _path(operation.path, places["path"]),
        "headers": reading.pop("headers", {}) | body_headers | places["header"] | service.headers,
        "query": places["query"] | service.query,
        "oauth": service.oauth,
        "idempotency_header": key_header,
    }
    http = {key: value for key, value in http.items() if value} | body | reading
    record = [name for part in PLACEHOLDER.findall(operation.path)[-1:] for name in names_in(places["path"][part])]
    keys = {
        "description": operation.description,
        "access": access or UNDECIDED,
        "parameters": inputs.parameters or None,
        "action": ({"resource": record[0]} if record else {}) if is_action else None,
        "http": http,
    }
    keys = {key: value for key, value in keys.items() if value is not None}
    check_tool(operation.name, keys | {"access": "signed_in"})
    comments = [f"Imported from {operation.place}.", *notes, *([] if access else [TO_DECIDE])]
    return Draft(operation.name, ".yaml", as_yaml(keys, comments), notes)


def _placed(
    spec: Spec, operation: Operation, service: Service, inputs: Inputs, *, is_action: bool
) -> tuple[dict[str, Object], str | None]:
    """The templates for each place, and the header that takes an action's id, if the operation has one."""
    listed = [*list_of(operation.shared.get("parameters")), *list_of(operation.keys.get("parameters"))]
    declared = {}
    for each in map(spec.resolved, listed):  # the operation's own replace those of its path
        place, name = text_of(each.get("in")).lower(), text_of(each.get("name"))
        if place not in ("path", "query", "header", "cookie"):
            raise NotImported(f"{name[:40]} has `in: {place[:20]}`, which is not path, query, header or cookie.")
        declared[place, name.lower() if place == "header" else name] = each | {"in": place}
    in_path = PLACEHOLDER.findall(operation.path)
    if undeclared := [name for name in in_path if ("path", name) not in declared]:
        raise NotImported(f"its path has {{{undeclared[0]}}}, which is not among its parameters.")
    taken = {("header", name.lower()) for name in (*NOT_PARAMETERS, *service.headers)}
    taken |= {("query", name) for name in service.query}
    places: dict[str, Object] = {"path": {}, "query": {}, "header": {}}
    key_header = None
    for (place, name), each in sorted(declared.items(), key=lambda item: item[0][0] != "path"):
        if is_action and place == "header" and "idempoten" in name:
            key_header = each["name"]
        elif (place, name) not in taken and (place != "path" or name in in_path):
            shape = inputs.of_parameter(each)
            places.get(place, {}).update(entries(each["name"], shape))
    return places, key_header


def _path(path: str, templates: Object) -> str:
    segments = unquote(path).split("/")
    if segments[0] or not path or re.search(r"[?#\\]", path) or {".", ".."} & set(segments):
        raise NotImported("its path must begin with a slash, and hold no `?`, `#`, backslash or `..`.")
    parts = PLACEHOLDER.split(path)
    parts[::2] = [quote(part, safe="/%!$&'()*+,;=:@", errors="replace") for part in parts[::2]]
    parts[1::2] = [templates[name] for name in parts[1::2]]
    return "".join(parts)


def _body(spec: Spec, operation: Operation, inputs: Inputs) -> tuple[Object, Object]:
    """The key under `http`, and the header that a special kind of JSON needs."""
    body = spec.resolved(operation.keys.get("requestBody"))
    content = {text_of(kind).partition(";")[0].strip().lower(): m for kind, m in object_of(body.get("content")).items()}
    is_needed = body.get("required") is True
    if not content or (operation.method == "get" and not is_needed):
        return {}, {}
    if operation.method == "get":
        raise NotImported("it is a GET with a body.")
    kind = next((kind for kind in ("application/json", FORM, "application/*+json", "*/*") if kind in content), None)
    kind = kind or next((kind for kind in content if re.fullmatch(r"application/[\w.-]+\+json", kind, re.A)), None)
    if not kind:
        raise NotImported(f"its body is {', '.join(content)[:100]}, and a tool sends JSON or a form.")
    may_be_empty = not is_needed and operation.method in ("post", "delete")
    try:
        shape = inputs.of_body(object_of(content[kind]), is_form=kind == FORM, may_be_empty=may_be_empty)
    except NotImported as cause:
        # Even an optional body may be what says how much, so the call is not made without it.
        raise NotImported(f"its body cannot be sent: {cause}") from None
    if shape is None:
        return {}, {}
    own_type = {"Content-Type": kind} if kind.endswith("+json") and "*" not in kind else {}
    return {"form" if kind == FORM else "json": shape}, own_type


def _sounds_like_a_change(operation: Operation) -> bool:
    last = operation.path.rstrip("/").rpartition("/")[2]
    own = text_of(operation.keys.get("operationId"))
    names = [own, re.split("[/.]", own)[-1], "" if "{" in last.rpartition(":")[2] else last.rpartition(":")[2]]
    first_words = [snake_case(name).partition("_")[0] for name in names]
    return not _changing_verbs().isdisjoint(first_words)


@cache
def _changing_verbs() -> frozenset[str]:
    lines = Path(__file__).with_name("changing_verbs.txt").read_text("utf-8").splitlines()
    return frozenset(word for line in lines if not line.startswith("#") for word in line.split())
