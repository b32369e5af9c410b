"""Guests, registration, signing in and out, and changing a password."""

import asyncio
import os
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple, TypeVar

from wuzi.protocol.catalog import SiteView
from wuzi.protocol.errors import Rejection
from wuzi.protocol.messages import UserChanged
from wuzi.protocol.rest import Credentials, PasswordChange, Session
from wuzi.services.accounts.names import clean_name, deleted_name, guest_name
from wuzi.services.accounts.passwords import check_password, hash_password, is_password
from wuzi.services.accounts.tokens import hash_token, new_token
from wuzi.services.accounts.views import user_view
from wuzi.services.node.hub import Hub, user_topic
from wuzi.services.node.limits import Limits
from wuzi.services.node.time_source import TimeSource
from wuzi.store.db.database import Conflict
from wuzi.store.db.rows import User
from wuzi.store.users import Account, Token, UserStore, name_key

T = TypeVar("T")

TOKEN_SECONDS = 365 * 24 * 60 * 60


class Identity(NamedTuple):
    user: User
    token_hash: str
    is_moderator: bool = False


class Accounts:
    def __init__(
        self,
        *,
        site: SiteView,
        store: UserStore,
        hub: Hub,
        limits: Limits,
        time: TimeSource,
        on_rename: Callable[[User, User], Awaitable[None]],
    ) -> None:
        self._site = site
        self._store = store
        self._hub = hub
        self._limits = limits
        self._time = time
        self._on_rename = on_rename
        # One core is left for the games.
        self._hashing = asyncio.Semaphore(2 if (os.cpu_count() or 1) > 2 else 1)
        # A whole class that arrives at once must not make the loop's turns long.
        self._adding_guests = asyncio.Semaphore(2)

    async def identify(self, secret: str | None) -> Identity | None:
        if not secret:
            return None
        token_hash = hash_token(secret)
        account = await self._store.by_token(token_hash, self._time.now())
        if account is None:
            return None
        return Identity(await self._unless_banned(account), token_hash, account.is_moderator)

    def check_takes_guests(self) -> None:
        if not self._site.guests:
            raise Rejection("guests_off", "This site takes no guests. Sign in with an account.")

    async def create_guest(self, address: str) -> Session:
        self.check_takes_guests()
        self._limits.sign_ups.take(address)
        secret, token = self._new_token()
        while True:
            with suppress(Conflict):  # the random name was taken
                async with self._adding_guests:
                    user = await self._store.add(guest_name(), None, token, self._time.now())
                return Session(token=secret, user=user_view(user))

    async def register(self, credentials: Credentials, current: Identity | None, address: str) -> Session:
        """A guest who registers stays the same user, and so keeps their games."""
        if not self._site.registration:
            raise Rejection(
                "registration_off", "Registration is off here. Ask whoever runs the site for an account."
            )
        name = clean_name(credentials.name)
        check_password(credentials.password)
        self._limits.sign_ups.take(address)
        password_hash = await self.hash(credentials.password)
        secret, token = self._new_token()
        try:
            if current and current.user.guest:
                user = await self._store.promote(current.user, name, password_hash, token)
            else:
                user = await self._store.add(name, password_hash, token, self._time.now())
        except Conflict:
            raise Rejection("name_taken", "Somebody has that name already.") from None
        for client in self._hub.clients(user_topic(user.id)):
            client.user, client.token_hash = user, token.hash
        if current and current.user.guest:
            await self._on_rename(current.user, user)
        return Session(token=secret, user=user_view(user))

    async def note_rename(self, user: User, renamed: User) -> None:
        for client in self._hub.clients(user_topic(user.id)):
            client.user = renamed
        await self._on_rename(user, renamed)

    async def erase(self, user: User) -> None:
        nobody = replace(user, name=deleted_name(user.id), guest=True)
        await self._store.erase(user, nobody.name)
        await self._on_rename(user, nobody)

    async def authenticate(self, credentials: Credentials, address: str) -> User:
        name = credentials.name.strip()
        # Guesses are counted by address too, or anyone could lock a stranger out.
        guesser = address, name_key(name)[:100]
        self._limits.sign_ins.take(address)
        self._limits.guesses.take(guesser)
        # Somebody who was renamed while signed out does not know the new name yet.
        account = await self._store.by_name(name) or await self._store.by_held_name(name)
        if account is None or not await self._verify(account.password_hash, credentials.password):
            raise Rejection("wrong_credentials", "The name or the password is wrong.")
        self._limits.guesses.reset(guesser)
        return await self._unless_banned(account)

    async def sign_in(self, user: User) -> Session:
        secret, token = self._new_token()
        await self._store.add_token(user, token)
        return Session(token=secret, user=user_view(user))

    async def sign_out(self, identity: Identity) -> None:
        await self._store.remove_token(identity.user, identity.token_hash)
        self.drop_sockets(identity.user, lambda token_hash: token_hash == identity.token_hash)

    async def sign_out_everywhere(self, user: User) -> None:
        await self._store.remove_tokens(user)
        self.drop_sockets(user)

    async def change_password(self, identity: Identity, change: PasswordChange) -> None:
        """Every other session ends, in case somebody else knew the old password."""
        if identity.user.guest or identity.user.bot:
            raise Rejection("account_required", "Only a registered user has a password.")
        check_password(change.new_password)
        await self.confirm_password(identity.user, change.password)
        await self._store.set_password(
            identity.user, await self.hash(change.new_password), identity.token_hash
        )
        self.drop_sockets(identity.user, lambda token_hash: token_hash != identity.token_hash)

    async def refresh_sockets(self, user_id: int) -> Account | None:
        """Give this node's sockets the user's new name, and close those whose sign-in has ended."""
        account = await self._store.by_id(user_id)
        for client in self._hub.clients(user_topic(user_id)):
            token_hash = client.token_hash
            if account and not account.banned and await self._store.by_token(token_hash, self._time.now()):
                former, client.user = client.user, account.user
                if former.name != account.user.name:
                    client.send(UserChanged(former=user_view(former), user=user_view(account.user)).frame())
            elif client.token_hash == token_hash:
                client.socket.abort()
        return account

    async def confirm_password(self, user: User, password: str) -> None:
        self._limits.guesses.take(user.id)
        account = await self._store.by_name(user.name)
        if account is None or not await self._verify(account.password_hash, password):
            raise Rejection("wrong_password", "That is not your password.")
        self._limits.guesses.reset(user.id)

    def drop_sockets(self, user: User, has_ended: Callable[[str], bool] = lambda _: True) -> None:
        for client in self._hub.clients(user_topic(user.id)):
            if has_ended(client.token_hash):
                client.socket.abort()

    async def hash(self, password: str) -> str:
        return await self._off_the_loop(lambda: hash_password(password))

    async def _verify(self, password_hash: str | None, password: str) -> bool:
        return await self._off_the_loop(lambda: is_password(password_hash, password))

    async def _off_the_loop(self, work: Callable[[], T]) -> T:
        async with self._hashing:
            return await asyncio.to_thread(work)

    def _new_token(self) -> tuple[str, Token]:
        return new_token(self._time.now(), TOKEN_SECONDS)

    async def _unless_banned(self, account: Account) -> User:
        if account.banned:
            reason = await self._store.ban_reason(account.user)
            message = (
                f"This account is banned: {reason}" if reason else "The operator has banned this account."
            )
            raise Rejection("banned", message, reason=reason)
        return account.user
