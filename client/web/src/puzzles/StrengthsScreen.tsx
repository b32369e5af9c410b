import { useCallback } from "preact/hooks";
import { formatDate } from "../i18n";
import { RatingGraph } from "../profile/RatingGraph";
import type { PuzzleCatalog, RecentPuzzle } from "../protocol.generated";
import { useLoaded, useTitle } from "../ui/hooks";
import { Placeholder } from "../ui/loading";
import { RatingChange } from "../ui/users";
import { api } from "./api";
import { Figure, GuestNote, NeedsPuzzles, PuzzleTabs } from "./Frame";
import { ratingText } from "./rating";
import { ENOUGH, type Row, rowsOf } from "./strengths";
import { practicePath } from "./Terms";
import { t } from "./texts";
import { goalName, themeName, themeText } from "./words";

export function StrengthsScreen() {
  return <NeedsPuzzles>{(offer) => <Strengths offer={offer} />}</NeedsPuzzles>;
}

function Strengths({ offer }: { offer: PuzzleCatalog }) {
  useTitle(t("puzzles.strengths"));
  const { value: record, error } = useLoaded(useCallback(() => api.record(), []));
  if (!record) return <Placeholder error={error} />;
  const { tried, solved, recent } = record;
  const changes = recent.map(({ rating_after, rating_change, at }) => ({
    rating: rating_after,
    change: rating_change,
    at,
  }));
  return (
    <section class="card page puzzle-page">
      <PuzzleTabs current="strengths" />
      <div class="heading">
        <h1>{t("strengths.title")}</h1>
        <a class="button primary" href="/puzzles">
          {t(tried ? "solve.next" : "strengths.begin")}
        </a>
      </div>
      <dl class="figures">
        <Figure name={t("strengths.rating")}>{ratingText(record)}</Figure>
        <Figure name={t("strengths.firstTry")}>{`${solved} / ${tried}`}</Figure>
        <Figure name={t("strengths.streak")}>{record.streak}</Figure>
        <Figure name={t("strengths.bestStreak")}>{record.best_streak}</Figure>
      </dl>
      <p class="detail">
        {t(tried ? "strengths.counts" : "strengths.none")} {record.provisional && t("strengths.provisional")}
      </p>
      <GuestNote />
      {recent.length > 1 && <RatingGraph changes={changes} />}
      <h2>{t("strengths.byTheme")}</h2>
      {record.themes.some((theme) => theme.tried >= ENOUGH) && (
        <p class="detail">{t("strengths.explained")}</p>
      )}
      <ul class="strengths">
        {rowsOf(offer.themes, record.themes).map((row) => (
          <Strength key={row.id} row={row} kind="theme" />
        ))}
      </ul>
      <h2>{t("strengths.byGoal")}</h2>
      <ul class="strengths">
        {rowsOf(offer.goals, record.goals).map((row) => (
          <Strength key={row.id} row={row} kind="goal" />
        ))}
      </ul>
      {recent.length > 0 && <Recent puzzles={recent} />}
    </section>
  );
}

function Strength({ row, kind }: { row: Row; kind: "theme" | "goal" }) {
  const { id, tried, solved, performance, mark } = row;
  const name = kind === "theme" ? themeName(id) : goalName(id);
  return (
    <li class={mark}>
      <div>
        <strong>{name}</strong> {mark && <span class="badge">{t(`strengths.${mark}`)}</span>}
        {kind === "theme" && <p class="detail">{themeText(id)}</p>}
      </div>
      {tried > 0 && (
        <div class="score detail">
          <span class="meter">
            <span style={{ width: `${(100 * solved) / tried}%` }} />
          </span>
          {t(tried < ENOUGH ? "strengths.count" : "strengths.score", { solved, tried, performance })}
        </div>
      )}
      <a
        class={mark === "weak" ? "button primary" : "button"}
        href={practicePath(kind === "theme" ? { theme: id } : { goal: id })}
        aria-label={`${t("strengths.practice")}: ${name}`}
      >
        {t("strengths.practice")}
      </a>
    </li>
  );
}

function Recent({ puzzles }: { puzzles: RecentPuzzle[] }) {
  return (
    <>
      <h2>{t("strengths.recent")}</h2>
      <ul class="recent">
        {puzzles.map(({ id, goal, rule, rating, solved, rating_change, at }) => (
          <li key={id}>
            <a href={`/puzzles/${id}`}>
              <div>
                <strong>{goalName(goal)}</strong>
                <p class="detail">
                  {[t(`rule.${rule}`), t("solve.puzzleRating", { rating }), formatDate(at)].join(" · ")}
                </p>
              </div>
              <span>
                {t(solved ? "strengths.solved" : "strengths.missed")} <RatingChange change={rating_change} />
              </span>
            </a>
          </li>
        ))}
      </ul>
    </>
  );
}
