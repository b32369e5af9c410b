import { formatDate } from "../i18n";
import { t } from "./texts";
import "./chart.css";

const [WIDTH, HEIGHT] = [600, 100];

/** A rating before and after each of its `changes`, of which the newest comes first. */
export function RatingGraph({ changes }: { changes: { rating: number; change: number; at: number }[] }) {
  const oldestFirst = changes.toReversed();
  const [first, last] = [oldestFirst[0], oldestFirst.at(-1)];
  if (!first || !last) return <div class="chart" />;

  const ratings = [first.rating - first.change, ...oldestFirst.map(({ rating }) => rating)];
  const [low, high] = [Math.min(...ratings), Math.max(...ratings)];
  const points = ratings.map((rating, index) => {
    const height = high === low ? 0.5 : (rating - low) / (high - low);
    return `${(index / oldestFirst.length) * WIDTH},${HEIGHT * (0.95 - 0.9 * height)}`;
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
