"""Guests: their token, signing in, and an address for the answer."""

from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, BackgroundTasks, Depends, Request
from pydantic import BaseModel, Field

from supervisor.api.access import Anyone, address_of, count_request, services_of
from supervisor.api.shapes import Body
from supervisor.caller import Caller
from supervisor.conversations.moving import move
from supervisor.errors import Conflict, Forbidden, NotFound, Unauthenticated
from supervisor.mail.addresses import set_address
from supervisor.services import Services
from supervisor.signin.codes import SECONDS
from supervisor.signin.service import SignIn, one_address

router = APIRouter(prefix="/v1/guests", tags=["chat"])


class Token(BaseModel):
    token: str


class GuestAddress(Body):
    email: str = Field(max_length=1000, examples=["c1@example.com"])


class CodeRequest(GuestAddress):
    language: str = Field("", max_length=35, description="That of the mail, if the workspace has it.")


class CodeAsked(BaseModel):
    expires_in: int
    """Seconds."""


class CodeAnswer(GuestAddress):
    code: str = Field(max_length=64)


class FormerGuest(Body):
    token: str = Field(max_length=4096)


async def _guest(caller: Anyone) -> Caller:
    if not caller.guest:
        raise Forbidden("This needs a guest's token.", code="not_a_guest")
    return caller


Guest = Annotated[Caller, Depends(_guest)]


@router.post("")
async def new_guest(request: Request) -> Token:
    """A token for 30 days that reaches only what is public. Sent with a guest's token, it is for that same guest."""
    services = services_of(request)
    known = await _guest_of(services, request.headers.get("authorization", "").partition(" ")[2])
    if not (token := services.identities.guest_token(known)):
        raise Forbidden("This workspace does not allow guests.", code="no_guests")
    await count_request(services, Caller("", guest=True, address=address_of(request)).account)
    return Token(token=token)


@router.post("/code", status_code=202)
async def ask_for_code(body: CodeRequest, guest: Guest, request: Request, afterwards: BackgroundTasks) -> CodeAsked:
    """Mails a six-digit code, if a user has that address. The answer is the same either way."""
    services = services_of(request)
    languages, tag = services.workspace.config.languages, body.language.replace("-", "_").lower()
    matching = (code for wanted in (tag, tag.partition("_")[0]) for code in languages if code.lower() == wanted)
    afterwards.add_task(await _sign_in(services).ask(guest, body.email, next(matching, languages[0])))
    return CodeAsked(expires_in=SECONDS)


@router.post("/sign-in")
async def sign_in(body: CodeAnswer, guest: Guest, request: Request) -> Token:
    """The user's token, for a day. A code works once, for the guest who asked. Their conversations move."""
    services = services_of(request)
    user = await _sign_in(services).answer(guest, body.email, body.code)
    return Token(token=services.identities.signed_in_token(user))


@router.post("/move", status_code=204)
async def move_guest(body: FormerGuest, caller: Anyone, request: Request) -> None:
    """For a guest who signed in elsewhere: sent with the user's token, it makes that guest's conversations theirs."""
    services = services_of(request)
    if caller.guest:
        raise Forbidden("This needs the token of a user who is signed in.")
    if not (guest := await _guest_of(services, body.token)):
        raise Forbidden("token: this is no guest's token, or it has expired.", code="not_a_guest")
    if not await move(services.records, guest, caller.id):
        raise Conflict("The same request is still running.", code="in_progress")


@router.post("/address", status_code=204)
async def leave_address(body: GuestAddress, guest: Guest, request: Request) -> None:
    """Where the guest is told of an answer from staff that stays unread. It signs no one in."""
    services = services_of(request)
    if services.reminders.is_off:
        raise NotFound("This server mails no answers.", code="mail_off")
    await set_address(services.records, guest.id, one_address(body.email), proved=False)


def _sign_in(services: Services) -> SignIn:
    if not services.sign_in:
        raise NotFound("Sign-in by code is off. It needs `sign_in` and a mail server.", code="sign_in_off")
    return services.sign_in


async def _guest_of(services: Services, token: str) -> str | None:
    with suppress(Unauthenticated):
        if token.strip() and (caller := await services.identities.caller(token.strip())).guest:
            return caller.id
    return None
