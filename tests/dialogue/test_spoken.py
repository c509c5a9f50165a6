"""A model's calls of a tool that names no resource, so that all of a user's actions with it hold the same one."""

from supervisor.dialogue import effects, events
from supervisor.dialogue.advance import advance
from supervisor.dialogue.facts import Facts, Form, Standing
from supervisor.dialogue.state import Details, State, Task

FORMS = {"send": Form(("amount",), frozenset({"amount"}), frozenset({"agent"}))}


def after(*calls):
    """With the action "old" proposed in an earlier turn."""
    actions = {name: Standing("proposed", frozenset({"send"}), name) for name in ("old", "new")}
    state, done = State(tasks=[Task(id=1, agent="agent", tool="send", action="old")], tasks_made=1, turn=1), []
    for action in calls:
        state, wanted = advance(state, events.Used("agent", "send", "", Details(), action), Facts(FORMS, actions))
        done += wanted
    return state, done


def test_a_second_call_replaces_the_first_and_the_customer_hears_of_it():
    state, done = after("new")
    assert done == [effects.Reject("old", "replaced")]
    rejected = Facts(FORMS, {"old": Standing("dropped", frozenset({"send"}), "old")})
    state, done = advance(state, events.Decided("old"), rejected)
    assert (done, [task.action for task in state.tasks]) == ([effects.Tell("old")], ["new"])


def test_one_that_is_called_for_again_is_kept_beside_it():
    state, done = after("old", "new")
    assert (done, [task.action for task in state.tasks]) == ([], ["old", "new"])
