"""The feature's parts, put together."""

from wuzi.services.computer.opponents import ComputerOpponents
from wuzi.services.history.game_files import GameFiles
from wuzi.services.lobby.feed import SeekFeed
from wuzi.services.node.bus import Bus
from wuzi.services.node.heartbeat import Heartbeat
from wuzi.services.node.hub import Client, Hub
from wuzi.services.node.limits import Limits
from wuzi.services.node.time_source import TimeSource
from wuzi.services.play.cache import GameCache
from wuzi.services.play.notices import GameNotices
from wuzi.services.play.starter import GameStarter
from wuzi.services.social.chat import Chat
from wuzi.services.tournaments.browsing import Browsing
from wuzi.services.tournaments.catalog import build_catalog
from wuzi.services.tournaments.chat import TournamentChat
from wuzi.services.tournaments.club_entries import ClubEntering
from wuzi.services.tournaments.conductor import Conductor
from wuzi.services.tournaments.crowd import Crowds
from wuzi.services.tournaments.directing import Directing
from wuzi.services.tournaments.entries import Entries
from wuzi.services.tournaments.exports import Exports
from wuzi.services.tournaments.forfeits import Forfeits
from wuzi.services.tournaments.game_sweep import GameSweep
from wuzi.services.tournaments.organizing import Organizing
from wuzi.services.tournaments.page import TournamentPages
from wuzi.services.tournaments.people import People
from wuzi.services.tournaments.results import GameResults
from wuzi.services.tournaments.rounds import Rounds
from wuzi.services.tournaments.states import TournamentStates
from wuzi.services.tournaments.swiss_pairer import SwissPairer
from wuzi.services.tournaments.wall import Walls
from wuzi.store.blocks import BlockStore
from wuzi.store.chat import RoomStore
from wuzi.store.db.database import Database
from wuzi.store.event_log import EventLog
from wuzi.store.games import GameStore
from wuzi.store.membership import MembershipStore
from wuzi.store.ratings import RatingStore
from wuzi.store.tournaments.lists import TournamentLists
from wuzi.store.tournaments.state import TournamentStore
from wuzi.store.users import UserStore

# A page's changes are announced, so its poll is only for lost messages. A wall's are not.
_PAGE_POLL, _WALL_POLL = 1000, 500


class Tournaments:
    def __init__(
        self,
        *,
        database: Database,
        log: EventLog,
        games: GameCache,
        starter: GameStarter,
        notices: GameNotices,
        seek_feed: SeekFeed,
        computers: ComputerOpponents,
        game_files: GameFiles,
        chat: Chat,
        hub: Hub,
        bus: Bus,
        heartbeat: Heartbeat,
        limits: Limits,
        time: TimeSource,
    ) -> None:
        store, lists, users = TournamentStore(database), TournamentLists(database), UserStore(database)
        membership = MembershipStore(database)
        people = People(
            users=users, membership=membership, blocks=BlockStore(database), ratings=RatingStore(database)
        )
        states = TournamentStates(
            store=store, computers=computers.users, hub=hub, bus=bus, heartbeat=heartbeat, time=time
        )
        self.states = states
        self.catalog = build_catalog(computers.levels, limits.slow_games)
        self._sweep = GameSweep(lists=lists, games=games, heartbeat=heartbeat, time=time)

        self.organizing = Organizing(
            states=states, people=people, chat=chat, computers=computers, limits=limits, time=time
        )
        forfeits = Forfeits(states=states, games=games, sweep=self._sweep)
        self.entries = Entries(states=states, lists=lists, people=people, forfeits=forfeits, limits=limits)
        self.club_entering = ClubEntering(
            states=states,
            lists=lists,
            people=people,
            forfeits=forfeits,
            heartbeat=heartbeat,
            limits=limits,
            time=time,
        )
        self.directing = Directing(states=states, sweep=self._sweep, chat=chat, limits=limits)
        self._notices, self._results = notices, GameResults(states=states, games=GameStore(database), log=log)
        self._pairer = SwissPairer()
        self.rounds = Rounds(
            states=states,
            results=self._results,
            pairer=self._pairer,
            starter=starter,
            seek_feed=seek_feed,
            computers=computers,
            limits=limits,
        )
        self._conductor = Conductor(
            states=states,
            store=store,
            lists=lists,
            rounds=self.rounds,
            sweep=self._sweep,
            heartbeat=heartbeat,
            time=time,
        )

        self.browsing = Browsing(states=states, store=store, lists=lists, time=time)
        self.exports = Exports(game_files=game_files, games=GameStore(database))
        pages = TournamentPages(states=states, store=store)
        self._pages = Crowds("tournament", pages, hub=hub, bus=bus, limits=limits, time=time)
        walls = Walls(states=states, games=games, store=GameStore(database), time=time)
        self.walls = Crowds("wall", walls, hub=hub, bus=bus, limits=limits, time=time)
        self.chat = TournamentChat(
            states=states,
            store=RoomStore.of_tournaments(database),
            membership=membership,
            chat=chat,
            hub=hub,
            limits=limits,
            time=time,
        )

    async def start(self) -> None:
        await self._notices.follow_in_bulk("tournaments", self._results.handle)
        self._conductor.start()
        self._sweep.start()
        self.club_entering.start()
        self._pages.start(_PAGE_POLL)
        self.walls.start(_WALL_POLL)
        self.states.listen(self._pages.nudge)
        self.states.listen(self.walls.nudge)

    async def close(self) -> None:
        await self._pairer.close()

    async def watch(self, client: Client, id: str) -> None:
        await self._pages.join(client, id)
        await self.chat.join(client, id)

    def unwatch(self, client: Client, id: str) -> None:
        self._pages.leave(client, id)
        self.chat.leave(client, id)
