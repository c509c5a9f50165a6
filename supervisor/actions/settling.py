"""An action that the far side has taken and not yet finished. It is followed with a read, and never sent again."""

import logging
import re
import time

from supervisor.actions.controls import pause_key
from supervisor.actions.execution import Execution, patiently
from supervisor.actions.ledger import OUTCOME, SETTLEMENT, Entry
from supervisor.actions.outcomes import Outcomes
from supervisor.actions.record import Action
from supervisor.actions.verdict import verdict_on_look
from supervisor.errors import Refusal, ToolFailed, Unavailable
from supervisor.runners.conditions import first_row, look_at
from supervisor.runners.dispatch import Runners
from supervisor.settings import DAY
from supervisor.store.records import Records
from supervisor.templates import strings_in
from supervisor.values import Row, freeze

LONGEST_WAIT = 55
"""With the worker's own rounds, an action is looked at once a minute."""
MOST_UNREAD, MOST_PENDING = DAY, 30 * DAY
"""After so long with no readable answer, or with no end, it goes to staff."""
log = logging.getLogger(__name__)


async def start_settling(execution: Execution, answer: Row) -> Action:
    """The store gets the answer before the ledger says `settling`, so that any worker can go on from either."""
    if not (settle := execution.spec.settle):
        return await execution.end(OUTCOME, "unknown", "`pending_if` holds, and the tool has no `settle`", {})
    texts = [*strings_in([settle.arguments, execution.tool.reply]), *execution.tool.queries()]
    words = {word.removeprefix("result_") for text in texts for word in re.findall(r"\w+", text)}
    kept = {key: value for key, value in answer.items() if words.issuperset(re.findall(r"\w+", str(key)))}
    try:
        look_at(execution.runners.workspace.tools, settle, execution.call, kept)
    except ToolFailed as error:
        return await execution.end(OUTCOME, "unknown", str(error), {})
    receipt = freeze(kept)
    if execution.masker.values(kept) != kept:
        receipt = execution.runners.sealer.seal(receipt)
    execution.action = await patiently(lambda: execution.outcomes.keep_receipt(execution.action, receipt))
    return await execution.conclude(OUTCOME, "settling")


async def follow(runners: Runners, outcomes: Outcomes, records: Records, action: Action) -> Action:
    """One look. The action ends, or is due again."""
    (action,) = await outcomes.repaired([action])
    if action.status != "settling":
        return action
    execution, receipt = Execution.of(runners, outcomes, action), action.opened_receipt(runners.sealer)
    if not execution or not (settle := execution.spec.settle) or receipt is None:
        return await outcomes.conclude(action, Entry(SETTLEMENT, "unknown", action.decided_by, "tool_changed"))
    since, wait = (action.decided_at or action.created_at).timestamp(), 0.0
    if not await records.store.get(pause_key(settle.tool)):
        try:
            result = await runners.run(look_at(runners.workspace.tools, settle, execution.call, receipt))
            verdict, cause = verdict_on_look(result, execution.call, execution.spec)
        except (Refusal, ToolFailed, Unavailable) as error:  # which says nothing of the action itself
            log.warning("%s did not read action %s: %s", settle.tool, action.id, execution.masker.text(str(error)))
            action = action.changed(unread_since=action.unread_since or time.time())
            wait = min(getattr(error, "retry_after", None) or 0, MOST_UNREAD)
        else:
            if verdict != "pending":
                return await execution.end(SETTLEMENT, verdict, cause, receipt | first_row(result))
            action = action.changed(unread_since=None)
    is_unread = action.unread_since and time.time() - action.unread_since > MOST_UNREAD
    if is_unread or time.time() - since > MOST_PENDING:
        return await execution.conclude(SETTLEMENT, "unknown", "unreadable" if is_unread else "overdue")
    wait = max(wait, min(2 ** min(action.attempts + 1, 10), LONGEST_WAIT))
    await records.update(action := action.changed(due=time.time() + wait, attempts=action.attempts + 1))
    return action
