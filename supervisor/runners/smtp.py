"""Hands one message to the mail server, and says whether it may have been taken."""

import smtplib
import ssl
from contextlib import closing, suppress
from email.message import EmailMessage
from typing import Any
from urllib.parse import unquote, urlsplit

from supervisor.errors import NotReached, OutcomeUnknown, SetupError, ToolFailed
from supervisor.runners.departure import Departure

PORTS = {"smtp": 25, "smtp+starttls": 587, "smtps": 465}


class _Session(smtplib.SMTP):
    began_data = False
    departure: Departure

    def data(self, msg: Any) -> tuple[int, bytes]:
        self.departure.leave()  # until here, the server has nothing that it could deliver
        self.began_data = True
        return super().data(msg)


class _TlsSession(_Session, smtplib.SMTP_SSL):
    pass


class MailServer:
    def __init__(self, url: str) -> None:
        try:
            parts = urlsplit(url)
            port = PORTS[parts.scheme] if parts.port is None else parts.port
        except (ValueError, KeyError):
            port = 0
        if not port or parts.scheme not in PORTS or not parts.hostname:
            raise SetupError(f"SUPERVISOR_SMTP_URL must be like smtps://user:password@host:port ({', '.join(PORTS)}).")
        self._scheme, self._address = parts.scheme, (parts.hostname, port)
        self._user, self._password = unquote(parts.username or ""), unquote(parts.password or "")
        if self._scheme == "smtp" and (self._user or self._password):
            raise SetupError(
                "SUPERVISOR_SMTP_URL would send its password in the clear. Begin it with smtps:// or smtp+starttls://."
            )
        if not (self._user + self._password).isascii():
            raise SetupError("The user and the password in SUPERVISOR_SMTP_URL must be ASCII.")

    def submit(self, message: EmailMessage, timeout: float, departure: Departure | None = None) -> None:
        """Raises `NotReached` where the server did not take it and may later, and `ToolFailed` where it never will."""
        session = None
        try:
            with closing(session := self._connect(timeout)):
                session.departure = departure or Departure()
                if self._scheme == "smtp+starttls":
                    session.starttls(context=ssl.create_default_context())
                if self._user:
                    session.login(self._user, self._password)
                session.send_message(message)
                with suppress(OSError):
                    session.quit()
        except smtplib.SMTPRecipientsRefused as error:
            raise _refusal(max(code for code, _ in error.recipients.values()), began_data=False) from None
        except smtplib.SMTPResponseException as error:
            raise _refusal(error.smtp_code, began_data=bool(session and session.began_data)) from None
        except smtplib.SMTPNotSupportedError as error:
            raise ToolFailed(f"the mail server lacks what is needed: {error}") from None
        except (OSError, UnicodeError) as error:
            if session and session.began_data:
                raise OutcomeUnknown(f"the mail server went silent: {type(error).__name__}") from None
            raise NotReached(f"the mail server cannot be reached: {type(error).__name__}") from None

    def _connect(self, timeout: float) -> _Session:
        if self._scheme == "smtps":
            return _TlsSession(*self._address, timeout=timeout, context=ssl.create_default_context())
        return _Session(*self._address, timeout=timeout)


def _refusal(code: int, *, began_data: bool) -> ToolFailed:
    """RFC 5321, 4.2.1: 4xx may be tried again, and 5xx may not."""
    if 400 <= code < 500:
        return NotReached(f"the mail server cannot take it now: {code}", retry_after=1)
    if 500 <= code < 600 or not began_data:
        return ToolFailed(f"the mail server refused: {code}")
    return OutcomeUnknown("the mail server's answer cannot be read")
