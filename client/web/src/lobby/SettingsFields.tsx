import { t } from "../i18n";
import type { Opening, SettingsOutput } from "../protocol.generated";
import { me } from "../state/session";
import { RadioGroup } from "../ui/RadioGroup";
import {
  CLOCKS,
  FOULS,
  granted,
  hasFouls,
  hasSwaps,
  OPENINGS,
  PRESETS,
  RULES,
  SIZES,
  wish,
} from "./savedForm";

const GAMES = [...(Object.keys(PRESETS) as (keyof typeof PRESETS)[]), "custom" as const];

export function SettingsFields() {
  const { opening, clock, minutes, increment, seat, rated } = granted();
  const isGuest = me.value?.guest !== false;
  return (
    <>
      <GameFields />
      <RadioGroup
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
        <RadioGroup
          label={t("settings.mode")}
          options={[
            { value: false, label: t("settings.casual") },
            { value: true, label: t("settings.rated"), disabled: isGuest },
          ]}
          value={rated}
          onChange={(rated) => wish({ rated })}
        />
        <RadioGroup<0 | 1 | null>
          label={t(hasSwaps(opening) ? "settings.opener" : "settings.seat")}
          options={[
            { value: null, label: t("settings.random") },
            { value: 0, label: t(hasSwaps(opening) ? "settings.me" : "color.black"), disabled: rated },
            { value: 1, label: t(hasSwaps(opening) ? "settings.them" : "color.white"), disabled: rated },
          ]}
          value={seat}
          onChange={(seat) => wish({ seat })}
        />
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

function GameFields() {
  const { preset, rule, opening, fouls, size, rated } = granted();
  return (
    <>
      <RadioGroup
        label={t("settings.game")}
        options={GAMES.map((value) => ({ value, label: t(`preset.${value}`) }))}
        value={preset}
        onChange={(preset) => wish({ preset })}
      />
      {preset === "custom" && (
        <>
          <RadioGroup
            label={t("settings.rule")}
            options={RULES.map((value) => ({ value, label: t(`rule.${value}`) }))}
            value={rule}
            onChange={(rule) => wish({ rule })}
          />
          <div class="fields">
            <label>
              {t("settings.opening")}
              <select
                value={opening}
                onChange={(event) => wish({ opening: event.currentTarget.value as Opening })}
              >
                {OPENINGS.map((value) => (
                  <option key={value} value={value}>
                    {t(`opening.${value}`)}
                  </option>
                ))}
              </select>
            </label>
            {hasFouls(rule) && (
              <label>
                {t("settings.fouls")}
                <select
                  value={fouls}
                  onChange={(event) => wish({ fouls: event.currentTarget.value as SettingsOutput["fouls"] })}
                >
                  {FOULS.map((value) => (
                    <option key={value} value={value}>
                      {t(`fouls.${value}`)}
                    </option>
                  ))}
                </select>
              </label>
            )}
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
        </>
      )}
      <p class="hint">
        {t(`ruleHint.${rule}`)}{" "}
        {opening !== "free" && `${t(`opening.${opening}`)}: ${t(`openingHint.${opening}`)}`}
      </p>
    </>
  );
}
