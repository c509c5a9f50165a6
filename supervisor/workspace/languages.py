"""Reads a language's folder, reporting every mistake with its file and line."""

import re
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any

from babel import localedata
from jinja2 import meta

from supervisor.errors import WorkspaceError
from supervisor.languages.folder import BASE, BETWEEN_SPACES, CONCEPT_FILES, Folder, engine_folder, engine_folders
from supervisor.languages.grammar import RuleError, check_rules
from supervisor.templates import syntax_tree
from supervisor.workspace.causes import Mistakes
from supervisor.workspace.documents import Document, Location
from supervisor.workspace.language_files import FORMATS, NOT_SENTENCES, TestsFile, unfit
from supervisor.workspace.spelling import likely

REQUIRED = {"words": "Write at least `script: '[LETTERS]+'` in it.", "replies": "Translate the English one."}
TEXT_FOLDERS = ("examples", "follow_ups", "remarks", "values")
CODE = re.compile(r"[a-z]{2,3}(?:_[A-Za-z]{2,4})?")
ALWAYS_GIVEN = frozenset({"language", "currency"})
CONSENT_RULES = (
    *("yes", "no", "veto", "reservation", "idiom", "receipt", "acknowledgement", "outright", "filler"),
    *("never_mind", "stopping", "not_stopping", "call_off", "withdrawal"),
)
CONSENT_SLOTS = ("deed", "said", "every", "noun", "value", "thing", "amount", "currency", "target")
PAGE_PLACEHOLDER = re.compile(r"\{(\w+)\}")


def language_folders(root: Path) -> list[Path]:
    return sorted(root.glob("languages/[!._]*/"))


def read_language(place: Path, label: str) -> tuple[Folder, list[Document]]:
    """Where the engine has the language too, each file here takes the place of its namesake there."""
    code, mistakes, documents = place.name, [], []
    if not (CODE.fullmatch(code) and localedata.exists(code)):
        raise WorkspaceError(f"{label}: must be named with a language's code, such as fr or pt_BR.")
    places = list(dict.fromkeys([place, *engine_folder(code).places]))
    for name, advice in REQUIRED.items():
        if not any((each / f"{name}.yaml").is_file() for each in places):
            mistakes.append(f"{label}/{name}.yaml:1: is missing. {advice}")
    data: dict[str, dict[str, Any]] = {}
    for file in sorted(place.glob("**/[!._~]*.*"), key=lambda file: (file.name != "words.yaml", file)):  # edges first
        path = file.relative_to(place)
        try:
            if (document := _read(file, path, f"{label}/{path.as_posix()}")) is not None:
                documents.append(document)
                data[path.with_suffix("").as_posix()] = _checked(document, path, data.get("words", {}))
        except WorkspaceError as error:
            mistakes.append(str(error))
    if mistakes:
        raise WorkspaceError("\n".join(mistakes))
    # What was not there at load is not read later, unchecked.
    absent = {name: engine_folder(code).data(name) for name in FORMATS if name not in data}
    return Folder(code, places, absent | data), documents


def _read(file: Path, path: Path, label: str) -> Document | None:
    """None for a file of sentences, or one that is no data, such as a README."""
    folder = path.parent.as_posix()
    if folder == "tests" and (path.stem in NOT_SENTENCES or path.suffix == ".txt"):
        return None
    if path.suffix == ".yaml" and (folder == "tests" or (folder == "." and path.stem in FORMATS)):
        return Document.read(file, label)
    if path.suffix == ".txt" and folder in TEXT_FOLDERS:
        known = {each.stem for engines in engine_folders() for each in engines.files(f"{folder}/*.txt")}
        if path.stem not in known:
            raise WorkspaceError(f"{label}:1: must be named one of {', '.join(sorted(known))}.")
        try:
            file.read_bytes().decode()
        except UnicodeDecodeError as error:
            line = error.object[: error.start].count(b"\n") + 1
            raise WorkspaceError(f"{label}:{line}: is not plain UTF-8 text. Save it as UTF-8.") from None
        except OSError as error:
            raise WorkspaceError(f"{label}: {error.strerror}.") from None
    elif path.suffix.lower() in (".yaml", ".yml", ".txt"):
        names = [f"{name}.yaml" for name in FORMATS]
        raise WorkspaceError(f"{label}:1: is not a file of a language.{likely(path.name, names)}")
    return None


def _checked(document: Document, path: Path, words: dict[str, Any]) -> dict[str, Any]:
    name = "tests" if path.parent.name else path.stem
    if document.content is None and name != "words":
        return {}
    try:
        content = document.parse(FORMATS.get(name, TestsFile)).model_dump(exclude_unset=True, exclude_none=True)
    except WorkspaceError as error:
        raise WorkspaceError(_at_its_rule(document, str(error)) if name == "quantities" else str(error)) from None
    checks: dict[str, Callable[[], Mistakes]] = {
        "words": lambda: _concepts(content, content),
        "things": lambda: _concepts(content, words),
        "claims": lambda: _concepts(content, words),
        "consent": lambda: _consent(content["rules"]),
        "replies": lambda: _replies(content),
        "pages": lambda: _pages(content),
        "tests": lambda: _tests(content),
    }
    found = checks[name]() if name in checks else ()
    if mistakes := [document.mistake(at, cause) for at, cause in found]:
        raise WorkspaceError("\n".join(mistakes))
    return dict(content)


def _at_its_rule(document: Document, mistake: str) -> str:
    """The rules of quantities.yaml are checked together, so a mistake in one names it, or quotes its line."""
    if not mistake.startswith(whole := document.mistake((), "")) or not isinstance(document.content, dict):
        return mistake
    rules = document.content.get("rules")
    for name, source in rules.items() if isinstance(rules, dict) else ():
        if f"the rule {name} " in mistake or any(f"`{line.strip()}`" in mistake for line in str(source).splitlines()):
            return document.mistake(["rules", name], mistake.removeprefix(whole))
    return mistake


def _known(*kinds: str) -> set[str]:
    """The names that the engine's own languages use."""
    files = (folder.data(name) for folder in engine_folders() for name in CONCEPT_FILES)
    return {name for file in files for kind in kinds for name in file.get(kind) or ()}


def _named(at: Location, kind: str, known: Collection[str]) -> Mistakes:
    if at[-1] not in known:
        yield at, f"there is no {kind} named {at[-1]}.{likely(at[-1], known)}"


def _concepts(content: dict[str, Any], words: dict[str, Any]) -> Mistakes:
    concepts = _known("words", "patterns")
    for kind in ("words", "patterns"):
        for concept, sources in content.get(kind, {}).items():
            yield from _named([kind, concept], "concept", concepts)
            for number, source in enumerate(sources):
                whole = words.get("edges", BETWEEN_SPACES).replace("WORDS", source) if kind == "words" else source
                if cause := (kind == "words" and (_broken(source) or unfit(whole))) or _misfit(concept, whole):
                    yield [kind, concept, number], f"{cause}."
    for name, table in content.get("tables", {}).items():
        yield from _named(["tables", name], "table", _known("tables"))
        theirs = (each for folder in engine_folders() for each in folder.entries("tables", name))
        kinds = {type(value) for each in theirs for value in each.values()}
        for word in (word for word, value in table.items() if kinds and type(value) not in kinds):
            yield ["tables", name, word], "is not the kind of value that the English table holds."


def _broken(source: str) -> str | None:
    """By itself: `a)(b` would close the group of its edges."""
    cause = unfit(source)
    return cause if cause and cause.startswith("is not") else None


def _misfit(concept: str, source: str) -> str | None:
    """The code reads the groups that all the engine's patterns for the concept have."""
    theirs = (each for folder in engine_folders() for listed in folder.entries("patterns", concept) for each in listed)
    needed = min((re.compile(each).groups for each in theirs), default=0)
    return f"needs {needed} group(s) in ( ), as in English" if re.compile(source).groups < needed else None


def _consent(rules: dict[str, list[str]]) -> Mistakes:
    if missing := [name for name in CONSENT_RULES if name not in rules]:
        yield ["rules"], f"lacks {', '.join(missing)}. Write [] for a rule that the language has no use for."
    elif not rules["veto"] or not rules["reservation"]:
        yield ["rules", "reservation" if rules["veto"] else "veto"], "must not be empty: it keeps a doubt from a yes."
    try:
        check_rules(rules, CONSENT_SLOTS, never_empty=("yes", "no"))
    except RuleError as error:
        yield ["rules", *error.at], str(error)


def _replies(replies: dict[str, str]) -> Mistakes:
    english = engine_folder(BASE).data("replies")
    for name, source in replies.items():
        yield from _named([name], "stock reply", english)
        if name in english:
            theirs = (_placeholders(each.data("replies").get(name, english[name])) for each in engine_folders())
            given, used = ALWAYS_GIVEN.union(*theirs), _placeholders(source)
            for wrong in sorted(used - given):
                yield [name], f"this reply is not given {wrong}.{likely(wrong, given)}"
            if "summary" in given and "summary" not in used and used <= given:
                yield [name], "must hold {{ summary }}, which says what the action is."


def _placeholders(source: str) -> set[str]:
    return set(meta.find_undeclared_variables(syntax_tree(source)))


def _pages(words: dict[str, str]) -> Mistakes:
    english = engine_folder(BASE).data("pages")
    for name, text in words.items():
        yield from _named([name], "text of the pages", english)
        given = PAGE_PLACEHOLDER.findall(english.get(name, text))
        for wrong in sorted(set(PAGE_PLACEHOLDER.findall(text)) - set(given)):
            yield [name], f"this text is not given {{{wrong}}}.{likely(wrong, given)}"


def _tests(tests: dict[str, Any]) -> Mistakes:
    for kind in ("has", "lacks"):
        for concept in tests.get(kind, ()):
            yield from _named([kind, concept], "concept", _known("words", "patterns"))
    for kind in ("requests", "negated"):
        if kind in tests and "action" not in tests:
            yield [kind], "needs `action`, the title of what these sentences are about."
