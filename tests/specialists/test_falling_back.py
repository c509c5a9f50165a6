"""Where the model gives out, the turn goes on as it would with none."""

import pytest

from supervisor.dialogue.commands import Delegate, Set
from tests.support.scripted import Calls


@pytest.fixture
def asked(mixed, monkeypatch):
    """A shopper who was asked which order to refund. Their next words go to the model, as being about that."""
    me = mixed.shopper()
    question = me.say("I want a refund")

    async def understand(scene):
        [task] = scene.state.tasks
        return [Delegate(task.agent, scene.context.words, otherwise=(Set(task.id),), task=task.id)]

    monkeypatch.setattr("supervisor.turns.exchange.understand", understand)
    return me, question


@pytest.mark.parametrize("trouble", ["down", "busy", "dear"])
def test_the_question_is_put_again_in_place_of_an_apology(asked, script, monkeypatch, trouble):
    me, question = asked
    script.play(500)
    monkeypatch.setattr("supervisor.turns.shares.Shares.is_full", lambda _, name: trouble == "busy" and not name)
    turn = me.say("hmm", budget={"usd": 0} if trouble == "dear" else None)
    assert (turn["status"], turn["reply"]) == ("needs_input", question["reply"])
    assert bool(script.requests) == (trouble == "down")


def test_a_proposal_outlasts_the_model(asked, script):
    me, _ = asked
    script.play(Calls(("issue_refund", {"order_id": me.lamp})), 500)
    assert me.propose("the one that gives light")["arguments"]["order_id"] == me.lamp


def test_talk_about_the_task_does_not_let_it_go(asked, script):
    me, question = asked
    script.play("Take any of them.")
    for _ in range(4):
        assert me.say("does it matter?")["choices"] == question["choices"]
