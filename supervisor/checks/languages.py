"""Runs a language's own test sentences."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from supervisor.checks.findings import Finding, warning
from supervisor.languages import reading_in, stock_replies
from supervisor.languages.folder import BASE
from supervisor.understanding.consent import Consent, Proposal
from supervisor.understanding.routing.mentions import DECLINING, Mentions
from supervisor.workspace import Workspace
from supervisor.workspace.documents import Location
from supervisor.workspace.language_files import NOT_SENTENCES, TestsFile
from supervisor.workspace.tools import Tool

ACTION = "x"


def language_findings(workspace: Workspace) -> Iterator[Finding]:
    """For the workspace's own languages."""
    for code, folder in workspace.own_languages.items():
        if code not in workspace.config.languages:
            yield warning(("config", ""), ["languages"], f"does not list {code}, so nobody is answered in it.")
            continue
        if missing := sorted(stock_replies().keys() - folder.data("replies").keys()):
            cause = f"{code} lacks {len(missing)} stock replies, such as {missing[0]}. They are given in {BASE}."
            yield warning(("config", ""), ["languages"], cause)
        if not folder.data("consent"):
            yield warning(("config", ""), ["languages"], f"{code} has no consent.yaml, so only the button confirms.")
        for file in folder.files("tests/*.yaml"):
            if file.is_relative_to(folder.places[0]) and file.stem not in NOT_SENTENCES:
                label = file.relative_to(workspace.root).as_posix()
                tests = TestsFile.model_validate(folder.data(f"tests/{file.stem}"))
                yield from [Finding(("language", label), at, cause) for at, cause in failures(workspace, code, tests)]


def failures(workspace: Workspace, code: str, tests: TestsFile) -> list[tuple[Location, str]]:
    """Among all the workspace's languages, since one can get in another's way."""
    words, consent = workspace.words, Consent(workspace.words)
    proposal = Proposal(names=[tests.action], summary=tests.action) if tests.action else Proposal()
    mentions = Mentions(replace(workspace, tools={ACTION: _tool(code, tests.action or ACTION)}), words)

    def is_yes(text: str) -> bool:
        return words.takes_a_typed_yes(code) and consent.is_yes(text, proposal)

    expected: dict[str, tuple[Callable[[str], object], str]] = {
        "yes": (is_yes, "is not taken for a yes."),
        "no": (lambda text: consent.is_no(text, proposal) and not is_yes(text), "is not taken for a no."),
        "near_misses": (lambda text: not is_yes(text), "is taken for a yes."),
        "detected": (
            lambda text: words.language_of(text, None, or_any_other=True) == code,
            f"is not taken for {code}.",
        ),
        "kept": (lambda text: words.language_of(text, code, or_any_other=True) == code, "changes the language."),
        "requests": (lambda text: not mentions.kind(ACTION, text), "is not taken for a request."),
        "negated": (lambda text: mentions.kind(ACTION, text) in DECLINING, "is not taken for a negated request."),
    }
    with reading_in(code):
        found: list[tuple[Location, str]] = [
            ([kind, number], f"`{text}` {cause}")
            for kind, (holds, cause) in expected.items()
            for number, text in enumerate(getattr(tests, kind))
            if not holds(text)
        ]
        for kind, concepts, verb in (("has", tests.has, "lacks"), ("lacks", tests.lacks, "has")):
            found += [
                ([kind, concept, number], f"`{text}` {verb} the concept.")
                for concept, texts in concepts.items()
                for number, text in enumerate(texts)
                if words.has(concept, text) != (kind == "has")
            ]
    return found


def _tool(code: str, title: str) -> Tool:
    """One that is known by nothing but its title."""
    return Tool.model_construct(name=ACTION, title={code: title}, description="", access="public")
