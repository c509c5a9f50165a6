"""supervisor retrain"""

import getpass
import time
from typing import Annotated, Any

import typer

from supervisor.cli.options import DEFAULT_URL, DataDirOption, TokenOption, UrlOption
from supervisor.errors import SupervisorError

LOOK_SECONDS = 3
STEPS = {
    "measuring": "Measuring the new examples on held-out messages. This can take a few minutes.",
    "reloading": "Training and reloading.",
}
GROUPS = {"accepted": "accepted examples", "workspace": "the workspace's own"}
COUNTS = ("right", "sure", "sure_and_wrong")


def retrain(
    force: Annotated[bool, typer.Option("--force", help="Train on them even where they do harm.")] = False,
    url: UrlOption = DEFAULT_URL,
    token: TokenOption = None,
    data_dir: DataDirOption = None,
) -> None:
    """Train a running server on the examples that staff have accepted, and show the effect on held-out messages."""
    from supervisor.cli.client import Api, printable

    api = Api(url, token, getpass.getuser(), ["admin"], data_dir)
    run = api.call("POST", "/admin/learning/retrain", {"force": force})
    told = None
    while run["status"] in STEPS:
        if told != run["status"]:
            typer.echo(STEPS[told := run["status"]], err=True)
        time.sleep(LOOK_SECONDS)
        run = api.call("GET", "/admin/learning")["retraining"] or {"status": "failed", "problem": "The store lost it."}
    if run.get("effect"):
        print(printable(_table(run["effect"])))
    if run["status"] == "failed":
        raise SupervisorError(printable(f"The retraining failed. {run['problem']}"))
    if run["status"] == "held_back":
        raise SupervisorError(
            "The new examples made routing worse, so each only wins for its own message. "
            "Correct them in Review, or give --force."
        )
    print(f"Reloaded. New examples: {run['new_examples']}.")


def _table(effect: dict[str, Any]) -> str:
    rows = [["held out", "messages", *(name.replace("_", " ") for name in COUNTS)]]
    for group, title in GROUPS.items():
        if not effect[group]["messages"]:
            continue
        before, after = effect[group]["before"], effect[group]["after"]
        rows.append([title, effect[group]["messages"], *(f"{before[name]} -> {after[name]}" for name in COUNTS)])
    lines = [f"{title:20}" + "".join(f"{cell:>16}" for cell in cells) for title, *cells in rows]
    for loss in effect["losses"]:
        label, taken_for = (loss[side]["tool"] or loss[side]["agent"] for side in ("label", "taken_for"))
        lines.append(f"{loss['messages']} of {label} now go to {taken_for}.")
    return "\n".join(lines)
