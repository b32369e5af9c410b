"""The feature's parts, put together."""

from wuzi.protocol import homework as shapes
from wuzi.protocol.catalog import Range
from wuzi.protocol.homework import SetCatalog
from wuzi.runners.pool import Pool
from wuzi.services.node.limits import Limits
from wuzi.services.node.long_work import LongWork
from wuzi.services.node.time_source import TimeSource
from wuzi.services.play.fair_play import FairPlay
from wuzi.services.puzzles.puzzles import Puzzles
from wuzi.services.puzzles.sets.access import SetAccess
from wuzi.services.puzzles.sets.adding import Adding
from wuzi.services.puzzles.sets.browsing import SetBrowsing
from wuzi.services.puzzles.sets.checking import Checking
from wuzi.services.puzzles.sets.editing import Editing
from wuzi.services.social.chat import Chat
from wuzi.store.db.database import Database
from wuzi.store.puzzle_sets import SetStore

CATALOG = SetCatalog(
    title_length=Range(min=1, max=shapes.MAX_TITLE),
    description_length=Range(min=0, max=shapes.MAX_DESCRIPTION),
    name_length=Range(min=0, max=shapes.MAX_ENTRY_NAME),
    comment_length=Range(min=0, max=shapes.MAX_COMMENT),
    entries=Range(min=0, max=shapes.MAX_ENTRIES),
    sets=Range(min=0, max=shapes.MAX_SETS),
    stones=Range(min=1, max=shapes.MAX_STONES),
    due_days=Range(min=0, max=shapes.MAX_DUE_DAYS),
)


class Sets:
    def __init__(
        self,
        *,
        database: Database,
        puzzles: Puzzles,
        pool: Pool | None,
        fair_play: FairPlay,
        work: LongWork,
        chat: Chat,
        limits: Limits,
        time: TimeSource,
    ) -> None:
        store = SetStore(database)
        access = SetAccess(store=store, limits=limits, time=time)
        checking = Checking(store=store, pool=pool, fair_play=fair_play, time=time)
        self.browsing = SetBrowsing(
            access=access, store=store, checking=checking, showing=puzzles.showing, pool=pool
        )
        self.editing = Editing(
            access=access, store=store, checking=checking, pool=pool, chat=chat, limits=limits, time=time
        )
        self.adding = Adding(
            access=access,
            checking=checking,
            library=puzzles.library,
            showing=puzzles.showing,
            pool=pool,
            fair_play=fair_play,
            work=work,
            chat=chat,
            limits=limits,
        )
