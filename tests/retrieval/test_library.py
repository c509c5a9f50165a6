import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING

import numpy as np
import pytest

from supervisor.caller import Caller
from supervisor.errors import NewerFormat, SetupError, ToolFailed
from supervisor.languages import Words
from supervisor.retrieval import chunking, fingerprint, nearest, storage
from supervisor.retrieval.chunking import chunks_of
from supervisor.retrieval.library import Library
from supervisor.retrieval.passage import Answer
from supervisor.retrieval.reading import Document, Section
from supervisor.settings import Settings
from supervisor.workspace.indexes import IndexSpec

if TYPE_CHECKING:
    from tests.retrieval.conftest import Shelf

PAGES = {
    "help/parking.md": "# Parking\nThe garage is free. It closes at midnight.",
    "help/pets.md": "# Pets\nDogs are welcome on the ground floor.",
}
SALARIES = {"staff/pay.md": "# Salaries\nThe garage attendant earns 40,000 a year."}


def documents(library: Library, query: str, *roles: str) -> list[str]:
    return [passage.document for passage in library.search(query, Caller("someone", frozenset(roles)))]


def test_only_what_changed_is_embedded(shelf: "Shelf") -> None:
    library = shelf.built(PAGES)
    before = storage.current_build(shelf.data / "indexes/help")
    assert (library.build().embedded, storage.current_build(shelf.data / "indexes/help")) == (0, before)
    shelf.write({"help/parking.md": "# Parking\nThe garage is free. It closes at noon."})
    report = library.build()
    assert (report.changed, report.embedded) == (1, 2)  # the new sentence, and its chunk as a whole


def test_an_updated_index_equals_a_fresh_one(shelf: "Shelf", anyone: Caller) -> None:
    library = shelf.built(PAGES)
    shelf.write({"help/lunch.md": "Lunch is served at noon."})
    (shelf.root / "help/parking.md").unlink()
    assert library.build().removed == 1
    updated = library.search("can I bring a puppy", anyone)
    (shelf.data / "indexes/help/current").unlink()
    library.build()
    fresh = library.search("can I bring a puppy", anyone)
    assert [p.document for p in updated] == ["help/pets.md", "help/lunch.md"]
    assert [p.score for p in updated] == pytest.approx([p.score for p in fresh], abs=0.03)


def test_a_running_process_sees_each_build_whole(shelf: "Shelf", anyone: Caller) -> None:
    serving, builder = shelf.built(PAGES), shelf.library()

    def rebuild() -> None:
        for floor in range(5):
            shelf.write({"help/pets.md": f"# Pets\nDogs are welcome on floor {floor}."})
            builder.build()

    with ThreadPoolExecutor() as pool:
        building = pool.submit(rebuild)
        while not building.done():
            assert documents(serving, "dogs") == ["help/pets.md", "help/parking.md"]
        building.result()
    assert "floor 4" in serving.search("dogs", anyone)[0].text


def test_an_interrupted_build_leaves_the_old_index(shelf: "Shelf", monkeypatch: pytest.MonkeyPatch) -> None:
    def disk_full(descriptor: int) -> None:
        raise OSError("No space left on device")

    library = shelf.built(PAGES)
    shelf.write({"help/lunch.md": "Lunch is served at noon."})
    with monkeypatch.context() as patch, pytest.raises(SetupError, match="No space"):
        patch.setattr("os.fsync", disk_full)
        library.build()
    assert set(documents(shelf.library(), "lunch")) == set(PAGES)
    library.build()
    assert documents(library, "lunch")[0] == "help/lunch.md"
    assert len(list(shelf.data.glob("indexes/help/build-*"))) == 1


def test_unreadable_files_are_named_on_every_build_and_the_rest_go_on(shelf: "Shelf") -> None:
    library = shelf.built({**PAGES, "help/index.yaml": "access: public", "help/a.pdf": "junk", "help/b.png": ""})
    assert [line.split(":")[0] for line in library.build().skipped] == ["help/a.pdf", "help/b.png"]
    assert set(documents(library, "dogs")) == set(PAGES)


@pytest.mark.parametrize("file", ["vectors.npy", "nearest.faiss", "chunks.jsonl", "manifest.json"])
def test_a_broken_index_fails_and_the_next_build_repairs_it(shelf: "Shelf", anyone: Caller, file: str) -> None:
    shelf.built(PAGES)
    damaged = storage.current_build(shelf.data / "indexes/help") / file
    damaged.write_bytes(damaged.read_bytes()[:-4] + b"junk")
    library = shelf.library()
    with pytest.raises(ToolFailed):
        library.answer("Are dogs welcome?", anyone, index="help", language="en")
    library.build()
    assert library.answer("Are dogs welcome?", anyone, index="help", language="en").text


def test_an_index_of_a_later_release_is_left_alone(shelf: "Shelf") -> None:
    library = shelf.built(PAGES)
    manifest = storage.current_build(shelf.data / "indexes/help") / "manifest.json"
    manifest.write_text(json.dumps({"format": storage.FORMAT + 1}))
    with pytest.raises(NewerFormat):
        library.build()


def test_another_encoder_embeds_everything_again(shelf: "Shelf", monkeypatch: pytest.MonkeyPatch) -> None:
    shelf.built(PAGES)
    monkeypatch.setattr(shelf.encoder, "fingerprint", "another")
    with pytest.raises(ToolFailed, match="encoder"):
        documents(shelf.library(), "dogs")
    assert shelf.library().build().embedded == 4


def another_reader(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr("supervisor.retrieval.building.reader_fingerprint", lambda: "another")


def test_another_reader_reads_again_and_embeds_only_new_text(shelf: "Shelf", monkeypatch: pytest.MonkeyPatch) -> None:
    library = shelf.built(PAGES)
    another_reader(monkeypatch)
    monkeypatch.setattr(chunking, "CHUNK_CHARACTERS", 30)
    report = library.build()
    assert report.changed == 2 and report.embedded < 4
    assert documents(library, "garage").count("help/parking.md") == 2
    assert library.build().changed == 0


def test_vectors_of_other_texts_are_not_kept(shelf: "Shelf", monkeypatch: pytest.MonkeyPatch) -> None:
    library = shelf.built(PAGES)
    another_reader(monkeypatch)
    monkeypatch.setattr(chunking, "_label", lambda title, section: f"About {title}: ")
    assert library.build().embedded == 4


def test_an_index_that_does_not_name_its_reader_is_built_again(shelf: "Shelf") -> None:
    library = shelf.built(PAGES)
    manifest = storage.current_build(shelf.data / "indexes/help") / "manifest.json"
    fields = json.loads(manifest.read_text())
    manifest.write_text(json.dumps({name: fields[name] for name in fields.keys() - {"reader", "embedded"}}))
    assert [library.build().changed for _ in range(2)] == [2, 0]


@pytest.mark.parametrize("change", ["reading/pdf.py", "chunking.py", "words.py", "a library"])
def test_the_readers_fingerprint_follows_its_code(tmp_path, monkeypatch: pytest.MonkeyPatch, change: str) -> None:
    before, uncached = fingerprint.reader_fingerprint(), fingerprint.reader_fingerprint.__wrapped__
    monkeypatch.setattr(fingerprint, "PACKAGE", shutil.copytree(fingerprint.PACKAGE, tmp_path / "elsewhere"))
    assert uncached() == before
    if change == "a library":
        monkeypatch.setattr(fingerprint, "version", lambda name: "0")
    else:
        (fingerprint.PACKAGE / change).write_text("changed")
    assert uncached() != before


@pytest.mark.parametrize("files", [{}, {"help/a.md": "... the"}])
def test_an_index_with_nothing_in_it_declines(shelf: "Shelf", anyone: Caller, files: dict[str, str]) -> None:
    assert not shelf.built(files).answer("Are dogs welcome?", anyone, index="help", language="en").text


def test_a_closed_index_leaves_no_trace(shelf: "Shelf", anyone: Caller) -> None:
    alone = shelf.built(PAGES).search("garage", anyone)
    library = shelf.built(SALARIES, help="public", staff=["hr"])
    assert library.search("garage", anyone) == alone
    assert not library.answer("What does the garage attendant earn?", anyone, index="staff", language="en").text
    assert library.answer("garage", anyone, index="staff", language="en") == Answer()
    assert documents(library, "What does the garage attendant earn?", "hr")[0] == "staff/pay.md"


def test_narrowed_access_holds_for_a_process_that_started_before(shelf: "Shelf") -> None:
    serving = shelf.built(PAGES)
    shelf.library(help=["hr"]).build()
    assert documents(serving, "dogs") == []


def test_a_removed_index_is_forgotten(shelf: "Shelf") -> None:
    shelf.built(PAGES | SALARIES, help="public", staff=["hr"])
    shelf.library().build()
    assert [folder.name for folder in (shelf.data / "indexes").iterdir()] == ["help"]


def test_min_evidence_sets_the_bar(shelf: "Shelf", anyone: Caller) -> None:
    assert shelf.built(PAGES).answer("Are pets allowed?", anyone, index="help", language="en").text
    strict = Library(shelf.root, {"help": IndexSpec(access="public", min_evidence=3)}, shelf.data, shelf.encoder)
    assert not strict.answer("Are pets allowed?", anyone, index="help", language="en").text


def test_a_reranker_reorders(shelf: "Shelf") -> None:
    class FondOfGarages:
        def relevance(self, question: str, texts: list[str]) -> list[float]:
            return [float("garage" in text) for text in texts]

    assert documents(shelf.built(PAGES), "puppy")[0] == "help/pets.md"
    reranked = Library(shelf.root, {"help": IndexSpec(access="public")}, shelf.data, shelf.encoder, FondOfGarages())  # type: ignore[arg-type]
    assert documents(reranked, "puppy")[0] == "help/parking.md"


def test_chunks_lose_nothing_and_sentences_fit_the_encoder(shelf: "Shelf") -> None:
    text = "Short one. " * 200 + "\n" + "endless " * 400 + "가" * 2000
    chunks = chunks_of(Document([Section(text, "Heading")], "Title"), "a.md", shelf.encoder)
    assert "".join(sentence for chunk in chunks for sentence in chunk.sentences) == text
    assert max(len(chunk.text) for chunk in chunks) <= 1200
    longest = max(shelf.encoder.count_tokens(part) for chunk in chunks for part in chunk.embedded[1:])
    assert longest <= shelf.encoder.max_tokens


def test_a_large_index_is_compressed_and_still_finds(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(nearest, "EXACT_UP_TO", 500)
    vectors = np.random.default_rng(0).standard_normal((1000, 64)).astype(np.float16)
    index = nearest.nearest_index(vectors)
    assert type(index).__name__ == "IndexPQFastScan"
    found = index.search(vectors[:50].astype(np.float32), 5)[1]
    assert all(row in candidates for row, candidates in enumerate(found))


@pytest.mark.parametrize(
    ("name", "head"),
    [
        ("_drafts/offer.md", ""),
        ("sales/~offer.md", ""),
        ("offer.md", "---\n# not yet\nPublished: False\n---\n"),
        ("offer.md", "\ufeff+++\r\ndraft = true\r\n+++\r\n"),
        ("offer.html", "---\npublished: 'no'\n---\n"),
    ],
)
def test_a_draft_is_passed_over(shelf, name, head):
    open_page = "---\npublished: true\n---\nThe offer is two for one. Its status: draft beer."
    library = shelf.built({"help/open.md": open_page, f"help/{name}": f"{head}The secret offer is half price."})
    assert [passage.document for passage in library.search("secret offer", Caller("anyone"))] == ["help/open.md"]


def test_an_index_is_read_again_when_the_workspaces_languages_change_its_words(shelf: "Shelf") -> None:
    shelf.built(PAGES)
    specs = {"help": IndexSpec(access="public")}
    library = Library(shelf.root, specs, shelf.data, shelf.encoder, words=Words(["en", "de"]))
    assert [(report.changed, report.embedded) for report in (library.build(), library.build())] == [(2, 0), (0, 0)]


def test_a_team_that_names_only_its_own_encoder_needs_no_second_one() -> None:
    assert Settings(encoder="/models/ours").search_model == "/models/ours"
    assert Settings(encoder="/models/ours", search_encoder="/models/other").search_model == "/models/other"
