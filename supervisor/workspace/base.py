"""What every workspace file format shares."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Annotated, Any

from jinja2 import TemplateSyntaxError, nodes
from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from supervisor import caller, templates
from supervisor.errors import SetupError
from supervisor.languages import known_languages
from supervisor.workspace.spelling import likely

VARIABLE = re.compile(r"\$\{([A-Za-z_][A-Za-z0-9_]*)\}")
UNDECIDED = "undecided"
"""The `access` of an imported tool, which does not load until a person has replaced it."""
_own_languages: ContextVar[tuple[str, ...]] = ContextVar("own_languages", default=())


class Format(BaseModel):
    """Unknown keys are errors."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _without_empty_keys(cls, fields: Any) -> Any:
        """A key with nothing after it, as when its entries are commented out, counts as left out."""
        if not isinstance(fields, dict):
            return fields
        known = {field.alias or name for name, field in cls.model_fields.items()}
        return {key: value for key, value in fields.items() if value is not None or key not in known}


def expand(text: str) -> str:
    """Replaces each ${NAME} with that environment variable."""

    def value(match: re.Match[str]) -> str:
        # A secret that was read from a file often ends in a line break.
        if not (found := os.environ.get(match[1], "").strip()):
            raise SetupError(f"the environment variable {match[1]} is not set")
        return found

    return VARIABLE.sub(value, text)


def short_for(key: str) -> BeforeValidator:
    """Lets a plain value stand for a mapping with that one key."""
    return BeforeValidator(lambda value: value if isinstance(value, dict | BaseModel) else {key: value})


def matching(pattern: str, rule: str) -> AfterValidator:
    """`rule` says in words what the pattern asks."""

    def check(text: str) -> str:
        if not re.fullmatch(pattern, text):
            raise ValueError(rule)
        return text

    return AfterValidator(check)


def _regex(source: str) -> str:
    try:
        re.compile(source)
    except re.error as error:
        raise ValueError(f"is not a regular expression: {error}") from None
    return source


def _compiling(source: str, compile_source: Callable[[str], object], as_template: str) -> str:
    try:
        # Jinja itself finds an unknown filter inside an `if` only when a customer gets there.
        for used in templates.syntax_tree(as_template).find_all(nodes.Filter):
            if used.name not in (known := templates.filter_names()):
                raise ValueError(f"there is no filter named {used.name}.{likely(used.name, known)}")
        compile_source(source)
    except TemplateSyntaxError as error:
        cause = "compare with ==, not =" if str(error.message).endswith("got '='") else str(error.message).rstrip(".")
        raise ValueError(f"{cause}, in {source[:60]!r}") from None
    return source


def _template(source: str) -> str:
    return _compiling(source, templates.template, source)


def _expression(source: str) -> str:
    if source.lstrip().startswith("{{"):
        raise ValueError("is an expression, so write it without {{ }}")
    return _compiling(source, templates.expression, f"{{{{ {source} }}}}")


def _shape(value: Any) -> Any:
    if isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            _shape(inner)
    elif isinstance(value, str):
        _template(value)
    return value


@contextmanager
def allowing_languages(own: Iterable[str]) -> Iterator[None]:
    """While one workspace's files are read, its own languages are known besides the engine's."""
    token = _own_languages.set(tuple(own))
    try:
        yield
    finally:
        _own_languages.reset(token)


def readable_languages() -> list[str]:
    return sorted({*known_languages(), *_own_languages.get()})


def _language(name: str) -> str:
    if name not in (known := readable_languages()):
        raise ValueError(f"`{name}` is not one of the languages {', '.join(known)}.{likely(name, known)}")
    return name


def _text(value: Any) -> Any:
    if not isinstance(value, dict):
        return {templates.ANY_LANGUAGE: value}
    for key, words in value.items():
        if key not in (templates.ANY_LANGUAGE, *(known := readable_languages())):
            advice = likely(key, known) if words is not None else " Quote text that holds a comma or starts with {."
            raise ValueError(f"`{key}` is not one of the languages {', '.join(known)}.{advice}")
    return value


def _access(value: Any) -> Any:
    roles = value and isinstance(value, list) and all(isinstance(role, str) for role in value)
    kinds = ["own", "signed_in", "public"]
    if roles and set(kinds) & set(value):
        raise ValueError("own, signed_in and public are not roles: write them without [ ]")
    if value == UNDECIDED:
        raise ValueError(
            "is still to be decided. Whose data is this? Write own if it is each customer's, signed_in if it is "
            "no one's, or the roles that may see anyone's, such as [support]."
        )
    if roles or value in kinds:
        return value
    raise ValueError(f"must be own, signed_in, public, or a list of roles such as [manager].{likely(value, kinds)}")


OneOrMore = BeforeValidator(lambda value: value if isinstance(value, list) else [value])
Name = Annotated[
    str,
    matching(r"[A-Za-z][A-Za-z0-9_-]{0,63}", "must start with a letter, and hold at most 64 letters, digits, _ and -"),
]
Identifier = Annotated[
    str,
    matching(r"[A-Za-z_][A-Za-z0-9_]{0,63}", "must start with a letter, and hold at most 64 letters, digits and _"),
]
Address = Annotated[str, matching(r"(https?://|\$\{)\S+", "must start with http://, https:// or ${NAME}")]
Access = Annotated[caller.Access, BeforeValidator(_access)]
Language = Annotated[str, AfterValidator(_language)]
Regex = Annotated[str, AfterValidator(_regex)]
Template = Annotated[str, AfterValidator(_template)]
Expression = Annotated[
    str, BeforeValidator(lambda v: str(v) if isinstance(v, bool) else v), AfterValidator(_expression)
]
Shape = Annotated[Any, AfterValidator(_shape)]
"""Any YAML value whose strings are templates."""
Text = Annotated[dict[str, Template], Field(min_length=1), BeforeValidator(_text)]
"""One template, or one for each language."""
