"""How held-out messages were routed before new examples and after, and whether that is a change for the worse."""

from pydantic import BaseModel

from supervisor.workspace.accepted import Label

PARTS = 4
"""Into which the examples are dealt, to be held out in turn."""
NOISE, LEAST_NOISE = 0.02, 3
"""Any change to the examples moves about this share of the messages, or so many."""
WRONG_AMONG_NEWLY_SURE = 0.1


class Counts(BaseModel):
    right: int
    """The likeliest route is the label, tool and all."""
    sure: int
    """These need no model to be routed."""
    sure_and_wrong: int


class Comparison(BaseModel):
    messages: int
    before: Counts
    after: Counts

    @property
    def is_worse(self) -> bool:
        before, after, slack = self.before, self.after, max(LEAST_NOISE, NOISE * self.messages)
        allowed = slack + WRONG_AMONG_NEWLY_SURE * max(after.sure - before.sure, 0)
        return before.right - after.right > slack or after.sure_and_wrong - before.sure_and_wrong > allowed


class Loss(BaseModel):
    """Messages that were routed rightly before, and are not after."""

    label: Label
    taken_for: Label
    messages: int


class Effect(BaseModel):
    accepted: Comparison
    """Most were accepted because the router failed them, so they show the gain."""
    workspace: Comparison
    """Its own examples show the harm, also where labels are wrong and agree with each other."""
    losses: list[Loss]
    """The most common, which tell where to look for wrong labels."""

    @property
    def is_worse(self) -> bool:
        return self.accepted.is_worse or self.workspace.is_worse
