import { useCallback } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { Board } from "../board/Board";
import { stonesOf } from "../board/stones";
import { hasText, t } from "../i18n";
import { errorText } from "../net/failure";
import { call } from "../net/rest";
import type { DailyPuzzle as Puzzle } from "../protocol.generated";
import { catalog } from "../state/catalog";
import { notify } from "../state/notices";
import { me } from "../state/session";
import { useFresh, useTicks } from "../ui/fresh";
import { StoneIcon } from "../ui/StoneIcon";

const PATH = "/puzzles/daily";
const DAY = 86_400_000;

/** The first move is made here, and judged on the puzzle's own screen. */
export function DailyPuzzle() {
  const { route } = useLocation();
  // Its progress is the user's own, so it waits for the session, and follows a change of user.
  const user = me.value?.id;
  const load = useCallback(async () => (user ? call<Puzzle>(PATH) : null), [user]);
  useTicks(60_000);
  const { value: puzzle, error } = useFresh(load, Math.floor(Date.now() / DAY));
  const setup = puzzle?.position.setup;
  const stones = setup ? stonesOf(setup.moves, setup) : [];
  const [first, second] =
    setup?.first === "white" ? (["white", "black"] as const) : (["black", "white"] as const);
  const color = (setup?.moves.length ?? 0) % 2 ? second : first;
  const goal = `daily.${puzzle?.goal}`;

  function play(point: string): void {
    if (puzzle?.forbidden.includes(point)) notify(t("daily.foul"));
    else route(`${PATH}?move=${point}`);
  }

  return (
    <section class="card daily">
      <div class="heading">
        <h2>
          <a href={PATH}>{t("daily.title")}</a>
        </h2>
        <a href="/puzzles" aria-label={t("daily.morePuzzles")}>
          {t("daily.more")}
        </a>
      </div>
      <Board
        size={puzzle?.position.size ?? catalog().defaults.size}
        stones={stones}
        lastMove={setup?.moves.at(-1)}
        crossed={puzzle?.forbidden}
        placing={puzzle ? color : undefined}
        onPlace={play}
      />
      <div class="caption">
        {puzzle ? (
          <>
            <strong>
              <StoneIcon color={color} /> {t("daily.toPlay", { color: t(`color.${color}`) })}
              <span class="detail">{t(`rule.${puzzle.position.rule}`)}</span>
              {puzzle.progress.solved && <span class="badge">{t("daily.solved")}</span>}
            </strong>
            <p class="detail">{hasText(goal) && t(goal)}</p>
          </>
        ) : (
          <p class="detail">{error ? errorText(error) : null}</p>
        )}
      </div>
    </section>
  );
}
