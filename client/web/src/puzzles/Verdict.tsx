import { errorText, failedWith, isPassing } from "../net/failure";
import { socket } from "../state/session";
import { RatingChange } from "../ui/users";
import { latestRating, ratingText } from "./rating";
import type { Solving } from "./solving";
import { t } from "./texts";
import { feedbackOn } from "./words";

const ICONS = { good: "M5 13l5 5 9-11", solved: "M5 13l5 5 9-11", bad: "M6 6l12 12M18 6L6 18" };

/** The goal at first, and then what became of the last move. Screen readers hear every change. */
export function Verdict({ solving, prompt }: { solving: Solving; prompt?: string }) {
  const line = solving.line.value;
  const error = solving.error.value;
  const { tone, title, text } = feedbackOn(solving.puzzle, line, prompt);
  const change = solving.standing.value.progress.rating_change;
  const rating = latestRating.value?.rating;
  const showsRating = solving.isJustRated.value && change !== null && rating;
  const icon = !error && (tone === "good" || tone === "solved" || tone === "bad") && ICONS[tone];
  // A new server compiles its engine first, and meanwhile answers everything but moves.
  const isSlow = failedWith(error, "offline") && socket.connected.value;
  return (
    <div class={`feedback ${error ? "refused" : tone}`} role="status">
      {icon && (
        <svg viewBox="0 0 24 24" aria-hidden="true">
          <path d={icon} />
        </svg>
      )}
      {error ? (
        <p>
          {isSlow ? t("solve.slow") : errorText(error)} {isPassing(error) && t("app.retrying")}
        </p>
      ) : (
        <div>
          {title && <strong>{title}</strong>}
          <p>{text}</p>
          {showsRating && (
            <p class="outcome">
              {t("solve.yourRating", { rating: ratingText(rating) })} <RatingChange change={change} />
              {rating.streak > 1 && ` · ${t("solve.streak", { count: rating.streak })}`}
            </p>
          )}
        </div>
      )}
      {line.sent && !error && (
        <p class="detail sending" aria-hidden="true">
          {t("solve.judging")}
        </p>
      )}
    </div>
  );
}
