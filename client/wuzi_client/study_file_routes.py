"""The methods of `Rest` that take a file into a study, and give a study as one."""

from wuzi.protocol.study_files import StudyImport, StudyImported, StudyImports
from wuzi.rules import Rule
from wuzi_client.base_rest import BaseRest, path_of, read_json
from wuzi_client.wire import parse

# The server may wait for a worker, and then work for half a minute, before it answers.
_SECONDS = 300


class StudyFileRoutes(BaseRest):
    async def import_into_study(
        self,
        id: str,
        content: bytes,
        name: str = "",
        *,
        size: int | None = None,
        rule: Rule | None = None,
        rows_from_top: bool = False,
        encoding: str | None = None,
    ) -> StudyImported:
        """Each game of a file of any format, gzipped or not, becomes a chapter. `name` is the file's."""
        query = {
            "name": name,
            "size": size,
            "rule": rule,
            "rows_from_top": rows_from_top,
            "encoding": encoding,
        }
        response = await self._call("POST", path_of("studies", id, "import"), query, content, _SECONDS)
        return parse(StudyImported, read_json(response))

    async def study_imports(self, id: str) -> list[StudyImport]:
        """How far your imports into the study have come."""
        return (await self._get(StudyImports, path_of("studies", id, "import"))).items

    async def study_file(self, id: str, chapter: str | None = None) -> str:
        """The study, or one chapter of it, as SGF."""
        path = path_of("studies", id, "record")
        return (await self._call("GET", path, {"chapter": chapter}, seconds=_SECONDS)).text

    async def own_studies_file(self) -> str:
        """Every chapter of your own studies, as one SGF collection."""
        return (await self._call("GET", "/me/studies/record", seconds=_SECONDS)).text
