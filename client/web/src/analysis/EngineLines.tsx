import { t } from "../i18n";
import { errorText } from "../net/failure";
import type { Analyzed, Color, LineView } from "../protocol.generated";
import { preferences, setPreferences } from "../state/preferences";
import { StoneIcon } from "../ui/StoneIcon";
import { chanceLabel, describeOutlook } from "./outlook";

interface Props {
  analysis?: Analyzed;
  error?: unknown;
  /** Who is to move, unless the game is over. */
  color?: Color;
  onRetry(): void;
  onPreview(line?: LineView): void;
  onPlay(line: LineView): void;
}

export function EngineLines({ analysis, error, color, onRetry, onPreview, onPlay }: Props) {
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
              <button type="button" onClick={onRetry}>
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
                onClick={() => onPlay(line)}
                onPointerEnter={(event) => event.pointerType !== "touch" && onPreview(line)}
                onPointerLeave={() => onPreview()}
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
