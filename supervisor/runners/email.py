"""All mail goes through SMTP. Only a trial of the sample, or a test, writes .eml files in its place."""

import asyncio
import time
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from email.errors import MessageError
from email.headerregistry import Address
from email.message import EmailMessage
from email.utils import formatdate, parseaddr

from supervisor.errors import SetupError, ToolFailed
from supervisor.runners.departure import Departure
from supervisor.runners.protocol import Invocation, Result
from supervisor.runners.smtp import MailServer
from supervisor.settings import Settings
from supervisor.templates import render
from supervisor.values import digest
from supervisor.workspace.kinds import Email

NO_SERVER = "there is no mail server. Set SUPERVISOR_SMTP_URL."
TIMEOUT_SECONDS, THREADS = 30, 8


class Mailer:
    def __init__(self, settings: Settings, *, may_save: bool) -> None:
        self._settings, self._outbox = settings, settings.data_dir / "mail"
        self._server = MailServer(settings.smtp_url) if settings.smtp_url else None
        self.is_off, self.saves = not (self._server or may_save), may_save and not self._server
        self._domain = parseaddr(settings.mail_from)[1].partition("@")[2]
        self._threads = ThreadPoolExecutor(THREADS, thread_name_prefix="mail")  # a silent server holds up nothing else
        if not self._domain or not settings.mail_from.isprintable():
            raise SetupError("SUPERVISOR_MAIL_FROM must be like support@example.com or Name <support@example.com>.")

    def send(self, spec: Email, call: Invocation, departure: Departure) -> Result:
        to, subject, body = (render(template, call.scope) for template in (spec.to, spec.subject, spec.body))
        message = self._compose(str(call.action_id), to, subject, body)
        self._submit(message, str(call.action_id), call.tool.timeout_seconds, departure)
        return Result([{"to": str(message["To"])}])

    async def write_to(self, user: str, mail_id: str, to: str, subject: str, body: str) -> None:
        """A mail that no tool sends. It raises as `MailServer.submit` does."""
        message = self._compose(mail_id, to, subject, body)
        message["Auto-Submitted"] = "auto-generated"  # RFC 3834: no out-of-office reply should answer it
        loop, name = asyncio.get_running_loop(), f"{mail_id}-{digest(user)}"
        await loop.run_in_executor(self._threads, self._submit, message, name, TIMEOUT_SECONDS, Departure())

    def discard(self, user: str, action_ids: Iterable[str]) -> None:
        of_actions = (self._outbox / f"{action_id}.eml" for action_id in action_ids)
        for file in [*of_actions, *self._outbox.glob(f"*-{digest(user)}.eml")]:
            file.unlink(missing_ok=True)

    async def discard_old(self) -> None:
        for file in self._outbox.glob("*.eml"):
            with suppress(FileNotFoundError):
                if time.time() - file.stat().st_mtime > self._settings.retention_seconds:
                    file.unlink()

    def _submit(self, message: EmailMessage, name: str, timeout: float, departure: Departure) -> None:
        if self._server:
            self._server.submit(message, timeout, departure)
        elif self.saves:
            departure.leave()
            self._save(message, name)
        else:
            raise ToolFailed(NO_SERVER)

    def _save(self, message: EmailMessage, name: str) -> None:
        try:
            self._outbox.mkdir(mode=0o700, exist_ok=True)
            (unfinished := self._outbox / f"{name}.part").write_bytes(message.as_bytes())
            unfinished.replace(self._outbox / f"{name}.eml")
        except OSError as error:
            raise ToolFailed(f"the mail cannot be saved: {error}") from None

    def _compose(self, mail_id: str, to: str, subject: str, body: str) -> EmailMessage:
        message = EmailMessage()
        try:
            message["To"] = Address(addr_spec=to)  # exactly one address
        except (ValueError, IndexError, MessageError):
            raise ToolFailed("`to` is not one e-mail address") from None
        message["From"] = self._settings.mail_from
        message["Subject"] = " ".join(subject.split())
        message["Date"] = formatdate()
        message["Message-ID"] = f"<{mail_id}@{self._domain}>"
        message.set_content(body, cte="quoted-printable")
        return message
