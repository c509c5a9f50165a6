"""What an operation's answers say of how to read them."""

import re
from contextlib import suppress
from typing import Any

from supervisor.importing.drafts import NotImported
from supervisor.importing.openapi.schemas import flattened, type_of
from supervisor.importing.openapi.spec import Object, Spec, object_of, text_of
from supervisor.runners.signals import signals
from supervisor.workspace.spelling import spaced

ABOUT_A_LIST = {"object", "url", "total", "next"}


def reading_keys(spec: Spec, operation: Object, *, is_action: bool) -> dict[str, Any]:
    """Keys for `http`. A tool works without them, so an answer that is badly described costs nothing."""
    try:
        answers = object_of(operation.get("responses"))
        success = spec.resolved(next((answers[code] for code in answers if text_of(code).startswith("2")), None))
        content = {text_of(kind).lower(): media for kind, media in object_of(success.get("content")).items()}
        headers = [text_of(name).lower() for name in object_of(success.get("headers"))]
    except NotImported:
        return {}
    kind = next((kind for kind in content if kind.startswith("application/json")), None)
    keys: dict[str, Any] = {"headers": {"Accept": "application/json"}} if kind and len(content) > 1 else {}
    if is_action:
        return keys
    if content and not any(re.search(r"json|xml|yaml|^text/(?!html)|^\*/", kind) for kind in content):
        raise NotImported(f"it answers with {', '.join(content)[:100]}, and a tool reads JSON or text.")
    with suppress(NotImported):
        keys |= _rows(spec, flattened(spec, object_of(content.get(kind or "")).get("schema")))
    return keys | ({"next": "link"} if "link" in headers else {})


def _rows(spec: Spec, schema: Object) -> dict[str, str]:
    """Only where all that stands beside a list is about paging it, so that nothing else is hidden."""
    paging = ABOUT_A_LIST.union(*signals("paging").values())
    others = [name for name in schema["properties"] if spaced(text_of(name, 80)) not in paging]
    if len(others) != 1 or not re.fullmatch(r"\w+", others[0]):
        return {}
    return {"rows": others[0]} if type_of(flattened(spec, schema["properties"][others[0]])) == "array" else {}
