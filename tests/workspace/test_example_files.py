import pytest

from supervisor.errors import WorkspaceError
from supervisor.workspace.loading import load_workspace, unread_files

FILES = {
    "supervisor.yaml": "format: 1\nlanguages: [en, de]\n",
    "agents/books.yaml": "description: Books\ntools: [find]\n",
    "tools/find.yaml": """\
description: Finds a book
title: {en: find a book, de: ein Buch finden}
access: public
parameters: {title: {type: string}}
sql: SELECT :title AS title
examples: [find a book]
""",
}


def load(root, files):
    for name, text in (FILES | files).items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, encoding="utf-8")
    return load_workspace(root)


def test_examples_and_answers_are_added_to_the_tools_own(tmp_path):
    more = "examples:\n- {text: Habt ihr Momo?, arguments: {title: Momo}}\nanswers: [Krabat]\n"
    tool = load(tmp_path, {"tools/examples/find.de.yaml": more, "tools/examples/find.yaml": "# none\n"}).tools["find"]
    assert tool.examples == ["find a book", "Habt ihr Momo?"]
    assert tool.requests[1].arguments == {"title": ["Momo"]}
    assert [answer.text for answer in tool.answers] == ["Krabat"]
    assert not unread_files(tmp_path)


@pytest.mark.parametrize(
    ("name", "text", "mistake"),
    [
        ("find", "answers:\n- Momo\n- text: Krabat\n  arguments: {title: Momo}\n", ":4: answers.1.arguments.title: "),
        ("find", "examples: [Momo]\nanswer: [Momo]\n", ":2: answer: "),
        ("fnd", "examples: [Momo]\n", ": tools/ has no fnd."),
    ],
)
def test_a_mistake_is_reported_once_in_the_file_that_holds_it(tmp_path, name, text, mistake):
    with pytest.raises(WorkspaceError) as raised:
        load(tmp_path, {f"tools/examples/{name}.yaml": text})
    [line] = str(raised.value).splitlines()
    assert line.startswith(f"tools/examples/{name}.yaml{mistake}")
