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

interface Props {
  position: Position;
  /** Left out where there is no engine. */
  engine?: EngineAnalysis;
  /** Play these moves from the position. Each is a point, or "pass". */
  onPlay(moves: string[]): void;
}

/** The engine's lines or the explorer. The engine's values stay on the board with either. */
export function PositionPanels({ position, engine, onPlay }: Props) {
  return (
    <div class="position-panels">
      {engine && (
        <RadioGroup<Panel>
          label={t("panels.label")}
          options={[
            { value: "engine", label: t("panels.engine") },
            { value: "explorer", label: t("panels.explorer") },
          ]}
          value={chosen.value}
          onChange={choose}
        />
      )}
      {engine && chosen.value === "engine" ? (
        <EngineLines engine={engine} onPlay={onPlay} />
      ) : (
        <div class="explored">
          <ExplorerPanel position={position} onPlay={(point) => onPlay([point ?? "pass"])} />
        </div>
      )}
    </div>
  );
}
