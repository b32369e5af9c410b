import { t } from "../i18n";
import { prefer, preferences } from "../state/preferences";

/** A checkbox for one preference. */
export function Tick({ name }: { name: "sound" | "numbers" | "coordinates" | "chat" }) {
  const checked = preferences.value[name];
  return (
    <label class="tick">
      <input type="checkbox" checked={checked} onChange={() => prefer({ [name]: !checked })} />
      {t(`preference.${name}`)}
    </label>
  );
}
