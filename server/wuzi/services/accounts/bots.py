"""Accounts for users' programs. A bot has no password, only tokens that its owner makes and revokes."""

from dataclasses import dataclass

from wuzi.protocol.errors import Rejection
from wuzi.protocol.rest import Bots, BotToken, BotView, NewBotToken
from wuzi.services.accounts.accounts import Accounts, Identity
from wuzi.services.accounts.mutes import check_not_muted
from wuzi.services.accounts.names import clean_name
from wuzi.services.accounts.pupils import check_no_pupil
from wuzi.services.accounts.tokens import new_token
from wuzi.services.node.limits import Limits, over_cap
from wuzi.services.node.time_source import TimeSource
from wuzi.store.db.database import Conflict
from wuzi.store.db.rows import User
from wuzi.store.membership import MembershipStore
from wuzi.store.users import Token, UserStore, name_key

MAX_BOTS = 20
MAX_TOKENS = 10
# A bot runs unattended, so its token lasts until it is revoked.
_TOKEN_SECONDS = 100 * 365 * 24 * 60 * 60


@dataclass(kw_only=True)
class BotAccounts:
    store: UserStore
    accounts: Accounts
    membership: MembershipStore
    limits: Limits
    time: TimeSource

    async def owned_by(self, owner: User) -> Bots:
        return Bots(
            items=[
                BotView(name=bot.name, tokens=[_view(token) for token in await self.store.tokens_of(bot)])
                for bot in await self.store.bots_of(owner)
            ]
        )

    async def create(self, owner: User, name: str, address: str) -> NewBotToken:
        if owner.guest or owner.bot:
            raise Rejection("account_required", "Only a registered user can own bots.")
        await check_no_pupil(self.membership, owner, "make a bot")
        name = clean_name(name)
        await check_not_muted(self.store, owner, self.time.now())  # everybody reads a bot's name
        if len(await self.store.bots_of(owner)) >= MAX_BOTS:
            raise over_cap("too_many_bots", f"You may own {MAX_BOTS} bots.")
        self.limits.sign_ups.take(address)
        try:
            await self.store.add_bot(owner, name, self.time.now())
        except Conflict:
            raise Rejection("name_taken", "Somebody has that name already.") from None
        return await self.add_token(owner, name)

    async def add_token(self, owner: User, name: str) -> NewBotToken:
        bot = await self.find(owner, name)
        if len(await self.store.tokens_of(bot)) >= MAX_TOKENS:
            raise over_cap("too_many_bots", f"A bot may have {MAX_TOKENS} tokens. Revoke one first.")
        secret, token = new_token(self.time.now(), _TOKEN_SECONDS)
        await self.store.add_token(bot, token)
        return NewBotToken(token=secret, **dict(_view(token)))

    async def revoke(self, owner: User, name: str, token_id: str) -> None:
        bot = await self.find(owner, name)
        for token in await self.store.tokens_of(bot):
            if _view(token).id == token_id:
                await self.accounts.sign_out(Identity(bot, token.hash))
                return
        raise Rejection("not_found", "That bot has no such token.")

    async def find(self, owner: User, name: str) -> User:
        for bot in await self.store.bots_of(owner):
            if name_key(bot.name) == name_key(name):
                return bot
        raise Rejection("user_not_found", "You have no bot by that name.")


def _view(token: Token) -> BotToken:
    return BotToken(id=token.hash[:12], created_at=token.created_at)
