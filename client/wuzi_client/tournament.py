"""One tournament that a client follows."""

from wuzi.protocol.tournaments import (
    TournamentChanged,
    TournamentChatSaid,
    TournamentChatShown,
    TournamentShown,
    TournamentStanding,
    TournamentView,
    Wall,
    WallBoard,
)
from wuzi.protocol.views import ChatLine
from wuzi_client.base_client import BaseClient

_CHAT_LINES = 100

PagePush = TournamentShown | TournamentChanged | Wall | TournamentChatShown | TournamentChatSaid


class Tournament:
    """`view`, `chat` and `wall` are replaced, never changed. `wall` is by board, and empty until watched.

    A slow tournament has the games of its other rounds in `earlier_wall`, by round and board.
    """

    view: TournamentView

    def __init__(self, client: BaseClient, id: str) -> None:
        self._client = client
        self.id = id
        self.chat: list[ChatLine] = []
        self.wall: dict[int, WallBoard] = {}
        self.earlier_wall: dict[tuple[int | None, int], WallBoard] = {}
        self._wants_wall = False

    @property
    def own_standing(self) -> TournamentStanding | None:
        return next(filter(self._client.is_me, self.view.standings), None)

    async def finished(self) -> list[TournamentStanding]:
        """Wait for the end, and give the standings."""
        await self._client.until(lambda: self.view.status == "finished")
        return self.view.standings

    async def watch_wall(self, wanted: bool = True) -> None:
        """Whether `wall` is kept up to date. Each of its boards has all of its game's moves."""
        self._wants_wall = wanted
        await self._client.request_with_retry("watch_wall" if wanted else "unwatch_wall", tournament=self.id)

    async def say(self, text: str) -> None:
        await self._client.request("tournament_chat", tournament=self.id, text=text)

    # The methods below are internal. Only the client calls them.

    async def subscribe(self) -> None:
        """The server sends the whole of each before its reply."""
        await self._client.request_with_retry("watch_tournament", tournament=self.id)
        if self._wants_wall:
            await self.watch_wall()

    def receive(self, push: PagePush) -> None:
        match push:
            case TournamentShown():
                self.view = push.tournament
            case TournamentChanged() if hasattr(self, "view"):
                self.view = _changed(self.view, push)
            case Wall():
                known = {} if push.whole else self.wall
                self.wall = known | {each.board: _whole(each, known.get(each.board)) for each in push.boards}
                earlier = {} if push.whole else self.earlier_wall
                self.earlier_wall = earlier | {
                    (each.round, each.board): _whole(each, earlier.get((each.round, each.board)))
                    for each in push.earlier_boards
                }
            case TournamentChatShown():
                self.chat = push.lines
            case TournamentChatSaid() if all(line.id != push.line.id for line in self.chat):
                self.chat = [*self.chat, push.line][-_CHAT_LINES:]


def tournament_of(push: PagePush) -> str:
    return push.tournament if isinstance(push.tournament, str) else push.tournament.id


def _changed(view: TournamentView, change: TournamentChanged) -> TournamentView:
    details = change.tournament
    rows = {row.id: dict(row) for row in view.standings if row.id not in change.gone}
    for entrant in change.entrants:
        rows.setdefault(entrant.id, {}).update(entrant)
    for id, rank, score, values in change.ranks:
        rows[id].update(rank=rank, score=score, tiebreaks=dict(zip(details.tiebreaks, values, strict=True)))
    boards = [*(view.boards if view.round == details.round else ()), *change.boards]
    earlier = [*view.earlier_boards, *change.earlier_boards]
    return TournamentView(
        **dict(details),
        standings=sorted(
            (TournamentStanding(**row) for row in rows.values()), key=lambda row: (row.rank, row.seed)
        ),
        invited=view.invited if change.invited is None else change.invited,
        boards=list({board.board: board for board in boards}.values()),
        message=change.message,
        earlier_boards=list({(board.round, board.board): board for board in earlier}.values()),
    )


def _whole(board: WallBoard, known: WallBoard | None) -> WallBoard:
    kept = known.moves[: board.keep] if known else []
    return board.model_copy(update={"keep": 0, "moves": kept + board.moves})
