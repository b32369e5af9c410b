import { useState } from "preact/hooks";
import { t } from "../i18n";
import { ComputerSelect } from "../lobby/ComputerSelect";
import { SettingsFields } from "../lobby/SettingsFields";
import { currentForm, updateForm } from "../lobby/savedForm";
import { socket } from "../state/session";
import { hasComputer } from "./offers";

/** Every setting of a new game. They are saved as they change. */
export function CustomFields() {
  const { fallback, bots, clock } = currentForm();
  return (
    <div class="card">
      <SettingsFields />
      {hasComputer() && (
        <>
          {/* biome-ignore lint/a11y/noLabelWithoutControl: ComputerSelect is the control */}
          <label class="beside">
            {t("computer.levelLabel")}
            <ComputerSelect />
          </label>
          {clock !== "days" && (
            <label class="checkbox">
              <input
                type="checkbox"
                checked={fallback}
                onChange={() => updateForm({ fallback: !fallback })}
              />
              {t("computer.fallback")}
            </label>
          )}
        </>
      )}
      <label class="checkbox">
        <input type="checkbox" checked={bots} onChange={() => updateForm({ bots: !bots })} />
        {t("bots.welcome")}
      </label>
    </div>
  );
}

// Enter would otherwise press the form's first button, and start a game with a stranger.
function challengeOnEnter(event: KeyboardEvent): void {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  ((event.currentTarget as Element).nextElementSibling as HTMLButtonElement).click();
}

export function Challenge({ name = "" }: { name?: string }) {
  const [typed, setTyped] = useState(name);
  return (
    <div class="with-button">
      <input
        name="opponent"
        aria-label={t("lobby.challengeName")}
        placeholder={t("lobby.challengeName")}
        maxLength={64}
        value={typed}
        onInput={(event) => setTyped(event.currentTarget.value)}
        onKeyDown={challengeOnEnter}
      />
      <button
        type="submit"
        value="user"
        class={name ? "primary" : undefined}
        disabled={!socket.connected.value || !typed.trim()}
      >
        {t("lobby.challenge")}
      </button>
    </div>
  );
}
