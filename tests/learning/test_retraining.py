"""The one step, on a server that reloads. It trains in child processes, so one test goes the whole way."""

from typer.testing import CliRunner

from supervisor.cli import app
from supervisor.learning.effect import Comparison, Counts, Effect
from tests.support.bikes import REPAIR, bike_hire, label, listed
from tests.support.desk import token_for
from tests.support.servers import eventually

LABELLED = ["my chain snapped", "the chain snapped again", "snapped chain, help", "chain has snapped", "chain snapped"]
UNSEEN = "I think the chain just snapped"


async def harmful(*_):
    before, after = (Counts(right=right, sure=0, sure_and_wrong=0) for right in (20, 10))
    comparison = Comparison(messages=20, before=before, after=after)
    return Effect(accepted=comparison, workspace=comparison, losses=[])


def test_examples_are_held_back_or_trained_on_and_an_erasure_untrains_them(tmp_path, open_desk, monkeypatch):
    desk = open_desk(bike_hire(tmp_path))
    monkeypatch.setattr("httpx2.request", lambda *request, timeout, **options: desk.http.request(*request, **options))
    monkeypatch.setattr("supervisor.cli.retrain.LOOK_SECONDS", 0.2)
    monkeypatch.setattr("supervisor.learning.trial_process.ROUNDS", 1)

    def retrain():
        return CliRunner().invoke(app, ["retrain", "--token", token_for("sam", ["admin"])])

    def is_served(message):
        return [call["tool"] for call in desk.person("bob").say(message)["tool_calls"]] == ["repair_times"]

    def files_with(words):
        files = (file for file in desk.settings.data_dir.glob("*/**/*") if file.is_file())
        return [f for f in files if any(words.encode(coding) in f.read_bytes() for coding in ("utf-8", "utf-32-le"))]

    for message in LABELLED:
        label(desk, message, REPAIR)
    waiting, other = (desk.person("bob").say(message)["turn_id"] for message in (UNSEEN, "how long may I keep RN-4711"))
    assert desk.person("sam", ["support"]).post("/admin/learning/retrain").status_code == 403

    with monkeypatch.context() as patch:
        patch.setattr("supervisor.learning.retraining.trial_in_child", harmful)
        result = retrain()
    assert "20 -> 10" in result.output and "made routing worse" in str(result.exception)
    assert is_served(LABELLED[0]) and not is_served(UNSEEN)
    assert {each["state"] for each in listed(desk, "examples").values()} == {"new"}
    assert not desk.admin.get("/admin/report").json()["retrainings"]

    (tmp_path / "supervisor.yaml").write_text("half: edited")
    assert "Reloaded. New examples: 5." in retrain().output
    learning = desk.admin.get("/admin/learning").json()
    effect = learning["retraining"]["effect"]
    assert (learning["examples"]["trained"], effect["accepted"]["messages"], effect["workspace"]["messages"]) == (
        5,
        2,
        5,
    )
    assert effect["accepted"]["before"]["right"] < effect["accepted"]["after"]["right"] == 2
    assert is_served(UNSEEN) and waiting not in listed(desk, "review") and other in listed(desk, "review")
    report = desk.admin.get("/admin/report").json()
    assert (
        len(report["retrainings"]) == 1
        and 0 < report["total"]["turns"]["needing_model"] < report["total"]["turns"]["served"]
    )
    assert {file.suffix for file in files_with("chain+snapped") + files_with("chain snapped")} == {".weights", ".json"}

    desk.admin.request("DELETE", "/admin/users/rider").raise_for_status()
    eventually(lambda: not desk.http.app.state.services.workspace.accepted, 120)
    eventually(
        lambda: (
            not list(desk.settings.data_dir.glob("learned/*/*"))
            and not desk.admin.get("/admin/workspace/workers").json()["workers"][0]["finishing"]
        )
    )
    eventually(lambda: len(list(desk.settings.data_dir.glob("editions/*/*/accepted.json"))) == 1)
    assert not files_with("chain+snapped") + files_with("chain snapped")
    assert not is_served(LABELLED[0]) and not is_served(UNSEEN)
