"""The sites that may embed the chat page, or call the API from a browser."""

import re

from supervisor.errors import SetupError
from supervisor.settings import Settings

ORIGIN = re.compile(r"https?://([a-z0-9_.-]+|\[[0-9a-f:]+\])(:\d{1,5})?")


def allowed_origins(settings: Settings) -> list[str]:
    """As a browser writes them: in lower case, with no default port and no slash at the end."""
    origins = []
    for given in settings.allowed_origins.replace(",", " ").split():
        origin = given.lower().removesuffix("/")
        if not ORIGIN.fullmatch(origin):
            raise SetupError(
                f"SUPERVISOR_ALLOWED_ORIGINS: {given} is not an origin such as https://www.example.com. "
                "Name each site, with no path and no wildcard."
            )
        origins.append(origin.removesuffix(":443" if origin.startswith("https:") else ":80"))
    return origins
