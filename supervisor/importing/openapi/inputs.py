"""What an operation takes, as a tool's parameters and as the templates that send them.

A template holds only names that are made here, so nothing that the file says is ever run or looked up.
"""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from supervisor.importing.drafts import NotImported, free_name
from supervisor.importing.openapi.schemas import flattened, parameter_keys, type_of
from supervisor.importing.openapi.spec import Object, Spec, object_of, text_of
from supervisor.workspace.config import Config

MAX_PARAMETERS = 100
MAX_LEVELS = 5
MAX_OPTIONAL_LEVELS = 3
SEPARATORS = {"form": ",", "simple": ",", "spaceDelimited": " ", "pipeDelimited": "|"}
WORD_START = re.compile(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
Path = tuple[str, ...]


def snake_case(text: str) -> str:
    return "_".join(re.findall("[a-z0-9]+", WORD_START.sub("_", text).lower()))


class Inputs:
    def __init__(self, spec: Spec, config: Config, notes: list[str]) -> None:
        self._spec, self._config, self._notes = spec, config, notes
        self.parameters: dict[str, dict[str, Any]] = {}

    def of_parameter(self, declared: Object) -> Any:
        """The template for one of the path, the query or the headers. None where it is left out."""
        name = key_of(declared.get("name"))
        is_needed = declared.get("required") is True or declared["in"] == "path"
        return self._or_left_out(name, is_needed, partial(self._parameter, name, declared, is_needed))

    def of_body(self, media: Object, *, is_form: bool, may_be_empty: bool) -> Any:
        schema = flattened(self._spec, media.get("schema"))
        if type_of(schema) != "object" or not schema["properties"]:
            if not is_form and type_of(schema) not in ("object", ""):
                return _template(self._add(("body",), schema, not may_be_empty, is_text=False))
            if schema.get("additionalProperties") is False or schema.get("maxProperties") == 0:
                return {}
            if may_be_empty:
                self._notes.append("The optional body is left out: it has no named parts.")
                return None
            raise NotImported("it has no named parts.")
        # A body that the file forgot to call required still needs the parts that it requires.
        return self._object((), schema, True, object_of(media.get("encoding")) if is_form else None)

    def _parameter(self, name: str, declared: Object, is_needed: bool) -> Any:
        place = declared["in"]
        style = text_of(declared.get("style")) or ("form" if place == "query" else "simple")
        if place == "cookie" or "content" in declared:
            raise NotImported("it is sent in a cookie, or as a document.")
        if place == "header" and not re.fullmatch("[A-Za-z0-9_-]+", name):
            raise NotImported("that is not the name of a header.")
        told = {key: declared[key] for key in ("description", "example") if key in declared}
        schema = flattened(self._spec, declared.get("schema")) | told
        if place == "query":
            return self._in_form((name,), schema, is_needed, declared)
        if style != "simple" or type_of(schema) == "object":
            raise NotImported(f"it is an object, or has the style {style}.")
        own = self._add((name,), schema, is_needed, is_text=True)
        return _template(own, "lower" if type_of(schema) == "boolean" else self._joining(own, "simple"))

    def _in_form(self, path: Path, schema: Object, is_needed: bool, encoding: Object) -> Any:
        """A value of a query or a form, in the style that it is to have there."""
        style = text_of(encoding.get("style")) or "form"
        is_exploded = encoding.get("explode", style == "form") is True
        if type_of(schema) == "object" and schema["properties"]:
            if style == "deepObject":
                return self._object(path, schema, is_needed, {})
            if style == "form" and is_exploded and "in" in encoding:
                return Spread(self._object(path, schema, is_needed, {}))
            raise NotImported("it is an object, and its style is not deepObject.")
        if style not in (*SEPARATORS, "deepObject"):
            raise NotImported(f"it has the style {style}.")
        own = self._add(path, schema, is_needed, is_text=True)
        if style == "deepObject":
            return Bracketed(_template(own)) if type_of(schema) == "array" else _template(own)
        return _template(own, "" if is_exploded else self._joining(own, style))

    def _object(self, path: Path, schema: Object, is_needed: bool, encodings: Object | None) -> Object:
        """`encodings` are those of a form's parts, and None in JSON."""
        if len(path) >= (MAX_LEVELS if is_needed else MAX_OPTIONAL_LEVELS):
            raise NotImported("it is nested too deeply, or holds itself.")
        required = {text_of(name) for name in schema["required"]}
        if missing := required - set(map(text_of, schema["properties"])):
            raise NotImported(f"it requires {min(missing)}, and does not describe it.")
        shape: Object = {}
        for name in sorted(schema["properties"], key=lambda name: name not in required):
            encoding = None if encodings is None else {"style": "deepObject"} if path else encodings.get(name, {})
            inner = (*path, key_of(name))
            make = partial(self._part, inner, schema["properties"][name], is_needed and name in required, encoding)
            shape |= entries(name, self._or_left_out(".".join(inner), name in required, make))
        return shape

    def _part(self, path: Path, node: Any, is_needed: bool, encoding: Any) -> Any:
        if (schema := flattened(self._spec, node)).get("readOnly") is True:
            return None
        if encoding is not None:
            return self._in_form(path, schema, is_needed, object_of(encoding))
        if type_of(schema) == "object" and schema["properties"]:
            return self._object(path, schema, is_needed, None) or ({} if is_needed else None)
        return _template(self._add(path, schema, is_needed, is_text=False))

    def _or_left_out(self, name: str, is_needed: bool, make: Callable[[], Any]) -> Any:
        parameters, noted = dict(self.parameters), len(self._notes)
        try:
            return make()
        except NotImported as cause:
            if is_needed:
                raise NotImported(f"{name} is required, and {cause}") from None
            self.parameters = parameters
            self._notes[noted:] = [f"The optional {name} is left out: {cause}"]
            return None

    def _add(self, path: Path, schema: Object, is_needed: bool, *, is_text: bool) -> str:
        if len(self.parameters) >= MAX_PARAMETERS * (2 if is_needed else 1):
            raise NotImported(f"the tool has {MAX_PARAMETERS} parameters already.")
        keys = parameter_keys(self._spec, schema, is_text=is_text)
        plain = snake_case("_".join(path))[-50:].lstrip("_")
        stem = free_name(plain if plain[:1].isalpha() else f"value_{plain}".rstrip("_"), self._config)
        if stem == "user_id" or stem in self._config.claims:
            self._notes.append(f"{stem} is renamed {stem}_value. If it is the caller's, send {{{{ {stem} }}}} instead.")
            stem += "_value"
        taken = {*self.parameters, *self._config.values, *self._config.claims}
        name = next(name for name in (stem, *(f"{stem}_{n}" for n in range(2, len(taken) + 3))) if name not in taken)
        description = text_of(schema.get("description") or schema.get("title"), 500)
        description = description or ("" if "".join(path).isascii() else " ".join(path))
        keys |= {"description": description} if description else {}
        # A default stays the service's: sent along, it would overwrite what an update is meant to leave alone.
        self.parameters[name] = keys | ({} if is_needed else {"required": False})
        return name

    def _joining(self, name: str, style: str) -> str:
        return f"join('{SEPARATORS[style]}')" if self.parameters[name].get("many") else ""


class Spread(dict[str, Any]):
    """An object whose parts each stand in the query by themselves."""


class Bracketed(str):
    """A list that is sent as `name[]=a&name[]=b`."""


def entries(name: str, shape: Any) -> Object:
    if isinstance(shape, Bracketed):
        return {name.removesuffix("[]") + "[]": str(shape)}
    return {} if shape is None else dict(shape) if isinstance(shape, Spread) else {name: shape}


def key_of(name: Any) -> str:
    """The name under which something is sent."""
    if not isinstance(name, str) or not name or name != text_of(name, 200) or "${" in name:
        raise NotImported(f"`{text_of(name, 40)}` cannot be the name of a value.")
    return name


def _template(name: str, filtered: str = "") -> str:
    return f"{{{{ none if {name} is none else {name} | {filtered} }}}}" if filtered else f"{{{{ {name} }}}}"
