"""From a guest to a user: mail a code, take it back, and move what the guest has."""

import logging
import unicodedata
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from functools import partial

from supervisor.caller import Caller
from supervisor.conversations.moving import move
from supervisor.errors import Forbidden, Invalid, SupervisorError
from supervisor.languages import Phrases
from supervisor.mail.addresses import checked_address, set_address
from supervisor.mail.letters import Letters
from supervisor.runners.databases import Database
from supervisor.signin.codes import SECONDS, Codes
from supervisor.signin.users import Users
from supervisor.store import Operation
from supervisor.store.records import Records
from supervisor.workspace.config import Config

log = logging.getLogger(__name__)


def one_address(text: str) -> str:
    """Only ASCII: a database that ignores accents would take a look-alike domain for the customer's."""
    try:
        if text.strip().isascii():
            return checked_address(text)
    except Invalid:
        pass
    raise Invalid("email: give one e-mail address, such as name@example.com.", code="bad_address")


@dataclass(frozen=True)
class SignIn:
    records: Records
    codes: Codes
    users: Users
    letters: Letters
    phrases: Phrases
    desk_name: str

    async def ask(
        self, guest: Caller, typed: str, language: str, words: str = "code_mail"
    ) -> Callable[[], Awaitable[None]]:
        """Does the same for every address. What depends on it is given back, to run once the answer is sent."""
        email = one_address(typed).lower()
        await self.users.database.ping()
        return partial(self._mail, email, await self.codes.issue(guest, email), language, words)

    async def answer(self, guest: Caller, typed: str, code: str) -> Caller:
        """The user, who now has all that the guest had."""
        user, spending = await self.user_of(guest, typed, await self.proof_of(guest, typed, code)) or (None, [])
        if not (user and await move(self.records, guest.id, user.id, *spending)):
            raise Forbidden("The code is wrong, or can no longer be used. Ask for a new one.", code="wrong_code")
        await set_address(self.records, user.id, one_address(typed).lower(), proved=True)
        return user

    async def proof_of(self, guest: Caller, typed: str, code: str) -> str:
        digits = "".join(filter(str.isalnum, unicodedata.normalize("NFKC", code)))
        return await self.codes.proof_of(guest, one_address(typed).lower(), digits)

    async def user_of(self, guest: Caller, typed: str, proof: str) -> tuple[Caller, list[Operation]] | None:
        """For the right code: the user, and what uses the code up."""
        spending = await self.codes.spending(guest, proof)
        user = await self.users.at(one_address(typed).lower()) if spending else None
        return (user, spending) if user and spending else None

    async def _mail(self, email: str, code: str, language: str, words: str) -> None:
        say = partial(self.phrases.say, language, desk=self.desk_name)
        try:
            if user := await self.users.at(email):
                subject, body = say("code_subject"), say(words, code=code, minutes=SECONDS // 60)
                await self.records.save(self.letters.letter(user.id, email, subject, body, seconds=SECONDS))
        except SupervisorError as error:
            log.warning("A sign-in code may not have been mailed: %s", error)


def sign_in_of(
    config: Config, secret: str, records: Records, databases: Mapping[str, Database], letters: Letters, phrases: Phrases
) -> SignIn | None:
    """None where it is off."""
    if not (config.sign_in and config.guests) or letters.is_off:
        return None
    users = Users(config.sign_in, config.claims, databases[config.sign_in.database].for_tool("sign-in"))
    return SignIn(records, Codes(records.store, secret), users, letters, phrases, config.name)
