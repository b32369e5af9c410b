import { t } from "../i18n";
import type { ComputerOpponent } from "../protocol.generated";
import { currentForm, updateForm } from "./savedForm";
import { computerLevels, engines } from "./state";

type Slot = "level" | "blackComputer" | "whiteComputer";

/** The chosen level or engine, or the top level if the server no longer has that engine. */
function chosen(slot: Slot): number | string {
  const wanted = currentForm()[slot];
  return typeof wanted === "number" || engines.value.includes(wanted)
    ? wanted
    : Math.max(...computerLevels.value);
}

export function computerIn(slot: Slot): ComputerOpponent {
  const which = chosen(slot);
  return { kind: "computer", ...(typeof which === "number" ? { level: which } : { engine: which }) };
}

export function ComputerSelect({ slot = "level", label }: { slot?: Slot; label?: string }) {
  return (
    <select
      aria-label={label ?? t("computer.levelLabel")}
      value={chosen(slot)}
      onChange={({ currentTarget: { value } }) =>
        updateForm({ [slot]: engines.value.includes(value) ? value : +value })
      }
    >
      {computerLevels.value.map((level) => (
        <option key={level} value={level}>
          {t("computer.level", { level })}
        </option>
      ))}
      {engines.value.map((name) => (
        <option key={name}>{name}</option>
      ))}
    </select>
  );
}
