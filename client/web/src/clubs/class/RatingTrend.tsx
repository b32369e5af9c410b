import { formatDate } from "../../i18n";
import type { PupilRating } from "../../protocol.generated";
import { t } from "../texts";

const [WIDTH, HEIGHT] = [80, 24];
// Without a least span, a wobble of a few points would look like a leap.
const LEAST_SPAN = 100;

/** A rating, and a small line of how it got there. */
export function RatingTrend({ rating }: { rating?: PupilRating }) {
  if (!rating) return <span class="detail">–</span>;
  const history = rating.history as [number, number][];
  const ratings = history.map(([, rating]) => rating);
  const [low, high] = [Math.min(...ratings), Math.max(...ratings)];
  const scale = HEIGHT / Math.max(high - low, LEAST_SPAN);
  const points = ratings.map((rating, index) => [
    ratings.length > 1 ? (index / (ratings.length - 1)) * WIDTH : WIDTH,
    HEIGHT / 2 - (rating - (low + high) / 2) * scale,
  ]);
  const [first, last] = [history[0], points.at(-1)];
  return (
    <span class="trend">
      {`${rating.rating}${rating.provisional ? "?" : ""}`}
      {first && last && (
        <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} role="img">
          <title>{t("class.trend", { from: first[1], date: formatDate(first[0]), low, high })}</title>
          <polyline points={points.join(" ")} />
          <circle cx={last[0]} cy={last[1]} r="2.5" />
        </svg>
      )}
    </span>
  );
}
