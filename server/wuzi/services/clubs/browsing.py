"""Reading clubs: the list, and a club's page. Only members see inside one that has a code."""

from dataclasses import dataclass

from wuzi.protocol.clubs import (
    MAX_MEMBERS,
    ClassRules,
    ClubGames,
    ClubPage,
    ClubQuery,
    ClubSummary,
    ClubUsers,
    ClubView,
    MemberPage,
    MemberView,
    OwnClass,
    OwnClub,
    OwnClubs,
)
from wuzi.protocol.rest import Leaderboard
from wuzi.protocol.tournaments import TournamentPage, TournamentQuery
from wuzi.rules import Rule
from wuzi.services.accounts.user_text import tidy
from wuzi.services.accounts.views import user_view
from wuzi.services.clubs.access import Access, may_look_inside
from wuzi.services.history.cursors import NUMBER, next_cursor, read_cursor
from wuzi.services.history.history import History
from wuzi.services.node.presence import Presence
from wuzi.services.node.time_source import TimeSource
from wuzi.services.play.setups import how_many_fit
from wuzi.services.play.views import summary_view
from wuzi.services.tournaments.browsing import Browsing
from wuzi.store.clubs.lists import ClubLists
from wuzi.store.clubs.pupils import PupilStore
from wuzi.store.clubs.values import Club
from wuzi.store.db.rows import User
from wuzi.store.games import Filter, GameStore
from wuzi.store.membership import MembershipStore
from wuzi.system.pacing import paced

# Finding a club's games means looking at all of its members', so only recent ones are listed.
_GAMES_KEPT = 90 * 24 * 60 * 60_000
_PLAYING_SHOWN = 50


@dataclass(kw_only=True)
class ClubBrowsing:
    access: Access
    lists: ClubLists
    membership: MembershipStore
    pupils: PupilStore
    game_store: GameStore
    history: History
    tournament_browsing: Browsing
    presence: Presence
    time: TimeSource

    async def clubs(self, query: ClubQuery) -> ClubPage:
        skip = _skip(query.cursor)
        found = await self.lists.listed(tidy(query.search), skip, query.limit + 1)
        return ClubPage(
            items=[*map(club_summary, found[: query.limit])],
            next_cursor=next_cursor(found, query.limit, lambda _: (skip + query.limit,)),
        )

    async def own(self, user: User) -> OwnClubs:
        items = [
            OwnClub(club=club_summary(club), role=role) for club, role in await self.lists.of_user(user.id)
        ]
        rules = await self.membership.rules(user.id)
        pupil = await self.pupils.get(user.id) if rules else None
        if rules is None or pupil is None:
            return OwnClubs(items=items, pupil=None)
        own = OwnClass(**rules._asdict(), real_name=pupil.real_name, last_visit=pupil.last_visit)
        return OwnClubs(items=items, pupil=own)

    async def club(self, user: User | None, id: str) -> ClubView:
        club, role = await self.access.find(id, user)
        leaders = await self.lists.members(id, role="leader") if may_look_inside(club, role) else []
        rules = ClassRules(
            pupil_count=club.pupil_count, pupils_chat=club.pupils_chat, pupils_kept=club.pupils_kept
        )
        return ClubView(
            **dict(club_summary(club)),
            role=role,
            leaders=[user_view(leader.user) for leader in leaders],
            rules=rules if role else None,
        )

    async def members(self, user: User | None, id: str, cursor: str | None, limit: int) -> MemberPage:
        await self.access.as_visitor(id, user)
        skip = _skip(cursor)
        found = await self.lists.members(id, skip=skip, limit=limit + 1)
        items = [
            MemberView(
                **dict(user_view(member.user)),
                role=member.role,
                pupil=member.class_id == id,
                online=self.presence.is_known_online(member.user.id),
                joined_at=member.joined_at,
            )
            async for member in paced(found[:limit])
        ]
        return MemberPage(items=items, next_cursor=next_cursor(found, limit, lambda _: (skip + limit,)))

    async def online(self, user: User | None, id: str) -> ClubUsers:
        await self.access.as_visitor(id, user)
        member_ids = await self.membership.member_ids(id)
        online = [each for each in self.presence.online_users() if each.id in member_ids]
        return ClubUsers(items=[user_view(it) async for it in paced(sorted(online, key=lambda it: it.id))])

    async def removed(self, user: User, id: str) -> ClubUsers:
        await self.access.as_leader(id, user)
        removed = await self.lists.removed(id, MAX_MEMBERS)
        return ClubUsers(items=[user_view(each) async for each in paced(removed)])

    async def leaderboard(
        self, user: User | None, id: str, rule: Rule, bots: bool, cursor: str | None, limit: int
    ) -> Leaderboard:
        await self.access.as_visitor(id, user)
        return await self.history.leaderboard(rule, bots, cursor, limit, club_id=id)

    async def games(self, user: User | None, id: str, cursor: str | None, limit: int) -> ClubGames:
        await self.access.as_visitor(id, user)
        wanted = Filter(club_id=id, since=self.time.now() - _GAMES_KEPT)
        page = await self.history.page_of_games(wanted, cursor, limit)
        playing = [] if cursor else await self.game_store.unfinished_in_club(id, _PLAYING_SHOWN)
        shown = playing[: how_many_fit(game.settings for game in playing)]
        return ClubGames(**dict(page), playing=[summary_view(game) async for game in paced(shown)])

    async def tournaments(self, user: User | None, id: str, query: TournamentQuery) -> TournamentPage:
        await self.access.as_visitor(id, user)
        return await self.tournament_browsing.tournaments(query, club_id=id)


def club_summary(club: Club) -> ClubSummary:
    return ClubSummary(**{name: getattr(club, name) for name in ClubSummary.model_fields})


def _skip(cursor: str | None) -> int:
    return int(next(iter(read_cursor(cursor, NUMBER)), 0))
