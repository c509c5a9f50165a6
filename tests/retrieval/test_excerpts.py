from supervisor.retrieval.chunking import Chunk
from supervisor.retrieval.excerpts import excerpt
from supervisor.retrieval.words import sentences

FILLER = "The rooms on the upper floor were painted again last spring.\n" * 8


def quoted(text, best, title="Page", section=None):
    chunk = Chunk("a.md", title, None, section, None, sentences(text))
    return excerpt(chunk, [float(best in sentence) for sentence in chunk.sentences])


def test_a_title_that_asks_goes_before_its_answer():
    assert quoted("No.", "No", title="Is there a fee?") == "Is there a fee?\nNo."


def test_a_figure_far_from_the_best_sentence_is_kept():
    text = quoted(f"Ask within 21 days.\n{FILLER}{FILLER}We say where to send it back.\n", "send it back")
    assert text.startswith("Ask within 21 days.\n…\n") and text.endswith("send it back.") and len(text) < len(FILLER)


def test_a_footnote_follows_its_mark():
    text = quoted(f"Express costs $15¹ a parcel.\n{FILLER}{FILLER}¹ Except to Alaska.\n", "Express")
    assert text.endswith("…\n¹ Except to Alaska.")


def test_a_row_is_quoted_from_its_first_cell():
    row = f"Zone: Peru; Note: {'Parcels wait at the border. ' * 30}Ask us first; Express: $57\n"
    assert quoted(row, "Express", section="Rates") == f"Rates\n{row.strip()}"
