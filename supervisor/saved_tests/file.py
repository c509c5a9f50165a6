"""The file of a saved test."""

import io
from collections.abc import Iterable
from datetime import date, datetime
from decimal import Decimal
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.scalarstring import DoubleQuotedScalarString

from supervisor.conversations.cards import MASK
from supervisor.conversations.masking import words_of
from supervisor.desk.episode import Episode, Moment
from supervisor.errors import Conflict
from supervisor.gate.gate import Gate
from supervisor.learning.names import Names
from supervisor.saved_tests.disguise import TOKEN, USER, Disguise, cells_of, is_personal
from supervisor.saved_tests.evidence import Lost
from supervisor.saved_tests.steps import Answer, Step, Steps
from supervisor.understanding.values.kinds import kind_of
from supervisor.values import items_of, plain
from supervisor.workspace import Workspace

HEADING = [
    "A real conversation, saved as a test. Run it with: supervisor eval FILE",
    "It plays against the rows under `answers`, and needs no database. Personal values are made up.",
    "Ids and amounts are real, and a name or an address can be missed: read it before you share it.",
]
SECONDS_TO_NOTE = 60
LONGEST_LINE, WORDS_OF_A_VERDICT = 500, 3


async def saved_test(gate: Gate, names: Names, episode: Episode) -> str:
    reader, steps, notes = Steps(gate, episode), list[Step](), list(HEADING)
    try:
        async for step in reader.each():
            steps.append(step)
    except Lost as lost:
        if not steps:
            cause = str(lost).replace(" next ", " first ")
            raise Conflict(f"This conversation cannot be a test: {cause}.", code="not_a_test") from None
        notes.append(f"It ends before the conversation did: {lost}.")
    if not steps:
        raise Conflict("This conversation has no message from the customer.", code="not_a_test")
    if any(moment.used_model for moment in reader.moments):
        notes.append("A model served some of its turns, so it needs SUPERVISOR_MODEL.")
    writer = _Writer(gate.workspace, await _disguise_for(gate.workspace, names, reader.moments, steps))
    return "".join(f"# {note}\n" for note in notes) + _as_yaml({"tests": [writer.test(reader.moments, steps)]})


async def _disguise_for(workspace: Workspace, names: Names, moments: list[Moment], steps: list[Step]) -> Disguise:
    made_up = [value for (_, kind), each in names.stock.items() if kind in ("address", "person") for value in each]
    examples = (each.without_values(tool.parameters) for tool in workspace.tools.values() for each in tool.requests)
    disguise, caller = Disguise(made_up, words_of(examples)), moments[-1].caller
    disguise.hide(caller.id, USER)
    for _, value in cells_of(dict(caller.claims)):
        disguise.hide(str(value))
    answers = [answer for step in steps for answer in step.answers]
    calls = [(a.name, a.arguments) for a in answers] + [c for s in steps for each in s.calls.values() for c in each]
    texts = [(step.does["text"], step.language) for step in steps if "text" in step.does]
    for tool, name, value in ((t, n, v) for t, given in calls for n, each in given.items() for v in items_of(each)):
        kind = kind_of(parameter := workspace.tools[tool].parameters[name])
        if kind in ("text", "email") or (kind == "reference" and is_personal(name) and not parameter.listed_by):
            disguise.hide(str(value))
        elif kind != "message":
            disguise.keep(value)
    for column, cell in cells_of([answer.rows for answer in answers]):
        if is_personal(column) and isinstance(cell, str):
            disguise.hide(cell)
        elif isinstance(cell, str) and cell.count(" ") > 2 and any(map(str.isdigit, cell)):  # an address, or a note
            texts.append((cell, moments[0].turn.language))
        elif not is_personal(column):
            disguise.hide_what_shows(cell) if isinstance(cell, str) and not cell.isdigit() else None
            disguise.keep(cell)
    for tool, _ in calls:  # the words that pick one of a parameter's fixed values
        for phrases in (each for p in workspace.tools[tool].parameters.values() for each in (p.enum or {}).values()):
            disguise.keep(" ".join(phrases))
    # A yes or a no that stood alone was read whole, so it holds no name.
    verdicts = {
        step.does.get("text")
        for step in steps
        if step.outcomes and not step.calls and len(step.does.get("text", "").split()) <= WORDS_OF_A_VERDICT
    }
    for text, language in dict.fromkeys(texts):
        disguise.hide_what_shows(text)
        if text not in verdicts:
            await _hide_names(disguise, names, text, language)
    return disguise


async def _hide_names(disguise: Disguise, names: Names, text: str, language: str) -> None:
    taken = disguise.places_in(text)

    def is_free(start: int, end: int) -> bool:
        return not disguise.is_kept(text[start:end]) and not any(start < last and end > first for first, last in taken)

    for start, end in await names.found_in(text, language, is_free):
        said = text[start:end]
        is_all_there_is = said.isalpha() and said.islower() and len(text.split()) <= 2  # "and overnight?"
        if not is_all_there_is and not disguise.is_kept(said):
            disguise.hide(said)


class _Writer:
    def __init__(self, workspace: Workspace, disguise: Disguise) -> None:
        self._workspace, self._disguise = workspace, disguise
        self._answered: dict[str, dict[str, Any]] = {}

    def test(self, moments: list[Moment], steps: list[Step]) -> dict[str, Any]:
        tools = dict.fromkeys(route.tool or route.agent for moment in moments for route in moment.turn.routes)
        caller, clock = moments[-1].caller, steps[0].at
        who = {"guest": moments[0].caller.guest, "roles": sorted(caller.roles)}
        who |= {"claims": {name: self._disguise.value(value, USER) for name, value in caller.claims.items()}}
        test = {"name": ", ".join(tools) or "A conversation", "user": USER, **{k: v for k, v in who.items() if v}}
        test |= {"now": self._time(clock), "turns": (turns := list[dict[str, Any]]())}
        for step in steps:
            is_later = (step.at - clock).total_seconds() > SECONDS_TO_NOTE or self._day(step.at) != self._day(clock)
            clock = step.at if is_later else clock
            turns.append(self._turn(step, {"now": self._time(clock)} if is_later else {}))
        return test

    def _turn(self, step: Step, when: dict[str, str]) -> dict[str, Any]:
        does = {key: self._disguise.text(v, by_word=True) if key == "text" else v for key, v in step.does.items()}
        calls = {
            key: [{tool: self._arguments(tool, given)} for tool, given in each] for key, each in step.calls.items()
        }
        lists = {"says": self._lines(step.says), "answers": self._new_answers(step.answers)}
        checks = {
            key: each[0] if len(each) == 1 else each for key, each in (calls | {"outcome": step.outcomes}).items()
        }
        return does | when | step.checks | {key: value for key, value in (checks | lists).items() if value}

    def _lines(self, said: Iterable[str]) -> list[str]:
        """Not one that holds a part of a personal value, which the reply would word otherwise."""
        lines = {self._disguise.text(line): line for line in said if TOKEN.search(line) and len(line) <= LONGEST_LINE}
        return [new for new, old in lines.items() if new == self._disguise.text(old, by_word=True)]

    def _new_answers(self, answers: list[Answer]) -> list[dict[str, Any]]:
        """An answer stands until another takes its place."""
        written = {}
        for answer in answers:
            given = self._arguments(answer.name, answer.arguments) if answer.arguments else {}
            entry: dict[str, Any] = {answer.key: answer.name, **({"with": given} if given else {})}
            key = str(entry)
            written[key] = entry | (answer.ending or {"rows": self._disguise.value(answer.rows)})
        new = [entry for key, entry in written.items() if self._answered.get(key) != entry]
        self._answered |= written
        return new

    def _arguments(self, tool: str, given: dict[str, Any]) -> dict[str, Any]:
        parameters = self._workspace.tools[tool].parameters
        compared = {n: v for n, v in given.items() if not parameters[n].from_message and MASK not in str(v)}
        return {name: self._disguise.value(value) for name, value in compared.items()}

    def _time(self, at: datetime) -> str:
        return at.astimezone(self._workspace.config.zone).isoformat(timespec="seconds")

    def _day(self, at: datetime) -> date:
        return at.astimezone(self._workspace.config.zone).date()


def _as_yaml(content: dict[str, Any]) -> str:
    yaml = YAML()
    yaml.width = 100_000
    yaml.indent(mapping=2, sequence=4, offset=2)
    yaml.dump(_node(content), file := io.StringIO())
    return file.getvalue()


IN_BLOCKS = ("", "tests", "turns", "answers", "rows", "says")
OF_PAIRS = ("calls", "proposes", "outcome")


def _node(value: Any, key: str = "", *, in_a_row: bool = False) -> Any:
    """Every text is quoted, so that none is read as anything else."""
    node: Any
    if isinstance(value, dict):
        node = CommentedMap((str(k), _node(v, k, in_a_row=in_a_row or key == "rows")) for k, v in value.items())
        if in_a_row or key == "rows" or key not in IN_BLOCKS:
            node.fa.set_flow_style()
    elif isinstance(value, list):
        node = CommentedSeq(_node(each, key, in_a_row=in_a_row) for each in value)
        if in_a_row or key not in (*IN_BLOCKS, *OF_PAIRS):
            node.fa.set_flow_style()
    elif isinstance(value, Decimal):
        node = _node({"$decimal": str(value)}, in_a_row=True)
    elif isinstance(value, date):
        node = value.replace()  # a second use of one object would be written as an alias
    elif isinstance(value := plain(value), str):
        node = DoubleQuotedScalarString(value)
    else:
        node = value
    return node
