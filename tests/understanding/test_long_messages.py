"""No message holds the server. Nothing here is timed: where that breaks, a test does not finish."""

import re
from contextlib import ExitStack

import pytest

from supervisor.workspace import patterns
from supervisor.workspace.patterns import LimitedPattern, shared_time_limit
from tests.support.desk import write_files

ENDLESS = "(?:a|aa)+b"
PARCELS = {
    "supervisor.yaml": "format: 1\ndatabases: {main: {file: parcels.db, seed: seed.sql}}",
    "seed.sql": "CREATE TABLE unused (id INT);",
    "agents/lockers.yaml": "description: Parcel lockers.\ntools: [find_locker]",
    "agents/vouchers.yaml": "description: Vouchers.\ntools: [check_voucher]",
    "agents/notes.yaml": "description: Notes for the driver.\ntools: [show_note]",
    "tools/find_locker.yaml": f"""
        description: Finds a locker.
        access: public
        parameters: {{code: {{find: 'locker ({ENDLESS})'}}}}
        sql: SELECT :code AS code
    """,
    "tools/check_voucher.yaml": f"""
        description: Checks a voucher.
        access: public
        parameters: {{code: {{pattern: '{ENDLESS}'}}}}
        sql: SELECT :code AS code
    """,
    "tools/show_note.yaml": """
        description: Shows how a note will look.
        access: public
        parameters: {note: {max_length: 2000}}
        sql: SELECT :note AS note
    """,
}


@pytest.fixture(scope="module")
def parcels(desk_maker, tmp_path_factory):
    with ExitStack() as stack:
        yield desk_maker(stack, write_files(tmp_path_factory.mktemp("parcels"), PARCELS))


@pytest.mark.parametrize(
    "thanks",
    ["many thanks, " * 60 + "Jo", "Cheers!\n\n" * 50 + "Jo", "고맙습니다. " * 60 + "민수"],
    ids=["commas", "lines", "korean"],
)
def test_a_request_is_served_however_often_thanks_follow(me, thanks):
    assert me.tracking in me.say(f"Please track the parcel for {me.bottle}. {thanks}", agent="shipping")["reply"]


def test_a_word_that_splits_into_fillers_in_many_ways_is_no_filler(me):
    me.say("Where is my parcel?")
    assert me.tracking in me.say(f"{me.bottle} {'이요' * 200}흠")["reply"]


def test_a_gap_hidden_by_invisible_characters_changes_nothing(me):
    gap = " \u200b" * 3500
    assert me.tracking in me.say(f"Track the parcel{gap}for {me.bottle}")["reply"]


def test_each_number_in_a_list_of_ids_takes_the_prefix(me):
    bottle, espresso = (order.removeprefix("ORD-") for order in (me.bottle, me.espresso))
    calls = me.say(f"track {me.backpack}, {bottle}, {me.lamp}, {espresso}")["tool_calls"]
    assert [call["arguments"]["order_id"] for call in calls] == [me.backpack, me.bottle, me.lamp, me.espresso]


@pytest.mark.parametrize(("agent", "opening"), [("lockers", "locker "), ("vouchers", "")])
def test_a_value_whose_pattern_runs_out_of_time_is_asked_for(parcels, caplog, agent, opening):
    me, endless = parcels.person("p1"), opening + "a" * 90 + "cb"
    for _ in ("request", "answer"):
        turn = me.say(endless, agent=agent)
        assert (turn["status"], turn["tool_calls"]) == ("needs_input", [])
    assert ENDLESS in caplog.text
    assert "aaaa" not in caplog.text
    assert me.say(f"{opening}aaab", agent=agent)["tool_calls"][0]["arguments"] == {"code": "aaab"}


def test_the_end_of_a_long_text_is_not_taken_for_the_whole(parcels):
    note = "Ring twice " + "and wait a while " * 40 + "or go to Reception"
    assert parcels.person("p1").say(f"The note is {note}", agent="notes")["status"] == "needs_input"


def test_the_matches_of_a_turn_share_one_limit(parcels, monkeypatch):
    limits = []

    class Watched:
        def __init__(self, source):
            self.search = self.fullmatch = self.run
            self.compiled = compiled(source)

        def run(self, *arguments, timeout, **options):
            limits.append(timeout)
            return self.compiled.search(*arguments, timeout=timeout, **options)

    me, compiled = parcels.person("p1"), patterns._compiled
    me.say("my voucher", agent="vouchers")
    monkeypatch.setattr(patterns, "_compiled", Watched)
    me.say("a" * 90 + "cb", agent="vouchers")
    assert len(limits) > 1
    assert sum(limits[1:]) < limits[0] == patterns.SECONDS


def test_a_sound_pattern_still_works_when_the_limit_is_spent():
    with shared_time_limit():
        assert not LimitedPattern(ENDLESS).fits("a" * 90 + "cb")
        assert LimitedPattern(r"\d{4}").fits("1234")


@pytest.mark.filterwarnings("ignore:Possible:FutureWarning")
@pytest.mark.parametrize(
    "source", ["a{e}", "a{e<=1}", "a{,2}", "a{}", r"\{e}", "[{e}]+", "[[:alpha:]]", "[a&&b]", r"\N{DIGIT ONE}", "(?i)ß"]
)
def test_a_pattern_means_what_it_means_to_re(source):
    for text in ["a", "b", "aa", "a{e}", "a{e<=1}", "a{}", "{e}", "a]", "&", "1", "ss", "\\"]:
        assert LimitedPattern(source).fits(text) == bool(re.fullmatch(source, text)), text
