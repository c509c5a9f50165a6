"""What of a turn may be stored. A conversation keeps its sensitive values only sealed, to go on with and to mask."""

from pydantic import BaseModel

from supervisor.conversations.cards import mask_cards
from supervisor.conversations.conversation import Conversation
from supervisor.conversations.excerpts import excerpt
from supervisor.conversations.masking import Masker, words_of
from supervisor.dialogue.state import State
from supervisor.sealing import Sealer
from supervisor.templates import strings_in
from supervisor.workspace import Workspace
from supervisor.workspace.agents import HANDOFF, SMALL_TALK
from supervisor.workspace.loading import read_examples


class Sealed(BaseModel):
    values: dict[str, str]
    state: State


class Privacy:
    def __init__(self, workspace: Workspace, sealer: Sealer) -> None:
        self._workspace, self._sealer = workspace, sealer
        self._ordinary = _ordinary_words(workspace) if workspace.sensitive_parameters else frozenset()

    def opened(self, conversation: Conversation, message: str) -> Masker:
        """Gives the conversation its open requests back. Under another secret they are lost, and are asked for anew."""
        masker = Masker(ordinary=self._ordinary)
        if conversation.sealed and (raw := self._sealer.open(conversation.sealed)):
            sealed = Sealed.model_validate_json(raw)
            masker, conversation.state = Masker(sealed.values, self._ordinary), sealed.state
        masker.notice(self._workspace.sensitive_parameters, message)
        return masker

    def seal(self, conversation: Conversation, masker: Masker) -> None:
        state, tools, conversation.sealed = conversation.state, self._workspace.tools, ""
        for task in state.past:  # an action may be asked for again, and is then shown to staff with these words
            if not (task.tool in tools and self._workspace.proposes(tools[task.tool])):
                task.text = excerpt(task.text)
        held = (tools[task.tool] for task in [*state.tasks, *state.past] if task.tool in tools)
        if masker or conversation.may_be_sensitive or any(tool.is_sensitive for tool in held):
            conversation.sealed = self._sealer.seal(Sealed(values=masker.remembered(), state=state).model_dump_json())
            conversation.state = State()

    def from_staff(self, conversation: Conversation | None, text: str) -> str:
        masker = self.opened(conversation, text) if conversation else Masker()
        return masker.text(mask_cards(text, self._workspace.words))


def _ordinary_words(workspace: Workspace) -> frozenset[str]:
    """Those of the workspace's own examples and questions, and of greetings."""
    tools = workspace.tools.values()
    own = [[tool.examples, tool.description, tool.title, [p.ask for p in tool.parameters.values()]] for tool in tools]
    files = (file for label in (SMALL_TALK, HANDOFF) for file in workspace.words.files(f"examples/{label}.txt"))
    stock = [read_examples(file) for file in files]
    return words_of(strings_in([own, stock]))
