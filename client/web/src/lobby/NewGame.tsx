import { useState } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { describeSettings } from "../game/describe";
import { t } from "../i18n";
import { catalog } from "../state/catalog";
import { showError } from "../state/notices";
import { socket } from "../state/session";
import { ComputerSelect, computerIn } from "./ComputerSelect";
import { settingsOf } from "./form";
import { SettingsFields } from "./SettingsFields";
import { currentForm, seekRequest, updateForm } from "./savedForm";
import { askForGame } from "./start";
import { computerLevels } from "./state";

export function NewGame() {
  const { route, query } = useLocation();
  const [opponentName, setOpponentName] = useState(query.challenge ?? "");
  const form = currentForm();
  const { fallback, bots } = form;

  function onSubmit(event: SubmitEvent): void {
    event.preventDefault();
    const kind = (event.submitter as HTMLButtonElement).value as
      | "anyone"
      | "link"
      | "self"
      | "user"
      | "computer";
    const name = opponentName.trim();
    const opponent = kind === "computer" ? computerIn("level") : kind === "user" ? { kind, name } : { kind };
    askForGame(seekRequest(opponent)).then(
      (reply) => reply && kind === "link" && route(`/invite/${reply.seek}`),
      showError,
    );
  }

  // Enter would otherwise press the form's first button, and start a game with a stranger.
  function challengeOnEnter(event: KeyboardEvent): void {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    ((event.currentTarget as Element).nextElementSibling as HTMLButtonElement).click();
  }

  const offline = !socket.connected.value;
  return (
    <form class="card new-game" onSubmit={onSubmit}>
      <div class="heading">
        <h1>{t("lobby.newGame")}</h1>
        <span class="detail">{describeSettings(settingsOf(catalog(), form))}</span>
      </div>
      <button type="submit" value="anyone" class="primary big" disabled={offline}>
        {t("lobby.find")}
      </button>
      {computerLevels.value.length > 0 && (
        <>
          <label class="hint checkbox">
            <input type="checkbox" checked={fallback} onChange={() => updateForm({ fallback: !fallback })} />
            {t("computer.fallback")}
          </label>
          <div class="with-button">
            <ComputerSelect />
            <button type="submit" value="computer" disabled={offline}>
              {t("computer.play")}
            </button>
          </div>
        </>
      )}
      <div class="buttons">
        <button type="submit" value="link" disabled={offline}>
          {t("lobby.invite")}
        </button>
        <button type="submit" value="self" disabled={offline}>
          {t("lobby.self")}
        </button>
      </div>
      <div class="with-button">
        <input
          aria-label={t("lobby.challengeName")}
          placeholder={t("lobby.challengeName")}
          maxLength={64}
          value={opponentName}
          onInput={(event) => setOpponentName(event.currentTarget.value)}
          onKeyDown={challengeOnEnter}
        />
        <button type="submit" value="user" disabled={offline || !opponentName.trim()}>
          {t("lobby.challenge")}
        </button>
      </div>
      <hr />
      <SettingsFields />
      <label class="checkbox">
        <input type="checkbox" checked={bots} onChange={() => updateForm({ bots: !bots })} />
        {t("bots.welcome")}
      </label>
    </form>
  );
}
