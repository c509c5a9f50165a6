"""Reads a workspace folder, reporting every mistake at once."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from pydantic import Field

from supervisor.errors import WorkspaceError
from supervisor.languages.folder import Folder
from supervisor.workspace.agents import BUILT_IN, Agent
from supervisor.workspace.base import Format, allowing_languages
from supervisor.workspace.config import Config
from supervisor.workspace.documents import Document
from supervisor.workspace.examples import Example, Examples
from supervisor.workspace.extractors import Extractor
from supervisor.workspace.indexes import IndexSpec
from supervisor.workspace.languages import language_folders, read_language
from supervisor.workspace.model import Workspace
from supervisor.workspace.python_tools import FOR_REVIEW, declared_in, forget_imports, note_copy
from supervisor.workspace.references import broken_references
from supervisor.workspace.spelling import likely
from supervisor.workspace.tools import Tool

CONFIG = "supervisor.yaml"
YAML_SUFFIXES = (".yaml", ".yml")


class ExampleFile(Format):
    """tools/examples/NAME.yaml"""

    examples: Examples = Field(default_factory=list)
    answers: Examples = Field(default_factory=list)


def load_workspace(root: Path) -> Workspace:
    return load_with_documents(root)[0]


def load_with_documents(root: Path) -> tuple[Workspace, dict[tuple[str, str], Document]]:
    """Also gives the file of each ("tool" | "agent" | "config" | "language", name), to point at lines in it."""
    check_is_workspace(root)
    loader = _Loader(root.resolve())
    with allowing_languages(folder.name for folder in language_folders(root)):
        return loader.checked(loader.load()), loader.documents


def load_copy(root: Path, copy: Path, *, check: bool) -> Workspace:
    """Reads `copy` in the place of `root`, which stays the folder of its documents, databases and commands."""
    loader = _Loader(copy)
    note_copy(copy, root)
    with allowing_languages(folder.name for folder in language_folders(copy)):
        workspace = replace(loader.load(), root=root, copy=copy)
        return loader.checked(workspace) if check else workspace


def documents_in(copy: Path) -> dict[tuple[str, str], Document]:
    """Of a copy that has loaded. It is not checked again, since its seeds and documents stay with the original."""
    loader = _Loader(copy)
    with allowing_languages(folder.name for folder in language_folders(copy)):
        loader.load()
    return loader.documents


def check_is_workspace(root: Path) -> None:
    if not (root / CONFIG).is_file():
        raise WorkspaceError(f"{root} is not a workspace: it has no {CONFIG}. `supervisor init DIR` writes one.")


def unread_files(root: Path) -> list[str]:
    """Files that look like part of the workspace and are passed over, as when Notepad adds .txt to a name."""
    notes = []
    for folder, suffixes in (("agents", YAML_SUFFIXES), ("tools", (*YAML_SUFFIXES, ".py"))):
        for file in sorted(root.glob(f"{folder}/**/*")):
            *between, name = (path := file.relative_to(root)).parts[1:]
            examples = (".txt", *YAML_SUFFIXES) if folder == "tools" else (".txt",)
            read = {(): suffixes, ("examples",): examples}.get(tuple(between), ())
            hidden = any(part.startswith((".", "_", "~")) for part in [*between, name])
            if not hidden and file.suffix.lower() in {*YAML_SUFFIXES, ".txt"} - set(read):
                more = " or .yaml" if folder == "tools" else ""
                places = f"{folder}/NAME.yaml and {folder}/examples/NAME.txt{more}"
                notes.append(f"{path.as_posix()}: is not read. Only {places} are.")
    for file in sorted(root.glob("extractors/[!._~]*.txt")):
        notes.append(f"extractors/{file.name}: is not read. Only extractors/NAME.yaml is.")
    waiting = sorted(root.glob(f"tools/*{FOR_REVIEW}"))
    return notes + [f"tools/{file.name}: is off until you take {FOR_REVIEW} off its name." for file in waiting]


def read_examples(file: Path) -> list[str]:
    lines = (line.strip() for line in file.read_text(encoding="utf-8-sig").splitlines())
    return [line for line in lines if line and not line.startswith("# ")]


def _switched_off(tools: dict[str, Tool]) -> set[str]:
    """Those whose `only_if_set` is not set, and those that are built on them."""
    off = {name for name, tool in tools.items() if tool.only_if_set and not os.environ.get(tool.only_if_set)}
    while more := {name for name, tool in tools.items() if name not in off and tool.builds_on() & off}:
        off |= more
    return off


def _examples_in(document: Document, tool: Tool) -> ExampleFile:
    more = ExampleFile() if document.content is None else document.parse(ExampleFile)
    if mistakes := [
        document.mistake([key, number, "arguments", argument], cause)
        for key, examples in more
        for number, example in enumerate(examples)
        for argument, cause in example.mistakes(tool.parameters)
    ]:
        raise WorkspaceError("\n".join(mistakes))
    return more


class _Loader:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.mistakes: list[str] = []
        self.documents: dict[tuple[str, str], Document] = {}

    def load(self) -> Workspace:
        with self._noting():
            self.documents["config", ""] = self._read(self.root / CONFIG)
            config = self.documents["config", ""].parse(Config)
        tools, agents, indexes = self._tools(), self._agents(), self._indexes()
        languages, extractors = self._languages(), self._extractors()
        self._raise_mistakes()
        self._add_labelled_examples(tools)
        tool_examples, agent_examples = (
            self._examples("tools", [*tools]),
            self._examples("agents", [*agents, *BUILT_IN]),
        )
        off = {name: tools[name] for name in sorted(_switched_off(tools))}
        tools = {
            name: tool.model_copy(
                update={"requests": [*tool.requests, *(Example(text=t) for t in tool_examples[name])]}
            )
            for name, tool in tools.items()
            if name not in off
        }
        unreviewed = {file.name.partition(".")[0] for file in self._files("tools", FOR_REVIEW)} - tools.keys()
        absent = {*off, *unreviewed}
        agents = {
            name: agent.model_copy(update={"examples": agent.examples + agent_examples[name], "tools": kept})
            for name, agent in agents.items()
            if (kept := [tool for tool in dict.fromkeys(agent.tools) if tool not in absent]) or agent.remote
        }
        if not agents and unreviewed:
            self.mistakes.append(f"tools/: no tool is loaded yet. Read each file, and take {FOR_REVIEW} off its name.")
        elif not (agents or extractors or config.jobs):
            self.mistakes.append("agents/: a workspace needs at least one agent, as agents/NAME.yaml.")
        built_in = {name: agent_examples[name] for name in BUILT_IN}
        return Workspace(
            self.root, config, agents, tools, indexes, built_in, tuple(off.values()), languages, extractors
        )

    def checked(self, workspace: Workspace) -> Workspace:
        self.mistakes += [self.documents[where].mistake(at, cause) for where, at, cause in broken_references(workspace)]
        self._raise_mistakes()
        workspace.fingerprints, workspace.imported_code  # noqa: B018  hashed while the files are those that were loaded
        return workspace

    def _tools(self) -> dict[str, Tool]:
        tools = {}
        forget_imports(self.root / "tools")
        for file in self._files("tools", *YAML_SUFFIXES, ".py"):
            with self._noting():
                python = file.suffix.lower() == ".py"
                for document in declared_in(file, self._label(file)) if python else [self._read(file)]:
                    with self._noting():
                        tool = document.parse(Tool) if python else document.parse(Tool, name=file.stem)
                        tools[self._register("tool", tool.name, document)] = tool
        return tools

    def _agents(self) -> dict[str, Agent]:
        agents = {}
        for file in self._files("agents", *YAML_SUFFIXES):
            with self._noting():
                document = self._read(file)
                agents[self._register("agent", file.stem, document)] = document.parse(Agent, name=file.stem)
        return agents

    def _extractors(self) -> dict[str, Extractor]:
        extractors = {}
        for file in self._files("extractors", *YAML_SUFFIXES):
            with self._noting():
                document = self._read(file)
                extractors[self._register("extractor", file.stem, document)] = document.parse(Extractor)
        return extractors

    def _indexes(self) -> dict[str, IndexSpec]:
        indexes = {}
        for folder in sorted(self.root.glob("indexes/[!._]*/")):
            with self._noting():
                if not (folder / "index.yaml").is_file():
                    cause = "is missing. Write `access: public`, `access: signed_in` or a list of roles in it."
                    raise WorkspaceError(f"{self._label(folder)}/index.yaml: {cause}")
                document = self._read(folder / "index.yaml")
                indexes[self._register("index", folder.name, document)] = document.parse(IndexSpec)
        return indexes

    def _languages(self) -> dict[str, Folder]:
        languages = {}
        for folder in language_folders(self.root):
            with self._noting():
                languages[folder.name], documents = read_language(folder, self._label(folder))
                self.documents |= {("language", document.label): document for document in documents}
        return languages

    def _add_labelled_examples(self, tools: dict[str, Tool]) -> None:
        """tools/examples/NAME.yaml, or NAME.anything.yaml."""
        for file in self._files("tools/examples", *YAML_SUFFIXES):
            with self._noting():
                name = file.name.partition(".")[0]
                if not (tool := tools.get(name)):
                    raise WorkspaceError(f"{self._label(file)}: tools/ has no {name}.{likely(name, tools)}")
                try:
                    more = _examples_in(Document.recalled(file, self._label(file)), tool)
                except WorkspaceError:
                    more = _examples_in(self._read(file), tool)
                added = {"requests": [*tool.requests, *more.examples], "answers": [*tool.answers, *more.answers]}
                tools[name] = tool.model_copy(update=added)

    def _examples(self, folder: str, names: list[str]) -> dict[str, list[str]]:
        """FOLDER/examples/NAME.txt, or NAME.anything.txt."""
        examples: dict[str, list[str]] = {name: [] for name in names}
        for file in self._files(f"{folder}/examples", ".txt"):
            name = file.name.partition(".")[0]
            if name not in examples:
                self.mistakes.append(f"{self._label(file)}: {folder}/ has no {name}.{likely(name, names)}")
                continue
            try:
                examples[name] += read_examples(file)
            except UnicodeDecodeError as error:
                line = error.object[: error.start].count(b"\n") + 1
                self.mistakes.append(f"{self._label(file)}:{line}: is not plain UTF-8 text. Save it as UTF-8.")
        return examples

    def _files(self, folder: str, *suffixes: str) -> list[Path]:
        return sorted(file for file in self.root.glob(f"{folder}/[!._~]*") if file.suffix.lower() in suffixes)

    def _register(self, kind: str, name: str, document: Document) -> str:
        if (first := self.documents.setdefault((kind, name), document)) is not document:
            raise WorkspaceError(document.mistake((), f"the {kind} {name} is already defined in {first.label}."))
        return name

    def _read(self, file: Path) -> Document:
        return Document.read(file, self._label(file))

    def _label(self, file: Path) -> str:
        return file.relative_to(self.root).as_posix()

    @contextmanager
    def _noting(self) -> Iterator[None]:
        try:
            yield
        except WorkspaceError as error:
            self.mistakes.append(str(error))

    def _raise_mistakes(self) -> None:
        if self.mistakes:
            raise WorkspaceError("\n".join(self.mistakes))
