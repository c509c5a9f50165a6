"""`supervisor examples` against a scripted model server, through the provider's own SDK."""

import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from supervisor.cli import app
from supervisor.workspace.loading import load_workspace
from tests.support.desk import write_files
from tests.support.scripted import Calls

FILES = {
    "supervisor.yaml": "format: 1\nlanguages: [en, ko]",
    "agents/desk.yaml": "description: A library.\ntools: [find_book, opening_hours]",
    "tools/find_book.yaml": """
        description: Finds a book.
        access: public
        parameters:
          title: The book's title
          form: {enum: [paper, audio], required: false}
          large: {type: boolean, required: false}
          copies: {type: integer, required: false}
        sql: SELECT :title AS title, :form AS form, :large AS large, :copies AS copies
        examples: [a customer's own words]
    """,
    "tools/opening_hours.yaml": "description: Says when we open.\naccess: public\nsql: SELECT 9 AS hour",
}
BOOKS, HOURS = (Path(f"tools/examples/{name}.generated.yaml") for name in ("find_book", "opening_hours"))


def draft(text, **arguments):
    return {"text": text, "arguments": [{"name": name, "words": words} for name, words in arguments.items()]}


def writing(examples=(), answers=()):
    """Besides these, for the tool that finds books, one plain example for each tool and language."""

    def answer(request):
        told = json.dumps(request["messages"])
        tool = json.loads(request["messages"][-1]["content"])["tool"]["name"]
        korean = "the code ko" in told
        drafts = {"examples": [draft(f"{tool} 부탁해요" if korean else f"{tool} please")], "answers": []}
        if tool == "find_book" and not korean:
            drafts = {"examples": [*drafts["examples"], *examples], "answers": answers}
        return Calls((request["tools"][0]["function"]["name"], drafts))

    return answer


@pytest.fixture(autouse=True)
def workspace(model, tmp_path, monkeypatch):
    monkeypatch.chdir(write_files(tmp_path, FILES))
    for name, value in model.settings.items():
        monkeypatch.setenv(f"SUPERVISOR_{name.upper()}", str(value))
    model.play(writing())


def run(*options):
    return CliRunner().invoke(app, ["examples", *options])


def test_valid_examples_are_written_and_load_and_the_rest_are_counted(model):
    awkward = 'yes: "18:45" # {{ x }} ${HOME}'
    valid = [draft("2 of Emma to listen to, in big print", title="Emma", form="audio", large=True, copies=2)]
    valid += [draft(awkward, title="18:45")]
    invalid = [
        draft("have you got Dune", title="Emma"),
        draft("Dune on tape", form="tape"),
        draft("anything by Poe", author="Poe"),
        draft("A customer's own words"),
        draft(" "),
        draft("\x1b[2J"),
    ]
    model.play(writing([*valid, *invalid], [draft("no,\nUlysses", title="Ulysses"), draft("thanks")]))

    result = run()

    assert result.exit_code == 0 and "examples 4, answers 1, dropped as invalid or repeated 7" in result.stdout
    assert BOOKS.read_text("utf-8").startswith("# Model-written")
    tools = load_workspace(Path.cwd()).tools
    assert [(each.text, each.arguments) for each in tools["find_book"].requests[1:]] == [
        ("find_book please", {}),
        (valid[0]["text"], {"title": ["Emma"], "form": ["audio"], "large": ["true"], "copies": ["2"]}),
        (awkward, {"title": ["18:45"]}),
        ("find_book 부탁해요", {}),
    ]
    assert [each.text for each in tools["find_book"].answers] == ["no, Ulysses"]
    assert tools["opening_hours"].examples == ["opening_hours please", "opening_hours 부탁해요"]
    assert "own words" not in json.dumps(model.requests)


def test_a_file_is_never_overwritten_nor_paid_for_again(model):
    write_files(Path.cwd(), {str(BOOKS): "examples: [mended by hand]"})
    assert f"Kept {BOOKS.as_posix()}" in run("find_book").stdout
    assert BOOKS.read_text().strip() == "examples: [mended by hand]" and not model.requests and not HOURS.exists()


def test_only_the_languages_that_lack_examples_are_asked_for(model):
    write_files(Path.cwd(), {"tools/examples/opening_hours.txt": "\n".join(f"are you open at {n}" for n in range(5))})
    assert run("opening_hours", "--count", "5").exit_code == 0
    assert load_workspace(Path.cwd()).tools["opening_hours"].examples.count("opening_hours 부탁해요") == 1
    assert len(model.requests) == 1


def test_the_limit_on_cost_holds(model):
    result = run("--budget-usd", "0.001")
    assert result.exit_code == 1 and "0.001 USD" in result.stderr and not model.requests and not BOOKS.exists()


def test_a_failure_leaves_no_half_file_and_the_next_run_goes_on(model):
    model.play(writing(), 400, writing())
    assert run().exit_code == 1 and not BOOKS.exists() and HOURS.exists()
    assert run().exit_code == 0 and BOOKS.exists()


def test_it_says_what_is_missing(model, monkeypatch):
    assert "Did you mean `find_book`?" in str(run("find_books").exception)
    monkeypatch.delenv("SUPERVISOR_MODEL")
    assert "SUPERVISOR_MODEL" in str(run().exception) and not model.requests
