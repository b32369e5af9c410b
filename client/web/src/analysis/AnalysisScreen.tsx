import { useCallback, useState } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { BoardTools } from "../game/BoardTools";
import { t } from "../i18n";
import { computerLevels, myGames } from "../lobby/state";
import { errorText } from "../net/failure";
import { rest } from "../net/rest";
import type { LineView } from "../protocol.generated";
import { showError } from "../state/notices";
import { preferences } from "../state/preferences";
import { useLoaded, useTitle } from "../ui/hooks";
import { Placeholder } from "../ui/loading";
import { AnalysisBoard } from "./AnalysisBoard";
import type { AnalysisGame } from "./analysisGame";
import { ContinueDialog } from "./ContinueDialog";
import { EngineLines } from "./EngineLines";
import { GameInfo, titleOf } from "./GameInfo";
import { GameMenu } from "./GameMenu";
import type { Position } from "./link";
import { PositionEditor } from "./PositionEditor";
import { ReviewPanel } from "./ReviewPanel";
import { useEngine } from "./useEngine";
import { useReview } from "./useReview";
import { Variations } from "./Variations";
import { openLink, putOnBoard, workspace } from "./workspace";
import "./analysis.css";

export function AnalysisScreen() {
  const { url, query, route } = useLocation();
  const source = url.split("?")[1] ?? "";
  const { value: isOpen, error } = useLoaded(useCallback(() => openLink(source).then(() => true), [source]));
  const [isEditing, setEditing] = useState(false);
  const { game } = workspace.value;
  useTitle(titleOf(game.info.value) || t("analysis.title"));
  if (source && !isOpen) return <Placeholder error={error} />;
  if (!isEditing)
    return (
      <AnalysisView
        game={game}
        reviewAtOnce={"review" in query && workspace.value.source === source}
        onSetUp={() => setEditing(true)}
      />
    );
  return (
    <PositionEditor
      from={game.position.value}
      onClose={(made) => {
        setEditing(false);
        if (!made) return;
        putOnBoard(made);
        route("/analysis", true);
      }}
    />
  );
}

interface Props {
  game: AnalysisGame;
  reviewAtOnce: boolean;
  onSetUp(): void;
}

function AnalysisView({ game, reviewAtOnce, onSetUp }: Props) {
  const position = game.position.value;
  const { value: positionView } = useLoaded(useCallback(() => rest.position(position), [position]));
  const { rated, reason, foreign_rule } = game.info.value;
  // The engine may not help with a rated game that is still being played.
  const isBarred =
    myGames.value.some(({ settings }) => settings.rated) || (!!workspace.value.source && !!rated && !reason);
  const hasEngine = computerLevels.value.length > 0 && !isBarred && !foreign_rule;
  const isAnalyzing = hasEngine && preferences.value.engine && positionView?.next;
  const engine = useEngine(isAnalyzing ? { type: "analyze", position } : undefined);
  const analysis = engine.answer?.type === "analysis" ? engine.answer : undefined;
  const review = useReview(game, hasEngine, reviewAtOnce);
  const [hovered, setHovered] = useState<LineView>();
  const [continuing, setContinuing] = useState<Position>();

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
        lines={analysis?.lines ?? []}
        preview={analysis?.lines.find((line) => line.moves[0] === hovered?.moves[0])}
        judgment={review.finished?.judgments.get(game.current)}
        onPlace={(point) => game.play(point)}
      />
      <div class="column">
        <section class="card side">
          <GameInfo game={game} />
          {review.progress !== undefined && (
            <label>
              {review.place ? t("review.waiting", { place: review.place }) : t("review.working")}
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
              onRetry={(from) => setContinuing(game.positionAt(from))}
            />
          )}
          {hasEngine && review.progress === undefined && !review.isCurrent && (
            <button
              type="button"
              disabled={game.line.value.length < 2}
              onClick={review.error ? review.retry : review.begin}
            >
              {t("game.review")}
            </button>
          )}
        </section>
        <section class="card panel">
          {isBarred && <p class="detail">{t("error.rated_game_running")}</p>}
          {hasEngine && (
            <EngineLines
              analysis={analysis}
              error={engine.error}
              color={positionView?.next?.color}
              onRetry={engine.retry}
              onPreview={setHovered}
              onPlay={({ moves, outlook }) => game.play(...(outlook.winner ? moves : moves.slice(0, 1)))}
            />
          )}
          <Variations game={game} judgments={review.finished?.judgments} />
          <div class="buttons">
            <button type="button" disabled={!!positionView?.verdict} onClick={() => setContinuing(position)}>
              {t("analysis.continue")}
            </button>
            {positionView?.next?.actions.includes("pass") && (
              <button type="button" onClick={() => game.play(null)}>
                {t("game.pass")}
              </button>
            )}
          </div>
          <GameMenu game={game} onSetUp={onSetUp} />
          <BoardTools
            onPoint={positionView?.verdict ? undefined : (point) => play(point).catch(showError)}
            hidesSound
          />
        </section>
      </div>
      {continuing && <ContinueDialog position={continuing} onClose={() => setContinuing(undefined)} />}
    </div>
  );
}
