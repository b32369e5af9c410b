import type { EvidenceMinimums, MeasureComparison } from "../protocol.generated";
import { figure } from "./figures";
import { t } from "./texts";

/** One measure: the player's figure beside their peers', each with the size of its sample. */
export function ComparisonCard(props: { comparison: MeasureComparison; minimums: EvidenceMinimums }) {
  const { measure, finding, player, games, peers, peer_count, usual } = props.comparison;
  return (
    <section class="card" aria-label={t(`evidence.${measure}`)}>
      <h2>{t(`evidence.${measure}`)}</h2>
      <p class={finding === "more_like_an_engine" ? "finding loss" : "finding"}>
        {t(`evidence.finding.${finding}`, { ...props.minimums })}
      </p>
      <dl>
        <Figure
          label={t("evidence.player")}
          value={figure(measure, player.value)}
          note={t("evidence.playerSample", { moves: player.moves, count: games })}
        />
        <Figure
          label={t("evidence.peers")}
          value={figure(measure, peers.value)}
          note={t("evidence.peersSample", { moves: peers.moves, count: peer_count })}
        />
        {usual && (
          <Figure
            label={t("evidence.usual")}
            value={t("evidence.range", { low: figure(measure, usual[0]), high: figure(measure, usual[1]) })}
            note={t("evidence.usualMeans")}
          />
        )}
      </dl>
      <p class="detail">{t(`evidence.${measure}.means`)}</p>
    </section>
  );
}

function Figure({ label, value, note }: { label: string; value: string; note: string }) {
  return (
    <div>
      <dt>{label}</dt>
      <dd class="figure">{value}</dd>
      <dd class="detail">{note}</dd>
    </div>
  );
}
