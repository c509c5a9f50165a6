"""The workspace that an import writes to. No file in it is ever overwritten."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from supervisor.errors import SetupError
from supervisor.importing.drafts import Draft, NotImported, as_yaml
from supervisor.languages import Words, known_languages
from supervisor.workspace.agents import HANDOFF
from supervisor.workspace.base import allowing_languages
from supervisor.workspace.config import FORMAT, Config
from supervisor.workspace.documents import Document
from supervisor.workspace.languages import language_folders
from supervisor.workspace.loading import CONFIG, YAML_SUFFIXES
from supervisor.workspace.python_tools import FOR_REVIEW

FUNCTION = re.compile(rb"^(?:async )?def (\w+)\(", re.MULTILINE)


@dataclass
class Report:
    lines: list[str] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)


class Target:
    """Only supervisor.yaml has to load, since an agent may already list the tools that are about to be written."""

    def __init__(self, root: Path | None) -> None:
        self.root, self.report = root or Path.cwd(), Report()
        if self.root.exists() and not self.root.is_dir():
            raise SetupError(f"{self.root} is a file. Name a folder.")
        self.is_new = not (self.root / CONFIG).exists()
        self.config = Config(format=FORMAT)
        if not self.is_new:
            with allowing_languages(folder.name for folder in language_folders(self.root)):
                self.config = Document.read(self.root / CONFIG, CONFIG).parse(Config)

    def add_tool(self, draft: Draft) -> None:
        if draft.name in (HANDOFF, "message"):
            raise NotImported("that name is reserved.")
        if not (other := self._tool_files.get(draft.name)):
            self.write(f"tools/{draft.file}", draft.text)
            self.report.lines += [f"  {note}" for note in dict.fromkeys(draft.notes)]
            self._tool_files[draft.name] = self.root / "tools" / draft.file
        elif other.is_file() and other.read_bytes() == draft.text.encode():
            self.report.lines.append(f"Unchanged: tools/{other.name}")
        else:
            raise NotImported(f"tools/{other.name} has that name, and is left as it is.")

    def add_config(self, descriptions: list[str], **keys: Any) -> None:
        """Where there is none. Its first language is the one that the tools are described in."""
        if self.is_new:
            first = language_of(descriptions) or self.config.languages[0]
            keys = {"format": FORMAT, "languages": list(dict.fromkeys([first, *self.config.languages]))} | keys
            self.config = Config.model_validate(keys)
            self.write(CONFIG, as_yaml(keys, []))
            if not (self.root / ".gitignore").exists():
                self.write(".gitignore", ".supervisor/\n.env\n__pycache__/\n")

    def write(self, name: str, text: str) -> None:
        (file := self.root / name).parent.mkdir(parents=True, exist_ok=True)
        content = text.encode()
        with file.open("xb") as written:
            written.write(content)
        self.report.lines.append(f"Wrote {name}")

    @cached_property
    def _tool_files(self) -> dict[str, Path]:
        """By the name of each tool that they may define."""
        files: dict[str, Path] = {}
        for file in self.root.glob("tools/[!._]*"):
            name = Path(file.name.lower().removesuffix(FOR_REVIEW))
            if name.suffix == ".py" and file.is_file():
                files |= {found.decode(): file for found in FUNCTION.findall(file.read_bytes())}
            if name.suffix in (*YAML_SUFFIXES, ".py"):
                files[name.stem] = file
        return files


def language_of(descriptions: list[str]) -> str | None:
    text = " ".join(descriptions).strip()
    return Words(list(dict.fromkeys(["en", *known_languages()]))).language_of(text, None) if text else None
