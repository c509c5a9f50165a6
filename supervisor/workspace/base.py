"""What every workspace file format shares."""

import os
import re
from collections.abc import Callable
from typing import Annotated, Any

from jinja2 import TemplateSyntaxError
from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints

from supervisor import caller, templates
from supervisor.errors import SetupError

VARIABLE = re.compile(r"\$\{([A-Za-z_][A-Za-z0-9_]*)\}")


class Format(BaseModel):
    """Unknown keys are errors."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, coerce_numbers_to_str=True)


def expand(text: str) -> str:
    """Replaces each ${NAME} with that environment variable."""

    def value(match: re.Match[str]) -> str:
        if not os.environ.get(match[1]):
            raise SetupError(f"the environment variable {match[1]} is not set")
        return os.environ[match[1]]

    return VARIABLE.sub(value, text)


def short_for(key: str) -> BeforeValidator:
    """Lets a plain value stand for a mapping with that one key."""
    return BeforeValidator(lambda value: value if isinstance(value, dict | BaseModel) else {key: value})


def _compiles(compile_source: Callable[[str], object]) -> AfterValidator:
    def check(source: str) -> str:
        try:
            compile_source(source)
        except (TemplateSyntaxError, re.error) as error:
            raise ValueError(f"{error}, in {source[:60]!r}") from None
        return source

    return AfterValidator(check)


def _shape(value: Any) -> Any:
    if isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            _shape(inner)
    elif isinstance(value, str):
        _compiles(templates.template).func(value)  # type: ignore[call-arg]
    return value


def _access(value: Any) -> Any:
    if value in ("own", "public") or (value and isinstance(value, list) and all(isinstance(v, str) for v in value)):
        return value
    raise ValueError("must be own, public, or a list of roles such as [manager]")


OneOrMore = BeforeValidator(lambda value: value if isinstance(value, list) else [value])
Name = Annotated[str, StringConstraints(pattern=r"^[A-Za-z][A-Za-z0-9_-]{0,63}$")]
Identifier = Annotated[str, StringConstraints(pattern=r"^[A-Za-z_][A-Za-z0-9_]{0,63}$")]
Access = Annotated[caller.Access, BeforeValidator(_access)]
Regex = Annotated[str, _compiles(re.compile)]
Template = Annotated[str, _compiles(templates.template)]
Expression = Annotated[
    str, BeforeValidator(lambda v: str(v) if isinstance(v, bool) else v), _compiles(templates.expression)
]
Shape = Annotated[Any, AfterValidator(_shape)]
"""Any YAML value whose strings are templates."""
Text = Annotated[dict[str, Template], Field(min_length=1), short_for(templates.ANY_LANGUAGE)]
"""One template, or one for each language."""
