import { t } from "../board/texts";
import { errorText } from "../net/failure";
import type { Color, LineView } from "../protocol.generated";
import { preferences, setPreferences } from "../state/preferences";
import { StoneIcon } from "../ui/StoneIcon";
import { chanceLabel, describeOutlook } from "./outlook";
import { type EngineAnalysis, type Goal, setOptions } from "./useAnalysis";
import "./engine.css";

const LINE_COUNTS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];
// More lines than this take two columns, unless the screen is tall.
const MOST_ROWS = 5;

interface Props {
  engine: EngineAnalysis;
  onPlay(moves: string[]): void;
}

export function EngineLines({ engine, onPlay }: Props) {
  const { analysis, error, color, lines, goal } = engine;
  const isOn = preferences.value.engine;
  const best = analysis?.lines[0];
  const columns = Math.ceil(lines / MOST_ROWS);
  return (
    <section class="engine" aria-label={t("engine.name")}>
      <div class="heading">
        <label class="checkbox">
          <input type="checkbox" checked={isOn} onChange={() => setPreferences({ engine: !isOn })} />
          {t("engine.name")}
        </label>
        {analysis?.place ? (
          <span role="status">{t("engine.queued", { place: analysis.place })}</span>
        ) : goal === "best" ? (
          <strong>{best && describeOutlook(best.outlook)}</strong>
        ) : (
          isOn && <span class="detail">{t("engine.levelExplained")}</span>
        )}
        {isOn && color && (
          <span class={engine.isThinking ? "detail waiting" : "detail"}>
            {analysis && t("engine.depth", { depth: analysis.depth })}
          </span>
        )}
      </div>
      {isOn && <Controls engine={engine} />}
      {!!error && (
        <p class="detail" role="status">
          {errorText(error)}{" "}
          <button type="button" onClick={engine.retry}>
            {t("app.retry")}
          </button>
        </p>
      )}
      {isOn && (analysis || !error) && (
        <div
          class="lines"
          style={{ "--lines": lines, "--columns": columns, "--rows": Math.ceil(lines / columns) }}
        >
          {analysis && !best && <p class="detail">{t("engine.noMoves")}</p>}
          {color &&
            analysis?.lines.map((line) => (
              <Line key={line.moves[0]} line={line} color={color} engine={engine} onPlay={onPlay} />
            ))}
        </div>
      )}
    </section>
  );
}

function Controls({ engine }: { engine: EngineAnalysis }) {
  const { analysis, color, square } = engine;
  const isProven = analysis?.lines.every((line) => line.outlook.winner);
  return (
    <div class="controls">
      <select
        aria-label={t("engine.goal")}
        value={engine.goal}
        onChange={(event) => setOptions({ goal: event.currentTarget.value as Goal })}
      >
        <option value="best">{t("engine.best")}</option>
        <option value="level">{t("engine.level")}</option>
        {square && <option value="central">{t("engine.central", { side: square })}</option>}
      </select>
      <select
        aria-label={t("engine.count")}
        value={engine.lines}
        onChange={(event) => setOptions({ lines: Number(event.currentTarget.value) })}
      >
        {LINE_COUNTS.map((count) => (
          <option key={count} value={count}>
            {t(count === 1 ? "engine.oneLine" : "engine.lines", { count })}
          </option>
        ))}
      </select>
      <button
        type="button"
        disabled={!color || (isProven && !engine.isThinkingLonger)}
        onClick={engine.toggleLonger}
      >
        {t(engine.isThinkingLonger ? "engine.stop" : "engine.longer")}
      </button>
    </div>
  );
}

function Line({ line, color, engine, onPlay }: Props & { line: LineView; color: Color }) {
  const { moves, mirrors, outlook } = line;
  return (
    <button
      type="button"
      class="plain"
      title={mirrors.length ? t("engine.mirrors", { points: mirrors.join(" ") }) : undefined}
      onClick={() => onPlay(moves.slice(0, outlook.winner ? line.reliable : 1))}
      onPointerEnter={(event) => event.pointerType !== "touch" && engine.preview(line)}
      onPointerLeave={() => engine.preview()}
    >
      <StoneIcon color={color} />
      <strong>{chanceLabel(outlook, color)}</strong>
      <span>
        <b>{moves[0]}</b>
        {mirrors.length > 0 && <small>{` (=${mirrors[0]}${mirrors.length > 1 ? "…" : ""})`}</small>}{" "}
        {moves.slice(1).join(" ")}
      </span>
    </button>
  );
}
