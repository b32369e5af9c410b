"""What a moderator does on a page, and an operator through `commands`. Each act is one transaction."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, replace

from wuzi.protocol.errors import Rejection
from wuzi.protocol.moderation import Act, ActDone, LineRemoved
from wuzi.services.accounts.accounts import Accounts
from wuzi.services.accounts.names import clean_name
from wuzi.services.accounts.passwords import check_password
from wuzi.services.accounts.user_text import tidy
from wuzi.services.moderation.protection import check_may_act, is_staff, owner_of
from wuzi.services.moderation.queue import ReportQueue
from wuzi.services.moderation.removed_lines import RemovedLines
from wuzi.services.moderation.views import entry_view
from wuzi.services.node.time_source import TimeSource
from wuzi.services.play.cache import GameCache
from wuzi.store.audit import Actor, Entry
from wuzi.store.db.database import Conflict, Step
from wuzi.store.maintenance.voiding import AlreadyVoid, VoidStore
from wuzi.store.moderation.acting import Acting, ReportClosed, SanctionStore
from wuzi.store.moderation.reports import Report
from wuzi.store.notices import GameNotice
from wuzi.store.users import Account, UserStore, name_key

MINUTE = 60_000


@dataclass(kw_only=True)
class Acts:
    """`on_change` has every node look at once for users who were changed."""

    store: SanctionStore
    voids: VoidStore
    users: UserStore
    accounts: Accounts
    queue: ReportQueue
    games: GameCache
    removed_lines: RemovedLines
    on_change: Callable[[], None]
    time: TimeSource

    async def carry_out(
        self, actor: Actor, act: Act, *, claim: Step[None] | None = None, password: str | None = None
    ) -> ActDone:
        """`claim` runs first in the act's transaction. `password` is for a reset, which else makes one up."""
        report = await self.queue.find(act.report, actor.id) if act.report else None
        entry = Entry(
            at=self.time.now(), actor=actor, act=act.act, reason=tidy(act.reason), report_id=act.report
        )
        if report and act.act in ("dismiss", "void"):
            accused = await self.users.by_id(report.user_id or 0)  # who may have a new name by now
            name = accused.user.name if accused else report.user_name
            entry = replace(entry, user_id=report.user_id, user_name=name)
        try:
            match act.act:
                case "dismiss":
                    done = await self._dismiss(entry, claim)
                case "void":
                    done = await self._void(entry, act.game or "", claim)
                case "remove_line":
                    done = await self._remove_line(entry, report, claim)
                case _:
                    done = await self._act_on_user(entry, act, claim, password)
        except ReportClosed:
            raise Rejection("report_closed", "Somebody has dealt with that report already.") from None
        self.on_change()
        return done

    async def mend_ratings(self, notice: GameNotice) -> None:
        """After a void. The notice stays until this has ended, so a crash leaves no rating wrong."""
        if notice.kind == "voided" and notice.game.settings.rated:
            await self.voids.mend_ratings()

    async def _dismiss(self, entry: Entry, claim: Step[None] | None) -> ActDone:
        async with self.store.acting(entry.report_id, claim) as acting:
            entry = await acting.finish(entry, told=())
            if entry.user_id:
                await acting.free_name_if_cleared(entry.user_id)
        return ActDone(entry=entry_view(entry))

    async def _remove_line(self, entry: Entry, report: Report | None, claim: Step[None] | None) -> ActDone:
        """The report stays as it is, since its author may have earned more than this."""
        if not (report and report.place and (line := report.line)):
            raise Rejection("line_not_found", "That report is not about a line.")
        async with self.store.acting(claim=claim) as acting:
            author = await acting.lock(report.user_id or 0)
            if author is None or not await acting.remove_line(report.place, line):
                raise _already("The line is gone")
            check_may_act(entry.actor, author, await acting.owner_of(author))
            entry = replace(entry.about(author.user), place=report.place)
            entry = await acting.finish(entry, told=[author.user.id], closes=False)
        await self.removed_lines.announce(
            LineRemoved(place=report.place.kind, place_id=report.place.id, line=line.id)
        )
        return ActDone(entry=entry_view(entry))

    async def _void(self, entry: Entry, game_id: str, claim: Step[None] | None) -> ActDone:
        game = await self.games.summary(game_id)
        for user_id in game.user_ids if entry.actor.via == "page" else ():
            player = await self.users.by_id(user_id)
            if player and is_staff(player, await owner_of(self.users, player)):
                raise Rejection("protected_user", "Only the operator can void a moderator's game.")
        if game.result is None:
            raise Rejection("game_not_over", "A game can be voided once it is over.")
        try:
            return ActDone(entry=entry_view(await self.voids.void(game_id, entry, claim)))
        except AlreadyVoid:
            raise _already("The game is void") from None

    async def _act_on_user(
        self, entry: Entry, act: Act, claim: Step[None] | None, password: str | None
    ) -> ActDone:
        password_hash = ""
        if act.act == "reset_password":
            password = secrets.token_hex(8) if password is None else password
            check_password(password)
            password_hash = await self.accounts.hash(password)
        elif act.act == "rename":
            name = f"Player-{secrets.randbelow(10**8):08}" if act.name is None else clean_name(act.name)
            entry = replace(entry, detail=name)
        elif act.act == "mute" and act.minutes:
            entry = replace(entry, until=entry.at + act.minutes * MINUTE)
        try:
            async with self.store.acting(entry.report_id, claim) as acting:
                account = await acting.lock(act.user or 0)
                # A deleted user can still be judged, which settles their report and who may take their name.
                if account is None or (account.deleted and act.act in ("rename", "reset_password")):
                    raise Rejection("user_not_found", "There is no such user.")
                check_may_act(entry.actor, account, await acting.owner_of(account))
                entry = entry.about(account.user)
                await _impose(acting, account, entry, password_hash)
                entry = await acting.finish(entry, told=[account.user.id])
        except Conflict:
            raise Rejection("name_taken", "Somebody has that name already.") from None
        if act.act == "rename" and entry.detail:
            await self.accounts.note_rename(account.user, replace(account.user, name=entry.detail))
        return ActDone(entry=entry_view(entry), password=password)


async def _impose(acting: Acting, account: Account, entry: Entry, password_hash: str) -> None:
    user = account.user
    match entry.act:
        case "mute":
            # With a minute's leeway, so that two moderators who agree impose one mute.
            if account.is_muted_through(entry.until and max(entry.at + 1, entry.until - MINUTE)):
                raise _already("They are muted for at least that long")
            await acting.set_muted(user, True, entry.until)
        case "unmute":
            if not account.is_muted(entry.at):
                raise _already("They can speak")
            await acting.set_muted(user, False)
        case "ban" | "unban":
            banned = entry.act == "ban"
            if account.banned == banned:
                raise _already("They are banned" if banned else "They can sign in")
            await acting.set_banned(user, banned, entry)
        case "rename" if name := entry.detail:
            await acting.rename(user, name)
            # An operator's rename is often a favor. A moderator's says that nobody should have the name.
            is_sanction = entry.actor.via == "page" or entry.report_id
            if is_sanction and name_key(name) != name_key(user.name) and not user.guest:
                await acting.hold_name(user, entry.at)
        case "reset_password":
            if account.password_hash is None:
                raise Rejection("account_required", "Only a registered user has a password.")
            if entry.actor.via == "page" and await acting.sees_real_names(user):
                raise Rejection(
                    "class_account",
                    "That account can see pupils' real names. A pupil's password is reset by their leader, "
                    "and a leader's by the operator.",
                )
            await acting.set_password(user, password_hash)


def _already(state: str) -> Rejection:
    return Rejection("already_done", f"{state} already.")
