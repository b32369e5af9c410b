import { evidencePath } from "../../evidence/path";
import type { TournamentView } from "../../protocol.generated";
import { Dialog } from "../../ui/Dialog";
import { useLongList } from "../../ui/longList";
import { nameOf } from "../../ui/users";
import { t } from "../texts";

/** The players in the order of the standings, each leading to the evidence about them. */
export function EvidenceDialog({ view, onClose }: { view: TournamentView; onClose(): void }) {
  const { shown, finder, more } = useLongList(view.standings, ({ name }) => [name]);
  return (
    <Dialog title={t("direct.evidence")} onClose={onClose}>
      <p class="detail">{t("direct.evidenceMeans")}</p>
      {finder}
      <ul class="rows entrants">
        {shown.map((player) => (
          <li key={player.id}>
            <a href={evidencePath(player.name, view.id)} dir="auto">
              {nameOf(player)}
            </a>
          </li>
        ))}
      </ul>
      {more}
    </Dialog>
  );
}
