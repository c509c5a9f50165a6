"""supervisor token"""

from typing import Annotated

import typer

from supervisor.cli.options import DataDirOption


def token(
    user: Annotated[str, typer.Option(help="The token's `sub`.")],
    role: Annotated[list[str] | None, typer.Option(help="May be given several times.")] = None,
    claim: Annotated[list[str] | None, typer.Option(help="NAME=VALUE. May be given several times.")] = None,
    hours: Annotated[float, typer.Option(min=0.001, max=24 * 366, help="How long it lasts.")] = 12,
    data_dir: DataDirOption = None,
) -> None:
    """Print a JWT, signed with the server's own secret."""
    from supervisor.identity import mint_token
    from supervisor.settings import load_settings

    if not all("=" in pair for pair in claim or []):
        raise typer.BadParameter("must be NAME=VALUE", param_hint="--claim")
    claims = dict(pair.split("=", 1) for pair in claim or [])
    print(mint_token(load_settings(data_dir=data_dir), user, role or [], hours * 3600, claims))
