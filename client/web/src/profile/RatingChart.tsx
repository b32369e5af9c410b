import { useCallback } from "preact/hooks";
import { formatDate } from "../i18n";
import { rest } from "../net/rest";
import type { Rule } from "../protocol.generated";
import { useLoaded } from "../ui/hooks";
import { t } from "./texts";

const [WIDTH, HEIGHT] = [600, 100];

/** The rating before and after each of the latest 200 rated games. */
export function RatingChart({ name, rule }: { name: string; rule: Rule }) {
  const { value: page } = useLoaded(useCallback(() => rest.ratings(name, rule), [name, rule]));
  const games = page?.items.toReversed() ?? [];
  const [first, last] = [games[0], games.at(-1)];
  if (!first || !last) return <div class="chart" />;

  const ratings = [first.rating - first.change, ...games.map((game) => game.rating)];
  const [low, high] = [Math.min(...ratings), Math.max(...ratings)];
  const points = ratings.map((rating, index) => {
    const height = high === low ? 0.5 : (rating - low) / (high - low);
    return `${(index / games.length) * WIDTH},${HEIGHT * (0.95 - 0.9 * height)}`;
  });
  const label = t("profile.chart", { from: ratings[0] ?? 0, to: last.rating, low, high });
  return (
    <div class="chart detail" role="img" aria-label={label}>
      <div class="scale">
        <span>{high}</span>
        <span>{low}</span>
      </div>
      <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} preserveAspectRatio="none" aria-hidden="true">
        <polygon points={`0,${HEIGHT} ${points.join(" ")} ${WIDTH},${HEIGHT}`} />
        <polyline points={points.join(" ")} />
      </svg>
      <div class="dates">
        <span>{formatDate(first.at)}</span>
        <span>{formatDate(last.at)}</span>
      </div>
    </div>
  );
}
