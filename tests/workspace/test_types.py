"""Times, addresses and lists: what a parameter takes, and how a template prints it."""

from datetime import UTC, date, datetime, time
from zoneinfo import ZoneInfo

import pytest

from supervisor.conversations.cards import MASK
from supervisor.conversations.masking import Masker
from supervisor.errors import Invalid
from supervisor.evaluation.cases import comparable
from supervisor.gate.arguments import checked_arguments
from supervisor.templates import render
from supervisor.values import freeze, plain, thaw
from supervisor.workspace.base import allowing_languages
from supervisor.workspace.tools import Tool

BERLIN = ZoneInfo("Europe/Berlin")
TIME, MOMENT, EMAIL, MANY = {"type": "time"}, {"type": "datetime"}, {"type": "email"}, {"many": True}


def tool_with(keys):
    return Tool(name="t", description="T.", access="public", sql="SELECT 1", parameters={"x": keys})


def checked(keys, given, masker=None):
    return checked_arguments(tool_with(keys), {"x": given}, Masker() if masker is None else masker, BERLIN)["x"]


@pytest.mark.parametrize(
    ("keys", "given", "shown"),
    [
        (TIME, time(18, 45), "18:45"),
        (TIME, "9:05:00", "09:05"),
        (TIME | {"default": "12:00"}, None, "12:00"),
        (MOMENT, datetime(2030, 7, 1, 10, tzinfo=UTC), "2030-07-01T12:00:00+02:00"),
        (MOMENT, "2030-01-31T18:45", "2030-01-31T18:45:00+01:00"),
        (MOMENT, "2030-10-27T02:30:00+01:00", "2030-10-27T02:30:00+01:00"),
        (MOMENT | {"default": "2030-01-01T00:00:00Z"}, None, "2030-01-01T01:00:00+01:00"),
        (EMAIL, " O'Neil+x@mail.example.org", "O'Neil+x@mail.example.org"),
        (MANY, ["b", "a", " b"], ["b", "a"]),
        (MANY, "a, b", ["a, b"]),
        (MANY | TIME | {"default": ["9:00"]}, None, ["09:00"]),
        (MANY | {"type": "integer"}, [*range(1000)], [*range(1000)]),
        (MANY | {"required": False}, None, None),
    ],
)
def test_a_value_is_shown_in_one_form_and_survives_storage(keys, given, shown):
    value = checked(keys, given)
    assert (plain(value), thaw(freeze(value)), checked(keys, shown)) == (shown, value, value)


@pytest.mark.parametrize(
    ("keys", "given", "problem"),
    [
        *((TIME, given, "HH:MM") for given in ("24:00", "6pm", "18:45:30", "18:45Z", 1845)),
        *(
            (MOMENT, given, "YYYY-MM-DD")
            for given in ("2030-01-31", "2030-02-30T10:00", 10**9, "0001-01-01T00:00+23:00")
        ),
        *((MOMENT, given, "clocks change") for given in ("2030-03-31T02:30", "2030-10-27T02:30")),
        *((EMAIL, given, "one e-mail address") for given in ("a@b", "a@b.c, d@e.f", "A <a@b.c>", "a@b.c\nBcc: d@e.f")),
        (EMAIL, "=?utf-8?q?a=0A?=@b.c", "one e-mail address"),
        (EMAIL | {"pattern": ".*@example[.]org"}, "a@example.com", "must match"),
        (MANY | {"required": False}, [], "1 to 1000 items"),
        (MANY, [*range(1001)], "1 to 1000 items"),
        (MANY, ["a", None], "valid string"),
        (MANY, ["a", ["b"]], "valid string"),
        (MANY | {"enum": ["a", "b"]}, ["a", "c"], "one of a, b"),
        (MANY | {"pattern": "[ab]"}, ["a", "c"], "must match"),
        (MANY | {"type": "integer", "minimum": 1}, [1, 0], "at least 1"),
        (MANY | {"type": "money"}, [10, "10.00"], "twice"),
        ({}, ["a"], "valid string"),
    ],
)
def test_what_does_not_fit_is_refused(keys, given, problem):
    with pytest.raises(Invalid, match=problem):
        checked(keys, given)


def test_every_item_of_a_sensitive_list_is_masked():
    masker, codes, keys = Masker(), [f"K{n}Z" for n in range(500)], MANY | {"sensitive": True}
    assert checked(keys, codes, masker) == codes
    assert masker.text(" ".join(codes)).split() == [MASK] * 500
    assert checked(keys, [MASK] * 500, masker) == codes
    with pytest.raises(Invalid):
        checked(keys, [MASK], masker)


def test_a_sensitive_time_is_masked_as_a_template_prints_it():
    checked(TIME | {"sensitive": True}, "18:45", masker := Masker())
    assert masker.text("18:45 or 6:45 PM") == f"{MASK} or {MASK}"


def test_a_card_in_a_list_is_masked():
    given = checked(MANY, ["plain", "card 4242 4242 4242 4242", "4111111111111111"], masker := Masker())
    shown = str(masker.arguments(tool_with(MANY), {"x": given}))
    assert "plain" in shown and "4242 4242" not in shown and "4111111111111111" not in shown


def test_an_evaluation_compares_lists_in_any_order(sample):
    parameter = tool_with(MANY).parameters["x"]
    labelled, *read = (comparable(parameter, each, sample.workspace) for each in ("a | B", ["b", "a"], ["a"]))
    assert [labelled == each for each in read] == [True, False]


def test_a_model_is_told_of_a_list_and_its_items():
    schema = tool_with(MANY | {"enum": ["a", "b"]}).json_schema()["properties"]["x"]
    assert (schema["type"], schema["items"]) == ("array", {"type": "string", "enum": ["a", "b"]})


@pytest.mark.parametrize(
    ("source", "value", "language", "printed"),
    [
        ("x", ["A", "B"], "en", "A and B"),
        ("x", ["A", "B", 3], "de", "A, B und 3"),
        ("x", [], "en", ""),
        ("x | money", [1, 2], "en", "$1.00 and $2.00"),
        ("x | time", "18:45", "en", "6:45 PM"),
        ("x | time", time(18, 45), "de", "18:45"),
        ("x | time", "2030-01-31 23:30:00", "de", "00:30"),
        ("x | date", "2030-01-31T23:30:00Z", "en", "February 1, 2030"),
        ("x | datetime", "2030-01-31T23:30:00Z", "en", "February 1, 2030, 12:30 AM"),
        ("x | datetime", None, "en", ""),
        ("x | days_ago", "2030-01-31", "en", "1"),
    ],
)
def test_a_template_follows_language_and_zone(source, value, language, printed):
    now = datetime(2030, 1, 31, 23, 30, tzinfo=UTC).astimezone(BERLIN)
    assert render(f"{{{{ {source} }}}}", {"x": value, "language": language, "now": now, "currency": "USD"}) == printed


@pytest.mark.parametrize(
    ("value", "zone"),
    [("2030-01-31", "America/Denver"), ("2030-01-31 00:00:00", "America/Denver"), ("2030-01-31T23:00-05:00", "UTC")],
)
def test_a_day_is_not_moved(value, zone):
    scope = {"x": value, "language": "en", "now": datetime.now(ZoneInfo(zone))}
    assert render("{{ x | date }}", scope) == "January 31, 2030"


def test_a_sensitive_day_is_masked_in_a_language_that_the_workspace_brings():
    with allowing_languages(["fr"]):
        tool = tool_with({"type": "date", "sensitive": True})
    assert Masker.of(tool, {"x": date(1984, 2, 9)}).text("Né le 9 février 1984") == f"Né le {MASK}"
