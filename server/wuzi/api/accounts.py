"""Routes for guests, registration, signing in and out, and deleting an account."""

from fastapi import Request

from wuzi.api.context import Caller, Cookie, TokenHolder, Use, address_of, required, token_holder
from wuzi.api.routers import api_router
from wuzi.protocol.rest import Confirmation, Credentials, PasswordChange, Session, SignIn, WhoAmI
from wuzi.services.accounts.views import user_view

router = api_router("accounts")


@router.post("/guests", status_code=201)
async def create_guest(request: Request, cookie: Cookie, services: Use) -> Session:
    """Get a token with no sign-up. A guest can play casual games."""
    return _with_cookie(await services.accounts.create_guest(address_of(request)), cookie)


@router.post("/users", status_code=201)
async def register(
    credentials: Credentials, request: Request, cookie: Cookie, caller: TokenHolder, services: Use
) -> Session:
    """Register. With a guest's token, that guest becomes the new user and keeps their games."""
    session = await services.accounts.register(credentials, caller, address_of(request))
    return _with_cookie(session, cookie)


@router.post("/login")
async def sign_in(credentials: SignIn, request: Request, cookie: Cookie, services: Use) -> Session:
    # Only then is the old token looked at, since a banned user's is refused.
    caller = await token_holder(request) if credentials.take_guest_games else None
    account = await services.accounts.authenticate(credentials, address_of(request))
    if caller and caller.user.guest:
        await services.guest_games.take_along(caller.user, account)
    return _with_cookie(await services.accounts.sign_in(account), cookie)


@router.post("/logout", status_code=204)
async def sign_out(cookie: Cookie, caller: Caller, services: Use) -> None:
    """Revoke the token, and close the sockets that were opened with it."""
    await services.accounts.sign_out(required(caller))
    cookie.delete()


@router.get("/me")
async def who_am_i(caller: Caller) -> WhoAmI:
    if caller is None:
        return WhoAmI(user=None)
    return WhoAmI(user=user_view(caller.user), role="moderator" if caller.is_moderator else "user")


@router.post("/me/logout-everywhere", status_code=204)
async def sign_out_everywhere(cookie: Cookie, caller: Caller, services: Use) -> None:
    await services.accounts.sign_out_everywhere(required(caller).user)
    cookie.delete()


@router.post("/me/password", status_code=204)
async def change_password(change: PasswordChange, caller: Caller, services: Use) -> None:
    """Every other token of the user ends."""
    await services.accounts.change_password(required(caller), change)


@router.post("/me/delete", status_code=204)
async def delete_account(confirmation: Confirmation, cookie: Cookie, caller: Caller, services: Use) -> None:
    """Unfinished games are given up. Opponents keep their games, with the name removed."""
    await services.removal.delete_account(required(caller).user, confirmation.password)
    cookie.delete()


def _with_cookie(session: Session, cookie: Cookie) -> Session:
    cookie.set(session.token)
    return session
