"""The one place where services are made. Each is given the ones that it uses, which stand above it here."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

from wuzi.api.context import Services
from wuzi.config import Config
from wuzi.protocol.catalog import SiteView
from wuzi.runners.pool import Pool
from wuzi.services.accounts.accounts import Accounts
from wuzi.services.accounts.bots import BotAccounts
from wuzi.services.admin.cleanup import Cleanup
from wuzi.services.admin.guest_games import GuestGames
from wuzi.services.admin.operator import Operator
from wuzi.services.admin.removal import UserRemoval
from wuzi.services.admin.user_changes import UserChanges
from wuzi.services.clubs.clubs import Clubs
from wuzi.services.computer.hints import Hints
from wuzi.services.computer.opponents import ComputerOpponents
from wuzi.services.computer.seats import ComputerSeats
from wuzi.services.evidence.inquiries import Inquiries
from wuzi.services.evidence.measuring import Measuring
from wuzi.services.explorer.explorer import Explorer
from wuzi.services.explorer.indexing import Indexing
from wuzi.services.history.game_files import GameFiles
from wuzi.services.history.history import History
from wuzi.services.inbox.inboxes import Inboxes
from wuzi.services.inbox.lost_pushes import LostPushes
from wuzi.services.inbox.results import InboxResults
from wuzi.services.lobby.activity import ActivityList
from wuzi.services.lobby.announcement import Announcement
from wuzi.services.lobby.batches import LobbyBatches
from wuzi.services.lobby.challenges import Challenges
from wuzi.services.lobby.eligibility import Eligibility
from wuzi.services.lobby.feed import SeekFeed
from wuzi.services.lobby.lobby import Lobby
from wuzi.services.lobby.pool import SeekPool
from wuzi.services.lobby.rematches import Rematches
from wuzi.services.lobby.rush import Rush
from wuzi.services.lobby.seeks import Seeks
from wuzi.services.lobby.sweep import SeekSweep
from wuzi.services.lobby.walkouts import Walkouts
from wuzi.services.moderation.moderation import Moderation
from wuzi.services.moderation.user_notices import UserNotices
from wuzi.services.node.bus import Bus
from wuzi.services.node.heartbeat import Heartbeat
from wuzi.services.node.hub import Hub
from wuzi.services.node.limits import Limits
from wuzi.services.node.long_work import LongWork
from wuzi.services.node.metrics import Metrics
from wuzi.services.node.presence import Presence
from wuzi.services.node.redis_bus import RedisBus
from wuzi.services.node.time_source import TimeSource
from wuzi.services.node.unanswered import Unanswered
from wuzi.services.play.cache import GameCache
from wuzi.services.play.common_openings import CommonOpenings
from wuzi.services.play.deadlines import Deadlines
from wuzi.services.play.fair_play import FairPlay
from wuzi.services.play.feed import GameFeed
from wuzi.services.play.guarded_positions import GuardedPositions
from wuzi.services.play.keeper import Keeper
from wuzi.services.play.notices import GameNotices
from wuzi.services.play.pauses import Pauses
from wuzi.services.play.starter import GameStarter
from wuzi.services.play.sync import ClusterSync
from wuzi.services.play.watching import Watching
from wuzi.services.puzzles.puzzles import Puzzles
from wuzi.services.puzzles.sets.sets import Sets
from wuzi.services.social.blocks import Blocking
from wuzi.services.social.chat import Chat
from wuzi.services.social.following import Following
from wuzi.services.social.renames import Renames
from wuzi.services.social.rooms import Rooms
from wuzi.services.study.analysis import Analysis
from wuzi.services.study.bases import Bases
from wuzi.services.study.jobs import EngineJobs
from wuzi.services.study.reviews import Reviews
from wuzi.services.study.saved.studies import Studies
from wuzi.services.tournaments.tournaments import Tournaments
from wuzi.store.blocks import BlockStore
from wuzi.store.chat import ChatStore
from wuzi.store.cleanup import CleanupStore
from wuzi.store.db.database import Database
from wuzi.store.db.migrate import upgrade
from wuzi.store.event_log import EventLog
from wuzi.store.evidence import EvidenceStore
from wuzi.store.explorer.imported import ImportedGames
from wuzi.store.explorer.played import PlayedGames
from wuzi.store.explorer.search import ExplorerSearch
from wuzi.store.following.changes import FollowStore
from wuzi.store.following.players import PlayerStore
from wuzi.store.game_starts import GameStarts
from wuzi.store.games import GameStore
from wuzi.store.guarded_positions import GuardedPositionStore
from wuzi.store.heartbeats import HeartbeatStore
from wuzi.store.inbox import InboxStore
from wuzi.store.maintenance.guest_games import GuestGameStore
from wuzi.store.membership import MembershipStore
from wuzi.store.notices import NoticeStore
from wuzi.store.operator import OperatorStore
from wuzi.store.ratings import RatingStore
from wuzi.store.reviews import ReviewStore
from wuzi.store.seekers import SeekerStore
from wuzi.store.seeks import SeekStore
from wuzi.store.silences import SilenceStore
from wuzi.store.study_trees import TreeStore
from wuzi.store.tallies import TallyStore
from wuzi.store.turns import TurnStore
from wuzi.store.user_notices import UserNoticeStore
from wuzi.store.users import UserStore
from wuzi.store.walkouts import WalkoutStore

# Seconds. The last writes to a database that has frozen must not hold up a stop.
_STOP_TIMEOUT = 2


@asynccontextmanager
async def running_services(
    config: Config, database: Database, time: TimeSource, pool: Pool | None = None
) -> AsyncIterator[Services]:
    """Migrates the database and resumes unfinished games. A `pool` that is given is not closed."""
    async with AsyncExitStack() as on_exit:
        # The store.
        on_exit.push_async_callback(database.close)
        await upgrade(database)
        metrics = Metrics()
        log = EventLog(database, metrics.committed)
        users, blocks, ratings = UserStore(database), BlockStore(database), RatingStore(database)
        game_store, seek_store = GameStore(database), SeekStore(database)
        membership = MembershipStore(database)

        # This node.
        bus = RedisBus(config.redis_url) if config.redis_url else Bus()
        on_exit.push_async_callback(bus.close)
        hub = Hub(bus)
        limits = Limits(config.limits, time, bus, enabled=config.rate_limits)
        heartbeat = Heartbeat(HeartbeatStore(database), bus, time)
        presence = Presence(hub, bus, heartbeat, limits, time)
        unanswered = Unanswered(hub=hub, bus=bus, presence=presence, time=time)
        await heartbeat.join(config.workers)
        on_exit.push_async_callback(_leave_cluster, log, heartbeat, database)
        long_work = LongWork(limits)
        on_exit.push_async_callback(long_work.close)
        if not config.computer:
            pool = None
        elif pool is None:
            pool = Pool(config.computer_workers)
            on_exit.push_async_callback(pool.close)

        # Accounts.
        site = SiteView(
            name=config.site_name, registration=config.registration, guests=config.guests, chat=config.chat
        )
        seek_feed = SeekFeed(hub, bus, LobbyBatches(hub, membership, time))
        renames = Renames(games=game_store, seeks=seek_store, correct_seeks=seek_feed.renamed, hub=hub)
        accounts = Accounts(
            site=site, store=users, hub=hub, limits=limits, time=time, on_rename=renames.announce
        )
        bots = BotAccounts(store=users, accounts=accounts, membership=membership, limits=limits, time=time)

        # What observes live games.
        computers = await ComputerOpponents.load(
            store=users, pool=pool, engine_paths=config.engines, now=time.now()
        )
        on_exit.push_async_callback(computers.close)
        computer_seats = ComputerSeats(opponents=computers, pool=pool, hub=hub, limits=limits, time=time)
        engine_jobs = EngineJobs(time)
        guarded_store = GuardedPositionStore(database)
        guarded = GuardedPositions(store=guarded_store, heartbeat=heartbeat, time=time)
        notices = GameNotices(store=NoticeStore(database), heartbeat=heartbeat, time=time)

        # Play.
        game_feed = GameFeed(hub=hub, bus=bus, heartbeat=heartbeat, time=time)
        games = GameCache(
            store=game_store,
            log=log,
            feed=game_feed,
            presence=presence,
            unanswered=unanswered,
            heartbeat=heartbeat,
            time=time,
            observers=(computer_seats.observe, engine_jobs.observe, guarded.observe, notices.observe),
        )
        starter = GameStarter(
            games=games,
            feed=game_feed,
            store=game_store,
            ratings=ratings,
            users=users,
            heartbeat=heartbeat,
            time=time,
        )
        watching = Watching(
            games=games, store=game_store, log=log, seeks=seek_store, hub=hub, limits=limits, time=time
        )
        keeper = Keeper(games=games, store=game_store, heartbeat=heartbeat, time=time)
        sync = ClusterSync(
            games=games,
            feed=game_feed,
            starts=GameStarts(database),
            log=log,
            bus=bus,
            presence=presence,
            heartbeat=heartbeat,
            time=time,
        )
        pauses = Pauses(games=games, hub=hub, heartbeat=heartbeat, time=time)
        turns = TurnStore(database)
        deadlines = Deadlines(games=games, store=turns, heartbeat=heartbeat, time=time)
        fair_play = FairPlay(
            games=games,
            store=game_store,
            positions=guarded,
            turns=turns,
            openings=CommonOpenings(guarded_store, time),
        )

        # History, chat and the engine's help.
        history = History(users, game_store, ratings, TallyStore(database), time)
        game_files = GameFiles(games=games, store=game_store, log=log, limits=limits, work=long_work)
        explorer = Explorer(search=ExplorerSearch(database), imported=ImportedGames(database), users=users)
        indexing = Indexing(store=PlayedGames(database), heartbeat=heartbeat, time=time)
        chat = Chat(
            is_on=site.chat,
            games=games,
            store=ChatStore(database),
            membership=membership,
            blocks=blocks,
            users=users,
            silences=SilenceStore(database),
            rooms=Rooms(membership, hub, bus, time),
            hub=hub,
            limits=limits,
            time=time,
        )
        hints = Hints(pool=pool, games=games, fair_play=fair_play, limits=limits, time=time)
        analysis = Analysis(pool=pool, jobs=engine_jobs, fair_play=fair_play, limits=limits)
        reviews = Reviews(
            pool=pool,
            jobs=engine_jobs,
            games=games,
            fair_play=fair_play,
            store=ReviewStore(database),
            limits=limits,
            time=time,
        )
        bases = Bases(TreeStore(database))
        studies = Studies(
            database=database,
            bases=bases,
            game_files=game_files,
            work=long_work,
            chat=chat,
            hub=hub,
            bus=bus,
            heartbeat=heartbeat,
            limits=limits,
            time=time,
        )
        puzzles = Puzzles(
            database=database,
            pool=pool,
            games=games,
            reviews=reviews,
            fair_play=fair_play,
            heartbeat=heartbeat,
            limits=limits,
            time=time,
        )
        sets = Sets(
            database=database,
            puzzles=puzzles,
            pool=pool,
            fair_play=fair_play,
            work=long_work,
            chat=chat,
            limits=limits,
            time=time,
        )

        # The lobby.
        walkouts = Walkouts(store=WalkoutStore(database), log=log, limits=limits, time=time)
        seeks = Seeks(
            store=seek_store,
            seeker_store=SeekerStore(database),
            ratings=ratings,
            walkouts=walkouts,
            feed=seek_feed,
            eligibility=Eligibility(
                games=game_store, fair_play=fair_play, membership=membership, limits=limits
            ),
            starter=starter,
            presence=presence,
            limits=limits,
            time=time,
        )
        blocking = Blocking(
            store=blocks, users=users, games=games, game_store=game_store, on_block=seeks.part
        )
        seek_sweep = SeekSweep(
            seeks=seeks, store=seek_store, feed=seek_feed, presence=presence, heartbeat=heartbeat, time=time
        )
        seek_pool = SeekPool(
            seeks=seeks,
            sweep=seek_sweep,
            rush=Rush(seek_feed.batches, time),
            shown=seek_feed.shown,
            store=seek_store,
            blocks=blocks,
            membership=membership,
            computers=computers,
            presence=presence,
            heartbeat=heartbeat,
            time=time,
        )
        challenges = Challenges(
            seeks=seeks,
            players=PlayerStore(database),
            users=users,
            computers=computers,
            computer_seats=computer_seats,
        )
        following = Following(
            store=FollowStore(database),
            players=challenges.players,
            users=users,
            membership=membership,
            presence=presence,
            decline_unwanted=challenges.decline_unwanted,
        )
        rematches = Rematches(
            seeks=seeks,
            challenges=challenges,
            games=games,
            computers=computers,
            seek_store=seek_store,
            game_store=game_store,
            users=users,
        )
        announcement = Announcement(presence=presence)
        lobby = Lobby(
            pool=seek_pool,
            challenges=challenges,
            computers=computers,
            announcement=announcement,
            seeks=seeks,
            feed=seek_feed,
            seek_store=seek_store,
            games=games,
            blocks=blocks,
            membership=membership,
            hub=hub,
        )
        activity = ActivityList(
            games=games, store=game_store, presence=presence, heartbeat=heartbeat, time=time
        )

        tournaments = Tournaments(
            database=database,
            log=log,
            games=games,
            starter=starter,
            notices=notices,
            seek_feed=seek_feed,
            computers=computers,
            game_files=game_files,
            chat=chat,
            hub=hub,
            bus=bus,
            heartbeat=heartbeat,
            limits=limits,
            time=time,
        )
        on_exit.push_async_callback(tournaments.close)

        # Evidence of engine use.
        evidence = EvidenceStore(database)
        measuring = Measuring(
            store=evidence, games=game_store, log=log, reviews=reviews, heartbeat=heartbeat, time=time
        )
        inquiries = Inquiries(
            store=evidence,
            games=game_store,
            measuring=measuring,
            history=history,
            tournaments=tournaments.states,
            limits=limits,
            time=time,
        )

        clubs: Clubs = Clubs(
            database=database,
            accounts=accounts,
            erase=lambda user: removal.erase(user),  # each of the two needs the other
            history=history,
            tournaments=tournaments,
            sets=sets.browsing,
            chat=chat,
            presence=presence,
            hub=hub,
            limits=limits,
            time=time,
        )

        # Administration.
        removal = UserRemoval(
            accounts=accounts,
            users=users,
            withdrawals=(seeks.cancel_all, tournaments.entries.leave_all, games.give_up_all),
            before_deletion=clubs.members.before_deletion,
        )
        guest_games = GuestGames(
            store=GuestGameStore(database),
            accounts=accounts,
            games=games,
            renames=renames,
            removal=removal,
            eligibility=seeks.eligibility,
            study_quota=studies.quota,
            time=time,
        )
        user_notices = UserNotices(
            store=UserNoticeStore(database), silences=SilenceStore(database), users=users, hub=hub, time=time
        )
        inboxes = Inboxes(
            store=InboxStore(database),
            games=games,
            game_store=game_store,
            seeks=seek_store,
            notices=user_notices,
            hub=hub,
            time=time,
        )
        user_changes = UserChanges(
            store=OperatorStore(database),
            accounts=accounts,
            notices=user_notices,
            removal=removal,
            games=games,
            hub=hub,
            bus=bus,
            heartbeat=heartbeat,
            time=time,
        )
        moderation = Moderation(
            database=database,
            accounts=accounts,
            games=games,
            chat=chat,
            tournaments=tournaments.states,
            on_change=user_changes.spread,
            hub=hub,
            bus=bus,
            heartbeat=heartbeat,
            limits=limits,
            time=time,
        )
        operator = Operator(
            store=OperatorStore(database),
            users=users,
            acts=moderation.acts,
            silencing=moderation.silencing,
            clubs=clubs,
            membership=membership,
            removal=removal,
            games=games,
            announcement=announcement,
            heartbeat=heartbeat,
            time=time,
        )
        cleanup = Cleanup(
            store=CleanupStore(database),
            games=games,
            presence=presence,
            heartbeat=heartbeat,
            time=time,
            guest_days=config.guest_days,
            chat_days=config.chat_days,
        )
        _add_gauges(metrics, presence, heartbeat, games, pool)

        # Everything is in place, so messages may arrive and timers may run.
        on_exit.push_async_callback(time.stop)
        on_exit.callback(puzzles.stop)
        bus.start()
        await presence.start()
        await tournaments.start()
        await walkouts.follow(notices, on_wait=seeks.withdraw_public)
        await moderation.start(notices)
        await InboxResults(store=inboxes.store, presence=presence, hub=hub, time=time).follow(notices)
        LostPushes(presence=presence, heartbeat=heartbeat, bus=bus, time=time).start()
        await indexing.start(notices)
        guarded.start()
        measuring.start()
        puzzles.start()
        clubs.start()
        studies.sweeper.start()
        studies.importing.start()
        await keeper.start()
        await user_changes.start()
        await operator.start()
        for service in unanswered, sync, games, game_feed, pauses, deadlines, seek_pool, cleanup, limits:
            service.start()
        yield Services(
            site=site,
            has_computer=pool is not None,
            time=time,
            heartbeat=heartbeat,
            presence=presence,
            limits=limits,
            metrics=metrics,
            accounts=accounts,
            bots=bots,
            games=games,
            starter=starter,
            watching=watching,
            notices=notices,
            history=history,
            game_files=game_files,
            explorer=explorer,
            chat=chat,
            blocking=blocking,
            following=following,
            hints=hints,
            engine_jobs=engine_jobs,
            analysis=analysis,
            reviews=reviews,
            studies=studies,
            puzzles=puzzles,
            sets=sets,
            lobby=lobby,
            seeks=seeks,
            rematches=rematches,
            activity=activity,
            tournaments=tournaments,
            moderation=moderation,
            user_notices=user_notices,
            inboxes=inboxes,
            inquiries=inquiries,
            clubs=clubs,
            removal=removal,
            guest_games=guest_games,
        )


def _add_gauges(
    metrics: Metrics, presence: Presence, heartbeat: Heartbeat, games: GameCache, pool: Pool | None
) -> None:
    metrics.gauge("sockets", "Open sockets.", lambda: presence.sockets)
    metrics.gauge("games", "Unfinished games in memory.", lambda: len(games.in_memory))
    metrics.gauge(
        "games_kept",
        "Games whose clocks run here.",
        lambda: sum(live.keeper == heartbeat.node for live in games.in_memory),
    )
    metrics.gauge("database_up", "1 while the database takes writes.", lambda: heartbeat.healthy)
    metrics.gauge("nodes", "Nodes running, with this one.", lambda: 1 + len(heartbeat.peers))
    metrics.gauge("polling", "1 while some node cannot be heard through Redis.", lambda: heartbeat.is_cut_off)
    metrics.gauge("engine_workers", "Engine workers that are ready.", lambda: len(pool.ready) if pool else 0)
    metrics.gauge("engine_queue", "Moves waiting for a worker.", lambda: pool.waiting[0] if pool else 0)
    metrics.gauge(
        "analysis_queue", "Analyses and reviews waiting for a worker.", lambda: pool.waiting[1] if pool else 0
    )


async def _leave_cluster(log: EventLog, heartbeat: Heartbeat, database: Database) -> None:
    watchdog = asyncio.get_running_loop().call_later(_STOP_TIMEOUT, database.abort_queries)
    try:
        async with asyncio.timeout(_STOP_TIMEOUT + 0.5):
            await log.flush()
            await heartbeat.leave()
    except TimeoutError:
        pass  # the next node to start will notice that this one has gone
    finally:
        watchdog.cancel()
