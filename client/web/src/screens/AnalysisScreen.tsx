import { useCallback, useState } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { About, titleOf } from "../analysis/About";
import { Commands } from "../analysis/Commands";
import { ContinueDialog } from "../analysis/ContinueDialog";
import { desk, lay, openLink } from "../analysis/desk";
import { Editor } from "../analysis/Editor";
import { EngineLines } from "../analysis/EngineLines";
import type { Position } from "../analysis/link";
import { ReviewPanel } from "../analysis/ReviewPanel";
import { StudyBoard } from "../analysis/StudyBoard";
import type { Study } from "../analysis/study";
import { useEngine } from "../analysis/useEngine";
import { useReview } from "../analysis/useReview";
import { Variations } from "../analysis/Variations";
import { Tools } from "../game/Tools";
import { t } from "../i18n";
import { explain } from "../net/failure";
import { rest } from "../net/rest";
import type { LineView } from "../protocol.generated";
import { computerLevels, myGames } from "../state/lobby";
import { complain } from "../state/notices";
import { preferences } from "../state/preferences";
import { useLoaded, useTitle } from "../ui/hooks";
import { Placeholder } from "../ui/parts";
import "../analysis/analysis.css";

export function AnalysisScreen() {
  const { url, query, route } = useLocation();
  const source = url.split("?")[1] ?? "";
  const { value: isOpen, error } = useLoaded(useCallback(() => openLink(source).then(() => true), [source]));
  const [isEditing, setEditing] = useState(false);
  const { study } = desk.value;
  useTitle(titleOf(study.about.value) || t("analysis.title"));
  if (source && !isOpen) return <Placeholder error={error} />;
  if (!isEditing)
    return (
      <Analysis
        study={study}
        reviewAtOnce={"review" in query && desk.value.source === source}
        onSetUp={() => setEditing(true)}
      />
    );
  return (
    <Editor
      from={study.position.value}
      onClose={(made) => {
        setEditing(false);
        if (!made) return;
        lay(made);
        route("/analysis", true);
      }}
    />
  );
}

interface Props {
  study: Study;
  reviewAtOnce: boolean;
  onSetUp(): void;
}

function Analysis({ study, reviewAtOnce, onSetUp }: Props) {
  const position = study.position.value;
  const { value: ruling } = useLoaded(useCallback(() => rest.position(position), [position]));
  const { rated, reason, foreign_rule } = study.about.value;
  const isUnfair =
    myGames.value.some((game) => game.settings.rated) || (!!desk.value.source && !!rated && !reason);
  const hasEngine = computerLevels.value.length > 0 && !isUnfair && !foreign_rule;
  const isAnalyzing = hasEngine && preferences.value.engine && ruling?.next;
  const engine = useEngine(isAnalyzing ? { type: "analyze", position } : undefined);
  const analysis = engine.answer?.type === "analysis" ? engine.answer : undefined;
  const review = useReview(study, hasEngine, reviewAtOnce);
  const [hovered, setHovered] = useState<LineView>();
  const [continuing, setContinuing] = useState<Position>();

  async function play(point: string): Promise<void> {
    const { current } = study;
    // The point may have been typed, so it is the server that knows whether a stone fits there.
    const setup = { ...position.setup, moves: [...position.setup.moves, point] };
    await rest.position({ ...position, setup });
    if (study.current === current) study.play(point);
  }

  return (
    <div class="game analysis">
      <StudyBoard
        study={study}
        ruling={ruling}
        lines={analysis?.lines ?? []}
        preview={analysis?.lines.find((line) => line.moves[0] === hovered?.moves[0])}
        judgment={review.reviewed?.judgments.get(study.current)}
        onPlace={(point) => study.play(point)}
      />
      <div class="column">
        <section class="card side">
          <About study={study} />
          {review.progress !== undefined && (
            <label>
              {t("review.working")}
              <progress value={review.progress} />
            </label>
          )}
          {!!review.error && (
            <p class="loss" role="alert">
              {explain(review.error)}
            </p>
          )}
          {review.reviewed && (
            <ReviewPanel
              study={study}
              reviewed={review.reviewed}
              onRetry={(from) => setContinuing(study.positionAt(from))}
            />
          )}
          {hasEngine && review.progress === undefined && !review.isCurrent && (
            <button
              type="button"
              disabled={study.line.value.length < 2}
              onClick={review.error ? review.retry : review.begin}
            >
              {t("game.review")}
            </button>
          )}
        </section>
        <section class="card panel">
          {isUnfair && <p class="detail">{t("error.rated_game_running")}</p>}
          {hasEngine && (
            <EngineLines
              analysis={analysis}
              error={engine.error}
              color={ruling?.next?.color}
              onRetry={engine.retry}
              onPreview={setHovered}
              onPlay={({ moves, outlook }) => study.play(...(outlook.winner ? moves : moves.slice(0, 1)))}
            />
          )}
          <Variations study={study} judgments={review.reviewed?.judgments} />
          <div class="buttons">
            <button type="button" disabled={!!ruling?.verdict} onClick={() => setContinuing(position)}>
              {t("analysis.continue")}
            </button>
            {ruling?.next?.actions.includes("pass") && (
              <button type="button" onClick={() => study.play(null)}>
                {t("game.pass")}
              </button>
            )}
          </div>
          <Commands study={study} onSetUp={onSetUp} />
          <Tools onPoint={ruling?.verdict ? undefined : (point) => play(point).catch(complain)} isSilent />
        </section>
      </div>
      {continuing && <ContinueDialog position={continuing} onClose={() => setContinuing(undefined)} />}
    </div>
  );
}
