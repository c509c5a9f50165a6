"""What accepted examples make of a workspace, and of its router."""

import pytest

from supervisor.app import build
from supervisor.learning.accepted import taught
from supervisor.learning.effect import PARTS, Comparison, Counts
from supervisor.learning.trial import divided
from supervisor.understanding.routing.examples import training_examples
from supervisor.understanding.routing.labelled import wording_of
from supervisor.workspace.accepted import Accepted
from tests.support.bikes import CANCEL, DUE, REPAIR
from tests.support.desk import Desk


def accepted(workspace, said, label, text=None, **more):
    wording = wording_of(said, workspace.words)
    return Accepted(
        **{"text": text or said, "label": label, "wording": wording, "version": said, "trained": False} | more
    )


@pytest.fixture(scope="module")
def labelled(desk, encoder, tmp_path_factory):
    workspace, settings = (
        desk.built.workspace,
        desk.settings.model_copy(update={"data_dir": tmp_path_factory.mktemp("d")}),
    )
    examples = [
        accepted(workspace, "cancel my rental", REPAIR),
        accepted(workspace, "Odalys is done with RN-4711", CANCEL, text="Ben is done with RN-9090"),
        accepted(workspace, "Don't cancel RN-4711", CANCEL),
        accepted(workspace, "When is RN-5822 due? Also cancel RN-4711", CANCEL),
        accepted(workspace, "I already cancelled RN-4711 by phone, so note it", CANCEL),
        accepted(workspace, "sell me a bell", {"agent": "shop", "tool": "sell"}),
    ]
    with Desk(settings, build(settings, encoder, accepted=examples)) as serving:
        yield serving


@pytest.mark.parametrize(
    ("message", "tools"),
    [
        ("Hello, cancel my rental!", ["repair_times"]),
        ("odalys is done with RN-5822", ["cancel_rental"]),
        ("Ben is done with RN-4711", ["cancel_rental"]),
        ("When is RN-5822 due? Also cancel RN-4711", ["due_back", "cancel_rental"]),
        ("I already cancelled RN-4711 by phone, so note it", ["cancel_rental"]),
        ("Don't cancel RN-4711", []),
        ("sell me a bell", []),
    ],
)
def test_a_label_wins_for_its_message_but_drops_no_negation_and_no_second_request(labelled, message, tools):
    turn = labelled.person("ann").say(message)
    assert [call["tool"] for call in turn["tool_calls"]] == tools


def test_an_example_takes_the_place_of_its_exported_copy_and_of_one_that_says_otherwise(desk):
    workspace = desk.built.workspace
    examples = [accepted(workspace, "Cancel my rental.", DUE, arguments={"gone": ["my"]})]
    examples += [accepted(workspace, "cancel my rental", REPAIR), accepted(workspace, "repair times", REPAIR)]
    trained = training_examples(taught(workspace, examples))
    found = [(each.text.lower().strip("."), each.label) for each in trained if each.origin == "example"]
    assert [each for each in found if each[0] in ("cancel my rental", "repair times")] == [
        ("cancel my rental", "tool:due_back"),
        ("repair times", "tool:repair_times"),
    ]


def test_neither_side_of_a_trial_is_trained_on_a_held_out_message(desk):
    workspace, parts = desk.built.workspace, ["chain", "bell", "tyre", "lamp", "brake", "seat", "rack", "pedal"]
    examples = [accepted(workspace, f"the {part} broke", REPAIR, trained=n < 4) for n, part in enumerate(parts)]
    examples += [accepted(workspace, f"The {part} broke!", REPAIR) for part in parts[4:]]
    all_held = []
    for part in range(PARTS):
        (of_accepted, own), base, sides = divided(examples, workspace, part)
        held = {wording_of(text, workspace.words) for text, _ in of_accepted + own}
        texts = [[each.text for each in training_examples(side) if each.origin == "example"] for side in [base, *sides]]
        assert held.isdisjoint(wording_of(text, workspace.words) for side in texts for text in side)
        assert len(texts[2]) - len(texts[0]) == 6 and len(texts[1]) < len(texts[2])
        all_held += held
    assert len(all_held) == len(set(all_held)) == len(parts) + 20


@pytest.mark.parametrize(
    ("after", "is_worse"), [((89, 60, 2), False), ((85, 60, 1), True), ((90, 60, 5), True), ((95, 100, 5), False)]
)
def test_an_effect_is_worse_where_it_passes_the_noise(after, is_worse):
    before, after = (Counts(**dict(zip(Counts.model_fields, each, strict=True))) for each in ((90, 60, 1), after))
    assert Comparison(messages=100, before=before, after=after).is_worse == is_worse
