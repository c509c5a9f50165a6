from datetime import UTC

import numpy as np
import pytest

from supervisor.encoder.batching import BatchedEncoder
from supervisor.languages import Words
from supervisor.understanding.quantities import Quantities
from supervisor.understanding.routing.classifier import Classifier
from supervisor.understanding.routing.weights import Weights


class Listening(BatchedEncoder):
    def __init__(self, encoder):
        super().__init__(encoder)
        self.heard = []

    def encode(self, text):
        self.heard.append(text)
        return super().encode(text)


@pytest.mark.parametrize(
    ("text", "passes"),
    [
        ("please cancel my order", 0),
        ("주문 취소해 주세요", 0),
        ("wo bleibt eigentlich mein päckchen", 1),
        ("🫨", 1),
        ("", 1),
    ],
)
async def test_the_encoder_is_left_for_what_the_quick_head_cannot_settle(sample, text, passes):
    classifier = Classifier(sample.weights, listening := Listening(sample.encoder))
    probabilities = await classifier.probabilities(text)
    listening.close()
    assert (len(listening.heard), probabilities.sum()) == (passes, pytest.approx(1))
    assert passes or classifier.labels[probabilities.argmax()] == "tool:cancel_order"


def test_a_word_that_no_example_has_is_sketched_near_its_like(sample):
    sketcher, bag_of = sample.weights.quick.sketcher, sample.encoder.bag_of
    assert not np.isin(bag_of("pagamento").ids, sketcher.tokens).any()
    unseen, like, unlike = (sketcher.sketch(bag_of(text)) for text in ("pagamento", "payment", "parcel"))
    assert unseen @ like > unseen @ unlike + 0.2


def test_few_examples_make_no_quick_head(lending_library):
    assert lending_library.built.weights.quick is None


def test_weights_come_back_from_their_file_mapped_and_whole(sample, tmp_path):
    sample.remark_weights.save(tmp_path / "saved")
    saved, loaded = sample.remark_weights, Weights.load(tmp_path / "saved")
    assert loaded.grams.tolist() == saved.grams.tolist()
    assert np.array_equal(loaded.quick.sketcher.shifts, saved.quick.sketcher.shifts)
    assert loaded.full.vectors.flags.aligned and not loaded.full.vectors.flags.writeable


@pytest.mark.parametrize(
    ("before", "after", "may"),
    [("refund $12 ", "and 50 cents", True), ("come on Dec. ", "5", True), ("it broke. ", "Refund it", False)],
)
def test_only_a_break_between_a_quantitys_words_may_be_inside_one(before, after, may):
    assert Quantities(Words(["en"]), UTC, "USD").may_span(before + after, [len(before)]) is may
