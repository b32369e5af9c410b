import { t } from "../i18n";
import { preferences, setPreferences } from "../state/preferences";

/** A checkbox for one preference. */
export function PreferenceCheckbox({ name }: { name: "sound" | "numbers" | "coordinates" | "chat" }) {
  const checked = preferences.value[name];
  return (
    <label class="checkbox">
      <input type="checkbox" checked={checked} onChange={() => setPreferences({ [name]: !checked })} />
      {t(`preference.${name}`)}
    </label>
  );
}
