"""supervisor eval"""

import math
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from supervisor.cli.options import DataDirOption, WorkspaceOption
from supervisor.errors import SetupError

if TYPE_CHECKING:
    from supervisor.evaluation.report import Report


def evaluate(
    files: Annotated[
        list[Path],
        typer.Argument(
            exists=True, help="Labelled messages: one .csv or .jsonl. Or conversation tests: .yaml files, or folders."
        ),
    ],
    minimum: Annotated[
        list[str] | None,
        typer.Option("--min", metavar="NAME=SHARE", help="Exit 1 under this, as in agent=0.93. May be repeated."),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON instead of tables.")] = False,
    html: Annotated[Path | None, typer.Option(dir_okay=False, help="Also write a page with plots.")] = None,
    user: Annotated[str | None, typer.Option(help="Who speaks, unless a case says. Default: the demo user.")] = None,
    role: Annotated[list[str] | None, typer.Option(help="That user's. May be repeated.")] = None,
    live_reads: Annotated[
        bool, typer.Option("--live-reads", help="Let read tools reach real data, and send messages to remote agents.")
    ] = False,
    flat: Annotated[
        bool, typer.Option("--flat", help="Also run the cases with one agent that has every tool. Needs a model.")
    ] = False,
    scratch: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=URL", help="A test database, copied for each conversation test. May be repeated."),
    ] = None,
    learned: Annotated[
        bool | None,
        typer.Option(help="Use the examples that staff accepted. Default: those in the data folder, but not in Redis."),
    ] = None,
    budget_usd: Annotated[float, typer.Option(help="The most that this run may spend on a model.")] = 1,
    workspace: WorkspaceOption = None,
    data_dir: DataDirOption = None,
) -> None:
    """Measure the workspace on labelled messages, or run its conversation tests. No real data is changed."""
    from supervisor.evaluation.run import run_cases
    from supervisor.evaluation.scripts.loading import SUFFIXES
    from supervisor.evaluation.scripts.run import run_scripts
    from supervisor.evaluation.showing import as_html, print_tables
    from supervisor.evaluation.terminal import print_lines
    from supervisor.settings import load_settings

    bars = dict(map(_bar, minimum or []))
    if not 0 < budget_usd < math.inf:
        raise SetupError("--budget-usd must be an amount above 0, such as 2.50.")
    settings = load_settings(workspace=workspace, data_dir=data_dir)
    if all(file.is_dir() or file.suffix.lower() in SUFFIXES for file in files):
        flags = {"--min": minimum, "--html": html, "--live-reads": live_reads, "--flat": flat}
        if flag := next((flag for flag, given in flags.items() if given), None):
            raise SetupError(f"{flag} is for labelled messages, and not for conversation tests.")
        named = _named_databases(scratch or [])
        results = run_scripts(files, settings, user, role or [], databases=named, usd=budget_usd, learned=learned)
        if as_json:
            print(results.model_dump_json(indent=2, ensure_ascii=True))
        else:
            print_lines(results.lines())
        raise typer.Exit(1 if results.failed else 0)
    if files[1:] or scratch:
        raise SetupError("Several files, and --scratch, are only for conversation tests: .yaml files, or folders.")
    if html:  # checked before anything is spent
        if html.suffix.lower() not in (".html", ".htm"):
            raise SetupError("--html needs a file name that ends in .html.")
        html.parent.mkdir(parents=True, exist_ok=True)
    report = run_cases(
        files[0], settings, user, role or [], live_reads=live_reads, flat=flat, usd=budget_usd, learned=learned
    )
    if as_json:
        print(report.model_dump_json(indent=2))
    else:
        print_tables(report)
    if html:
        html.write_text(as_html(report), encoding="utf-8")
    if short := [cause for name, bar in bars.items() if (cause := _shortfall(report, name, bar))]:
        typer.echo("\n".join(short), err=True)
        raise typer.Exit(1)


def _named_databases(scratch: list[str]) -> dict[str, str]:
    named = [given.partition("=") for given in scratch]
    if not all(url and "://" not in name for name, _, url in named):
        raise SetupError("Write --scratch as main=postgresql://user:password@host/name, or main=sqlite:///FILE.")
    return {name: url for name, _, url in named}


def _bar(given: str) -> tuple[str, float]:
    from supervisor.evaluation.report import FIGURES

    name, _, number = (part.strip() for part in given.partition("="))
    try:
        share = float(number.removesuffix("%")) / (100 if number.endswith("%") else 1)
    except ValueError:
        share = math.nan
    if name not in FIGURES or not 0 <= share <= 1:
        raise SetupError(f"--min {given}: write it as agent=0.93 or agent=93%. The names are {', '.join(FIGURES)}.")
    return name, share


def _shortfall(report: "Report", name: str, bar: float) -> str | None:
    if not (figure := report.figures.get(name)):
        return f"{name} was not measured: no case counts toward it."
    if figure.share < bar and not math.isclose(figure.share, bar):
        return f"{name} is {figure.share:.2%}, under {bar:.2%}."
    return None
