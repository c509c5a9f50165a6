"""The benchmark's messages and its check of answers."""

import pytest

from benchmarks.bench import large_workspace, mix
from supervisor.understanding.routing.examples import training_examples
from supervisor.understanding.routing.features import prepared
from supervisor.workspace.loading import load_workspace
from supervisor.workspace.sample import sample_folder


def learned(folder):
    return {prepared(example.text).strip(".?! ") for example in training_examples(load_workspace(folder))}


@pytest.mark.parametrize(
    ("status", "reply", "fault"),
    [
        ("answered", "ORD-100012 has the number TRK555100012.", None),
        ("failed", "ORD-100012 has the number TRK555100012.", "status failed"),
        ("answered", "TRK555100012, and ORD-100022 is late.", "another customer's order"),
        ("answered", "ORD-100012 is on its way.", "no TRK555100012"),
    ],
)
def test_an_answer_needs_its_status_its_fact_and_only_the_callers_orders(status, reply, fault):
    first = next(mix.conversations([[mix.TRACK]]))
    assert mix.fault(first.turns[0], first.customer, {"status": status, "reply": reply}) == fault


def test_no_request_of_the_mix_is_a_training_example():
    facts = dict.fromkeys(mix.ORDERS, "ORD-100012") | {"amount": "1.10"}
    requests = [ask for asks in mix.MIX for ask in asks if ask.tool]
    said = {prepared(wording.format(**facts)).strip(".?! ") for ask in requests for wording in ask.en + ask.ko}
    assert not said & learned(sample_folder())


def test_the_large_workspace_loads_and_has_not_seen_its_held_out_messages(tmp_path):
    workspace = load_workspace(large_workspace.write(tmp_path))
    assert (len(workspace.agents), len(workspace.tools)) == (30, 150)
    assert not {prepared(case.text) for case in large_workspace.held_out()} & learned(tmp_path)
