"""One game that a client plays or watches."""

import time
from collections.abc import Callable, Sequence
from typing import Literal, TypeVar

from wuzi import rules
from wuzi.protocol.messages import ChatOk, GameEvent, HintOk, RematchOk
from wuzi.protocol.views import ChatLine, GameState, GameView, Stone
from wuzi.rules import SEATS, Clocks, Color, Ended, Event, Moved, Point, Result, Seat, Selected, Undone
from wuzi.rules.openings import OpeningAction
from wuzi_client.base_client import BaseClient
from wuzi_client.errors import WuziError
from wuzi_client.wire import given, parse

T = TypeVar("T")
OfferKind = Literal["undo", "draw", "rematch"]

# Seconds. The server repeats `game_paused` each second.
_PAUSE_LASTS = 3


class Game:
    """`view` is replaced, never changed, with each event. A command returns once `view` shows its effect."""

    def __init__(self, client: BaseClient, view: GameView) -> None:
        self._client = client
        self.id = view.id
        self.view = view
        self._seen_at = time.monotonic()
        self._paused_until = 0.0
        self._log: list[Event] = []
        self._failure: WuziError | None = None

    @property
    def seats(self) -> list[Seat]:
        """The seats that this user holds: none for a spectator, and both in a game on one device."""
        return [seat for seat in SEATS if self._client.is_me(self.view.players[seat])]

    @property
    def is_my_turn(self) -> bool:
        return self.view.next is not None and self.view.next.seat in self.seats

    @property
    def age(self) -> int:
        """The milliseconds since `view` and its clocks were received. A pause does not count."""
        return round(1000 * (max(time.monotonic(), self._paused_until) - self._seen_at))

    @property
    def is_paused(self) -> bool:
        """Whether the server has said that it cannot store moves just now, which costs nobody any time."""
        return time.monotonic() < self._paused_until

    @property
    def clocks(self) -> Clocks | None:
        """Each seat's milliseconds, as of now."""
        clocks, running = self.view.clocks, self.view.running
        if clocks is None or running is None:
            return clocks
        left = max(0, clocks[running] - self.age)
        return (left, clocks[1]) if running == 0 else (clocks[0], left)

    async def my_turn(self) -> bool:
        """Wait until it is this client's turn, or give False once the game is over."""
        await self._until(lambda: self.is_my_turn or self.view.result)
        return self.view.result is None

    async def result(self) -> Result:
        return await self._until(lambda: self.view.result)

    async def events(self) -> list[Event]:
        """The log so far, which `wuzi.rules.replay` turns into a `wuzi.rules.Game`."""
        while len(self._log) < self.view.seq:
            self._log = await self._client.rest.events(self.id)
        return self._log[: self.view.seq]

    async def move(self, point: Point | str) -> None:
        await self._act("move", point=point)

    async def pass_turn(self) -> None:
        await self._act("pass")

    async def choose_color(self, color: Color) -> None:
        await self._act("choose_color", color=color)

    async def declare(self, count: int) -> None:
        await self._act("declare", count=count)

    async def propose(self, *points: Point | str) -> None:
        await self._act("propose", points=points)

    async def select(self, point: Point | str) -> None:
        await self._act("select", point=point)

    async def claim_foul(self) -> None:
        await self._act("claim_foul")

    async def redo(self) -> None:
        await self._act("redo")

    async def change_sides(self) -> None:
        await self._act("change_sides")

    async def submit(self, command: rules.Command) -> None:
        """Send a command that `Player.act` returned, for the version that the command names."""
        match command:
            case rules.Move(version, None):
                await self._act("pass", version)
            case rules.Move(version, point):
                await self._act("move", version, point=point)
            case rules.ChooseColor(version, color):
                await self._act("choose_color", version, color=color)
            case rules.Declare(version, count):
                await self._act("declare", version, count=count)
            case rules.Propose(version, points):
                await self._act("propose", version, points=points)
            case rules.Select(version, point):
                await self._act("select", version, point=point)
            case rules.ClaimFoul(version):
                await self._act("claim_foul", version)
            case rules.Resign():
                await self.resign()
            case _:
                raise TypeError(f"{command} is not a use of a turn.")

    async def offer(
        self, kind: OfferKind, *, seat: Seat | None = None, alongside: Sequence[str] | None = None
    ) -> None:
        """`alongside` is for a rematch, and is as in `Client.seek`."""
        await self._command("offer", kind=kind, seat=seat, **given(alongside=alongside))

    async def answer(
        self,
        kind: OfferKind,
        accept: bool,
        *,
        seat: Seat | None = None,
        alongside: Sequence[str] | None = None,
    ) -> None:
        await self._command("answer", kind=kind, accept=accept, seat=seat, **given(alongside=alongside))

    async def resign(self) -> None:
        await self._command("resign")

    async def abort(self) -> None:
        await self._command("abort")

    async def hint(self) -> Point | None:
        return parse(HintOk, await self._client.request("hint", game=self.id)).point

    async def advice(self, action: OpeningAction | None = None) -> rules.Command:
        """A hint for any turn, an opening's choices too, as a command for `submit`.

        `action` is one of `view.next.actions`, and by default the first.
        """
        first = self.view.next.actions[0] if self.view.next else None
        hint = parse(HintOk, await self._client.request("hint", game=self.id, action=action or first))
        if hint.color:
            return rules.ChooseColor(hint.version, hint.color)
        if hint.count:
            return rules.Declare(hint.version, hint.count)
        if hint.points:
            return rules.Propose(hint.version, hint.points)
        if hint.point and hint.action == "select":
            return rules.Select(hint.version, hint.point)
        return rules.Move(hint.version, hint.point)

    async def watch_rematch(self) -> str | None:
        """The id of the rematch, if it has started. If not, listeners get `RematchStarted` when it does."""
        return parse(RematchOk, await self._client.request("watch_rematch", game=self.id)).rematch

    async def join_chat(self) -> list[ChatLine]:
        """The latest lines. New ones come to listeners, but not those said while disconnected."""
        return parse(ChatOk, await self._client.request("watch_chat", game=self.id)).lines

    async def say(self, text: str) -> None:
        await self._client.request("chat", game=self.id, text=text)

    async def _act(self, type: str, version: int | None = None, **fields: object) -> None:
        # The request names a version, so the server applies it only once however often it is sent.
        version = self.view.version if version is None else version
        reply = await self._client.request_with_retry(type, None, game=self.id, version=version, **fields)
        await self._until(lambda: self.view.version >= reply["version"])

    async def _command(self, type: str, **fields: object) -> None:
        await self._client.request(type, game=self.id, **fields)
        # The reply to a ping arrives after the events that the command caused.
        await self._client.request_with_retry("ping")

    async def _until(self, condition: Callable[[], T | None]) -> T:
        def check() -> T | None:
            if self._failure:
                raise self._failure
            return condition()

        return await self._client.until(check)

    # The methods below are internal. Only the client calls them.

    def show(self, view: GameView) -> None:
        self.view, self._seen_at, self._paused_until = view, time.monotonic(), 0

    def fail(self, error: WuziError) -> None:
        """The game can no longer be followed, so whoever waits for it gets `error`."""
        self._failure = error

    def pause(self) -> None:
        """Hold `age` where it is, until the server has stopped saying that the game is paused."""
        age, self._paused_until = self.age, time.monotonic() + _PAUSE_LASTS
        self._seen_at = self._paused_until - age / 1000

    def advance(self, message: GameEvent) -> None:
        """Apply the next event. Its message carries the new state, so no rules are consulted."""
        view, event = self.view, message.event
        changes = {name: getattr(message, name) for name in GameState.model_fields}
        changes["players"] = [
            player.model_copy(
                update={
                    "color": Color.BLACK if seat == message.black_seat else Color.WHITE,
                    "rating_change": message.rating_changes and message.rating_changes[seat],
                }
            )
            for seat, player in enumerate(view.players)
        ]
        if view.to_move is not None:
            changes["to_move"] = message.next and message.next.seat
        if isinstance(event, Moved | Selected):
            changes["moves"] = [*view.moves, str(event.point or "pass")]
            if event.point:
                changes["stones"] = [*view.stones, Stone(point=event.point, color=event.color)]
        elif isinstance(event, Undone):
            changes["moves"] = view.moves[: -event.moves]
            changes["stones"] = [stone for stone in view.stones if stone.point not in event.removed]
        elif isinstance(event, Ended):
            changes |= {"result": event.result, "winning_line": event.line, "ended_at": event.at}
        if len(self._log) == view.seq:
            self._log.append(event)
        self.show(view.model_copy(update=changes))
