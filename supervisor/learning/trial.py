"""What new examples do to messages that neither the router before them nor the one after has been trained on."""

from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from itertools import takewhile
from typing import NamedTuple

from supervisor.encoder import Encoder
from supervisor.encoder.batching import BatchedEncoder
from supervisor.learning.accepted import label_in, taught, without, wordings_of
from supervisor.learning.effect import PARTS, Comparison, Counts, Effect, Loss
from supervisor.learning.teacher import requests_in
from supervisor.learning.training import trial_trainer
from supervisor.settings import Settings
from supervisor.understanding.quantities import Quantities
from supervisor.understanding.routing.classifier import Classifier
from supervisor.understanding.routing.examples import owners
from supervisor.understanding.routing.labelled import wording_of
from supervisor.understanding.routing.router import Router
from supervisor.workspace import Workspace
from supervisor.workspace.accepted import Accepted, Label

MOST_HELD_OUT, ENOUGH = 400, 200
"""Of the workspace's own examples: in one round, and in all."""
MOST_LOSSES = 5
Message = tuple[str, Label]


class Outcome(NamedTuple):
    mistaken_for: Label | None
    is_sure: bool


Result = tuple[Label, Outcome, Outcome]
"""A message's label, and how it was routed before and after."""


async def trial(
    accepted: Sequence[Accepted], workspace: Workspace, encoder: Encoder, settings: Settings, rounds: int = PARTS
) -> Effect:
    """Each round holds out another part, and trains two routers: with the examples that are `trained`, and with all.

    A small workspace needs every round, since one part of its examples is too few to tell harm from chance.
    """
    quantities = Quantities(workspace.words, workspace.config.zone, workspace.config.currency)
    of_accepted, own = list[Result](), list[Result]()
    with closing(BatchedEncoder(encoder)) as batched, trial_trainer(encoder, settings) as trained:
        for part in takewhile(lambda _: len(own) < ENOUGH, range(rounds)):
            groups, base, sides = divided(accepted, workspace, part)
            routers = [Router(base, Classifier(trained(side), batched), quantities) for side in sides]
            for results, messages in zip((of_accepted, own), groups, strict=True):
                for text, label in messages:
                    before, after = [await _outcome(router, workspace, text, label) for router in routers]
                    results.append((label, before, after))
    lost = Counter(
        (label, after.mistaken_for)
        for label, before, after in of_accepted + own
        if after.mistaken_for and not before.mistaken_for
    )
    losses = [Loss(label=label, taken_for=other, messages=n) for (label, other), n in lost.most_common(MOST_LOSSES)]
    return Effect(accepted=_compared(of_accepted), workspace=_compared(own), losses=losses)


def divided(
    accepted: Sequence[Accepted], workspace: Workspace, part: int
) -> tuple[list[list[Message]], Workspace, list[Workspace]]:
    """The held-out messages, the workspace without them, and that with the examples before and after.

    Whatever has the same words as a held-out message is held out with it.
    """
    words = workspace.words
    labelled = [(each, label) for each in reversed(accepted) if (label := label_in(workspace, each.label))]
    of_accepted = _held_out({wording_of(each.text, words): (each.text, label) for each, label in labelled}, part)
    overruled = {wording for each, _ in labelled for wording in wordings_of(each, workspace)}
    all_own = {wording_of(text, words): (text, label) for text, label in _own_examples(workspace)}
    own = _held_out({wording: message for wording, message in all_own.items() if wording not in overruled}, part)
    held = {*of_accepted, *own}
    held |= {each.wording for each in accepted if not held.isdisjoint(wordings_of(each, workspace))}
    base, rest = without(workspace, held), [each for each in accepted if held.isdisjoint(wordings_of(each, workspace))]
    sides = [taught(base, [each for each in rest if each.trained]), taught(base, rest)]
    return [[*of_accepted.values()], [*own.values()]], base, sides


def _own_examples(workspace: Workspace) -> list[Message]:
    texts = [(workspace.tools[name].examples, agents[0].name, name) for name, agents in owners(workspace).items()]
    texts += [(agent.examples, name, "") for name, agent in workspace.agents.items()]
    texts += [(examples, name, "") for name, examples in workspace.built_in_examples.items()]
    return [(text, Label(agent=agent, tool=tool or None)) for examples, agent, tool in texts for text in examples]


def _held_out(messages: dict[str, Message], part: int) -> dict[str, Message]:
    """The same share of each label's, so that none is left with nothing to learn from."""
    # A wording is a hash, so its order is as good as a draw.
    dealt = sorted(messages, key=lambda wording: (str(messages[wording][1]), wording))[part::PARTS]
    return {wording: messages[wording] for wording in sorted(dealt)[:MOST_HELD_OUT]}


async def _outcome(router: Router, workspace: Workspace, text: str, label: Label) -> Outcome:
    routes = await requests_in(router, workspace, text, workspace.words.language_of(text, None))
    wrong = (each for each in routes if each.tool != label.tool or (not label.tool and each.agent != label.agent))
    mistaken_for = next((Label(agent=each.agent, tool=each.tool) for each in wrong), None)
    return Outcome(mistaken_for, all(each.sure and each.sure_of_tool for each in routes))


def _compared(results: list[Result]) -> Comparison:
    before, after = _counts([each[1] for each in results]), _counts([each[2] for each in results])
    return Comparison(messages=len(results), before=before, after=after)


def _counts(outcomes: list[Outcome]) -> Counts:
    return Counts(
        right=sum(not each.mistaken_for for each in outcomes),
        sure=sum(each.is_sure for each in outcomes),
        sure_and_wrong=sum(each.is_sure and bool(each.mistaken_for) for each in outcomes),
    )
