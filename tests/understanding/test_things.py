"""A thing is never swapped for one like it, and lists of things. The messages are model-written."""

import asyncio
from contextlib import ExitStack

import pytest

from supervisor.dialogue.state import Choice, Doubt
from supervisor.gate.limits import reached_its_limit
from supervisor.languages import Words
from supervisor.languages.text import stems
from supervisor.turns.questions import _enum_choices
from supervisor.understanding.list_changes import changed
from supervisor.understanding.values.candidates import Listing
from supervisor.understanding.values.references import References
from supervisor.understanding.values.scan import Scan
from supervisor.workspace.parameters import Parameter
from supervisor.workspace.tools import Tool
from tests.support.desk import write_files

WORDS = Words(["en", "ko", "de"])
LISTER = Tool(name="listed", description="Lists.", access="own", sql="SELECT 1", choices={"match": ["name", "code"]})
GOODS = ["Desk lamp", "Coffee grinder", "Espresso machine", "iPhone 13", "무선 키보드", "Steel water bottle"]
TRACKS = ["Blue Train", "Salt and Pepper", "Night Owl", "Alberta", "Let It Be", "Night Owl (Live)", "Blink 182"]
TRACKS += ["Café Müller", "Группа крови", "Money", "Stairway to Heaven", "Thank You", "夜に駆ける", "Layla", "Layla"]


def found(text, names, *, many=False, cut=False, shown=0):
    rows = [{"id": f"L{n}", "name": name, "code": f"TRK55510{n:02}"} for n, name in enumerate(names, 1)]
    candidates = Listing(LISTER, "line", {}, WORDS, cut).candidates(rows)

    async def lookup():
        return candidates

    references = References("line", Parameter(many=many), lookup, WORDS, stems("refund money track"), False)
    menu = [Choice(label=row["name"], value=row["id"]) for row in rows[:shown]]
    return asyncio.run(references.find(Scan(text), menu))


def ids(numbers):
    return [f"L{number}" for number in numbers]


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("refund the lamp", 1),
        ("refund my broken lamp", 1),
        ("the lamps arrived late", 1),
        ("refund the new espresso thing", 3),
        ("refund my blue desk lamp", 1),
        ("refund the iphone 13", 4),
        ("refund my iPhone", 4),
        ("키보드를 환불해 주세요", 5),
        ("고장난 무선키보드 환불해 주세요", 5),
        ("track trk5551006", 6),
        ("track TRK 5551006", 6),
    ],
)
def test_a_thing_by_its_name_or_code(text, number):
    assert found(text, GOODS).values == ids([number])


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("refund the floor lamp", 1),
        ("refund the lamp shade", 1),
        ("refund the coffee table", 2),
        ("refund the iPhone 14", 4),
        ("refund the iPhone 13 Pro", 4),
        ("유선 키보드 환불해 주세요", 5),
        ("refund the expresso machine", 3),
        ("refund the grindr", 2),
        ("refund the lamp with tracking number TRK5551099", 1),
    ],
)
def test_what_is_only_like_a_name_is_offered(text, number):
    reference = found(text, GOODS)
    assert (reference.values, reference.among) == ([], ids([number]))


@pytest.mark.parametrize("code", ["TRK5551009", "TRK 5551009", "XYZ 5551001", "X7K9Q", "5551009"])
def test_an_unknown_code_is_no_candidate(code):
    reference = found(f"track {code}", GOODS[:1])
    assert (reference.values, reference.among, reference.unknown) == ([], [], code)


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("refund salt & pepper", 2),
        ("refund night owl", 3),
        ("refund night owl live", 6),
        ("refund let it be", 5),
        ("refund blink 182", 7),
        ("refund cafe muller", 8),
        ("refund группа крови", 9),
        ("refund Money", 10),
        ("I want my money back for alberta, thank you", 4),
        ("夜に駆ける", 13),
    ],
)
def test_a_title(text, number):
    assert found(text, TRACKS).values == ids([number])


@pytest.mark.parametrize(
    ("text", "among"),
    [
        ("refund Layla", [14, 15]),
        ("refund the live version of Night Owl", [3, 6]),
        ("refund stairway to hell", [11]),
        ("refund salt and vinegar", [2]),
        ("refund my money", []),
    ],
)
def test_a_title_in_doubt(text, among):
    reference = found(text, TRACKS)
    assert (reference.values, reference.among) == ([], ids(among))


@pytest.mark.parametrize("text", ["refund my oldest one", "refund the lamp", "refund everything"])
@pytest.mark.parametrize("many", [False, True])
def test_nothing_is_concluded_from_a_cut_list(text, many):
    assert found(text, GOODS, cut=True, many=many).values == []


@pytest.mark.parametrize(
    ("sql", "rows", "is_cut"),
    [
        ("SELECT id FROM t LIMIT 20", 20, True),
        ("SELECT id FROM t LIMIT 20", 19, False),
        ("SELECT id FROM t LIMIT :most", 5, True),
        ("SELECT id FROM t FETCH FIRST 3 ROWS ONLY", 3, True),
        ("SELECT * FROM (SELECT id FROM t LIMIT 9) AS recent", 9, True),
        ("SELECT id, (SELECT x FROM u LIMIT 1) FROM t -- LIMIT 1", 1, False),
    ],
)
def test_a_limit_of_the_query_itself(sql, rows, is_cut):
    assert reached_its_limit(sql, rows, {"most": 5}) == is_cut


@pytest.mark.parametrize(
    ("text", "before", "after"),
    [
        ("refund Blue Train, salt and pepper and alberta", [], [1, 2, 4]),
        ("refund both Blue Train and Let It Be", [], [1, 5]),
        ("refund alberta and let it be", [], [4, 5]),
        ("refund Alberta, it skips", [], [4]),
        ("refund everything I bought", [], [1, 2, 3, 4, 5]),
        ("refund all my tracks except Alberta and Night Owl", [], [1, 2, 5]),
        ("refund everything but the second", [], [1, 3, 4, 5]),
        ("refund the first and the third", [], [1, 3]),
        ("1, 3 and 5", [], [1, 3, 5]),
        ("2-4", [], [2, 3, 4]),
        ("refund the last two", [], [4, 5]),
        ("refund L1 and l3", [], [1, 3]),
        ("1번이랑 3번", [], [1, 3]),
        ("Alberta 빼고 전부 환불해 주세요", [], [1, 2, 3, 5]),
        ("Bitte alle außer Alberta erstatten", [], [1, 2, 3, 5]),
        ("Bitte erstatten Sie mir Night Owl und Alberta, ich möchte mein Geld zurück", [], [3, 4]),
        ("also Alberta", [1], [1, 4]),
        ("and Alberta", [1], [1, 4]),
        ("Alberta too", [1], [1, 4]),
        ("not Alberta", [1, 4], [1]),
        ("leave Alberta and Night Owl out", [1, 3, 4], [1]),
        ("only Alberta", [1, 4], [4]),
        ("Night Owl instead", [1, 4], [3]),
        ("Night Owl instead of Alberta", [1, 4], [1, 3]),
        ("not Alberta, Night Owl", [1, 4], [1, 3]),
        ("swap Alberta for Night Owl", [1, 4], [1, 3]),
        ("remove Alberta and add Night Owl", [1, 4], [1, 3]),
    ],
)
def test_a_list(text, before, after):
    said = found(text, TRACKS[:5], many=True, shown=5).listed
    assert changed(ids(before), said, is_answer=False) == (ids(after), None)


@pytest.mark.parametrize(
    ("text", "before", "kept", "doubt"),
    [
        ("refund Alberta and Purple Rain", [], [4], Doubt(unknown="Purple Rain")),
        ("refund purple rain and alberta", [], [4], Doubt(unknown="purple rain")),
        ("refund alberta and nigth owl", [], [4], Doubt(among=["L3"])),
        ("refund L1 and L9", [], [1], Doubt(unknown="L9")),
        ("refund 1 and 9", [], [1], Doubt(unknown="9")),
        ("refund Alberta or Night Owl", [], [], Doubt(among=["L4", "L3"])),
        ("refund all except purple rain", [], [1, 2, 3, 4, 5], Doubt(unknown="purple rain")),
        ("refund everything from last week", [], [], Doubt(unusable=True)),
        ("refund both", [], [], Doubt(unusable=True)),
        ("also purple rain", [1], [1], Doubt(unknown="purple rain")),
        ("Alberta", [1], [], Doubt(among=["L1", "L4"])),
        ("not Alberta", [4], [], Doubt()),
    ],
)
def test_a_list_in_doubt_keeps_what_was_understood(text, before, kept, doubt):
    said = found(text, TRACKS[:5], many=True, shown=5).listed
    assert changed(ids(before), said, is_answer=False) == (ids(kept), doubt)


@pytest.mark.parametrize("text", ["refund everything by Layla", "refund all the Layla songs", "refund both Laylas"])
def test_all_of_one_name(text):
    assert found(text, TRACKS, many=True).values == ids([14, 15])


def test_a_message_that_names_too_much_to_weigh_is_asked_about():
    reference = found("Etude, " * 1000, [f"Etude {n}" for n in range(1000)], many=True)
    assert (reference.values, bool(reference.unknown)) == ([], True)


@pytest.mark.parametrize(("language", "labels"), [("en", ["next day", "slow post"]), ("ko", ["익일 배송", "S2"])])
def test_an_enum_is_shown_by_its_own_names(language, labels):
    meanings = {"next_day": ["fast", "익일 배송"], "S2": ["slow post"]}
    assert [choice.label for choice in _enum_choices(meanings, language, Words(["en", "ko"]))] == labels


RECORDS = {
    "supervisor.yaml": "format: 1\ndatabases: {main: {file: records.db, seed: seed.sql}}",
    "seed.sql": """
        CREATE TABLE lines (id TEXT, place INT, member TEXT, title TEXT, refunded INT);
        CREATE TABLE members (id TEXT);
        INSERT INTO members VALUES ('m1'), ('m2'), ('m3'), ('m4'), ('m5'), ('m6');
        INSERT INTO lines WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 500)
        SELECT 'L' || i, i, members.id, CASE i WHEN 100 THEN 'Blue Train' WHEN 300 THEN 'Night Owl'
          WHEN 400 THEN 'Alberta' WHEN 2 THEN 'Layla' WHEN 450 THEN 'Layla' ELSE 'Etude ' || i END, 0 FROM n, members;
    """,
    "agents/music.yaml": "description: Tracks and refunds.\ntools: [list_tracks, refund_tracks]",
    "agents/gifts.yaml": "description: Gifts and radio.\ntools: [list_recent, gift_track, play_station]",
    "tools/list_tracks.yaml": """
        description: Lists the tracks that the member bought.
        access: own
        sql: SELECT id, title FROM lines WHERE member = :user_id ORDER BY place
        max_rows: 10
        choices: {match: [title], label: "{{ title }}"}
        examples: [what did I buy, show my tracks, list my songs, which tracks do I have, my purchases]
    """,
    "tools/list_recent.yaml": """
        description: Lists what can be given away.
        access: own
        sql: SELECT id, title FROM lines WHERE member = :user_id ORDER BY place LIMIT 150
        choices: {match: [title], label: "{{ title }}"}
    """,
    "tools/refund_tracks.yaml": """
        description: Refunds some of the member's tracks.
        access: own
        parameters: {lines: {from: list_tracks, many: true}}
        action:
          preview: SELECT group_concat(title) AS titles FROM lines WHERE member = :user_id AND id IN :lines
          summary: Refund {{ titles }}
        sql: [{run: "UPDATE lines SET refunded = 1 WHERE member = :user_id AND id IN :lines", rows: any}]
        examples: [refund a track, I want my money back for two songs, please refund these, give me a refund, refund it]
    """,
    "tools/gift_track.yaml": """
        description: Gives a track away as a gift.
        access: own
        parameters: {line: {from: list_recent}}
        action: {preview: "SELECT title FROM lines WHERE member = :user_id AND id = :line", summary: "Give {{ title }}"}
        sql: DELETE FROM lines WHERE member = :user_id AND id = :line
        examples: [gift a track, I want to gift this, make it a gift, gift my song to a friend, please gift that one]
    """,
    "tools/play_station.yaml": f"""
        description: Plays a radio station.
        access: public
        parameters: {{station: {{enum: [{", ".join(f"Wave {letter * 3}" for letter in "abcdefghijkl")}]}}}}
        sql: SELECT :station AS station
        examples: [play the radio, put on a station, radio please, I want to hear the radio, tune in]
    """,
}


@pytest.fixture(scope="module")
def records(desk_maker, tmp_path_factory):
    with ExitStack() as stack:
        yield desk_maker(stack, write_files(tmp_path_factory.mktemp("records"), RECORDS))


def test_a_list_from_past_the_rows_shown_is_changed_and_carried_out(records):
    me = records.person("m1")
    assert me.propose("refund Night Owl and Blue Train")["arguments"] == {"lines": ["L300", "L100"]}
    assert me.propose("wait, also Alberta")["arguments"] == {"lines": ["L300", "L100", "L400"]}
    assert me.propose("Etude 499 instead of Blue Train")["arguments"] == {"lines": ["L300", "L400", "L499"]}
    me.say("yes")
    assert len(records.sql("SELECT id FROM lines WHERE refunded = 1")) == 3


def test_a_second_of_the_same_name_is_asked_about_and_the_rest_is_kept(records):
    me = records.person("m2")
    turn = me.say("refund Alberta and Layla")
    assert (turn["actions"], turn["choices"], len(turn["tool_calls"])) == ([], ["Layla", "Layla"], 1)
    assert me.propose("2")["arguments"] == {"lines": ["L400", "L450"]}


def test_a_typo_is_offered_and_a_yes_takes_it(records):
    me = records.person("m3")
    assert me.say("refund Alberta and Nigth Owl")["reply"].endswith("Do you mean Night Owl?")
    assert me.propose("yes")["arguments"] == {"lines": ["L400", "L300"]}


def test_a_menu_of_candidates_is_short(records):
    turn = records.person("m4").say("give me a refund")
    assert len(turn["choices"]) == 8
    assert "There are more" in turn["reply"]


def test_the_question_says_that_the_list_is_cut(records):
    me = records.person("m5")
    assert me.say("please gift Blue Train")["reply"] == "I can see only a part of the list.\nDo you mean Blue Train?"
    assert me.propose("yes")["arguments"] == {"line": "L100"}


def test_an_enum_shows_all_its_values(records):
    me = records.person("m6")
    assert len(me.say("play the radio")["choices"]) == 12
    assert "Wave lll" in me.say("the twelfth")["reply"]
