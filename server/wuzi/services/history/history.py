"""What has been played: profiles, finished games, rating history and leaderboards."""

from wuzi.protocol.errors import Rejection
from wuzi.protocol.rest import (
    GamePage,
    GameQuery,
    Leaderboard,
    Profile,
    RatingPage,
    RatingPoint,
    RatingView,
    Results,
    Standing,
)
from wuzi.rules import Color, Rule
from wuzi.services.accounts.views import user_view
from wuzi.services.history.cursors import ID, NUMBER, next_cursor, read_cursor
from wuzi.services.node.time_source import TimeSource
from wuzi.services.play.setups import how_many_fit
from wuzi.services.play.views import summary_view
from wuzi.store.db.tables.scores import LIVE, SLOW
from wuzi.store.games import Filter, GameStore
from wuzi.store.ratings import RatingStore, Score
from wuzi.store.tallies import Tally, TallyStore
from wuzi.store.users import Account, UserStore
from wuzi.system.pacing import paced


class History:
    def __init__(
        self, users: UserStore, games: GameStore, ratings: RatingStore, tallies: TallyStore, time: TimeSource
    ) -> None:
        self._users = users
        self._games = games
        self._ratings = ratings
        self._tallies = tallies
        self._time = time

    async def profile(self, name: str) -> Profile:
        account = await self.account(name)
        scores = await self._ratings.scores(account.user.id, self._time.now())
        slow = await self._ratings.scores(account.user.id, self._time.now(), SLOW)
        records = await self._tallies.against_computer(account.user.id)
        results: dict[Rule, dict[Color, Results]] = {}
        for (rule, color), tally in (await self._tallies.against_people(account.user.id)).items():
            results.setdefault(rule, {})[color] = Results(**tally._asdict())
        owner = await self._users.by_id(account.owner_id) if account.owner_id else None
        return Profile(
            **dict(user_view(account.user)),
            created_at=account.created_at,
            owner=owner.user.name if owner else None,
            ratings={rule: _rating_view(scores[rule]) for rule in Rule if rule in scores},
            slow_ratings={rule: _rating_view(slow[rule]) for rule in Rule if rule in slow},
            results=results,
            against_computer={level: Results(**tally._asdict()) for level, tally in records.items()},
        )

    async def head_to_head(self, name: str, opponent: str) -> Results:
        first, second = [(await self.account(each)).user for each in (name, opponent)]
        if second.computer_level and not first.is_computer:
            # That record leaves out games in which sides were changed.
            tally = (await self._tallies.against_computer(first.id)).get(
                second.computer_level, Tally(0, 0, 0)
            )
        else:
            tally = await self._tallies.head_to_head(first.id, second.id)
        return Results(**tally._asdict())

    async def games(self, query: GameQuery) -> GamePage:
        if (query.opponent or query.outcome) and not query.player:
            raise Rejection("invalid_request", "opponent and outcome need a player.")
        user_id, opponent_id = [
            (await self.account(name)).user.id if name else None for name in (query.player, query.opponent)
        ]
        wanted = Filter(
            user_id=user_id,
            opponent_id=opponent_id,
            outcome=query.outcome,
            rule=query.rule,
            rated=query.rated,
            opening_name=query.opening_name,
        )
        return await self.page_of_games(wanted, query.cursor, query.limit)

    async def page_of_games(self, wanted: Filter, cursor: str | None, limit: int) -> GamePage:
        at = read_cursor(cursor, NUMBER, ID)
        found = await self._games.finished(wanted, (int(at[0]), at[1]) if at else None, limit + 1)
        count = how_many_fit(game.settings for game in found[:limit])
        return GamePage(
            items=[summary_view(game) async for game in paced(found[:count])],
            next_cursor=next_cursor(found, count, lambda game: (game.ended_at, game.id)),
        )

    async def ratings(
        self, name: str, rule: Rule, cursor: str | None, limit: int, *, slow: bool = False
    ) -> RatingPage:
        user_id = (await self.account(name)).user.id
        at = read_cursor(cursor, NUMBER)
        found = await self._ratings.history(
            user_id, rule, int(at[0]) if at else None, limit + 1, SLOW if slow else LIVE
        )
        items = [
            RatingPoint(
                game=entry.game_id,
                at=entry.at,
                rating=round(entry.rating),
                deviation=round(entry.deviation),
                change=entry.change,
            )
            for entry in found[:limit]
        ]
        return RatingPage(items=items, next_cursor=next_cursor(found, limit, lambda entry: (entry.id,)))

    async def leaderboard(
        self,
        rule: Rule,
        bots: bool,
        cursor: str | None,
        limit: int,
        *,
        club_id: str | None = None,
        slow: bool = False,
    ) -> Leaderboard:
        at = read_cursor(cursor, NUMBER, r"(-?[0-9]{1,6}\.[0-9]{1,20})", NUMBER)
        above, below = (int(at[0]), (float(at[1]), int(at[2]))) if at else (0, None)
        found = await self._ratings.best(
            rule, bots, below, limit + 1, self._time.now(), club_id, SLOW if slow else LIVE
        )
        return Leaderboard(
            items=[
                Standing(rank=rank, user_id=entry.user_id, name=entry.name, **dict(_rating_view(entry.score)))
                for rank, entry in enumerate(found[:limit], above + 1)
            ],
            next_cursor=next_cursor(
                found, limit, lambda entry: (above + limit, entry.score.rating.rating, entry.user_id)
            ),
        )

    async def account(self, name: str) -> Account:
        account = await self._users.by_name(name)
        if account is None:
            raise Rejection("user_not_found", "There is no user by that name.")
        return account


def _rating_view(score: Score) -> RatingView:
    return RatingView(
        rating=round(score.rating.rating),
        deviation=round(score.rating.deviation),
        provisional=score.rating.provisional,
        games=score.wins + score.draws + score.losses,
        wins=score.wins,
        draws=score.draws,
        losses=score.losses,
    )
