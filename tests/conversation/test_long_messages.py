"""No message holds the server. Nothing here is timed: where that breaks, a test does not finish."""

import re
import string
from contextlib import ExitStack
from re import _compiler, _parser

import pytest

from supervisor.languages import FOLDER, language_file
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


class Shapes:
    """Finds what makes a search worse than linear.

    A group that repeats freely can split one text in exponentially many ways. A run such as \\s+ is read again from
    each of its characters, unless what stands before it shows that it starts where the text's run does.
    """

    MOST_GROUPS, LONGEST_WINDOW = 8, 500

    def __init__(self, source):
        self.faults = []
        self._alphabet = frozenset(string.printable + "가ㄱé…" + source)
        self._sequence(_parser.parse(source), self._alphabet, last=True, repeated=False)

    def _characters(self, items):
        """What the items match, if that is one character."""
        if len(items) != 1 or items[0][0].name not in ("LITERAL", "NOT_LITERAL", "IN", "ANY"):
            return None
        one = _compiler.compile(_parser.SubPattern(_parser.State(), list(items)), re.IGNORECASE | re.UNICODE)
        return frozenset(filter(one.match, self._alphabet))

    def _sequence(self, items, before, *, last, repeated):
        """From the characters that may stand before the items, those that may stand before what follows them."""
        for at, item in enumerate(items, 1):
            before = self._item(item, before, last=last and at == len(items), repeated=repeated)
        return before

    def _item(self, item, before, **place):
        if (characters := self._characters([item])) is not None:
            return characters
        match item[0].name, item[1]:
            case "AT", where:
                return frozenset() if where.name == "AT_BEGINNING" else before
            case "SUBPATTERN", (*_, body):
                return self._sequence(body, before, **place)
            case "BRANCH", (_, options):
                return frozenset().union(*(self._sequence(option, before, **place) for option in options))
            case "ASSERT" | "ASSERT_NOT" as kind, (direction, body):
                after = self._sequence(body, before, last=False, repeated=False)
                if direction > 0:
                    return before
                return before & after if kind == "ASSERT" else before - (self._characters(body) or frozenset())
            case "MAX_REPEAT" | "MIN_REPEAT", (least, most, body):
                return self._repeat(least, most, body, before, **place) | (frozenset() if least else before)
        raise NotImplementedError(item)

    def _repeat(self, least, most, body, before, *, last, repeated):
        if (run := self._characters(body)) is not None:
            long = most - least > (1 if repeated else self.LONGEST_WINDOW)
            if long and run & before and (repeated or not last):
                self.faults.append(f"the run of {body} can start in its own middle")
            return run
        if most > self.MOST_GROUPS:
            self.faults.append(f"a group repeats more than {self.MOST_GROUPS} times")
        after = self._sequence(body, before, last=last and most == 1, repeated=repeated or most > 1)
        return after if most == 1 else self._sequence(body, after, last=False, repeated=True)


@pytest.mark.parametrize("language", sorted(file.parent.name for file in FOLDER.glob("*/words.yaml")))
def test_no_pattern_of_a_language_has_a_shape_that_backtracks(language):
    file = language_file(language, "words")
    sources = [
        file["script"],
        *(file["edges"].replace("WORDS", words) for listed in file["words"].values() for words in listed),
        *(source for listed in file["patterns"].values() for source in listed),
    ]
    assert {source: faults for source in sources if (faults := Shapes(source).faults)} == {}


@pytest.mark.parametrize(
    "source",
    [
        r"(?:\s*thanks\W*)+$",
        r"(?:\s{0,9}thanks\W{0,9}){1,8}$",
        r"^(?:a|ab|b)+$",
        r"\s+(?=and)",
        r"[,.]?\s+please",
        r"^\s*x?\s*y",
        r"to ([^?]*?)\.$",
        r"\b\w+ who",
        r"one(?!.*\?)",
    ],
)
def test_a_shape_that_backtracks_is_found(source):
    assert Shapes(source).faults


@pytest.mark.parametrize("source", [r"(?<!\s)\s+(?=and)", r"^\W*no+\b", r"from\s*$", r"if.{0,150}then", r"said\w*"])
def test_a_linear_shape_passes(source):
    assert not Shapes(source).faults
