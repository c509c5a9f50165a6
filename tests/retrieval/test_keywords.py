import bm25s
import numpy as np

from supervisor.retrieval.keywords import K1, B, Keywords

CORPUS = [["refund", "card", "refund"], ["parcel", "late"], ["card", "expir", "soon", "card"]]


def test_scores_and_files_are_those_of_bm25s(tmp_path):
    theirs = bm25s.BM25(k1=K1, b=B)
    theirs.index(CORPUS, show_progress=False)
    theirs.save(tmp_path / "theirs", show_progress=False)
    ours = Keywords.load(tmp_path / "theirs")
    ours.save(tmp_path / "ours")
    again = bm25s.BM25.load(tmp_path / "ours", show_progress=False)

    scores = ours.scores({"card": 1, "refund": 0.5, "unheard": 1})
    expected = again.get_scores(["card"]) + 0.5 * theirs.get_scores(["refund"])
    assert np.allclose(scores / scores.max(), expected / expected.max())
    assert ours.rarity("card") < ours.rarity("parcel") < ours.rarity("unheard") == 1
