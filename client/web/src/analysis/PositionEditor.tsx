import { useState } from "preact/hooks";
import { Board } from "../board/Board";
import { centerOf, pointAt } from "../board/geometry";
import { stonesOf } from "../board/stones";
import { t } from "../i18n";
import type { Color } from "../protocol.generated";
import { preferences } from "../state/preferences";
import { RadioGroup } from "../ui/RadioGroup";
import { type AnalysisGame, gameFromStones } from "./analysisGame";
import type { Position } from "./link";
import { RuleSelect, SizeSelect } from "./selects";
import { toMove } from "./tree";

const COLORS = ["black", "white"] as const;

/** Lets the user set up a position. `onClose` gets the new game, or nothing if they canceled. */
export function PositionEditor({ from, onClose }: { from: Position; onClose(game?: AnalysisGame): void }) {
  const [{ rule, size }, setBoard] = useState({ rule: from.rule, size: from.size });
  const [placed, setPlaced] = useState(() => stonesOf(from.setup.moves, from.setup));
  const [tool, setTool] = useState<Color>("black");
  const [first, setFirst] = useState(toMove(from.setup));
  const stones = placed.filter(({ point }) =>
    pointAt(centerOf(point, size).cx, centerOf(point, size).cy, size),
  );
  const options = COLORS.map((value) => ({ value, label: t(`color.${value}`) }));

  function toggle(point: string): void {
    const others = stones.filter((stone) => stone.point !== point);
    setPlaced(others.length < stones.length ? others : [...stones, { point, color: tool }]);
  }

  return (
    <div class="game analysis">
      <Board
        size={size}
        stones={stones}
        coordinates={preferences.value.coordinates}
        placing={tool}
        onPlace={toggle}
        onPickStone={toggle}
      />
      <section class="card panel">
        <h1>{t("analysis.setUp")}</h1>
        <p class="detail">{t("editor.explain")}</p>
        <RadioGroup label={t("editor.place")} options={options} value={tool} onChange={setTool} />
        <RadioGroup label={t("editor.first")} options={options} value={first} onChange={setFirst} />
        <div class="with-button">
          <RuleSelect rule={rule} onChange={(rule) => setBoard({ rule, size })} />
          <SizeSelect size={size} onChange={(size) => setBoard({ rule, size })} />
        </div>
        <div class="buttons">
          <button type="button" onClick={() => setPlaced([])}>
            {t("editor.clear")}
          </button>
          <button type="button" onClick={() => onClose()}>
            {t("lobby.cancel")}
          </button>
          <button
            type="button"
            class="primary"
            onClick={() =>
              onClose(gameFromStones(rule, size, new Map(stones.map((at) => [at.point, at.color])), first))
            }
          >
            {t("editor.done")}
          </button>
        </div>
      </section>
    </div>
  );
}
