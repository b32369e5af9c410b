"""Importing a file into a study."""

from typing import Literal

from wuzi.protocol.studies import StudyView
from wuzi.protocol.views import View
from wuzi.records import Note

MAX_IMPORTS = 2

Stage = Literal["waiting", "reading", "storing"]


class StudyImport(View):
    """An import that is under way. `done` is the share of its `stage` that is, from 0 to 1."""

    name: str
    stage: Stage | str
    done: float


class StudyImports(View):
    items: list[StudyImport]


class StudyImported(View):
    """`chapters` are the ids of the new ones. `notes` say what was assumed or dropped in reading the file."""

    study: StudyView
    chapters: list[str]
    notes: list[Note]
