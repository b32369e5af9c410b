"""The feature's parts, put together."""

from wuzi.services.history.game_files import GameFiles
from wuzi.services.node.bus import Bus
from wuzi.services.node.heartbeat import Heartbeat
from wuzi.services.node.hub import Hub
from wuzi.services.node.limits import Limits
from wuzi.services.node.long_work import LongWork
from wuzi.services.node.time_source import TimeSource
from wuzi.services.social.chat import Chat
from wuzi.services.study.bases import Bases
from wuzi.services.study.saved.access import StudyAccess
from wuzi.services.study.saved.browsing import Browsing
from wuzi.services.study.saved.chapters import Chapters
from wuzi.services.study.saved.editing import Editing
from wuzi.services.study.saved.exporting import Exporting
from wuzi.services.study.saved.feed import StudyFeed
from wuzi.services.study.saved.importing import Importing
from wuzi.services.study.saved.meter import Meter
from wuzi.services.study.saved.owning import Owning
from wuzi.services.study.saved.quota import Quota
from wuzi.services.study.saved.sweeper import Sweeper
from wuzi.store.db.database import Database
from wuzi.store.membership import MembershipStore
from wuzi.store.studies.changes import StudyStore
from wuzi.store.studies.lists import StudyLists
from wuzi.store.study_imports import ImportStore


class Studies:
    def __init__(
        self,
        *,
        database: Database,
        bases: Bases,
        game_files: GameFiles,
        work: LongWork,
        chat: Chat,
        hub: Hub,
        bus: Bus,
        heartbeat: Heartbeat,
        limits: Limits,
        time: TimeSource,
    ) -> None:
        store, lists = StudyStore(database), StudyLists(database)
        self.access = access = StudyAccess(store=store, lists=lists, chat=chat, time=time)
        self.quota = quota = Quota(lists, limits.settings, time)
        meter = Meter(limits.study_views)
        self.sweeper = sweeper = Sweeper(store, heartbeat, time)
        self.feed = feed = StudyFeed(
            access=access, membership=MembershipStore(database), hub=hub, bus=bus, limits=limits, time=time
        )
        self.browsing = Browsing(access=access, lists=lists, bases=bases, quota=quota, meter=meter)
        self.owning = Owning(access=access, feed=feed, sweeper=sweeper, limits=limits, time=time)
        self.chapters = Chapters(
            access=access,
            quota=quota,
            feed=feed,
            sweeper=sweeper,
            game_files=game_files,
            work=work,
            limits=limits,
        )
        self.editing = Editing(access=access, bases=bases, quota=quota, meter=meter, feed=feed, limits=limits)
        self.importing = Importing(
            store=ImportStore(database),
            access=access,
            chapters=self.chapters,
            work=work,
            heartbeat=heartbeat,
            limits=limits,
            time=time,
        )
        self.exporting = Exporting(browsing=self.browsing, lists=lists, bases=bases, work=work, limits=limits)
