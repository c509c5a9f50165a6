"""The two ends of a channel."""

from supervisor.channels.arrivals import Arrivals
from supervisor.channels.channel import Channel
from supervisor.channels.departures import Departures
from supervisor.channels.doorway import Doorway
from supervisor.channels.notes import Notes
from supervisor.channels.reception import Reception
from supervisor.signin.service import SignIn
from supervisor.turns.crew import Crew
from supervisor.turns.service import Turns


def ends_of(channel: Channel, crew: Crew, turns: Turns, sign_in: SignIn | None) -> tuple[Arrivals, Departures]:
    records, phrases, workspace = crew.gate.records, crew.gate.phrases, crew.gate.workspace
    notes, doorway = Notes(records, phrases.speaker(workspace.config.languages[0])), Doorway(sign_in, phrases)
    shared = (notes, crew.privacy, phrases, workspace.words)
    reception = Reception(channel, workspace.config, records, turns, doorway, *shared)
    return Arrivals(crew.settings, records, crew.gate.runners.sealer, reception), Departures(channel, records, *shared)
