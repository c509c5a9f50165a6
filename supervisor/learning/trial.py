"""What new examples do to messages that neither the router before them nor the one after has been trained on."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from random import Random

from supervisor.encoder import Encoder
from supervisor.encoder.batching import BatchedEncoder
from supervisor.learning.accepted import label_in, taught, without, wordings_of
from supervisor.learning.effect import Comparison, Counts, Effect, Loss
from supervisor.learning.teacher import requests_in
from supervisor.learning.training import trained_for_a_trial
from supervisor.settings import Settings
from supervisor.understanding.quantities import Quantities
from supervisor.understanding.routing.classifier import Classifier
from supervisor.understanding.routing.examples import owners
from supervisor.understanding.routing.labelled import wording_of
from supervisor.understanding.routing.route import Route
from supervisor.understanding.routing.router import Router
from supervisor.workspace import Workspace
from supervisor.workspace.accepted import Accepted, Label

ONE_IN, MOST_HELD_OUT = 4, 400
MOST_LOSSES = 5
Message = tuple[str, Label]


async def trial(accepted: Sequence[Accepted], workspace: Workspace, encoder: Encoder, settings: Settings) -> Effect:
    """Trains two routers that are not served: one with the examples that are `trained`, and one with all."""
    groups, base, sides = divided(accepted, workspace)
    quantities, batched = Quantities(base.words, base.config.zone, base.config.currency), BatchedEncoder(encoder)
    routers = [
        Router(base, Classifier(each, batched), quantities) for each in trained_for_a_trial(sides, encoder, settings)
    ]
    comparisons, lost = [], Counter[tuple[Label, Label]]()
    for messages in groups:
        before, after = [await _routed(router, base, messages) for router in routers]
        labels = [label for _, label in messages]
        comparisons.append(
            Comparison(messages=len(labels), before=_counts(before, labels), after=_counts(after, labels))
        )
        for label, old, new in zip(labels, before, after, strict=True):
            if not _mistaken_for(old, label) and (other := _mistaken_for(new, label)):
                lost[label, other] += 1
    batched.close()
    losses = [Loss(label=label, taken_for=other, messages=n) for (label, other), n in lost.most_common(MOST_LOSSES)]
    return Effect(accepted=comparisons[0], workspace=comparisons[1], losses=losses)


def divided(
    accepted: Sequence[Accepted], workspace: Workspace
) -> tuple[list[list[Message]], Workspace, list[Workspace]]:
    """The held-out messages, the workspace without them, and that with the examples before and after.

    Whatever has the same words as a held-out message is held out with it.
    """
    words = workspace.words
    labelled = [(each, label) for each in reversed(accepted) if (label := label_in(workspace, each.label))]
    of_accepted = _held_out({wording_of(each.text, words): (each.text, label) for each, label in labelled})
    overruled = {wording for each, _ in labelled for wording in wordings_of(each, workspace)}
    all_own = {wording_of(text, words): (text, label) for text, label in _own_examples(workspace)}
    own = _held_out({wording: message for wording, message in all_own.items() if wording not in overruled})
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


def _held_out(messages: dict[str, Message]) -> dict[str, Message]:
    """The same share of each label's, so that none is left with nothing to learn from."""
    by_label: defaultdict[Label, list[str]] = defaultdict(list)
    for wording, (_, label) in sorted(messages.items()):  # a wording is a hash, so this order is as good as a draw
        by_label[label].append(wording)
    chosen = [wording for wordings in by_label.values() for wording in wordings[ONE_IN - 1 :: ONE_IN]]
    return {wording: messages[wording] for wording in Random(0).sample(chosen, min(len(chosen), MOST_HELD_OUT))}


async def _routed(router: Router, workspace: Workspace, messages: list[Message]) -> list[list[Route]]:
    return [await requests_in(router, workspace, text, workspace.words.language_of(text, None)) for text, _ in messages]


def _mistaken_for(routes: list[Route], label: Label) -> Label | None:
    wrong = (each for each in routes if each.tool != label.tool or (not label.tool and each.agent != label.agent))
    return next((Label(agent=each.agent, tool=each.tool) for each in wrong), None)


def _counts(routed: list[list[Route]], labels: list[Label]) -> Counts:
    right = [not _mistaken_for(routes, label) for routes, label in zip(routed, labels, strict=True)]
    sure = [all(each.sure and each.sure_of_tool for each in routes) for routes in routed]
    wrong = sum(is_sure and not is_right for is_sure, is_right in zip(sure, right, strict=True))
    return Counts(right=sum(right), sure=sum(sure), sure_and_wrong=wrong)
