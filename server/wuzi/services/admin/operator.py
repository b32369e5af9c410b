"""Acting on what an operator writes into the database: announcements and commands."""

import logging
from dataclasses import dataclass

from pydantic import ValidationError

from wuzi.protocol.clubs import WholeClub
from wuzi.protocol.errors import Rejection, explain
from wuzi.protocol.moderation import MAX_NOTE, Act, NewSilence
from wuzi.rules import Refusal
from wuzi.services.accounts.user_text import tidy
from wuzi.services.admin.removal import UserRemoval
from wuzi.services.clubs.clubs import Clubs
from wuzi.services.lobby.announcement import Announcement
from wuzi.services.moderation.acts import Acts
from wuzi.services.moderation.silencing import Silencing
from wuzi.services.node.heartbeat import Heartbeat
from wuzi.services.node.time_source import TimeSource
from wuzi.services.play.cache import GameCache
from wuzi.store.audit import Actor, Entry, Place
from wuzi.store.db.rows import User
from wuzi.store.membership import MembershipStore
from wuzi.store.operator import AlreadyAnswered, OperatorCommand, OperatorStore, claiming
from wuzi.store.users import UserStore

logger = logging.getLogger(__name__)

_POLL = 1000


@dataclass(kw_only=True)
class Operator:
    store: OperatorStore
    users: UserStore
    acts: Acts
    silencing: Silencing
    clubs: Clubs
    membership: MembershipStore
    removal: UserRemoval
    games: GameCache
    announcement: Announcement
    heartbeat: Heartbeat
    time: TimeSource

    async def start(self) -> None:
        await self._poll()
        self.time.every(_POLL, self._poll)

    async def _poll(self) -> None:
        pending = await self.store.pending()
        await self.announcement.show(pending.announcement and _tidy_lines(pending.announcement))
        for command in pending.commands if self.heartbeat.is_leader else ():
            try:
                outcome = await self._answer(command)
            except AlreadyAnswered:
                continue
            shown = {"id": command.id, "command": command.command, "target": command.target}
            logger.info("An operator's command was answered.", extra=shown | {"outcome": outcome})

    async def _answer(self, command: OperatorCommand) -> str:
        try:
            await self._carry_out(command)
        except (Rejection, Refusal) as error:
            outcome = f"failed: {error}"
        except ValidationError as error:
            outcome = f"failed: {explain(error.errors())}"
        except (ValueError, LookupError):
            outcome = "failed: The game's log is damaged. See wuzi db check."
        else:
            return "done"
        await self.store.answer(command, outcome)
        return outcome

    async def _carry_out(self, command: OperatorCommand) -> None:
        actor, target, reason = Actor("sql", command.actor), command.target.strip(), command.reason or ""
        kind, argument, claim = command.command, command.argument, claiming(command)
        fields: dict[str, object] = {"reason": reason}
        if command.minutes is not None:
            fields["minutes"] = command.minutes
        if kind == "abort":
            await (await self.games.open(target)).call_off()
            place = Place("game", target)
            entry = Entry(
                at=self.time.now(), actor=actor, act=kind, place=place, reason=tidy(reason[:MAX_NOTE])
            )
            await self.store.answer(command, "done", entry)
        elif kind == "delete_pupil":
            await self._delete_pupil(command, await self._user(target), tidy(reason[:MAX_NOTE]))
        elif kind == "enter_club":
            await self._enter_club(command, (argument or "").strip(), target)
        elif kind in ("silence", "unsilence"):
            silence = NewSilence.model_validate(fields) if kind == "silence" else None
            await self.silencing.by_operator(
                actor, (argument or "").strip(), await self._user(target), silence, claim
            )
        else:
            fields |= {
                "act": kind,
                "report": command.report_id,
                "name": argument if kind == "rename" else None,
            }
            act = Act.model_validate(fields | await self._subject(kind, target))
            await self.acts.carry_out(
                actor, act, claim=claim, password=argument if kind == "reset_password" else None
            )

    async def _delete_pupil(self, command: OperatorCommand, user: User, reason: str) -> None:
        rules = await self.membership.rules(user.id)
        if rules is None:
            raise Rejection("not_a_pupil", "That account is no pupil.")
        actor, place = Actor("sql", command.actor), Place("club", rules.club)
        entry = Entry(at=self.time.now(), actor=actor, act="delete_account", place=place, reason=reason)
        await self.removal.erase(user)
        await self.store.answer(command, "done", entry.about(user))

    async def _enter_club(self, command: OperatorCommand, club_id: str, tournament_id: str) -> None:
        """In the name of the club's first leader, since the tournament's log says who entered a player."""
        if (leader := await self.membership.first_leader(club_id)) is None:
            raise Rejection("club_not_found", "There is no club with that id and a leader.")
        await self.clubs.enter(leader, club_id, tournament_id, WholeClub())
        await self.store.answer(command, "done")

    async def _subject(self, kind: str, target: str) -> dict[str, object]:
        match kind:
            case "void":
                return {"game": target}
            case "dismiss" | "remove_line":
                return {"report": target}
            case _:
                return {"user": (await self._user(target)).id}

    async def _user(self, name: str) -> User:
        account = await self.users.by_name(name) or await self.users.by_held_name(name)
        if account is None or account.user.is_computer:
            raise Rejection("user_not_found", "There is no user by that name.")
        return account.user


def _tidy_lines(text: str) -> str:
    return "\n".join(map(tidy, text.splitlines()))
