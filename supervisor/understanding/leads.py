"""The choice of one of the titles that were offered in place of an answer."""

from supervisor.dialogue.commands import Command, Search, Unable
from supervisor.dialogue.state import Choice, Lead
from supervisor.languages.text import stems
from supervisor.understanding.routing.route import Route
from supervisor.understanding.scene import Scene
from supervisor.understanding.values.candidates import by_position
from supervisor.understanding.values.scan import Scan

FEW_WORDS = 5


def picked_lead(scene: Scene, text: str) -> list[Command]:
    lead = _named(scene, text.strip()) if scene.state.leads else None
    if not lead or (lead.agent, lead.tool) not in scene.search_tools():
        return []
    scene.note(Route(text, lead.agent, lead.tool))
    return [Search(lead.title, ((lead.agent, lead.tool),), Unable("not_in_documents"), picked=lead)]


def _named(scene: Scene, text: str) -> Lead | None:
    """By its whole title or its place. A few of a title's words, such as "cancel my order", may be a request."""
    leads = scene.state.leads
    if named := [lead for lead in leads if lead.title == text] or [
        lead for lead in leads if stems(text) and stems(lead.title) == stems(text)
    ]:
        return named[0]
    if len(text.split()) > FEW_WORDS or not scene.saw_reply:
        return None
    scan = Scan(text)
    choice = by_position(scan, [Choice(label=lead.title, value=at) for at, lead in enumerate(leads)], scene.words)
    if not choice or scene.readers.values.vocabulary.other_words(scan.text, set(), "polite", "asking", "connective"):
        return None  # "cancel the second order"
    return leads[int(choice.value)]
