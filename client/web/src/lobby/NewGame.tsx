import { useState } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { t } from "../i18n";
import { computerLevels } from "../state/lobby";
import { complain, send } from "../state/notices";
import { me, socket } from "../state/session";
import { Choice } from "./Choice";
import { CLOCKS, granted, RULES, seekRequest, wish } from "./wishes";

const SIZES = Array.from({ length: 18 }, (_, index) => index + 5);

export function NewGame() {
  const { route, query } = useLocation();
  const [rival, setRival] = useState(query.challenge ?? "");
  const { level, fallback } = granted();

  function onSubmit(event: SubmitEvent): void {
    event.preventDefault();
    const kind = (event.submitter as HTMLButtonElement).value as
      | "anyone"
      | "link"
      | "self"
      | "user"
      | "computer";
    if (kind === "link") {
      socket.request(seekRequest({ kind })).then(({ seek }) => route(`/invite/${seek}`), complain);
    } else if (kind === "computer") {
      send(seekRequest({ kind, level }));
    } else {
      send(seekRequest(kind === "user" ? { kind, name: rival.trim() } : { kind }));
    }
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
      <h1>{t("lobby.newGame")}</h1>
      <SettingsFields />
      <button type="submit" value="anyone" class="primary big" disabled={offline}>
        {t("lobby.find")}
      </button>
      {computerLevels.value.length > 0 && (
        <>
          <label class="hint tick">
            <input type="checkbox" checked={fallback} onChange={() => wish({ fallback: !fallback })} />
            {t("computer.fallback")}
          </label>
          <div class="with-button">
            <select
              aria-label={t("computer.levelLabel")}
              value={level}
              onChange={(event) => wish({ level: Number(event.currentTarget.value) })}
            >
              {computerLevels.value.map((level) => (
                <option key={level} value={level}>
                  {t("computer.level", { level })}
                </option>
              ))}
            </select>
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
          value={rival}
          onInput={(event) => setRival(event.currentTarget.value)}
          onKeyDown={challengeOnEnter}
        />
        <button type="submit" value="user" disabled={offline || !rival.trim()}>
          {t("lobby.challenge")}
        </button>
      </div>
    </form>
  );
}

function SettingsFields() {
  const { rule, clock, minutes, increment, size, seat, rated } = granted();
  const isGuest = me.value?.guest !== false;
  return (
    <>
      <Choice
        label={t("settings.rule")}
        options={RULES.map((value) => ({ value, label: t(`rule.${value}`) }))}
        value={rule}
        onChange={(rule) => wish({ rule })}
      />
      <p class="hint">{t(`ruleHint.${rule}`)}</p>
      <Choice
        label={t("settings.clock")}
        options={[
          ...CLOCKS.map((value) => ({ value, label: value })),
          { value: "custom", label: t("settings.custom") },
          { value: "none", label: t("settings.noClock"), disabled: rated },
        ]}
        value={clock}
        onChange={(clock) => wish({ clock })}
      />
      {clock === "custom" && (
        <div class="fields">
          <label>
            {t("settings.minutes")}
            <input
              type="number"
              required
              min={0.5}
              max={180}
              step={0.5}
              defaultValue={minutes}
              onInput={(event) => wish({ minutes: Number(event.currentTarget.value) })}
            />
          </label>
          <label>
            {t("settings.increment")}
            <input
              type="number"
              required
              min={0}
              max={180}
              defaultValue={increment}
              onInput={(event) => wish({ increment: Number(event.currentTarget.value) })}
            />
          </label>
        </div>
      )}
      <div class="fields">
        <Choice
          label={t("settings.mode")}
          options={[
            { value: false, label: t("settings.casual") },
            { value: true, label: t("settings.rated"), disabled: isGuest },
          ]}
          value={rated}
          onChange={(rated) => wish({ rated })}
        />
        <Choice<0 | 1 | null>
          label={t("settings.seat")}
          options={[
            { value: null, label: t("settings.random") },
            { value: 0, label: t("color.black"), disabled: rated },
            { value: 1, label: t("color.white"), disabled: rated },
          ]}
          value={seat}
          onChange={(seat) => wish({ seat })}
        />
        <label>
          {t("settings.size")}
          <select
            value={size}
            disabled={rated}
            onChange={(event) => wish({ size: Number(event.currentTarget.value) })}
          >
            {SIZES.map((lines) => (
              <option key={lines} value={lines}>{`${lines}×${lines}`}</option>
            ))}
          </select>
        </label>
      </div>
      {rated && <p class="hint">{t("settings.ratedFixes")}</p>}
      {isGuest && (
        <p class="hint">
          <a href="/register">{t("settings.ratedNeedsAccount")}</a>
        </p>
      )}
    </>
  );
}
