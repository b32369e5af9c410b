import { useCallback } from "preact/hooks";
import { Ranks } from "../../leaderboard/Ranks";
import { currentForm } from "../../lobby/savedForm";
import type { ClubView } from "../../protocol.generated";
import { useFreshPages } from "../../ui/fresh";
import { api } from "../api";
import { useRuleChoice } from "../RuleChoice";
import { t } from "../texts";
import { useClubStamp } from "../useClub";

export function Ranking({ club: { id } }: { club: ClubView }) {
  const { rule, chooser } = useRuleChoice(currentForm().rule);
  const pages = useFreshPages(
    useCallback((cursor: string) => api.leaderboard(id, rule, cursor), [id, rule]),
    useClubStamp(),
  );
  return (
    <>
      <div class="filters">{chooser}</div>
      <Ranks pages={pages} empty={t("club.noRanks")} />
    </>
  );
}
