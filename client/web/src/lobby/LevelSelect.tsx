import { t } from "../i18n";
import { computerLevels } from "../state/lobby";
import { granted, wish } from "./wishes";

export function LevelSelect() {
  return (
    <select
      aria-label={t("computer.levelLabel")}
      value={granted().level}
      onChange={(event) => wish({ level: Number(event.currentTarget.value) })}
    >
      {computerLevels.value.map((level) => (
        <option key={level} value={level}>
          {t("computer.level", { level })}
        </option>
      ))}
    </select>
  );
}
