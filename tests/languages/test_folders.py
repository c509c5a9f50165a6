"""The engine's languages, and a workspace's own."""

import re
import shutil

import pytest
import regex

from supervisor.checks.languages import failures, language_findings
from supervisor.errors import BudgetExceeded, WorkspaceError
from supervisor.languages import FOLDER, Phrases, engine_folder, known_languages
from supervisor.languages.shapes import slow_shape
from supervisor.languages.text import WORD, any_of
from supervisor.testing import Client
from supervisor.workspace import language_files
from supervisor.workspace.language_patterns import limited
from supervisor.workspace.languages import read_language
from supervisor.workspace.loading import load_with_documents, load_workspace
from tests.support.desk import write_files

LIBRARY = {
    "supervisor.yaml": "format: 1\nlanguages: [en, de, ko]\ndatabases: {main: {file: books.db, seed: seed.sql}}",
    "seed.sql": "CREATE TABLE renewals (member TEXT);",
    "agents/loans.yaml": "description: Loans.\ntools: [renew]",
    "tools/renew.yaml": """
        description: Renews the member's loans.
        access: own
        action: {preview: "SELECT :user_id AS member", summary: Renew your loans}
        sql: INSERT INTO renewals VALUES (:user_id)
        examples: [renew my loans, I need my books for longer]
    """,
}
RUSSIAN = LIBRARY | {
    "supervisor.yaml": LIBRARY["supervisor.yaml"].replace("de, ko", "ru"),
    "tools/renew.yaml": LIBRARY["tools/renew.yaml"].replace("Renew your loans", "{en: Renew, ru: Продлить книги}"),
    "tools/examples/renew.ru.txt": "продлите мои книги\nхочу продлить книги\nпродлите срок пожалуйста",
    "languages/ru/words.yaml": "script: '[а-яёА-ЯЁ]+'\nstemmer: russian\nwords:\n  thanks: [спасибо]",
    "languages/ru/replies.yaml": "use_the_button: Нажмите кнопку.",
}
CONSENT = (FOLDER / "de/consent.yaml").read_text("utf-8")


@pytest.mark.parametrize("code", known_languages())
def test_an_engine_language_is_sound_and_passes_its_sentences(code, tmp_path):
    folder, _ = read_language(FOLDER / code, code)
    tests = language_files.TestsFile.model_validate(folder.data("tests/sentences"))
    assert tests.yes and tests.near_misses
    assert failures(load_workspace(write_files(tmp_path, LIBRARY)), code, tests) == []
    assert folder.data("pages").keys() == engine_folder("en").data("pages").keys()


def test_a_workspace_is_served_in_a_language_of_its_own_where_only_the_button_confirms(tmp_path):
    with Client(write_files(tmp_path, RUSSIAN)) as client:
        chat = client.user("m1")
        turn = chat.say("продлите мои книги")
        assert (turn["language"], turn["reply"]) == ("ru", "Продлить книги.\nНажмите кнопку.")
        for typed in ("да", "yes"):
            assert [action["status"] for action in chat.say(typed)["actions"]] == ["pending"]


def test_one_workspaces_language_is_unknown_to_the_next(tmp_path):
    words = load_workspace(write_files(tmp_path / "a", RUSSIAN)).words
    assert words.has("thanks", "Спасибо!") and words.stems("книги") == words.stems("книгами")
    assert Phrases(words, {}, {}).say("ru", "goodbye").startswith("Goodbye")
    with pytest.raises(WorkspaceError, match="`ru` is not one of the languages de, en, ko"):
        load_workspace(write_files(tmp_path / "b", {k: v for k, v in RUSSIAN.items() if "languages/" not in k}))


def test_a_copy_of_an_engine_folder_loads_as_another_language(tmp_path):
    shutil.copytree(FOLDER / "de", tmp_path / "languages/lb")
    files = LIBRARY | {"supervisor.yaml": LIBRARY["supervisor.yaml"].replace("de, ko", "lb")}
    assert load_workspace(write_files(tmp_path, files)).words.takes_a_typed_yes("lb")


def test_check_runs_a_workspaces_sentences(tmp_path):
    sentences = {"languages/ru/tests/mine.yaml": "detected: [где моя книга]\nhas:\n  thanks:\n  - спасибо\n  - мерси"}
    workspace, documents = load_with_documents(write_files(tmp_path, RUSSIAN | sentences))
    errors = [
        documents[each.file].mistake(each.at, each.cause) for each in language_findings(workspace) if each.is_error
    ]
    assert errors == ["languages/ru/tests/mine.yaml:5: has.thanks.1: `мерси` lacks the concept."]


@pytest.mark.parametrize(
    ("file", "text", "mistake"),
    [
        ("words.yaml", "script: x\nwords: [", r":2: "),
        ("words.yaml", "weight: 1", r":1: script: is required"),
        ("words.yaml", "script: x\nstemmer: rusian", r":2: stemmer: .*Did you mean `russian`"),
        ("words.yaml", "script: x\nwords:\n  thnks: [a]", r":3: words.thnks: there is no concept.*`thanks`"),
        ("words.yaml", "script: x\nwords:\n  thanks: [a)(b]", r":3: words.thanks.0: is not a regular expression"),
        ("words.yaml", "script: x\npatterns:\n  request:\n  - (a|aa)+b", r":4: .*more than linear time"),
        ("things.yaml", "tables:\n  ordinals: {a: b}", r":2: tables.ordinals.a: "),
        ("replies.yaml", None, r":1: is missing"),
        ("replies.yaml", "thanks: a\nthank: b", r":2: thank: there is no stock reply"),
        ("replies.yaml", "thanks: a\nnot_done: '{{ sumary }}'", r":2: not_done: this reply is not given sumary"),
        ("replies.yaml", "thanks: a\nnot_done: '{{ summary'", r":2: not_done: "),
        ("pages.yaml", "page: '{pag}'", r":1: page: this text is not given"),
        ("consent.yaml", CONSENT.replace("[<question>,", "[<qestion>,"), r":\d\d: rules.veto.0: There is no rule"),
        ("consent.yaml", CONSENT.replace("[<question>,", "[<veto>,"), r":\d\d: rules.veto: .*hold itself"),
        ("consent.yaml", CONSENT.replace("<assent> (", "[<assent>] ("), r":\d\d: rules.yes: .*no words"),
        ("quantities.yaml", "locale: ru\nrules:\n  a: b\n  money: <c>", r":4: rules.money: "),
        ("remarks/agreing.txt", "да", r":1: must be named one of agreeing"),
        ("concent.yaml", "a: b", r":1: is not a file of a language. Did you mean `consent.yaml`"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_broken_folder_is_an_error_with_file_and_line(tmp_path, file, text, mistake):
    files = {name: text for name, text in (RUSSIAN | {f"languages/ru/{file}": text}).items() if text}
    with pytest.raises(WorkspaceError, match=f"^languages/ru/{file}{mistake}"):
        load_workspace(write_files(tmp_path, files))


def test_a_pattern_of_a_workspace_that_runs_out_of_time_ends_the_turn():
    with pytest.raises(BudgetExceeded):
        limited("(?:a|aa)+b").search("a" * 90 + "cb")


def test_words_of_any_script_are_words():
    assert WORD.findall("größe it's мой заказ 注文をキャンセル id주문") == [
        *("größe", "it's", "мой", "заказ", "注文", "を", "キャンセル", "id", "주문")
    ]
    assert re.findall(any_of(["gr", "ß", "мой", "id"]), "größe помой мой id를") == ["мой", "id"]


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
    assert slow_shape(source)


@pytest.mark.parametrize("source", [r"(?<!\s)\s+(?=and)", r"^\W*no+\b", r"from\s*$", r"if.{0,150}then", r"said\w*"])
def test_a_linear_shape_passes(source):
    assert not slow_shape(source)


def test_the_engines_python_holds_no_hangul():
    sources = FOLDER.parent.rglob("*.py")
    assert [file.name for file in sources if regex.search(r"\p{Hangul}", file.read_text("utf-8"))] == []
