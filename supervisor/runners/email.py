"""E-mail tools: through SMTP. Only a trial of the sample, or a test, writes .eml files in its place."""

import time
from collections.abc import Iterable
from contextlib import suppress
from email.errors import MessageError
from email.headerregistry import Address
from email.message import EmailMessage
from email.utils import formatdate, parseaddr

from supervisor.errors import SetupError, ToolFailed
from supervisor.runners.protocol import Invocation, Result
from supervisor.runners.smtp import MailServer
from supervisor.settings import Settings
from supervisor.templates import render
from supervisor.workspace.kinds import Email

NO_SERVER = "there is no mail server. Set SUPERVISOR_SMTP_URL."


class Mailer:
    def __init__(self, settings: Settings, *, may_save: bool) -> None:
        self._settings, self._outbox = settings, settings.data_dir / "mail"
        self._server = MailServer(settings.smtp_url) if settings.smtp_url else None
        self.is_off, self.saves = not (self._server or may_save), may_save and not self._server
        self._domain = parseaddr(settings.mail_from)[1].partition("@")[2]
        if not self._domain or not settings.mail_from.isprintable():
            raise SetupError("SUPERVISOR_MAIL_FROM must be like support@example.com or Name <support@example.com>.")

    def send(self, spec: Email, call: Invocation) -> Result:
        message = self._compose(spec, call)
        if self._server:
            self._server.submit(message, call.tool.timeout_seconds)
        elif self.saves:
            self._save(message, f"{call.action_id}.eml")
        else:
            raise ToolFailed(NO_SERVER)
        return Result([{"to": str(message["To"])}])

    def discard(self, action_ids: Iterable[str]) -> None:
        for action_id in action_ids:
            (self._outbox / f"{action_id}.eml").unlink(missing_ok=True)

    async def discard_old(self) -> None:
        for file in self._outbox.glob("*.eml"):
            with suppress(FileNotFoundError):
                if time.time() - file.stat().st_mtime > self._settings.retention_seconds:
                    file.unlink()

    def _save(self, message: EmailMessage, name: str) -> None:
        try:
            self._outbox.mkdir(mode=0o700, exist_ok=True)
            (self._outbox / name).write_bytes(message.as_bytes())
        except OSError as error:
            raise ToolFailed(f"the mail cannot be saved: {error}") from None

    def _compose(self, spec: Email, call: Invocation) -> EmailMessage:
        message = EmailMessage()
        try:
            message["To"] = Address(addr_spec=render(spec.to, call.scope))  # exactly one address
        except (ValueError, IndexError, MessageError):
            raise ToolFailed("`to` is not one e-mail address") from None
        message["From"] = self._settings.mail_from
        message["Subject"] = " ".join(render(spec.subject, call.scope).split())
        message["Date"] = formatdate()
        message["Message-ID"] = f"<{call.action_id}@{self._domain}>"
        message.set_content(render(spec.body, call.scope), cte="quoted-printable")
        return message
