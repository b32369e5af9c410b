import { useCallback, useEffect, useState } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { BoardTools } from "../game/BoardTools";
import { t } from "../i18n";
import { computerLevels } from "../lobby/state";
import { errorText } from "../net/failure";
import { rest } from "../net/rest";
import { AddToSet } from "../puzzles/sets/AddToSet";
import { showError } from "../state/notices";
import { useLoaded, useTitle } from "../ui/hooks";
import { Placeholder } from "../ui/loading";
import { AnalysisBoard } from "./AnalysisBoard";
import { isHelpBarred } from "./barred";
import { ContinueDialog } from "./ContinueDialog";
import type { StartingPoint } from "./continuing";
import { FoulNotice } from "./FoulNotice";
import { GameInfo } from "./GameInfo";
import { GameMenu } from "./GameMenu";
import { workspace as current, isNotKept } from "./keeping";
import { titleOf } from "./names";
import { PositionEditor } from "./PositionEditor";
import { PositionPanels } from "./PositionPanels";
import { ReviewPanel } from "./ReviewPanel";
import { barsEngine, hasSlowGame } from "./slowGame";
import { openLink } from "./sources";
import { endOf, type TreeNode } from "./tree";
import { useAnalysis } from "./useAnalysis";
import { useArrowKeys } from "./useArrowKeys";
import { useReview } from "./useReview";
import { DeleteMove, Variations } from "./Variations";
import type { Workspace } from "./workspace";
import "./analysis.css";
import "./layout.css";

export function AnalysisScreen() {
  const { url, query, route } = useLocation();
  const search = url.split("?")[1] ?? "";
  const { value: isOpen, error } = useLoaded(useCallback(() => openLink(search), [search]));
  const workspace = current.value;
  const wantsReview = "review" in query;
  useTitle(titleOf(workspace?.game.value.info.value ?? {}) || t("analysis.title"));

  useEffect(() => {
    if (isOpen === false) route("/analysis", true);
    if (isOpen && wantsReview) current.peek()?.game.peek().reviewAsPlayed();
  }, [isOpen, wantsReview, route]);

  // The move then leaves the address, so that a reload keeps the place that the user has reached since.
  useEffect(() => {
    const { move, ...others } = query;
    if (!isOpen || move === undefined) return;
    current.peek()?.game.peek().goToPly(Number(move));
    route(`/analysis?${new URLSearchParams(others)}`, true);
  }, [isOpen, query, route]);

  if (!workspace || (search && !isOpen)) return <Placeholder error={error} />;
  const draft = workspace.draft.value;
  if (!draft) return <AnalysisView workspace={workspace} />;
  return (
    <PositionEditor
      draft={draft}
      onChange={(changed) => {
        workspace.draft.value = changed;
      }}
    />
  );
}

function AnalysisView({ workspace }: { workspace: Workspace }) {
  const game = workspace.game.value;
  const position = game.position.value;
  const { value: positionView, error: positionError } = useLoaded(
    useCallback(() => rest.position(position), [position]),
  );
  const { foreign_rule, fouls } = game.info.value;
  const foul = positionView?.foul;
  // After a foul that must be claimed, the opponent may also let it pass.
  const isOver = !!positionView?.verdict || (!!foul && fouls !== "claim");
  const { isLive, games } = workspace.contents;
  const isBarred = isHelpBarred.value || (!!isLive && !!games[0]?.rated && !hasSlowGame(workspace));
  const hasEngine = computerLevels.value.length > 0 && !isBarred && !barsEngine(workspace) && !foreign_rule;
  const engine = useAnalysis(position, hasEngine && !!positionView?.next && !foul);
  const review = useReview(game, hasEngine);
  const [continuing, setContinuing] = useState<StartingPoint>();
  useArrowKeys();
  const gameEnd = endOf(game.root);
  const lineEnd = game.line.value.at(-1) ?? gameEnd;

  function reviewButton(end: TreeNode, label: string) {
    const isAsked = game.reviewed.value === end;
    if (isAsked && review.finished) return null;
    function begin(): void {
      if (isAsked) review.retry();
      game.reviewed.value = end;
    }
    return (
      <button type="button" disabled={!end.parent} onClick={begin}>
        {label}
      </button>
    );
  }

  async function play(point: string): Promise<void> {
    const { current } = game;
    // A typed point may be taken or off the board, so ask the server before adding the move.
    const setup = { ...position.setup, moves: [...position.setup.moves, point] };
    await rest.position({ ...position, setup });
    if (game.current === current) game.play(point);
  }

  return (
    <div class="game analysis">
      <AnalysisBoard
        game={game}
        positionView={positionView}
        isOver={isOver}
        engine={engine}
        judgment={review.finished?.judgments.get(game.current)}
        onPlace={(point) => game.play(point)}
      />
      <div class="column">
        <section class="card side">
          <GameInfo workspace={workspace} />
          {isNotKept.value && (
            <p class="offer" role="status">
              {t("analysis.notKept")}
            </p>
          )}
          {review.progress !== undefined && (
            <label>
              <span role="status">
                {review.place ? t("review.queued", { place: review.place }) : t("review.working")}
              </span>
              <progress value={review.progress} />
            </label>
          )}
          {!!review.error && (
            <p class="loss" role="alert">
              {errorText(review.error)}
            </p>
          )}
          {review.finished && (
            <ReviewPanel
              game={game}
              finished={review.finished}
              onRetry={(node) => setContinuing({ node, isDecided: true })}
            />
          )}
          {hasEngine && review.progress === undefined && (
            <div class="buttons review-buttons">
              {reviewButton(gameEnd, t("game.review"))}
              {lineEnd !== gameEnd && reviewButton(lineEnd, t("review.variation"))}
            </div>
          )}
          <Variations game={game} judgments={review.finished?.judgments} />
          <GameMenu workspace={workspace} />
        </section>
        <section class="card panel">
          {isBarred && <p class="detail">{t("error.rated_game_running")}</p>}
          {barsEngine(workspace) && <p class="detail">{t("analysis.slowGame")}</p>}
          {!!positionError && (
            <p class="loss" role="alert">
              {errorText(positionError)}
            </p>
          )}
          {foul && game.current !== review.finished?.nodes.at(-1) && <FoulNotice game={game} foul={foul} />}
          {!isBarred && !foul && (
            <PositionPanels
              position={position}
              engine={hasEngine ? engine : undefined}
              onPlay={(moves) => game.play(...moves.map((move) => (move === "pass" ? null : move)))}
            />
          )}
          <div class="buttons position-buttons">
            <button
              type="button"
              disabled={isOver}
              onClick={() => setContinuing({ node: game.current, isDecided: game.current === gameEnd })}
            >
              {t("analysis.continue")}
            </button>
            {!isOver && positionView?.next?.actions.includes("pass") && (
              <button type="button" onClick={() => game.play(null)}>
                {t("game.pass")}
              </button>
            )}
            <AddToSet position={position} />
            <DeleteMove game={game} />
          </div>
          <BoardTools onPoint={isOver ? undefined : (point) => play(point).catch(showError)} hidesSound />
        </section>
      </div>
      {continuing && (
        <ContinueDialog game={game} from={continuing} onClose={() => setContinuing(undefined)} />
      )}
    </div>
  );
}
