"""A guest asks how something works, in words that lead to a tool for signed-in users. The documents may say."""

from supervisor.dialogue.commands import Command, Search, Unable
from supervisor.understanding.routing.features import IDENTIFIER
from supervisor.understanding.routing.route import Route
from supervisor.understanding.scene import Scene


def refused(scene: Scene, route: Route) -> Command:
    """For a request that the caller may not make. A guest's question in general is put to the documents first."""
    if not scene.context.caller.guest:
        return Unable("forbidden")
    if _is_in_general(scene, route.text) and (places := scene.search_tools()):
        return Search(route.text, tuple(places[:2]), Unable("needs_sign_in"))
    return Unable("needs_sign_in")


def is_a_guests_own_case(scene: Scene, text: str) -> bool:
    return scene.context.caller.guest and scene.words.has("own_case", text) and not _is_in_general(scene, text)


def _is_in_general(scene: Scene, text: str) -> bool:
    """The answer is the same for everyone. A page of rules is no answer to "where is my parcel?"."""
    has = scene.words.has
    if IDENTIFIER.search(text):
        return False
    if has("about_the_rules", text):
        return True
    return (has("question", text) or has("may_one", text) or text.rstrip().endswith("?")) and not has("own_case", text)
