import { signal } from "@preact/signals";
import { t } from "../board/texts";
import { ExplorerPanel } from "../explorer/ExplorerPanel";
import { readStored, writeStored } from "../state/storage";
import { RadioGroup } from "../ui/RadioGroup";
import { EngineLines } from "./EngineLines";
import type { Position } from "./link";
import type { EngineAnalysis } from "./useAnalysis";
import "./engine.css";

type Panel = "engine" | "explorer";

const chosen = signal<Panel>(readStored<Panel>("panel") ?? "engine");

function choose(panel: Panel): void {
  chosen.value = panel;
  writeStored("panel", panel);
}

// Where layout.css gives the panel a column of its own, there is room for both lists.
const wide = matchMedia("(width >= 72rem) and (height > 30rem)");
const showsBoth = signal(wide.matches);
wide.addEventListener("change", () => {
  showsBoth.value = wide.matches;
});

interface Props {
  position: Position;
  /** Left out where there is no engine. */
  engine?: EngineAnalysis;
  /** Play these moves from the position. Each is a point, or "pass". */
  onPlay(moves: string[]): void;
}

/** The engine's lines and the explorer, or the chosen one. The engine's values stay on the board with either. */
export function PositionPanels({ position, engine, onPlay }: Props) {
  const shown = showsBoth.value ? undefined : engine && chosen.value;
  return (
    <div class="position-panels">
      {shown && (
        <RadioGroup<Panel>
          label={t("panels.label")}
          options={[
            { value: "engine", label: t("panels.engine") },
            { value: "explorer", label: t("panels.explorer") },
          ]}
          value={shown}
          onChange={choose}
        />
      )}
      {engine && shown !== "explorer" && <EngineLines engine={engine} onPlay={onPlay} />}
      {shown !== "engine" && (
        <div class="explored">
          <ExplorerPanel position={position} onPlay={(point) => onPlay([point ?? "pass"])} />
        </div>
      )}
    </div>
  );
}
