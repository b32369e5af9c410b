import { useState } from "preact/hooks";
import { linkTo } from "../analysis/link";
import type { PuzzleView } from "../protocol.generated";
import { Dialog } from "../ui/Dialog";
import { ShareLink } from "../ui/ShareLink";
import { AddToSet } from "./sets/AddToSet";
import { t } from "./texts";

/** What else can be done with a puzzle. `moves` is given once the user has seen it through. */
export function Extras({ puzzle, moves }: { puzzle: PuzzleView; moves?: string[] }) {
  const [isSharing, setSharing] = useState(false);
  const { position, game } = puzzle;
  const setup = { ...position.setup, moves: [...position.setup.moves, ...(moves ?? [])] };
  // A copy would give the solution away.
  const isAtStake = puzzle.rated || puzzle.source === "set";
  return (
    <div class="buttons">
      {moves && (
        <a class="button" href={linkTo({ ...position, setup })}>
          {t("game.analyze")}
        </a>
      )}
      {moves && game && (
        <a class="button" href={`/game/${game}`}>
          {t("mistakes.game")}
        </a>
      )}
      <button type="button" onClick={() => setSharing(true)}>
        {t("solve.share")}
      </button>
      {puzzle.source !== "lesson" && (moves || !isAtStake) && <AddToSet puzzle={puzzle.id} />}
      {isSharing && (
        <Dialog title={t("solve.shareTitle")} onClose={() => setSharing(false)}>
          <p>{t("solve.shareText")}</p>
          <ShareLink label={t("solve.link")} link={`${location.origin}/puzzles/${puzzle.id}`} />
        </Dialog>
      )}
    </div>
  );
}
