import { useState } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { Board } from "../board/Board";
import { t } from "../i18n";
import type { Color } from "../protocol.generated";
import { preferences } from "../state/preferences";
import { confirm } from "../ui/confirm";
import { RadioGroup } from "../ui/RadioGroup";
import { type Draft, recordOf, stonesOnBoard } from "./draft";
import { RuleSelect, SizeSelect } from "./selects";
import { openSetUp } from "./sources";

const COLORS = ["black", "white"] as const;

/** Lets the user set up a position. `onChange` gets nothing if they cancel. */
export function PositionEditor({ draft, onChange }: { draft: Draft; onChange(draft?: Draft): void }) {
  const { route } = useLocation();
  const { rule, size, first } = draft;
  const [tool, setTool] = useState<Color>("black");
  const stones = stonesOnBoard(draft);
  const change = (changes: Partial<Draft>) => onChange({ ...draft, ...changes, isChanged: true });
  const options = COLORS.map((value) => ({ value, label: t(`color.${value}`) }));

  function toggle(point: string): void {
    const others = stones.filter((stone) => stone.point !== point);
    change({ placed: others.length < stones.length ? others : [...stones, { point, color: tool }] });
  }

  const mayDrop = async () =>
    !draft.isChanged ||
    stones.length === 0 ||
    confirm({ question: t("editor.dropSure"), action: t("earlier.discard") });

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
        <RadioGroup
          label={t("editor.first")}
          options={options}
          value={first}
          onChange={(first) => change({ first })}
        />
        <div class="with-button">
          <RuleSelect rule={rule} onChange={(rule) => change({ rule })} />
          <SizeSelect size={size} onChange={(size) => change({ size })} />
        </div>
        <div class="buttons">
          <button type="button" onClick={async () => (await mayDrop()) && change({ placed: [] })}>
            {t("editor.clear")}
          </button>
          <button type="button" onClick={async () => (await mayDrop()) && onChange()}>
            {t("lobby.cancel")}
          </button>
          <button
            type="button"
            class="primary"
            onClick={async () => (await openSetUp(recordOf(draft))) && route("/analysis", true)}
          >
            {t("editor.done")}
          </button>
        </div>
      </section>
    </div>
  );
}
