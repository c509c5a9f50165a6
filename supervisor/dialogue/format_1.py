"""The state that a conversation of format 1 stands for."""

from typing import Any

from supervisor.dialogue.state import Details, Doubt, Question, State, Task


def state_of(conversation: dict[str, Any]) -> State:
    expecting, state = conversation["expecting"], State()
    asked, served = expecting["question"], expecting["served"]

    def task(request: dict[str, Any], **more: Any) -> Task:
        state.tasks_made += 1
        doubts = {name: Doubt() for name in request["unclear"]}
        details = Details.of(request["arguments"]).updated(Details(doubts=doubts, currency=request["currency"]))
        named = {"agent": request["agent"], "tool": request["tool"] or "", "text": request["text"]}
        return Task(id=state.tasks_made, details=details, **named, **more)

    if asked and asked["parameter"]:
        state.tasks.append(task(asked["request"], asking=asked["parameter"], choices=asked["choices"]))
        state.question = Question(kind="value", task=state.tasks_made)
        state.tasks += map(task, expecting["queued"])
    elif asked:
        state.question = Question(kind="which", text=asked["request"]["text"], choices=asked["choices"])
    elif expecting["it_asked"]:
        state.question = Question(kind="agent")
    # It kept the details of its last request alone. Any other proposal can be confirmed or declined, not corrected.
    unknown: dict[str, Any] = {"agent": "", "tool": "", "text": "", "arguments": {}, "unclear": [], "currency": None}
    for action in expecting["proposed"]:
        state.tasks.append(task(served if served and len(expecting["proposed"]) == 1 else unknown, action=action))
        state.tasks[-1].proposed = state.tasks[-1].details
    if expecting["confirming"]:
        state.question = Question(kind="consent", actions=[expecting["confirming"]])
    state.past = [task(served)] if served and not expecting["proposed"] else []
    state.focus = {name: [str(value)] for name, value in conversation["focus"].items()}
    remembered = {"shown": conversation["shown"], "misses": conversation["misses"], "speaker": expecting["talking_to"]}
    return State.model_validate(dict(state) | remembered | {"person_offered": expecting["person_offered"]})
