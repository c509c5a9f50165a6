"""Sign-in by a mailed code where there is no form: the guest writes their address, and then the code."""

import time
from dataclasses import dataclass

from supervisor.channels.thread import Thread
from supervisor.channels.visit import Again, Visit
from supervisor.conversations.excerpts import made_whole
from supervisor.conversations.moving import move
from supervisor.conversations.turn import Turn
from supervisor.desk.briefing import recent_turns
from supervisor.errors import Conflict, Invalid, RateLimited
from supervisor.languages import Phrases
from supervisor.languages.text import WORD
from supervisor.settings import DAY
from supervisor.signin.codes import SECONDS
from supervisor.signin.service import SignIn
from supervisor.understanding.quantities.emails import addresses
from supervisor.understanding.signing_in import CODE, MASKED_CODE, MOST_OTHER_WORDS, without_codes

SIGNED_IN_SECONDS = DAY
MASKED_SECONDS = 3600
"""A code that is typed too late is masked all the same."""
NO_CODE = "none"
"""In place of a proof, where there is no code to compare with."""
WORDS_OF_A_SIGNATURE = 40


@dataclass(frozen=True)
class Doorway:
    sign_in: SignIn | None
    phrases: Phrases

    async def without_code(self, thread: Thread, text: str) -> tuple[str, str]:
        """Before anything stores the text. The first code in it is kept only as a keyed hash."""
        guest = thread.caller()
        is_awaited = guest.guest and time.time() < thread.code_asked_at + MASKED_SECONDS
        if not (self.sign_in and is_awaited and (found := CODE.search(text))):
            return text, ""
        proof = await self.sign_in.proof_of(guest, thread.email, found[0]) if thread.email else ""
        return without_codes(text), proof or NO_CODE

    async def takes(self, visit: Visit, text: str, proof: str, language: str, again: Again) -> bool:
        """True where the message was an address or a code, and has its answer."""
        if not self.sign_in:
            return False
        if proof:
            return await self._take_code(self.sign_in, visit, text, proof, language, again)
        if not visit.caller.guest or not (found := list(addresses(text))) or len({each[2] for each in found}) > 1:
            return False
        start, end, _ = found[0]
        if await self._requests_held(visit):
            is_meant = _is_short(visit, f"{text[:start]} {text[end:]}")
        else:  # a tool may have asked for it
            is_meant = not (WORD.search(text[:start] + text[end:]) or await self._was_asked(visit))
        if is_meant:
            await self._mail_code(self.sign_in, visit, text[start:end], language)
        return is_meant

    async def _mail_code(self, sign_in: SignIn, visit: Visit, address: str, language: str) -> None:
        """The reply is the same whether or not a customer has the address."""
        say = self.phrases.speaker(language)
        try:
            mail = await sign_in.ask(visit.caller, address, language, words="code_mail_for_a_channel")
        except (Invalid, RateLimited) as error:
            reply = "code_limit" if isinstance(error, RateLimited) else "address_unusable"
            return await visit.save(*visit.answering(say(reply), address))
        waiting = visit.thread.changed(email=address, code_asked_at=time.time())
        await visit.save(waiting.unchanged(), waiting)  # before the code exists anywhere, so that it will be masked
        await mail()
        return await visit.save(*visit.answering(say("code_sent", minutes=SECONDS // 60), address))

    async def _take_code(
        self, sign_in: SignIn, visit: Visit, text: str, proof: str, language: str, again: Again
    ) -> bool:
        say, thread = self.phrases.speaker(language), visit.thread
        is_alone = _is_short(visit, text)
        found = (
            await sign_in.user_of(visit.caller, thread.email, proof) if visit.caller.guest and thread.email else None
        )
        if not found:
            if is_alone:
                reply = say("code_wrong" if visit.caller.guest else "signed_in")
                await visit.save(*visit.answering(reply, MASKED_CODE))
            return is_alone
        user, spending = found
        until = time.time() + SIGNED_IN_SECONDS
        signed_in = thread.changed(user=user.id, claims=dict(user.claims), signed_in_until=until, email="")
        signed_in.code_asked_at = 0
        changes = [*spending, signed_in.unchanged(), signed_in, *visit.answering(say("signed_in"), MASKED_CODE)]
        held = [turn.message for turn in await self._requests_held(visit) if not _is_about_signing_in(turn)][-1:]
        for request in [*held, *([] if is_alone else [text.replace(MASKED_CODE, " ")])]:
            changes += again(signed_in, request)
        if not await move(sign_in.records, visit.caller.id, user.id, *changes):
            raise Conflict("The conversation changed meanwhile.")
        return True

    async def _requests_held(self, visit: Visit) -> list[Turn]:
        """The last turns, for as far back as each was answered with the need to sign in."""
        held: list[Turn] = []
        for turn in reversed(await recent_turns(visit.records, visit.conversation.id)):
            if turn.status != "needs_sign_in":
                break
            held.insert(0, await made_whole(visit.records.store, turn))
        return held

    async def _was_asked(self, visit: Visit) -> bool:
        last = await visit.records.get(Turn, visit.conversation.turn_id or "")
        return bool(last and last.status in ("needs_input", "needs_confirmation"))


def _is_short(visit: Visit, text: str) -> bool:
    return len(WORD.findall(text)) <= (WORDS_OF_A_SIGNATURE if visit.thread.place.is_mail else MOST_OTHER_WORDS)


def _is_about_signing_in(turn: Turn) -> bool:
    """No route is noted for an address or a code."""
    return not turn.routes
