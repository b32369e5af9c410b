"""Directors and leaders silence somebody in their own tournament or club, for a time."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from wuzi.protocol.errors import Rejection
from wuzi.protocol.moderation import NewSilence, Silences, SilenceView
from wuzi.services.accounts.user_text import tidy
from wuzi.services.accounts.views import user_view
from wuzi.services.moderation.acts import MINUTE
from wuzi.services.moderation.protection import check_may_act, owner_of
from wuzi.services.moderation.venues import Venues
from wuzi.services.node.limits import Limits
from wuzi.services.node.time_source import TimeSource
from wuzi.services.social.chat import Chat
from wuzi.store.audit import Actor, Entry, Place
from wuzi.store.blocks import BlockStore
from wuzi.store.db.database import Step
from wuzi.store.db.rows import User
from wuzi.store.moderation.acting import SanctionStore
from wuzi.store.moderation.lines import LineStore
from wuzi.store.silences import SilenceStore
from wuzi.store.users import UserStore

MAX_LISTED = 500


@dataclass(kw_only=True)
class Silencing:
    store: SilenceStore
    sanctions: SanctionStore
    lines: LineStore
    users: UserStore
    blocks: BlockStore
    chat: Chat
    venues: Venues
    on_change: Callable[[], None]
    limits: Limits
    time: TimeSource

    async def listed(self, host: User, kind: str, id: str) -> Silences:
        found = await self.store.in_place(
            await self.venues[kind].as_host(host, id), self.time.now(), MAX_LISTED
        )
        return Silences(items=[SilenceView(user=user_view(each.user), until=each.until) for each in found])

    async def by_host(self, host: User, kind: str, id: str, name: str, silence: NewSilence | None) -> None:
        """With no `silence`, the user may speak again."""
        place = await self.venues[kind].as_host(host, id)
        self.limits.silences.take(host.id)
        account = await self.users.by_name(name.strip())
        if account is None:
            raise Rejection("user_not_found", "There is no user by that name.")
        user, actor = account.user, Actor.of(host)
        if silence:
            check_may_act(actor, account, await owner_of(self.users, account))
            if await self.venues[kind].is_host(user, id):
                raise Rejection("protected_user", "Those who run it cannot silence each other.")
            if not await self._may_write_to(host, user):
                silence = NewSilence(minutes=silence.minutes)
        # Anybody can open a tournament, so a notice must be no way to write to a stranger.
        is_told = await self.venues[kind].takes_part(user, id) or await self.lines.has_spoken(user.id, place)
        await self._change(actor, place, user, silence, is_told=is_told)

    async def by_operator(
        self, actor: Actor, id: str, user: User, silence: NewSilence | None, claim: Step[None]
    ) -> None:
        """`id` is a tournament's or a club's."""
        for venue in self.venues.values():
            try:
                place = await venue.as_host(None, id)
            except Rejection:
                continue
            return await self._change(actor, place, user, silence, claim=claim)
        raise Rejection("not_found", "There is no tournament or club with that id.")

    async def _may_write_to(self, host: User, user: User) -> bool:
        """The reason for a silence is no way round a mute, a block or a class's rule."""
        try:
            await self.chat.check_not_muted(host)
        except Rejection:
            return False
        return await self.chat.may_read(user) and user.id not in await self.blocks.blockers_of(host.id)

    async def _change(
        self,
        actor: Actor,
        place: Place,
        user: User,
        silence: NewSilence | None,
        *,
        is_told: bool = True,
        claim: Step[None] | None = None,
    ) -> None:
        entry = Entry(at=self.time.now(), actor=actor, act="unsilence", place=place).about(user)
        async with self.sanctions.acting(claim=claim) as acting:
            if silence:
                until = entry.at + silence.minutes * MINUTE
                entry = replace(entry, act="silence", reason=tidy(silence.reason), until=until)
                await acting.silence(place, user, until)
            elif not await acting.unsilence(place, user, entry.at):
                return
            await acting.finish(entry, told=[user.id] if is_told else ())
        self.on_change()
