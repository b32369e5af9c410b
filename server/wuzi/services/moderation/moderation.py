"""The feature's parts, put together."""

from collections.abc import Callable

from wuzi.services.accounts.accounts import Accounts
from wuzi.services.moderation.acts import Acts
from wuzi.services.moderation.queue import ReportQueue
from wuzi.services.moderation.removed_lines import RemovedLines
from wuzi.services.moderation.reporting import Reporting
from wuzi.services.moderation.silencing import Silencing
from wuzi.services.moderation.venues import ClubVenue, TournamentVenue, Venues
from wuzi.services.node.bus import Bus
from wuzi.services.node.heartbeat import Heartbeat
from wuzi.services.node.hub import Hub
from wuzi.services.node.limits import Limits
from wuzi.services.node.time_source import TimeSource
from wuzi.services.play.cache import GameCache
from wuzi.services.play.notices import GameNotices
from wuzi.services.social.chat import Chat
from wuzi.services.tournaments.states import TournamentStates
from wuzi.store.audit import AuditStore
from wuzi.store.blocks import BlockStore
from wuzi.store.clubs.lists import ClubLists
from wuzi.store.db.database import Database
from wuzi.store.games import GameStore
from wuzi.store.maintenance.voiding import VoidStore
from wuzi.store.membership import MembershipStore
from wuzi.store.moderation.acting import SanctionStore
from wuzi.store.moderation.lines import LineStore
from wuzi.store.moderation.reports import ReportStore
from wuzi.store.silences import SilenceStore
from wuzi.store.users import UserStore

_SWEEP = 60_000


class Moderation:
    def __init__(
        self,
        *,
        database: Database,
        accounts: Accounts,
        games: GameCache,
        chat: Chat,
        tournaments: TournamentStates,
        on_change: Callable[[], None],
        hub: Hub,
        bus: Bus,
        heartbeat: Heartbeat,
        limits: Limits,
        time: TimeSource,
    ) -> None:
        users, reports, lines = UserStore(database), ReportStore(database), LineStore(database)
        members = MembershipStore(database)
        venues: Venues = {
            "tournament": TournamentVenue(tournaments, members),
            "club": ClubVenue(ClubLists(database), members),
        }
        self._sanctions, self._heartbeat, self._time = SanctionStore(database), heartbeat, time
        self.reporting = Reporting(
            store=reports,
            lines=lines,
            users=users,
            games=games,
            chat=chat,
            venues=venues,
            limits=limits,
            time=time,
        )
        self.queue = ReportQueue(
            store=reports,
            lines=lines,
            audit=AuditStore(database),
            users=users,
            games=GameStore(database),
            time=time,
        )
        self.acts = Acts(
            store=self._sanctions,
            voids=VoidStore(database),
            users=users,
            accounts=accounts,
            queue=self.queue,
            games=games,
            removed_lines=RemovedLines(hub=hub, bus=bus, time=time),
            on_change=on_change,
            time=time,
        )
        self.silencing = Silencing(
            store=SilenceStore(database),
            sanctions=self._sanctions,
            lines=lines,
            users=users,
            blocks=BlockStore(database),
            chat=chat,
            venues=venues,
            on_change=on_change,
            limits=limits,
            time=time,
        )

    async def start(self, notices: GameNotices) -> None:
        await notices.follow("ratings", self.acts.mend_ratings)
        self._time.every(_SWEEP, self._end_mutes)

    async def _end_mutes(self) -> None:
        if self._heartbeat.is_leader:
            await self._sanctions.end_mutes(self._time.now())
