"""Reporting a line of chat, a name or a game."""

import asyncio
from dataclasses import dataclass, field

from wuzi.protocol.errors import Rejection
from wuzi.protocol.moderation import NewReport
from wuzi.services.accounts.user_text import tidy
from wuzi.services.moderation.venues import Venues
from wuzi.services.node.limits import Limits, over_cap
from wuzi.services.node.time_source import TimeSource
from wuzi.services.play.cache import GameCache
from wuzi.services.social.chat import Chat, room_for
from wuzi.store.audit import Place
from wuzi.store.db.rows import User
from wuzi.store.moderation.lines import LineStore
from wuzi.store.moderation.reports import ComplaintRow, Report, ReportStore
from wuzi.store.users import UserStore, name_key

NEIGHBORS = 5
MAX_COMPLAINTS = 20


@dataclass(kw_only=True)
class Reporting:
    store: ReportStore
    lines: LineStore
    users: UserStore
    games: GameCache
    chat: Chat
    venues: Venues
    limits: Limits
    time: TimeSource
    # A whole gallery may report one line at once, which must not make the loop's turns long.
    _one_at_a_time: asyncio.Lock = field(default_factory=asyncio.Lock, init=False)

    async def report(self, user: User, address: str, form: NewReport) -> None:
        self.limits.reports.take(user.id)
        self.limits.address_reports.take(address)  # since guests cost nothing
        async with self._one_at_a_time:
            await self._file(user, form)

    async def _file(self, user: User, form: NewReport) -> None:
        if await self.store.count_open_by(user) >= self.limits.open_reports:
            most = self.limits.open_reports
            raise over_cap("too_many_reports", f"You have {most} reports waiting for a moderator.")
        match form.kind:
            case "line":
                report = await self._of_line(user, form.place or "", form.line or 0)
            case "name":
                report = await self._of_name(form.name or "")
            case "game":
                report = await self._of_game(user, form.game or "", form.name)
        if report.user_id == user.id:
            raise Rejection("protected_user", "You cannot report yourself.")
        complaint = ComplaintRow(user, form.reason, tidy(form.note), report.created_at)
        # A line that has been judged says the same to its next reader. Of the rest there may be more to say.
        await self.store.add(report, complaint, most=MAX_COMPLAINTS, reopens=form.kind != "line")

    async def _of_line(self, reader: User, kind: str, line_id: int) -> Report:
        """A line that the reader could not see is not found, so that its id tells them nothing."""
        found, place = await self.lines.excerpt(kind, line_id, NEIGHBORS), None
        if found and kind != "game":
            place = await self.venues[kind].as_reader(reader, found.place_id)
        elif found and found.room == room_for(reader, await self.games.summary(found.place_id)):
            place = Place(kind, found.place_id)
        if found is None or place is None or not await self.chat.may_read(reader):
            raise Rejection("line_not_found", "There is no such line in a chat that you can read.")
        return Report(
            subject=f"line {kind} {line_id} {found.line.at}",  # SQLite may give a deleted line's id out again
            kind="line",
            created_at=self.time.now(),
            user_id=found.line.user_id,
            user_name=found.line.name,
            place=place,
            line_id=line_id,
            lines=found.lines,
        )

    async def _of_name(self, name: str) -> Report:
        account = await self.users.by_name(name.strip())
        if account is None:
            raise Rejection("user_not_found", "There is no user by that name.")
        return self._about(account.user, "name", name_key(account.user.name), None)

    async def _of_game(self, reporter: User, game_id: str, name: str | None) -> Report:
        game = await self.games.summary(game_id)
        players = [player.user for player in game.players]
        if name is not None:
            accused = next((each for each in players if name_key(each.name) == name_key(name.strip())), None)
            if accused is None:
                raise Rejection("user_not_found", "Nobody by that name plays in that game.")
        elif reporter.id in game.user_ids:
            accused = players[1 - game.user_ids.index(reporter.id)]
        else:
            accused = None
        return self._about(accused, "game", game.id, Place("game", game.id))

    def _about(self, accused: User | None, kind: str, key: str, place: Place | None) -> Report:
        if accused and accused.is_computer:
            raise Rejection("protected_user", "That is the computer.")
        user_id, name = (accused.id, accused.name) if accused else (None, None)
        return Report(
            subject=f"{kind} {key} {user_id or ''}".strip(),
            kind=kind,
            created_at=self.time.now(),
            user_id=user_id,
            user_name=name,
            place=place,
        )
