"""Groups of tools that say nearly the same of themselves. It needs no examples.

It goes by words, and not by the encoder, which puts "lock a card" nearer to "unlock a card" than most synonyms.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

from rapidfuzz.fuzz import ratio

from supervisor.checks.findings import Finding, warning
from supervisor.checks.wording import Wording, words_in
from supervisor.workspace import Workspace

SAME_WORDING = 80
"""Of 100, letter by letter."""
MOST_SWAPPED = 2
"""Subjects that one of two texts of the same wording may have to itself."""
OF_ACTIONS, OF_READS, OF_NAMESAKES = 0.75, 0.6, 1 / 3
"""The share of their subjects that look-alikes have in common."""


@dataclass(frozen=True)
class Likeness:
    name: str
    proposes: bool
    needs_arguments: bool
    text: str
    """What it does, and when to use it."""
    not_when: str
    subjects: set[str]
    named_for: list[str]
    """The subjects in its name, in order."""


def look_alike_groups(workspace: Workspace) -> list[list[str]]:
    """Among the tools that agents list, in one agent or in several: the router must tell them apart too."""
    wording = Wording(workspace)
    names = sorted({name for agent in workspace.agents.values() for name in agent.tools})
    groups = {name: {name} for name in names}
    for one, other in combinations([_likeness(workspace, wording, name) for name in names], 2):
        if _are_alike(one, other):
            joined = groups[one.name] | groups[other.name]
            groups |= dict.fromkeys(joined, joined)
    return [sorted(group) for name, group in groups.items() if len(group) > 1 and name == min(group)]


def look_alike_findings(workspace: Workspace) -> Iterator[Finding]:
    for *names, last in look_alike_groups(workspace):
        yield warning(
            ("tool", names[0]),
            ["description"],
            f"{', '.join(names)} and {last} read alike, so a model will mix them up. Merge them into one tool, or "
            "tell them apart: say what only each one does, and name the others in its `not_when`.",
        )


def _likeness(workspace: Workspace, wording: Wording, name: str) -> Likeness:
    tool = workspace.tools[name]
    usage = wording.usage(tool)
    text = " ".join(dict.fromkeys([*usage.what, *usage.when]))
    return Likeness(
        name=name,
        proposes=workspace.proposes(tool),
        needs_arguments=any(parameter.needed for parameter in tool.parameters.values()),
        text=text,
        not_when=" ".join(usage.not_when),
        subjects=wording.subjects(text),
        named_for=[subject for word in words_in(name) for subject in wording.subjects(word)],
    )


def _are_alike(one: Likeness, other: Likeness) -> bool:
    if one.proposes != other.proposes or _points_to(one, other) or _points_to(other, one):
        return False
    shared, either = one.subjects & other.subjects, one.subjects | other.subjects
    are_kin = not set(one.named_for).isdisjoint(other.named_for)
    are_namesakes = are_kin and set(one.named_for) == set(other.named_for)
    if not shared and (either or not are_kin):
        return False
    share = len(shared) / len(either) if either else 1
    own = sorted(len(each.subjects - shared) for each in (one, other))
    if one.proposes:  # one word each is enough to set two actions apart: to add, to remove
        is_named_within = set(one.named_for) <= set(other.named_for) or set(other.named_for) <= set(one.named_for)
        return one.text == other.text or (not own[0] and (are_namesakes or (is_named_within and share >= OF_ACTIONS)))
    # The gas bill and the water bill are two things. An order's items and an order's total are views of one.
    are_of_one_thing = are_kin and (not own[0] or one.named_for[0] == other.named_for[0])
    if are_of_one_thing and own[1] <= MOST_SWAPPED and ratio(one.text.lower(), other.text.lower()) >= SAME_WORDING:
        return True
    if one.needs_arguments != other.needs_arguments and one.text != other.text:  # one lists, and the other opens one
        return False
    if are_namesakes:
        return share >= OF_NAMESAKES
    return share >= OF_READS and (are_kin or not own[0])


def _points_to(one: Likeness, other: Likeness) -> bool:
    """Whether it says which requests are the other's. A name that is a plain word counts only between backticks."""
    name = f"`{other.name}`" if other.name.isalpha() else other.name
    is_named = re.search(rf"(?a)(?<!\w){re.escape(name)}(?!\w)", one.not_when)
    return bool(is_named) and one.text != other.text
