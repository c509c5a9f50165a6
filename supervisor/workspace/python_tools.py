"""Tools written as Python functions, in tools/*.py."""

import importlib.util
import inspect
import sys
import traceback
import types
import typing
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time
from decimal import Decimal
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

from supervisor.caller import Access
from supervisor.errors import WorkspaceError
from supervisor.values import digest
from supervisor.workspace.documents import Document

F = TypeVar("F", bound=Callable[..., Any])
TYPE_NAMES: dict[type, str] = {str: "string", int: "integer", float: "number", Decimal: "money", bool: "boolean"}
TYPE_NAMES |= {date: "date", time: "time", datetime: "datetime"}
MARK = "_supervisor_tool"
RETURNED = "{{ result.get('value') }}"
"""An action's `reply` that is only what its function returned. It claims nothing, so it is shown in any outcome."""
FOR_REVIEW = ".review"
"""Ends the name of an imported tool's file until a person has read it. The tool is off meanwhile."""


@dataclass(frozen=True, kw_only=True)
class Context:
    """What a Python tool knows beside its arguments. Annotate a parameter with it to get it."""

    user_id: str | None
    """None for a guest."""
    roles: frozenset[str]
    claims: Mapping[str, Any]
    language: str
    values: Mapping[str, Any]
    """The workspace's values and, in an action, the approved preview and `let`."""
    idempotency_key: str | None
    """In an action, its id."""


def tool(*, access: Access, **keys: Any) -> Callable[[F], F]:
    """Makes a typed function a tool. Its docstring is the description; `keys` are those of a tool file."""

    def mark(function: F) -> F:
        setattr(function, MARK, {"access": access, **keys})
        return function

    return mark


def context_parameter(function: Callable[..., Any]) -> str | None:
    return next((name for name, hint in typing.get_type_hints(function).items() if hint is Context), None)


def import_file(file: Path, label: str) -> types.ModuleType:
    """Runs a workspace's Python file as part of a package, so that it can import its neighbours with a dot."""
    package = _package_of(file.parent)
    sys.modules.setdefault(package, types.ModuleType(package)).__path__ = [str(file.parent)]
    spec = importlib.util.spec_from_file_location(f"{package}.{file.stem}", file)
    if spec is None:
        raise WorkspaceError(f"{label}: is not a Python file.")
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    module.__file__ = COPIES.original(spec)
    # No bytecode: it would litter the workspace, and can be stale after a quick edit.
    before, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    try:
        exec(compile(file.read_bytes(), str(file), "exec"), vars(module))
    except (Exception, SystemExit) as error:
        del sys.modules[spec.name]
        raise WorkspaceError(_import_mistake(file, label, error)) from None
    finally:
        sys.dont_write_bytecode = before
    return module


def forget_imports(folder: Path) -> None:
    """So that loading a workspace again sees its files as they now are."""
    package = _package_of(folder)
    for name in [name for name in list(sys.modules) if name.partition(".")[0] == package]:
        del sys.modules[name]
    importlib.invalidate_caches()


def note_copy(copy: Path, root: Path) -> None:
    COPIES.folders[_package_of(copy / "tools")] = copy, root
    if COPIES not in sys.meta_path:
        sys.meta_path.insert(0, COPIES)


def forget_copy(copy: Path) -> None:
    forget_imports(copy / "tools")
    COPIES.folders.pop(_package_of(copy / "tools"), None)
    for folder in [folder for folder in list(sys.path_importer_cache) if Path(folder).is_relative_to(copy)]:
        del sys.path_importer_cache[folder]


class _Copies:
    """A module that is read from a copy has its original as `__file__`, so that it finds the data beside it."""

    def __init__(self) -> None:
        self.folders: dict[str, tuple[Path, Path]] = {}

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        if name.partition(".")[0] in self.folders and (spec := PathFinder.find_spec(name, path)):
            spec.origin = self.original(spec)  # its loader keeps the copy's path
            return spec
        return None

    def original(self, spec: ModuleSpec) -> str | None:
        folders = self.folders.get(spec.name.partition(".")[0])
        return str(folders[1] / Path(spec.origin).relative_to(folders[0])) if folders and spec.origin else spec.origin


COPIES = _Copies()


def _package_of(folder: Path) -> str:
    return f"_workspace_{digest(str(folder))}"


def _import_mistake(file: Path, label: str, error: BaseException) -> str:
    lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(file)]
    cause = f"{type(error).__name__}: {error}"
    if isinstance(error, ModuleNotFoundError) and (file.parent / f"{error.name}.py").exists():
        cause += f". Import a neighbour with a dot: from .{error.name} import ..."
    if isinstance(error, TypeError) and str(error).startswith("tool() "):
        cause = 'the decorator needs `access`, as in @tool(access="own").'
    return f"{label}:{lines[-1] if lines else getattr(error, 'lineno', 1)}: {cause}"


def declared_in(file: Path, label: str) -> Iterator[Document]:
    """Each decorated function, as the tool file that it stands for."""
    # A neighbour may have imported it already, and its state must exist once.
    module = sys.modules.get(f"{_package_of(file.parent)}.{file.stem}") or import_file(file, label)
    for function in list(vars(module).values()):
        if inspect.isroutine(function) and hasattr(function, MARK) and function.__module__ == module.__name__:
            keys, line = getattr(function, MARK), inspect.unwrap(function).__code__.co_firstlineno
            try:
                parameters = _parameters(function, keys.get("parameters", {}))
            except (TypeError, NameError, AttributeError) as error:
                raise WorkspaceError(f"{label}:{line}: {error}") from None
            implied = {"name": function.__name__, "description": inspect.getdoc(function) or ""}
            yield Document(label, implied | keys | {"parameters": parameters, "function": function}, line)


def _parameters(function: Callable[..., Any], declared: Mapping[str, Any]) -> dict[str, Any]:
    if inspect.isgeneratorfunction(function) or inspect.isasyncgenfunction(function):
        raise TypeError("a tool returns its rows, and cannot yield them")
    hints = typing.get_type_hints(function, include_extras=True)
    found = {}
    for name, parameter in inspect.signature(function).parameters.items():
        if parameter.kind not in (parameter.POSITIONAL_OR_KEYWORD, parameter.KEYWORD_ONLY):
            raise TypeError(f"the parameter {name} must be one that can be passed by name")
        if hints.get(name) is not Context:
            default = None if parameter.default in ([], ()) else parameter.default  # a list is never empty
            optional = {} if default is parameter.empty else {"required": False, "default": default}
            more = declared.get(name, {})
            more = {"description": more} if isinstance(more, str) else more
            found[name] = _keys_of(name, hints.get(name)) | optional | more
    if unknown := sorted(declared.keys() - found.keys()):
        raise TypeError(f"`parameters` names {unknown[0]}, which the function does not take")
    return found


def _keys_of(name: str, hint: Any) -> dict[str, Any]:
    origin, inner = typing.get_origin(hint), typing.get_args(hint)
    if origin is Annotated:
        if not all(isinstance(note, str) for note in inner[1:]):  # a limit given this way would not be enforced
            raise TypeError(f"Annotated takes only the description of {name}; give its limits under `parameters`")
        return _keys_of(name, inner[0]) | {"description": " ".join(inner[1:])}
    if origin in (typing.Union, types.UnionType) and len(inner) == 2 and type(None) in inner:
        return _keys_of(name, next(option for option in inner if option is not type(None)))
    if origin is list and inner and "many" not in (keys := _keys_of(name, inner[0])):
        return keys | {"many": True}
    if origin is Literal:
        return _keys_of(name, type(inner[0])) | {"enum": list(inner)}
    if hint not in TYPE_NAMES:
        raise TypeError(
            f"annotate {name} as str, int, float, Decimal, bool, date, time, datetime, Literal or list[...]"
        )
    return {"type": TYPE_NAMES[hint]}
