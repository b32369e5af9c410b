"""The feature's parts, put together."""

from collections.abc import Awaitable, Callable

from wuzi.protocol import clubs as shapes
from wuzi.protocol.catalog import Range
from wuzi.protocol.clubs import ClubCatalog, ClubEntries, WholeClub
from wuzi.services.accounts.accounts import Accounts
from wuzi.services.clubs.access import Access
from wuzi.services.clubs.browsing import ClubBrowsing
from wuzi.services.clubs.chat import ClubChat
from wuzi.services.clubs.enrolling import Enrolling
from wuzi.services.clubs.founding import Founding
from wuzi.services.clubs.homework import ClubHomework
from wuzi.services.clubs.homework_table import HomeworkTables
from wuzi.services.clubs.members import Members
from wuzi.services.clubs.passwords import Passwords
from wuzi.services.clubs.progress import ClassProgress
from wuzi.services.clubs.pupil_accounts import PupilAccounts
from wuzi.services.history.history import History
from wuzi.services.node.hub import Hub
from wuzi.services.node.limits import Limits
from wuzi.services.node.presence import Presence
from wuzi.services.node.time_source import TimeSource
from wuzi.services.puzzles.sets.browsing import SetBrowsing
from wuzi.services.social.chat import Chat
from wuzi.services.tournaments.tournaments import Tournaments
from wuzi.store.chat import RoomStore
from wuzi.store.clubs.changes import ClubStore
from wuzi.store.clubs.homework import HomeworkStore
from wuzi.store.clubs.lists import ClubLists
from wuzi.store.clubs.pupils import PupilStore
from wuzi.store.db.database import Database
from wuzi.store.db.rows import User
from wuzi.store.games import GameStore
from wuzi.store.membership import MembershipStore

CATALOG = ClubCatalog(
    name_length=Range(min=1, max=shapes.MAX_NAME),
    description_length=Range(min=0, max=shapes.MAX_DESCRIPTION),
    real_name_length=Range(min=0, max=shapes.MAX_REAL_NAME),
    members=Range(min=1, max=shapes.MAX_MEMBERS),
    pupils=Range(min=0, max=shapes.MAX_PUPILS),
    list_bytes=Range(min=1, max=shapes.MAX_LIST_BYTES),
)


class Clubs:
    """`erase` deletes an account."""

    def __init__(
        self,
        *,
        database: Database,
        accounts: Accounts,
        erase: Callable[[User], Awaitable[None]],
        history: History,
        tournaments: Tournaments,
        sets: SetBrowsing,
        chat: Chat,
        presence: Presence,
        hub: Hub,
        limits: Limits,
        time: TimeSource,
    ) -> None:
        store, lists, pupils = ClubStore(database), ClubLists(database), PupilStore(database)
        membership, entering = MembershipStore(database), tournaments.club_entering
        access = Access(store=store, lists=lists, membership=membership, hub=hub, limits=limits, time=time)
        self.access, self._lists, self._entering = access, lists, entering

        passwords = Passwords(accounts=accounts, limits=limits)
        self.enrolling = Enrolling(
            access=access, store=pupils, passwords=passwords, chat=chat, limits=limits, time=time
        )
        self.pupils = PupilAccounts(
            access=access, store=pupils, accounts=accounts, passwords=passwords, erase=erase
        )
        self.progress = ClassProgress(
            access=access, store=pupils, presence=presence, limits=limits, time=time
        )

        self.members = Members(
            access=access, lists=lists, membership=membership, entering=entering, limits=limits
        )
        self.founding = Founding(
            access=access,
            store=store,
            membership=membership,
            members=self.members,
            pupils=self.pupils,
            entering=entering,
            chat=chat,
            limits=limits,
            time=time,
        )
        self.browsing = ClubBrowsing(
            access=access,
            lists=lists,
            membership=membership,
            pupils=pupils,
            game_store=GameStore(database),
            history=history,
            tournament_browsing=tournaments.browsing,
            presence=presence,
            time=time,
        )
        homework = HomeworkStore(database)
        self.homework = ClubHomework(
            access=access, store=homework, sets=sets, chat=chat, limits=limits, time=time
        )
        self.homework_tables = HomeworkTables(homework=self.homework, store=homework, limits=limits)
        self.chat = ClubChat(
            access=access, store=RoomStore.of_clubs(database), chat=chat, hub=hub, limits=limits, time=time
        )

    def start(self) -> None:
        self.progress.start()

    async def enter(self, leader: User, id: str, tournament_id: str, form: WholeClub) -> ClubEntries:
        await self.access.as_leader(id, leader)
        members = await self._lists.members(id, role=None if form.leaders else "member")
        users = [member.user for member in members if not member.banned]
        return await self._entering.enter(leader, tournament_id, id, users)
