import { useCallback, useMemo, useState } from "preact/hooks";
import { isHelpBarred } from "../analysis/barred";
import { PlayDialog } from "../analysis/ContinueDialog";
import { openingAfter, type Start } from "../analysis/continuing";
import { describeFoul } from "../analysis/FoulNotice";
import { linkTo } from "../analysis/link";
import { PositionPanels } from "../analysis/PositionPanels";
import { useAnalysis } from "../analysis/useAnalysis";
import { BoardTools } from "../game/BoardTools";
import { computerLevels } from "../lobby/state";
import { errorText, isPassing } from "../net/failure";
import { rest } from "../net/rest";
import type { ChapterSummary, StudyView } from "../protocol.generated";
import { showError } from "../state/notices";
import { useThrottled } from "../ui/fresh";
import { useLoaded } from "../ui/hooks";
import { Comment } from "./Comment";
import { EditButtons, type Tool, ToolButtons } from "./EditButtons";
import { Elsewhere } from "./Elsewhere";
import { ImportStatus } from "./ImportStatus";
import { KeysDialog, useKeys } from "./keys";
import { Moves } from "./Moves";
import type { OpenChapter } from "./openChapter";
import { RefusedComments } from "./RefusedComments";
import { StudyBoard } from "./StudyBoard";
import { StudyHeading } from "./StudyHeading";
import { t } from "./texts";
import { useTransposing } from "./transposing";
import { useChapter } from "./useChapter";

// A key that is held down passes many positions, and the server is asked about few of them.
const ASK_EVERY = 100;

export function ChapterScreen({ study, chapter }: { study: StudyView; chapter: ChapterSummary }) {
  const open = useChapter(study.id, chapter.id);
  const { cursor } = open;
  const { rule, size } = chapter;
  const setup = cursor.setup.value;
  const position = useMemo(() => ({ rule, size, setup }), [rule, size, setup]);
  const asked = useThrottled(position, ASK_EVERY);
  const judged = useLoaded(useCallback(() => rest.position(asked), [asked])).value;
  const positionView = asked === position ? judged : undefined;
  const foul = positionView?.foul;
  const isLoaded = cursor.line.value.length > 0;
  const isOver = !!positionView?.verdict || !!foul;
  const isBarred = isHelpBarred.value;
  const hasEngine = computerLevels.value.length > 0 && !isBarred;
  const engine = useAnalysis(position, hasEngine && isLoaded && !!positionView?.next && !foul);
  const [chosenTool, setTool] = useState<Tool>("move");
  const [start, setStart] = useState<Start>();
  const [showsKeys, setShowsKeys] = useState(false);
  const mayEdit = study.may_edit && isLoaded;
  const tool = mayEdit ? chosenTool : "move";
  const node = cursor.nodes.value.at(-1);
  const play = (moves: string[]) => isLoaded && open.play(moves, mayEdit);
  useTransposing(open, study.id, chapter.id, position);
  useKeys(open, mayEdit, { onHelp: () => setShowsKeys(true), onTool: setTool });

  async function playTyped(point: string): Promise<void> {
    // A typed point may be taken or off the board, so ask the server before adding the move.
    await rest.position({ ...position, setup: { ...setup, moves: [...setup.moves, point] } });
    if (cursor.setup.peek() === setup) play([point]);
  }

  function practice(): void {
    const moves = cursor.played.value.filter(({ color }) => color);
    // What was decided after the last stone is left for the players to decide.
    const choices = moves.slice(0, -1).map((move) => move.choices);
    setStart({ position, opening: openingAfter(chapter.opening, choices) });
  }

  return (
    <div class="game analysis study">
      <StudyBoard
        open={open}
        size={size}
        positionView={positionView}
        engine={engine}
        tool={tool}
        onPlace={isLoaded && !isOver ? (point) => play([point]) : undefined}
      />
      <div class="column">
        <section class="card side">
          <StudyHeading study={study} chapter={chapter} position={position}>
            <button type="button" disabled={isOver || !isLoaded} onClick={practice}>
              {t("study.practice")}
            </button>
          </StudyHeading>
          <Moves open={open} onPlay={play} />
          {study.may_edit && <EditButtons open={open} />}
          <Comment open={open} mayEdit={study.may_edit} />
          {study.may_edit && (
            <div class="marking">
              <ToolButtons tool={tool} onChange={setTool} />
              <SaveState open={open} />
            </div>
          )}
        </section>
        <section class="card panel">
          <Trouble open={open} />
          <RefusedComments open={open} study={study.id} chapter={chapter.id} />
          {study.may_edit && <ImportStatus study={study} />}
          {isBarred && <p class="detail">{t("error.rated_game_running")}</p>}
          {foul && node && (
            <p class="offer foul" role="alert">
              {describeFoul(node, foul)}
            </p>
          )}
          {!isBarred && !foul && (
            <PositionPanels position={position} engine={hasEngine ? engine : undefined} onPlay={play} />
          )}
          {isLoaded && <Elsewhere open={open} study={study} chapter={chapter.id} position={position} />}
          <div class="buttons">
            {!isOver && positionView?.next?.actions.includes("pass") && (
              <button type="button" onClick={() => play(["pass"])}>
                {t("game.pass")}
              </button>
            )}
            <a class="button" href={linkTo(position)}>
              {t("analysis.title")}
            </a>
            <button type="button" class="for-keyboards" onClick={() => setShowsKeys(true)}>
              {t("keys.button")}
            </button>
          </div>
          <BoardTools
            onPoint={isOver ? undefined : (point) => playTyped(point).catch(showError)}
            hidesSound
          />
        </section>
      </div>
      {start && (
        <PlayDialog title={t("study.practiceTitle")} from={start} onClose={() => setStart(undefined)} />
      )}
      {showsKeys && <KeysDialog mayEdit={mayEdit} onClose={() => setShowsKeys(false)} />}
    </div>
  );
}

function SaveState({ open: { outbox, sync } }: { open: OpenChapter }) {
  const items = outbox.items.value;
  const isStuck = items.some(({ refusal }) => refusal) || (items.length > 0 && !!sync.trouble.value);
  const state = isStuck ? "unsaved" : items.length > 0 ? "saving" : "saved";
  return <span class={isStuck ? "save-state loss" : "save-state"}>{t(`study.${state}`)}</span>;
}

function Trouble({ open: { outbox, sync } }: { open: OpenChapter }) {
  const error = sync.trouble.value;
  if (!error) return null;
  return (
    <p class="offer trouble" role="alert">
      {outbox.waiting.length > 0 && isPassing(error) ? t("study.offline") : errorText(error)}
    </p>
  );
}
