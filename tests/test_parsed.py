"""The cache of parsed files."""

from datetime import date

import pytest

from supervisor.parsed import parsed_once


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("SUPERVISOR_CACHE_DIR", str(tmp_path))


def test_a_file_is_parsed_again_only_where_it_or_its_entry_has_changed(tmp_path):
    assert [parsed_once(b"a", "yaml", lambda n=n: [n]) for n in (1, 2)] == [[1], [1]]
    next(tmp_path.glob("parsed/*")).write_text("[1")
    assert parsed_once(b"a", "yaml", lambda: [3]) == [3] and parsed_once(b"b", "yaml", lambda: [4]) == [4]


@pytest.mark.parametrize("value", [{1: "a"}, [date(2026, 1, 2)], [(1, 2)]])
def test_what_json_would_change_is_not_kept(value):
    assert [parsed_once(b"a", "yaml", lambda: value) for _ in range(2)] == [value, value]
