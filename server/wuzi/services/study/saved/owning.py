"""Making a study, naming and sharing it, and deleting it."""

from dataclasses import dataclass

from wuzi.protocol.errors import Rejection
from wuzi.protocol.studies import MAX_STUDIES, NewStudy, StudyChanges
from wuzi.records.text import paragraphs
from wuzi.services.accounts.accounts import Identity
from wuzi.services.accounts.user_text import tidy
from wuzi.services.node.limits import Limits
from wuzi.services.node.time_source import TimeSource
from wuzi.services.study.saved.access import Rights, StudyAccess, check_version
from wuzi.services.study.saved.feed import StudyFeed
from wuzi.services.study.saved.sweeper import Sweeper
from wuzi.services.study.saved.views import checked_name, sharing_of
from wuzi.store.db.rows import User
from wuzi.store.studies.changes import StudyChange

_SHARING = {"sharing", "club", "editors"}


@dataclass(kw_only=True)
class Owning:
    access: StudyAccess
    feed: StudyFeed
    sweeper: Sweeper
    limits: Limits
    time: TimeSource

    async def make(self, user: User, form: NewStudy) -> str:
        """Gives its id. It is private."""
        name, description = checked_name(form.name), paragraphs(form.description)
        self.limits.study_acts.take(user.id)
        id = await self.access.store.make(user, name, description, self.time.now(), MAX_STUDIES)
        if id is None:
            raise Rejection("too_many_studies", f"You may have {MAX_STUDIES} studies. Delete one first.")
        return id

    async def change(self, user: User, id: str, form: StudyChanges) -> None:
        self.limits.study_acts.take(user.id)
        given, rights = form.model_fields_set, await self.access.rights(id, user)
        _check_may_change(rights, form)
        text = {"description": paragraphs(form.description)} if "description" in given else {}
        text |= {"name": checked_name(form.name)} if "name" in given else {}
        is_shared = form.sharing != "private" if "sharing" in given else rights.study.is_shared
        if is_shared and (text or given & {"sharing", "club"}):
            await self.access.chat.check_not_muted(user)
        async with self.access.changing(id, user) as (change, rights):
            _check_may_change(rights, form)
            check_version(change.study, form.version)
            if form.order:
                before = await change.order()
                await change.reorder(
                    [each for each in dict.fromkeys([*form.order, *before]) if each in before]
                )
            by_link = await _share(change, form) if given & _SHARING else change.study.by_link
            await change.touch(**text, by_link=by_link)
        self.feed.tell(id)

    async def withdraw_from_club(self, user: User, id: str) -> None:
        """A club's leader may do this to any study that is shared with the club."""
        self.limits.study_acts.take(user.id)
        async with self.access.changing(id, user) as (change, rights):
            if rights.role != "leader":
                rights.check_owns()
            await change.share_with(None, "owner")
            await change.touch()
        self.feed.tell(id)

    async def delete(self, caller: Identity, id: str, reason: str) -> None:
        """A moderator may delete any that is shared. That is audited, and its owner is told the `reason`."""
        self.limits.study_acts.take(caller.user.id)
        async with self.access.changing(id, caller.user) as (change, rights):
            if caller.is_moderator and change.study.is_shared and not rights.owns:
                await change.record_removal(caller.user, tidy(reason))
            else:
                rights.check_owns()
            await change.delete()
        self.feed.tell(id)
        self.sweeper.nudge()


def _check_may_change(rights: Rights, form: StudyChanges) -> None:
    """Editors may put the chapters in order."""
    if form.model_fields_set <= {"order", "version"}:
        rights.check_edits()
    else:
        rights.check_owns()


async def _share(change: StudyChange, form: StudyChanges) -> bool:
    """Says whether anybody with the link may read it now."""
    study, given = change.study, form.model_fields_set
    sharing = form.sharing if "sharing" in given else sharing_of(study)
    club = form.club if "club" in given or sharing != "club" else study.club_id
    if (sharing == "club") != (club is not None):
        raise Rejection("invalid_request", 'club: It goes with the sharing "club", which needs it.')
    if club is not None and await change.role_in(club, study.owner) is None:
        raise Rejection("not_member", "You can share a study only with a club that you are in.")
    editors = study.editors if club == study.club_id and "editors" not in given else form.editors
    await change.share_with(club, editors or "owner")
    return sharing == "link"
