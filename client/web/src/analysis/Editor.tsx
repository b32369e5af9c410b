import { useState } from "preact/hooks";
import { Board } from "../board/Board";
import { centerOf, pointAt } from "../board/geometry";
import { stonesOf } from "../board/stones";
import { t } from "../i18n";
import { Choice } from "../lobby/Choice";
import type { Color } from "../protocol.generated";
import { preferences } from "../state/preferences";
import { RuleSelect, SizeSelect } from "./About";
import type { Position } from "./link";
import { type Study, studyOf } from "./study";
import { toMove } from "./tree";

const COLORS = ["black", "white"] as const;

/** Setting up a position, stone by stone. `onClose` gets the new study, or nothing if it was canceled. */
export function Editor({ from, onClose }: { from: Position; onClose(study?: Study): void }) {
  const [{ rule, size }, setBoard] = useState({ rule: from.rule, size: from.size });
  const [placed, setPlaced] = useState(() => stonesOf(from.setup.moves, from.setup));
  const [tool, setTool] = useState<Color>("black");
  const [first, setFirst] = useState(toMove(from.setup));
  const stones = placed.filter(({ point }) =>
    pointAt(centerOf(point, size).cx, centerOf(point, size).cy, size),
  );
  const options = COLORS.map((value) => ({ value, label: t(`color.${value}`) }));

  function toggle(point: string): void {
    const rest = stones.filter((stone) => stone.point !== point);
    setPlaced(rest.length < stones.length ? rest : [...stones, { point, color: tool }]);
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
        <Choice label={t("editor.place")} options={options} value={tool} onChange={setTool} />
        <Choice label={t("editor.first")} options={options} value={first} onChange={setFirst} />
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
              onClose(studyOf(rule, size, new Map(stones.map((at) => [at.point, at.color])), first))
            }
          >
            {t("editor.done")}
          </button>
        </div>
      </section>
    </div>
  );
}
