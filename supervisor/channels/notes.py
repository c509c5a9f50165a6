"""What staff read in their helpdesk, in the workspace's first language."""

from dataclasses import dataclass

from supervisor.channels.thread import Thread
from supervisor.desk.briefing import open_actions
from supervisor.dialogue.wording import Phrase
from supervisor.store.records import Records

MOST_ACTIONS = 10


@dataclass(frozen=True)
class Notes:
    records: Records
    say: Phrase

    async def summary(self, thread: Thread, reason: str, request: str = "") -> str:
        say, caller = self.say, thread.caller()
        who = "note_guest" if caller.guest else "note_proved" if thread.is_proved else "note_by_code"
        lines = [say("note_handover", reason=say(f"because_{reason}")), say(who, user=caller.id)]
        lines += [say("note_request", request=request)] if request else []
        for action in (await open_actions(self.records, caller.id))[:MOST_ACTIONS]:
            stage = action.approver if action.status == "pending" else "running"
            lines.append(say(f"note_open_{stage}", summary=action.phrase))
        return "\n".join(lines)

    def about(self, heading: str, text: str, **values: object) -> str:
        return f"{self.say(heading, **values)}\n\n{text}"
