"""E-mail tools: through SMTP where that is set, else as .eml files in the data folder."""

import smtplib
import ssl
from contextlib import closing, suppress
from email.errors import MessageError
from email.headerregistry import Address
from email.message import EmailMessage
from email.utils import formatdate
from urllib.parse import unquote, urlsplit

from supervisor.errors import NotReached, OutcomeUnknown, SetupError, ToolFailed
from supervisor.runners.protocol import Invocation, Result
from supervisor.settings import Settings
from supervisor.templates import render
from supervisor.workspace.kinds import Email

PORTS = {"smtp": 25, "smtp+starttls": 587, "smtps": 465}


class Mailer:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._server = urlsplit(settings.smtp_url) if settings.smtp_url else None
        if self._server and (self._server.scheme not in PORTS or not self._server.hostname):
            raise SetupError(f"SUPERVISOR_SMTP_URL must be like smtps://user:password@host ({', '.join(PORTS)}).")

    def send(self, spec: Email, call: Invocation) -> Result:
        message = self._compose(spec, call)
        if self._server:
            self._submit(message, call.tool.timeout_seconds)
        else:
            outbox = self._settings.data_folder() / "mail"
            outbox.mkdir(exist_ok=True)
            (outbox / f"{call.action_id}.eml").write_bytes(message.as_bytes())
        return Result([{"to": str(message["To"])}])

    def _compose(self, spec: Email, call: Invocation) -> EmailMessage:
        message = EmailMessage()
        try:
            message["To"] = Address(addr_spec=render(spec.to, call.scope))  # exactly one address
        except (ValueError, IndexError, MessageError):
            raise ToolFailed("`to` is not one e-mail address") from None
        message["From"] = self._settings.mail_from
        message["Subject"] = " ".join(render(spec.subject, call.scope).split())
        message["Date"] = formatdate()
        message["Message-ID"] = f"<{call.action_id}@{message['From'].addresses[0].domain}>"
        message.set_content(render(spec.body, call.scope), cte="quoted-printable")
        return message

    def _submit(self, message: EmailMessage, timeout: float) -> None:
        with closing(self._connect(timeout)) as smtp:
            try:
                smtp.send_message(message)
            except (smtplib.SMTPResponseException, smtplib.SMTPRecipientsRefused) as error:
                raise ToolFailed(f"the mail server refused: {type(error).__name__}") from None
            except OSError as error:
                raise OutcomeUnknown(f"the mail server went silent: {type(error).__name__}") from None
            with suppress(OSError):
                smtp.quit()

    def _connect(self, timeout: float) -> smtplib.SMTP:
        server = urlsplit(self._settings.smtp_url or "")
        address = server.hostname or "", server.port or PORTS[server.scheme]
        try:
            if server.scheme == "smtps":
                smtp: smtplib.SMTP = smtplib.SMTP_SSL(*address, timeout=timeout, context=ssl.create_default_context())
            else:
                smtp = smtplib.SMTP(*address, timeout=timeout)
            if server.scheme == "smtp+starttls":
                smtp.starttls(context=ssl.create_default_context())
            if server.username:
                smtp.login(unquote(server.username), unquote(server.password or ""))
        except OSError as error:
            raise NotReached(f"the mail server cannot be reached: {type(error).__name__}") from None
        return smtp
