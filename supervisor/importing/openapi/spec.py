"""An OpenAPI file, read within limits, and the references inside it. Nothing outside the file is ever opened."""

import json
import re
from collections import Counter
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from ruamel.yaml import YAML
from ruamel.yaml.constructor import SafeConstructor
from ruamel.yaml.error import MarkedYAMLError, YAMLError
from ruamel.yaml.nodes import MappingNode, Node, ScalarNode

from supervisor.errors import SetupError
from supervisor.importing.drafts import NotImported, one_line, read_source
from supervisor.workspace.causes import syntax_cause
from supervisor.workspace.loading import YAML_SUFFIXES

MAX_BYTES = 50_000_000
MAX_YAML_CHARACTERS = 12_000_000
MAX_VALUES = 3_000_000
"""Of a YAML file, with each alias counted as all that it stands for."""
MAX_STEPS = 2_000_000
MAX_STEPS_OF_ONE = 20_000
"""References can multiply a small file too, so following them is counted: for the file, and for one operation."""
Object = dict[Any, Any]


class TooInvolved(Exception):
    """Unlike `NotImported`, it is never passed over as the fault of one optional value."""


class Spec:
    def __init__(self, file: Path) -> None:
        content = _parsed(file, read_source(file, MAX_BYTES))
        self.root: Object = content if isinstance(content, dict) else {}
        if "swagger" in self.root:
            raise SetupError(f"{file}: is Swagger 2. Convert it to OpenAPI 3.0 or 3.1.")
        if not (version := text_of(self.root.get("openapi"))):
            raise SetupError(f"{file}: is not an OpenAPI description: it has no `openapi` version.")
        if not re.match(r"3\.[01](?!\d)", version):
            raise SetupError(f"{file}: is OpenAPI {version[:20]}. Only 3.0 and 3.1 are read.")
        self._keeps_siblings = version.startswith("3.1")
        self._steps = self._steps_before = 0

    def begin_operation(self) -> None:
        self._steps_before = self._steps

    def step(self, count: int = 1) -> None:
        self._steps += count
        if self._steps > MAX_STEPS:
            raise TooInvolved(f"the file's references lead to over {MAX_STEPS:,} values. Name fewer operations.")
        if self._steps - self._steps_before > MAX_STEPS_OF_ONE:
            raise TooInvolved(f"its references lead to over {MAX_STEPS_OF_ONE:,} values.")

    def resolved(self, node: Any) -> Object:
        """The object itself, or the one that its `$ref` leads to."""
        followed: set[str] = set()
        beside: Object = {}
        while "$ref" in (node := object_of(node)):
            if (reference := text_of(node["$ref"])) in followed:
                raise NotImported(f"the reference {reference[:100]} leads back to itself.")
            self.step(len(node))
            followed.add(reference)
            kept = node.keys() - {"$ref"} if self._keeps_siblings else node.keys() & {"description"}
            beside = {key: node[key] for key in node if key in kept} | beside
            node = self._at(reference)
        self.step(1 + len(node))
        # In 3.1 a schema's keys beside a reference hold as well as those behind it.
        if beside.keys() & node.keys() & {"properties", "required", "allOf"}:
            return {"allOf": [beside, node]}
        return node | beside if beside else node

    def _at(self, reference: str) -> Any:
        if not reference.startswith("#/"):
            raise NotImported(f"the reference {reference[:100]} is not a path in this file. Bundle the files into one.")
        node: Any = self.root
        for part in unquote(reference[2:]).split("/"):
            key = part.replace("~1", "/").replace("~0", "~")
            try:
                node = node[int(key) if isinstance(node, list) and key.isdecimal() else key]
            except (LookupError, TypeError, ValueError):
                raise NotImported(f"the reference {reference[:100]} leads nowhere.") from None
        return node


def object_of(value: Any) -> Object:
    if value is None or value is True:  # `true` is the schema that allows anything
        return {}
    if not isinstance(value, dict):
        raise NotImported(f"it has {_kind_of(value)} where OpenAPI has `key: value` pairs.")
    return value


def list_of(value: Any) -> list[Any]:
    if value is not None and not isinstance(value, list):
        raise NotImported(f"it has {_kind_of(value)} where OpenAPI has a list.")
    return value or []


def text_of(value: Any, longest: int = 2000) -> str:
    """On one line. Whatever is not text or a number counts as none."""
    return one_line(str(value)[:longest]) if type(value) in (str, int, float) else ""


def _kind_of(value: Any) -> str:
    return "a list" if isinstance(value, list) else f"`{text_of(value, 40)}`" if text_of(value) else "something else"


def _parsed(file: Path, text: str) -> Any:
    try:
        if file.suffix.lower() == ".json" or (text.lstrip()[:1] == "{" and file.suffix.lower() not in YAML_SUFFIXES):
            return json.loads(text, object_pairs_hook=_without_repeats)
        return _from_yaml(text)
    except json.JSONDecodeError as error:
        raise SetupError(f"{file}:{error.lineno}: is not valid JSON: {error.msg}.") from None
    except MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise SetupError(f"{file}:{line}: {one_line(syntax_cause(error)[:300])}") from None
    except RecursionError:
        raise SetupError(f"{file}: is nested too deeply, or has an alias inside itself.") from None
    except (YAMLError, ValueError, TypeError, LookupError, AssertionError) as error:
        raise SetupError(f"{file}: cannot be read: {one_line(str(error)[:200])}.") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> Object:
    if len(found := dict(pairs)) < len(pairs):
        raise ValueError(f"the key `{Counter(key for key, _ in pairs).most_common(1)[0][0]}` is given twice")
    return found


class _AsJson(SafeConstructor):
    """OpenAPI allows only JSON's types, so what looks like a day is text."""


for _tag in ("timestamp", "value"):
    _AsJson.add_constructor(f"tag:yaml.org,2002:{_tag}", SafeConstructor.construct_yaml_str)


def _from_yaml(text: str) -> Any:
    if len(text) > MAX_YAML_CHARACTERS:
        raise ValueError(f"as YAML it is over the limit of {MAX_YAML_CHARACTERS:,} characters. Convert it to JSON")
    yaml = YAML(typ="safe", pure=True)
    yaml.Constructor = _AsJson
    if (document := yaml.compose(text)) is None:
        return None
    _count_values(document, {})  # before anything is built, since a merge key copies what it names
    return yaml.constructor.construct_document(document)


def _count_values(node: Node, counted: dict[int, int]) -> int:
    if isinstance(node, ScalarNode):
        return 1
    if id(node) not in counted:
        inner = node.value
        if isinstance(node, MappingNode):
            inner = [part for pair in node.value for part in pair]
            for key, _ in node.value:  # OpenAPI's keys are text, also 200 and `true`
                if isinstance(key, ScalarNode) and key.value != "<<":
                    key.tag = "tag:yaml.org,2002:str"
        counted[id(node)] = 1 + sum(_count_values(each, counted) for each in inner)
    if counted[id(node)] > MAX_VALUES:
        raise ValueError(f"with its aliases it has over {MAX_VALUES:,} values")
    return counted[id(node)]
