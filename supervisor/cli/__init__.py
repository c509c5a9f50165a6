"""The `supervisor` command. Each command imports what it needs itself, so that `--help` is quick."""

import sys

import typer

from supervisor.cli import (
    actions,
    backup,
    chat,
    check,
    compare,
    evaluate,
    examples,
    extract,
    import_openapi,
    import_uc,
    index,
    init,
    labels,
    mcp,
    restore,
    retrain,
    run,
    seed,
    serve,
    token,
)
from supervisor.errors import SupervisorError

app = typer.Typer(
    help="A self-hosted customer-support supervisor.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command()(serve.serve)
app.command()(init.init)
app.command()(seed.seed)
app.command()(token.token)
app.command()(chat.chat)
app.add_typer(actions.app, name="actions")
app.command()(check.check)
app.command("eval")(evaluate.evaluate)
app.command()(compare.compare)
app.command()(examples.examples)
app.command()(labels.labels)
app.command()(retrain.retrain)
app.command("import-uc")(import_uc.import_uc)
app.command("import-openapi")(import_openapi.import_openapi)
app.command()(mcp.mcp)
app.command()(run.run)
app.command()(index.index)
app.command()(extract.extract)
app.command()(backup.backup)
app.command()(restore.restore)


def main() -> None:
    try:
        app()
    except SupervisorError as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(f"{error.filename}: {error.strerror}." if error.filename else str(error))
