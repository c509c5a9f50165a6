"""A greeting, thanks or a goodbye."""

from supervisor.dialogue.commands import (
    AskAbout,
    Chat,
    Command,
    Courtesy,
)
from supervisor.understanding.routing.route import Route
from supervisor.understanding.scene import Scene
from supervisor.workspace.agents import SMALL_TALK


def is_courtesy(scene: Scene, text: str) -> bool:
    """By its words, and not by the classifier alone."""
    concepts, has = ("courtesy", "thanks", "goodbye", "acknowledgement", "polite"), scene.words.has
    is_more = scene.readers.values.vocabulary.other_words(text, set(), *concepts) and has("request", text)
    return any(has(concept, text) for concept in concepts) and not is_more


def courtesy(scene: Scene, text: str) -> list[Command]:
    """What a button or staff have decided since the last reply is told, so that no thanks goes unanswered."""
    if not scene.routes:
        scene.note(Route(text, SMALL_TALK))
    kinds: dict[str, Courtesy] = {"goodbye": "goodbye", "thanks": "thanks", "acknowledgement": "acknowledged"}
    otherwise: Courtesy = "acknowledged" if scene.state.past or scene.state.tasks else "greeting"
    kind = next((kind for concept, kind in kinds.items() if scene.words.has(concept, text)), otherwise)
    return [*(AskAbout(action.id) for action in scene.news), Chat(kind)]
