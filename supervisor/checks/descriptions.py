"""Whether a tool says what it does, when to use it and when not to, in words that a model can choose by."""

from collections.abc import Iterator

from supervisor.checks.findings import Finding, warning
from supervisor.checks.wording import Wording
from supervisor.workspace.tools import Tool

REMEDIES = {
    "description": "Say what it gives or changes, and for which thing.",
    "use_when": "Say what the person asks for.",
    "not_when": "Name a request that is close to it, and the tool for that.",
}
LONGEST_QUOTED = 80


def description_findings(tool: Tool, wording: Wording) -> Iterator[Finding]:
    file, usage = ("tool", tool.name), wording.usage(tool)

    def vague(key: str, part: str, sentences: list[str]) -> Finding:
        said = " ".join(" ".join(sentences or [tool.description]).split())[:LONGEST_QUOTED]
        at = [key if getattr(tool, key).strip() else "description"]
        return warning(file, at, f'"{said}" is too vague to tell a model {part}. {REMEDIES[key]}')

    if not wording.subjects(*usage.what) or (
        len(wording.telling(*usage.what)) == 1 and wording.is_blurred(*usage.what)
    ):
        yield vague("description", "what the tool does", usage.what)
    # "It is not about loans" adds nothing to "It is about loans".
    is_turned_round = any(wording.words.has("usage_opposite", sentence) for sentence in usage.not_when)
    known = wording.telling(*usage.what, *usage.when) if is_turned_round else set()
    for key, part, sentences, empty in (
        ("use_when", "when to use it", usage.when, set[str]()),
        ("not_when", "when not to use it", usage.not_when, known),
    ):
        if not sentences:
            yield warning(file, ["description"], f"does not say {part}. Add `{key}`.")
        elif wording.telling(*sentences) <= empty:
            yield vague(key, part, sentences)
