"""What `serve` prints once it is ready."""

import ipaddress
import shlex
import sys

from supervisor.identity import NO_STAFF_ISSUER, mint_token
from supervisor.settings import Settings
from supervisor.workspace import Workspace
from supervisor.workspace.sample import is_trial

LINK_SECONDS = 3600


def welcome(settings: Settings, workspace: Workspace, host: str, port: int) -> str:
    url = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
    model = f"with {settings.model}" if settings.model else "with no model"
    lines = [f"{workspace.config.name} is served at {url}, {model}.", ""]
    demo, data_dir = workspace.config.demo, ["--data-dir", str(settings.data_dir)]
    trial = is_trial(workspace, settings)
    if demo and trial and _is_loopback(host) and not _has_real_callers(settings):
        # No one may approve what they asked for themselves, so the console's user is another.
        customer = mint_token(settings, demo.user, [], LINK_SECONDS)
        staff = mint_token(settings, "demo-admin", ["admin"], LINK_SECONDS)
        lines += [f"Chat, as the customer {demo.user}:", f"  {url}/#token={customer}"]
        lines += ["Staff console:", f"  {url}/console#token={staff}"]
        lines += ["These links sign you in for an hour. Start the server again for new ones."]
    else:
        lines += [f"Chat:          {url}/", f"Staff console: {url}/console"]
        if settings.staff_jwt_secret or not (settings.jwks_url or settings.staff_jwks_url):
            command = shlex.join([sys.argv[0], "token", "--user", "NAME", "--role", "admin", *data_dir])
            lines += [f"For a token to sign in with: {command}"]
        elif not settings.staff_jwks_url:
            lines += [f"No one can sign in to the console yet. {NO_STAFF_ISSUER}"]
    lines += [f"API reference: {url}/docs"]
    if trial and not settings.smtp_url:
        lines += [f"The sample sends no mail. It writes each message to {settings.data_dir / 'mail'}."]
    if demo:
        command = shlex.join([sys.argv[0], "chat", "--user", demo.user, "--url", url, *data_dir])
        lines += ["", "Things to try:", *(f"  {message}" for message in demo.messages), "", f"In a terminal: {command}"]
    return "\n".join(["", *lines, ""])


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _has_real_callers(settings: Settings) -> bool:
    """A printed token must reach nothing but the sample's own data. Output often ends up in a shared log."""
    s = settings
    return any((s.jwt_secret, s.jwks_url, s.jwt_issuer, s.staff_jwt_secret, s.staff_jwks_url, s.redis_url))
