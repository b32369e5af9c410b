"""The methods of `Rest` for evidence of engine use. A director must name their `tournament`, by its id."""

from wuzi.protocol.evidence import Evidence
from wuzi.rules import Rule
from wuzi_client.base_rest import BaseRest, path_of, read_json
from wuzi_client.wire import given, parse


class EvidenceRoutes(BaseRest):
    async def ask_for_evidence(
        self, name: str, *, tournament: str | None = None, rule: Rule | None = None
    ) -> Evidence:
        """Have a player's recent games measured. Call `evidence` until its report's `status` is "done"."""
        body = given(tournament=tournament, rule=rule)
        return await self._post(Evidence, path_of("users", name, "evidence"), body)

    async def evidence(self, name: str, *, tournament: str | None = None) -> Evidence:
        """The latest report, or how far it has come. It is for a person to weigh, and is not proof."""
        response = await self._call("GET", path_of("users", name, "evidence"), {"tournament": tournament})
        return parse(Evidence, read_json(response))
