"""Studies as clients see them, and their names as they are kept."""

from typing import Any

from wuzi.protocol import studies as shapes
from wuzi.protocol.catalog import Range
from wuzi.protocol.errors import Rejection
from wuzi.protocol.studies import MAX_NAME, ChapterSummary, StudyCatalog, StudySummary, StudyView
from wuzi.rules import Opening, Rule
from wuzi.services.accounts.user_text import tidy
from wuzi.services.accounts.views import user_view
from wuzi.services.study.saved.access import Rights
from wuzi.store.studies.history import MAX_UNDO
from wuzi.store.studies.values import Chapter, Study


def catalog(file_bytes: int) -> StudyCatalog:
    return StudyCatalog(
        name_length=Range(min=1, max=MAX_NAME),
        description_length=Range(min=0, max=shapes.MAX_DESCRIPTION),
        comment_length=Range(min=0, max=shapes.MAX_COMMENT),
        label_length=Range(min=0, max=shapes.MAX_LABEL),
        studies=Range(min=0, max=shapes.MAX_STUDIES),
        chapters=Range(min=0, max=shapes.MAX_CHAPTERS),
        undo=Range(min=0, max=MAX_UNDO),
        file_bytes=Range(min=1, max=file_bytes),
    )


def checked_name(text: str) -> str:
    if not 1 <= len(name := tidy(text)) <= MAX_NAME:
        raise Rejection("invalid_study_name", f"A name has from 1 to {MAX_NAME} characters.")
    return name


def sharing_of(study: Study) -> shapes.Sharing:
    return "link" if study.by_link else "club" if study.club_id else "private"


def study_summary(study: Study) -> StudySummary:
    return StudySummary(**_summary(study))


def study_view(rights: Rights, chapters: list[Chapter]) -> StudyView:
    study = rights.study
    return StudyView(
        **_summary(study),
        version=study.version,
        description=study.description,
        editors=study.editors or "owner",
        may_edit=rights.may_edit,
        chapters=[*map(chapter_summary, chapters)],
    )


def chapter_summary(chapter: Chapter) -> ChapterSummary:
    return ChapterSummary(
        id=chapter.id,
        name=chapter.name,
        rule=Rule(chapter.rule),
        size=chapter.size,
        opening=Opening(chapter.opening),
        version=chapter.version,
        bytes=chapter.bytes,
    )


def _summary(study: Study) -> dict[str, Any]:
    return {
        "id": study.id,
        "name": study.name,
        "owner": user_view(study.owner),
        "sharing": sharing_of(study),
        "club": study.club_id,
        "club_name": study.club_name,
        "chapter_count": study.chapter_count,
        "bytes": study.bytes,
        "updated_at": study.updated_at,
    }
