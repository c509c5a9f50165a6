"""Tells whether an index was made by the code that runs now. A number that is raised by hand gets forgotten."""

from functools import cache
from importlib.metadata import version
from pathlib import Path

from supervisor.languages import stemming, text
from supervisor.languages.folder import engine_folders
from supervisor.values import digest

PACKAGE = Path(__file__).parent
LIBRARIES = (
    "babel",
    "bm25s",
    "mammoth",
    "markdown-it-py",
    "mdit-py-plugins",
    "openpyxl",
    "pdfminer.six",
    "pdfplumber",
    "pypdfium2",
    "pystemmer",
    "regex",
    "ruamel.yaml",
    "selectolax",
    "tinycss2",
)


@cache
def reader_fingerprint() -> str:
    """Of all that turns a file into chunks and terms. It errs on the wide side, since vectors are kept anyway."""
    files = [*sorted(PACKAGE.rglob("*.py")), Path(text.__file__), Path(stemming.__file__)]
    files += [file for folder in engine_folders() for file in folder.files("documents.yaml")]
    return digest([file.read_text("utf-8") for file in files], [version(name) for name in LIBRARIES])
