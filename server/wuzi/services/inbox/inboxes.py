"""Reading a user's inbox, and dismissing its items.

What waits for an answer is read from the seek, game, tournament or notice itself. So it is listed once, and
goes as soon as it is dealt with anywhere. Each sort has a limit of its own, and cannot crowd out another.
"""

import re
from dataclasses import dataclass

from wuzi.protocol.errors import Rejection
from wuzi.protocol.inbox import Inbox, InboxItem
from wuzi.services.inbox import items
from wuzi.services.moderation.user_notices import UserNotices
from wuzi.services.node.hub import Hub
from wuzi.services.node.inbox_changes import tell_of_inbox
from wuzi.services.node.time_source import TimeSource
from wuzi.services.play.cache import GameCache
from wuzi.store.db.rows import User
from wuzi.store.games import GameStore
from wuzi.store.inbox import InboxStore
from wuzi.store.seeks import SeekStore
from wuzi.system.pacing import paced

MAX_CHALLENGES, MAX_FROM_UNKNOWN_GUESTS = 20, 3
MAX_ROUNDS = 10
# Of each of these: homework, silences by hosts, and moderators' notices.
MAX_NOTICES = 20
_NOTICE_SORTS = items.HOMEWORK, ("silence", "unsilence")


@dataclass(kw_only=True)
class Inboxes:
    store: InboxStore
    games: GameCache
    game_store: GameStore
    seeks: SeekStore
    notices: UserNotices
    hub: Hub
    time: TimeSource

    async def of(self, user: User) -> Inbox:
        now = self.time.now()
        challenges = await self.store.challenges(user.id, MAX_CHALLENGES, MAX_FROM_UNKNOWN_GUESTS)
        seeks = await self.seeks.many(challenges.ids) if challenges.ids else []
        games = await self.games.unfinished_of(user.id, in_brief=True)
        waiting = [(game, game.turn) for game in games if game.turn]
        turns = [(game, turn) for game, turn in waiting if game.user_ids[turn.seat] == user.id]
        offers = [
            (game, turn) for game, turn in waiting if turn.offer and game.user_ids[turn.seat] != user.id
        ]
        rounds = [
            items.round_item(head, head.next_round_at)
            for head in await self.store.next_rounds(user.id, MAX_ROUNDS)
            if head.next_round_at
        ]
        notices = await self.notices.store.latest_of_each(user.id, _NOTICE_SORTS, MAX_NOTICES)
        listed = [
            *map(items.challenge_item, seeks),
            *await self._folded([items.turn_item(game, turn, now) async for game, turn in paced(turns)]),
            *[items.offer_item(game, turn) async for game, turn in paced(offers)],
            *filter(None, map(items.started_round_item, games)),
            *(item for item in rounds if item.at <= now),
            *map(items.notice_item, notices),
            *await self._news(user),
        ]
        coming = *(items.low_from(game, turn) for game, turn in turns), *(item.at for item in rounds)
        return Inbox(
            items=sorted(listed, key=items.urgency),
            more_challenges=challenges.total - len(challenges.ids),
            at=now,
            changes_at=min((at for at in coming if at and at > now), default=None),
        )

    async def dismiss(self, user: User, item_id: str) -> None:
        match item_id.split("-", 1):
            case "news", subject_id:
                if await self.store.remove(user.id, subject_id):
                    tell_of_inbox(self.hub, [user.id])
            case "notice", number if re.fullmatch("[0-9]{1,18}", number):
                await self.notices.acknowledge(user.id, int(number))
            case "challenge" | "draw_offer" | "undo_offer" | "turn" | "round", _:
                raise Rejection(
                    "invalid_request",
                    "id: A challenge or an offer stays until it is answered, a turn until it is played, "
                    "and a round until your game in it ends.",
                )
            case _:
                raise Rejection("invalid_request", "id: That is not the id of an item in an inbox.")

    async def clear(self, user: User, until: int | None) -> None:
        now = self.time.now()
        if await self.store.remove_until(user.id, now if until is None else min(now, until)):
            tell_of_inbox(self.hub, [user.id])

    async def _folded(self, turns: list[InboxItem]) -> list[InboxItem]:
        """A slow tournament starts many games at once, which make one item."""
        first = {id: turn for turn in turns if (id := items.first_move_in(turn))}
        heads = await self.store.tournaments(first.keys()) if first else []
        return [
            *(turn for turn in turns if not items.first_move_in(turn)),
            *(items.first_moves_item(head, first[head.id]) for head in heads),
        ]

    async def _news(self, user: User) -> list[InboxItem]:
        news = await self.store.news(user.id)
        game_ids = [each.subject_id for each in news if not each.seek_kind]
        games = {game.id: game for game in await self.game_store.many_in_brief(game_ids)} if game_ids else {}
        return [items.news_item(each, games.get(each.subject_id)) async for each in paced(news)]
