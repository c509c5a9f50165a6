"""A draft's mark holds however the file was typed or saved."""

import pytest

from supervisor.retrieval.drafts import is_draft

BODY = "# Offer\n\nHalf price at the café.\n\nStatus: draft beer.\n"


def judged(folder, text, encoding="utf-8"):
    (file := folder / "offer.html").write_bytes(text.encode(encoding))
    return is_draft(file.name, file)


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"], ids=repr)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
def test_any_encoding_and_line_end(tmp_path, encoding, line_end):
    page = f"---\ntitle: Café\ndraft: %s\n---\n{BODY}".replace("\n", line_end)
    assert [judged(tmp_path, page % value, encoding) for value in ("true", "false")] == [True, False]


@pytest.mark.parametrize(
    "head",
    [
        '---\n"Published" : "FALSE"  # for now\n---\n',
        "---\npublished: \u201cfalse\u201d\n---\n",
        "---\npublished:\u00a0false\n---\n",
        "---\npublished:\n  false\n---\n",
        "---\ndraft: !!bool Y\n---\n",
        "---\n  title: Offer\n  draft: true\n---\n",
        "---\n{title: Offer, draft: true}\n---\n",
        "---\nnotes: |\n  ---\n  More.\ndraft: true\n---\n",
        "---\n---\ndraft: true\n---\n",
        "---yaml\ndraft: true\n...\n",
        "\n--- \ntitle: a: b\ndraft: true\n",
        "+++\ntitle = 'Offer'\n  draft=true\n+++\n",
        '{"title": "Offer", "draft": true}\n',
        '{\n  "title": "Offer",\n  "draft": true\n}\n',
        pytest.param(f"---\nimage: {'a' * 100_000}\ndraft: true\n---\n", id="long"),
    ],
)
def test_a_mark_however_it_is_typed(tmp_path, head):
    assert judged(tmp_path, f"{head}Half price.")


@pytest.mark.parametrize(
    "head",
    [
        "",
        "---\ndraft: 'false'\npublished: 2030-01-02\n---\n",
        "---\n# draft: true\n#draft: true\n---\n",
        "---\nsidebar:\n  hidden: true\n---\n",
        "---\ntitle: 'Our draft: true stories'\n---\n",
        '{"draft": false}\n',
    ],
)
def test_what_only_looks_like_a_mark(tmp_path, head):
    assert not judged(tmp_path, head + BODY)
