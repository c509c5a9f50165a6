"""A JSON Schema as the keys of one parameter."""

import math
from typing import Any

from pydantic import ValidationError

from supervisor.importing.drafts import NotImported
from supervisor.importing.openapi.spec import Object, Spec, list_of, object_of, text_of
from supervisor.workspace.parameters import Parameter

MAX_DEPTH = 20
MAX_CHOICES = 1000
SCALARS = ("string", "integer", "number", "boolean")
FORMATS = {"date": "date", "date-time": "datetime", "email": "email"}
JSON_TYPES = {str: "string", int: "integer", float: "number", bool: "boolean"}


def flattened(spec: Spec, node: Any, depth: int = 0) -> Object:
    """One schema, with no `allOf`, `anyOf` or `oneOf` at its top."""
    if depth > MAX_DEPTH:
        raise NotImported("its schema is made of itself.")
    schema = spec.resolved(node)
    parts = [flattened(spec, part, depth + 1) for part in list_of(schema.get("allOf"))]
    for key in ("oneOf", "anyOf"):
        forms = [flattened(spec, form, depth + 1) for form in list_of(schema.get(key))]
        parts += _one_form([form for form in forms if type_of(form) != "null"], has_own="properties" in schema)
    merged: Object = {}
    for part in [*parts, schema]:
        properties, more = object_of(merged.get("properties")), object_of(part.get("properties"))
        # Some files write `required: true` on the property itself, which says nothing of its parts.
        required = part["required"] if isinstance(part.get("required"), list) else []
        spec.step(len(properties) + len(more) + len(required))
        both = {name: {"allOf": [properties[name], more[name]]} for name in more if name in properties}
        merged |= part | {"properties": properties | more | both, "required": [*merged.get("required", []), *required]}
    return {key: value for key, value in merged.items() if key not in ("allOf", "oneOf", "anyOf")}


def _one_form(forms: list[Object], *, has_own: bool) -> list[Object]:
    """A value in any one form is accepted. But which kind of object is meant is not ours to guess."""
    objects = [form for form in forms if form["properties"]]
    if len(objects) > 1:
        raise NotImported("it is one of several kinds of object.")
    if objects:
        return [] if has_own and len(forms) > 1 else objects
    scalars = [form for form in forms if type_of(form) in SCALARS and _choices(form) != [""]]
    if scalars and all(_choices(form) and type_of(form) == type_of(scalars[0]) for form in scalars):
        choices = [choice for form in scalars for choice in _choices(form)]
        return [{"type": type_of(scalars[0]), "enum": choices}]
    typed = [form for form in forms if type_of(form) == "array"]
    return ([form for form in scalars if not _choices(form)] or scalars or typed)[:1]


def type_of(schema: Object) -> str:
    given = schema.get("type")
    kinds = [text_of(kind).lower() for kind in (given[:10] if isinstance(given, list) else [given]) if kind]
    if kinds:
        return next((kind for kind in kinds if kind != "null"), "null")
    if choices := _choices(schema):
        return JSON_TYPES.get(type(choices[0]), "")
    return "object" if schema.get("properties") else "array" if "items" in schema else ""


def parameter_keys(spec: Spec, schema: Object, *, is_text: bool) -> dict[str, Any]:
    """`is_text` where it is sent as text anyway, so that it needs no type."""
    many = type_of(schema) == "array"
    item = flattened(spec, schema.get("items")) if many else schema
    kind = type_of(item) or ("string" if is_text else "")
    if item.get("format") == "binary" or "contentMediaType" in item:
        raise NotImported("it is a file.")
    if kind not in SCALARS or (many and kind == "boolean"):
        what = "a list of other things than text or numbers" if many else "an object with no named parts"
        raise NotImported(f"it is {what}." if kind else "it has no type.")
    keys: dict[str, Any] = {"type": FORMATS.get(text_of(item.get("format")), kind) if kind == "string" else kind}
    keys |= {"many": True} if many else {}
    keys |= {"sensitive": True} if item.get("format") == "password" else {}
    if choices := _choices(item) if kind != "boolean" else []:
        spec.step(len(choices))
        keys["type"] = kind
        plain = [choice for choice in choices if text_of(choice) and text_of(choice, 500) == str(choice)]
        plain = [float(str(choice)) if kind == "number" and type(choice) is int else choice for choice in plain]
        if not (kept := [choice for choice in plain if _is_valid({"type": kind, "enum": [choice]})]):
            raise NotImported("none of its values can be a parameter's.")
        return keys | {"enum": list(dict.fromkeys(kept))}
    for key, value in _limits(item, keys["type"]).items():
        keys |= {key: value} if _is_valid(keys | {key: value}) else {}
    return keys


def _choices(schema: Object) -> list[Any]:
    choices = [schema["const"]] if "const" in schema else list_of(schema.get("enum"))
    return [choice for choice in choices if choice is not None] if len(choices) <= MAX_CHOICES else []


def _limits(schema: Object, kind: str) -> dict[str, Any]:
    """Those that a parameter can have. The service checks the rest."""
    limits: dict[str, Any] = {}
    if kind == "string":
        limits = {"max_length": schema.get("maxLength")}
        # JSON Schema finds a pattern anywhere in the text, and a parameter's must match all of it.
        pattern = schema.get("pattern")
        if isinstance(pattern, str) and pattern == text_of(pattern) and pattern[:1] + pattern[-1:] == "^$":
            limits["pattern"] = pattern
        examples = schema["examples"] if isinstance(schema.get("examples"), list) else []
        limits["example"] = text_of(schema.get("example", next(iter(examples), None)), 100) or None
    for key, inward in (("minimum", 1), ("maximum", -1)) if kind in ("integer", "number") else ():
        exclusive = schema.get(f"exclusive{key.title()}")  # a flag in 3.0, and the bound itself in 3.1
        bound = exclusive if type(exclusive) in (int, float) else schema.get(key)
        if type(bound) is int or (type(bound) is float and math.isfinite(bound)):
            is_open = exclusive is not None and exclusive is not False
            limits[key] = int(bound) + inward if is_open and kind == "integer" and bound == int(bound) else bound
    return {key: value for key, value in limits.items() if type(value) in (str, int, float)}


def _is_valid(keys: dict[str, Any]) -> bool:
    try:
        return bool(Parameter.model_validate(keys))
    except (ValidationError, OverflowError, RecursionError):
        return False
