import { t } from "../i18n";
import { errorText } from "../net/failure";
import { preferences, setPreferences } from "../state/preferences";
import { StoneIcon } from "../ui/StoneIcon";
import { chanceLabel, describeOutlook } from "./outlook";
import type { EngineAnalysis } from "./useAnalysis";
import "./engine.css";

interface Props {
  engine: EngineAnalysis;
  onPlay(moves: string[]): void;
}

export function EngineLines({ engine, onPlay }: Props) {
  const { analysis, error, color } = engine;
  const isOn = preferences.value.engine;
  const best = analysis?.lines[0];
  return (
    <section class="engine" aria-label={t("engine.name")}>
      <div class="heading">
        <label class="checkbox">
          <input type="checkbox" checked={isOn} onChange={() => setPreferences({ engine: !isOn })} />
          {t("engine.name")}
        </label>
        <strong>{best && describeOutlook(best.outlook)}</strong>
        {isOn && color && !error && (
          <span class={analysis?.final ? "detail" : "detail waiting"}>
            {analysis && t("engine.depth", { depth: analysis.depth })}
          </span>
        )}
      </div>
      {isOn && (
        <div class="lines">
          {!!error && (
            <p class="detail">
              {errorText(error)}{" "}
              <button type="button" onClick={engine.retry}>
                {t("app.retry")}
              </button>
            </p>
          )}
          {color &&
            analysis?.lines.map((line) => (
              <button
                key={line.moves[0]}
                type="button"
                class="plain"
                onClick={() => onPlay(line.outlook.winner ? line.moves : line.moves.slice(0, 1))}
                onPointerEnter={(event) => event.pointerType !== "touch" && engine.preview(line)}
                onPointerLeave={() => engine.preview()}
              >
                <StoneIcon color={color} />
                <strong>{chanceLabel(line.outlook, color)}</strong>
                <span>{line.moves.join(" ")}</span>
              </button>
            ))}
        </div>
      )}
    </section>
  );
}
