import type { ComponentChildren } from "preact";
import { useCallback, useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { Diagram } from "../board/Drawing";
import { language } from "../i18n";
import { errorText, failedWith, isPassing } from "../net/failure";
import type { PuzzleCatalog, PuzzleView } from "../protocol.generated";
import { catalog } from "../state/catalog";
import { preferences } from "../state/preferences";
import { useLoaded, useTitle } from "../ui/hooks";
import { api } from "./api";
import { ChoiceFields } from "./ChoiceFields";
import { choices, choicesIn, choose, FIRST_PUZZLES, offered, queryFor } from "./choices";
import { Figure, GuestNote, NeedsPuzzles, PuzzleTabs } from "./Frame";
import { nextPuzzle, unfinishedPuzzle } from "./next";
import { ratingText, useOwnRating } from "./rating";
import { Solver } from "./Solver";
import { t } from "./texts";

const FROM_MISTAKES = "?from=mistakes";
/** A little above where everybody starts, so that solving the puzzle of the day does not pass it. */
const SEEMS_NEW_BELOW = 1600;

/** `id` is a puzzle's, or `daily`. Without it, this finds the next puzzle and takes on its address. */
export function PuzzleScreen({ id }: { id?: string }) {
  return <NeedsPuzzles>{(offer, user) => <Puzzle id={id} offer={offer} user={user} />}</NeedsPuzzles>;
}

function usePuzzle(
  id: string | undefined,
  wanted: string,
  user: number,
): { value?: PuzzleView; error?: unknown } {
  const { route, query } = useLocation();
  const found = useRef<PuzzleView | undefined>(undefined);
  // A link that names a kind of puzzle wants a new one, even after its query has left the address.
  const asksForNew = useRef(false);
  asksForNew.current = !id && (asksForNew.current || Object.keys(query).length > 0);
  const asked = id ? "" : wanted;
  const loaded = useLoaded(
    useCallback(async () => {
      if (id) return id === "daily" ? api.daily() : api.puzzle(id);
      return (!asksForNew.current && (await unfinishedPuzzle(user))) || nextPuzzle(user, asked);
    }, [id, asked, user]),
  );
  const next = id ? undefined : loaded.value;
  // biome-ignore lint/correctness/useExhaustiveDependencies: it acts once for each puzzle that is found
  useLayoutEffect(() => {
    if (!next) return;
    found.current = next;
    route(`/puzzles/${next.id}${query.from === "mistakes" ? FROM_MISTAKES : ""}`, true);
  }, [next]);
  if (found.current?.id !== id) found.current = undefined;
  if (!id) return { error: loaded.error };
  return found.current ? { value: found.current } : loaded;
}

function Puzzle({ id, offer, user }: { id?: string; offer: PuzzleCatalog; user: number }) {
  const { path, query, route } = useLocation();
  const isMistake = query.from === "mistakes";
  const linked = id ? undefined : choicesIn(query);
  const wanted = isMistake ? "mistakes=true" : queryFor(offered({ ...choices.value, ...linked }, offer));
  const { value: puzzle, error } = usePuzzle(id, wanted, user);
  const rating = useOwnRating(user);
  const isDaily = id === "daily" || !!id?.startsWith("daily-");
  const tab = isMistake ? "mistakes" : isDaily ? "daily" : "solve";
  useTitle(t(tab === "solve" ? "puzzles.title" : `puzzles.${tab}`));

  // A link's choices and its first move are used once, and leave the address so that a reload has neither.
  const isUsed = !!linked || (!!query.move && !!puzzle);
  // biome-ignore lint/correctness/useExhaustiveDependencies: it acts once, on arrival
  useEffect(() => {
    if (!isUsed) return;
    if (linked) choose(linked);
    route(path, true);
  }, [isUsed]);

  const side = (
    <>
      <PuzzleTabs current={tab} />
      <dl class="figures">
        <Figure name={t("strengths.rating")}>{rating ? ratingText(rating) : "–"}</Figure>
        <Figure name={t("strengths.streak")}>{rating?.streak ?? "–"}</Figure>
      </dl>
      {tab === "solve" && <ChoiceFields catalog={offer} />}
      <GuestNote />
    </>
  );
  if (!puzzle) return <Waiting error={error} isMistake={isMistake} side={side} />;
  // Everybody starts at a rating that a beginner cannot solve at.
  const mayBeNew =
    tab === "solve" &&
    rating?.provisional &&
    rating.rating < SEEMS_NEW_BELOW &&
    choices.value.difficulty === 0;
  return (
    <Solver
      puzzle={puzzle}
      heading={isDaily && <p class="detail">{dailyTitle(puzzle.id)}</p>}
      note={
        mayBeNew && (
          <p class="detail newcomer">
            {t("solve.newcomer")} <a href="/learn">{t("solve.toLessons")}</a>{" "}
            <a href={FIRST_PUZZLES}>{t("solve.toEasiest")}</a>
          </p>
        )
      }
      next={{ label: t("solve.next"), href: `/puzzles${isMistake ? FROM_MISTAKES : ""}` }}
      firstMove={query.move}
      side={side}
    />
  );
}

function dailyTitle(id: string): string {
  const day = new Date(id.replace("daily-", ""));
  const date = day.toLocaleDateString(language.value, { dateStyle: "long", timeZone: "UTC" });
  return `${t("puzzles.daily")} · ${date}`;
}

/** An empty board in the puzzle's place, so that nothing jumps when it arrives. */
function Waiting({
  error,
  isMistake,
  side,
}: {
  error: unknown;
  isMistake: boolean;
  side: ComponentChildren;
}) {
  const isNoneLeft = failedWith(error, "no_puzzle_left");
  return (
    <div class={isNoneLeft ? "game solver with-side none-left" : "game solver with-side"}>
      <div class="board-area">
        <Diagram size={catalog().defaults.size} stones={[]} coordinates={preferences.value.coordinates} />
      </div>
      <section class="card panel">
        {error ? (
          <div role="alert" class="stack">
            <h1>{isNoneLeft && isMistake ? t("mistakes.allSolved") : errorText(error)}</h1>
            {isPassing(error) && <p class="waiting">{t("app.retrying")}</p>}
            {isNoneLeft && !isMistake && <p>{t("choose.widen")}</p>}
          </div>
        ) : (
          <p class="empty loading">{t("app.loading")}</p>
        )}
      </section>
      <aside class="card side">{side}</aside>
    </div>
  );
}
