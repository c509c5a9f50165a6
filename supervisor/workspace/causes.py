"""Words what pydantic and the YAML parser find, for someone who is editing a file by hand."""

from collections.abc import Iterator, Sequence
from typing import Any, get_args

from pydantic import BaseModel
from pydantic_core import ErrorDetails
from ruamel.yaml.error import MarkedYAMLError

from supervisor.workspace.spelling import closest, likely

Location = Sequence[str | int]
Mistakes = Iterator[tuple[Location, str]]
QUOTE = "Put quotes around text that starts with {, or that holds `: `."
PLAINLY = {
    "missing": "is required.",
    "list_type": "must be a list, such as [a, b].",
    "dict_type": "must hold `key: value` lines.",
    "model_type": "must hold `key: value` lines.",
    "bool_parsing": "must be true or false.",
    "int_parsing": "must be a whole number.",
    "float_parsing": "must be a number.",
    "decimal_parsing": "must be a number.",
    "too_short": "must not be empty.",
    "string_too_short": "must not be empty.",
    "callable_type": "is not a known key here. A Python tool is a function with @tool, in tools/NAME.py.",
}


def syntax_cause(error: MarkedYAMLError) -> str:
    problem = str(error.problem)
    if problem.startswith("found duplicate key"):
        return f"the key `{problem.split(chr(34))[1]}` is given twice."
    if "'\\t'" in problem:
        return "is not valid YAML: it holds a tab. Indent with spaces."
    if "alias" in f"{problem} {error.context}" or "'@'" in problem:
        return "is not valid YAML. Put quotes around text that starts with * or @, such as a cron line."
    if "escape" in problem:
        return f"is not valid YAML: {problem}. Use single quotes around text that holds a backslash."
    return f"is not valid YAML: {problem}. Check the indentation. {QUOTE}"


def causes(model: type[BaseModel], errors: list[ErrorDetails]) -> Iterator[tuple[Location, str]]:
    """One for each place. A required key that is only misspelt is one mistake, not two."""
    unknown = [error["loc"] for error in errors if error["type"] == "extra_forbidden"]
    meant = {(*at[:-1], closest(at[-1], _keys(_model_at(model, at[:-1])))) for at in unknown}
    for error in errors:
        if error["type"] == "extra_forbidden":
            yield error["loc"], "is not a known key here." + _advice_on_key(model, error)
        elif error["type"] != "missing" or error["loc"] not in meant:
            yield error["loc"], _cause(error)


def _cause(error: ErrorDetails) -> str:
    kind, given = error["type"], error["input"]
    if kind == "string_type":
        return "is empty." if given is None else f"must be text. {QUOTE}"
    if kind == "literal_error":
        options = error["ctx"]["expected"].split("'")[1::2]
        return f"must be one of {', '.join(options)}.{likely(given, options)}"
    cause = PLAINLY.get(kind) or error["msg"].removeprefix("Value error, ").replace("Input should", "must")
    return cause if cause.endswith((".", "?")) else f"{cause}."


def _advice_on_key(model: type[BaseModel], error: ErrorDetails) -> str:
    *parents, key = error["loc"]
    here = _keys(_model_at(model, parents))
    if " " in str(key) and error["input"] is None:
        return " Inside { }, put quotes around text that holds a comma, and a space after each colon."
    if parents and key in _keys(model):
        return " It belongs at the top of the file, with no indentation."
    for name in ("action", *here):
        if name in here and key in _keys(_model_at(model, [*parents, name])):
            return f" It belongs under `{name}`."
    return likely(key, here) or f" The keys are: {', '.join(here)}."


def _keys(model: type[BaseModel] | None) -> dict[str, Any]:
    fields = model.model_fields.items() if model else ()
    return {field.alias or name: field.annotation for name, field in fields if not field.exclude}


def _model_at(model: type[BaseModel] | None, location: Location) -> type[BaseModel] | None:
    steps = iter(location)
    for step in steps:
        annotation = _keys(model).get(str(step))
        model = None
        while annotation is not None and model is None:
            if isinstance(annotation, type) and issubclass(annotation, BaseModel):
                model = annotation
            elif getattr(annotation, "__origin__", None) in (list, dict) and not hasattr(annotation, "__metadata__"):
                next(steps, None)  # the entry's number or name
                annotation = get_args(annotation)[-1]
            else:
                annotation = next(iter(get_args(annotation)), None)
    return model
