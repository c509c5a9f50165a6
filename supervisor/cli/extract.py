"""supervisor extract"""

import asyncio
import math
import sys
from decimal import Decimal
from pathlib import Path
from typing import Annotated

import typer

from supervisor.budget import Budget
from supervisor.cli.options import DataDirOption
from supervisor.errors import SetupError

YEAR = 365 * 86_400  # the run has no deadline; each document has its own


def extract(
    folder: Annotated[Path, typer.Argument(exists=True, file_okay=False, help="The documents.")],
    schema: Annotated[Path, typer.Option(help="A YAML file that lists the fields.")],
    output: Annotated[
        str | None, typer.Option(help="FILE.csv, FILE.jsonl or a database URL. By default CSV is printed.")
    ] = None,
    expected: Annotated[
        Path | None,
        typer.Option(exists=True, dir_okay=False, help="Known values as CSV, JSON Lines or Excel. Prints the score."),
    ] = None,
    table: Annotated[str, typer.Option(help="The table's name, where the output is a database.")] = "extracted",
    budget_usd: Annotated[float, typer.Option(min=0, help="The most that this run may spend.")] = 1,
    jobs: Annotated[int, typer.Option(min=1, max=64, help="How many documents are read side by side.")] = 4,
    data_dir: DataDirOption = None,
) -> None:
    """Turn documents into a table of typed fields, each with the quotation it was read from. Needs a model."""
    from supervisor.extraction.database import DatabaseTable
    from supervisor.extraction.expected import Expected
    from supervisor.extraction.files import FileTable, as_cells, write_csv
    from supervisor.extraction.kept import Kept
    from supervisor.extraction.reader import Reader
    from supervisor.extraction.rows import row_of
    from supervisor.extraction.run import Extraction
    from supervisor.extraction.source import document_rules
    from supervisor.llm.metered import MeteredModel
    from supervisor.llm.providers import configured_models
    from supervisor.progress import progress_bars
    from supervisor.retrieval.reading import document_files
    from supervisor.settings import load_settings
    from supervisor.workspace.documents import Document
    from supervisor.workspace.extractors import Schema

    settings = load_settings(data_dir=data_dir)
    if not math.isfinite(budget_usd):
        raise SetupError("--budget-usd must be an amount, such as 2.50.")
    wanted = Document.read(schema, str(schema)).parse(Schema)
    if not (models := configured_models(settings)):
        raise SetupError("Extraction needs a language model. Set SUPERVISOR_MODEL and the provider's key.")
    own_files = {Path(file).resolve() for file in (schema, output, expected) if file}
    files = {name: file for name, file in document_files(folder).items() if file.resolve() not in own_files}
    if not files:
        raise SetupError(f"{folder} holds no documents.")
    rules, data = document_rules(), settings.data_folder() / "extractions"
    known = Expected(expected, wanted, files, rules) if expected else None
    target: DatabaseTable | FileTable | None = None
    if output:  # checked before anything is spent
        target = DatabaseTable(output, table, wanted) if "://" in output else FileTable(Path(output), wanted, data)

    budget = Budget(seconds=YEAR, usd=Decimal(str(budget_usd)), tool_calls=0)
    reader = Reader(wanted, rules)
    model = MeteredModel(models, budget, max(settings.max_output_tokens, reader.output_tokens))
    extraction = Extraction(reader, model, Kept(data, wanted, model.model_name))
    with progress_bars() as bars:
        task = bars.add_task("Extracting", total=len(files))
        outcome = asyncio.run(extraction.run(files, jobs, lambda: bars.advance(task)))

    if target:
        target.write(outcome)
    if known:
        typer.echo("\n".join(known.report(outcome)))
    elif not target:
        write_csv(sys.stdout, (as_cells(row_of(name, outcome, wanted)) for name in files), wanted.columns())
    for name, cause in sorted(outcome.unfinished.items()):
        typer.echo(f"Not read: {name}: {cause}", err=True)
    done = len(files) - len(outcome.unfinished)
    typer.echo(
        f"Read {done} of {len(files)} documents ({outcome.reused} in an earlier run) for {budget.usd_spent:.4f} USD.",
        err=True,
    )
    if outcome.unfinished:
        raise typer.Exit(1)
