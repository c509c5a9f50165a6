"""Notes a turn's circumstances, to be stored with it."""

from supervisor.conversations.circumstances import Circumstances
from supervisor.turns.exchange import Exchange


def circumstances_of(turn: Exchange, stored_message: str) -> Circumstances:
    context, crew = turn.context, turn.crew
    caller, channel = context.caller, context.channel
    masked = stored_message != context.words
    return Circumstances(
        roles=sorted(caller.roles),
        claims=dict(caller.claims),
        guest=caller.guest,
        named_agent=turn.named_agent,
        missed_reply=not turn.seen_reply,
        masked=masked,
        in_channel=bool(channel),
        pressed_yes=channel.pressed_yes if channel else None,
        is_draft=bool(channel and channel.is_draft),
        has_model=crew.model_agents is not None,
        wanted_model=turn.performer.delegation.wanted_model,
        only_model=not crew.readers.direct,
        lacks_mail=crew.gate.runners.mailer.is_off,
        # A short secret could be found from a checksum, by trying each.
        sightings={} if masked or context.masker else turn.sightings,
    )
