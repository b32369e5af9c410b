import { describeClock } from "../game/describe";
import { type Key, t } from "../i18n";
import type { Opening } from "../protocol.generated";
import { catalog, type FoulMode, hasSwaps, ruleIds } from "../state/catalog";
import { RadioGroup } from "../ui/RadioGroup";
import { type Form, foulModesOf, MIN_MINUTES, sizesOf } from "./form";
import { RatedNeedsAccount } from "./RatedNeedsAccount";
import { currentForm, mayPlayRated, updateForm } from "./savedForm";

export function SettingsFields() {
  const form = currentForm();
  const { opening, seat, rated } = form;
  const needsAccount = !mayPlayRated();
  const isSeatFixed = rated && !catalog().rated.allows_seat_choice;
  return (
    <>
      <GameFields form={form} onChange={updateForm} />
      <ClockFields form={form} onChange={updateForm} offersDays />
      {form.clock === "days" && <p class="hint">{t("settings.slowExplained")}</p>}
      <div class="fields">
        <RadioGroup
          label={t("settings.mode")}
          options={[
            { value: false, label: t("settings.casual") },
            { value: true, label: t("settings.rated"), disabled: needsAccount },
          ]}
          value={rated}
          onChange={(rated) => updateForm({ rated })}
        />
        <RadioGroup<0 | 1 | null>
          label={t(hasSwaps(opening) ? "settings.opener" : "settings.seat")}
          options={[
            { value: null, label: t("settings.random") },
            { value: 0, label: t(hasSwaps(opening) ? "settings.me" : "color.black"), disabled: isSeatFixed },
            {
              value: 1,
              label: t(hasSwaps(opening) ? "settings.them" : "color.white"),
              disabled: isSeatFixed,
            },
          ]}
          value={seat}
          onChange={(seat) => updateForm({ seat })}
        />
      </div>
      {rated && <p class="hint">{t("settings.ratedFixes")}</p>}
      {needsAccount && (
        <p class="hint">
          <RatedNeedsAccount />
        </p>
      )}
    </>
  );
}

interface Props {
  form: Form;
  onChange(change: Partial<Form>): void;
}

export function ClockFields({ form, onChange, offersDays }: Props & { offersDays?: boolean }) {
  const { clock, minutes, increment, rated } = form;
  const { clocks, limits, slow, rated: whenRated } = catalog();
  return (
    <>
      <RadioGroup
        label={t("settings.clock")}
        options={[
          ...clocks.map(({ id }) => ({ value: id, label: id })),
          { value: "custom", label: t("settings.custom") },
          ...(slow && offersDays ? [{ value: "days", label: t("settings.slow") }] : []),
          { value: "none", label: t("settings.noClock"), disabled: rated && whenRated.needs_clock },
        ]}
        value={clock}
        onChange={(clock) => onChange({ clock })}
      />
      {clock === "days" && slow && (
        <label>
          {t("settings.dayCount")}
          <select
            value={form.days}
            onChange={(event) => onChange({ days: Number(event.currentTarget.value) })}
          >
            {Array.from({ length: slow.days.max - slow.days.min + 1 }, (_, more) => slow.days.min + more).map(
              (days) => (
                <option key={days} value={days}>
                  {describeClock({ days })}
                </option>
              ),
            )}
          </select>
        </label>
      )}
      {clock === "custom" && (
        <div class="fields">
          <label>
            {t("settings.minutes")}
            <input
              type="number"
              required
              min={MIN_MINUTES}
              max={limits.initial.max / 60}
              step={0.5}
              defaultValue={minutes}
              onInput={({ currentTarget: field }) =>
                field.validity.valid && onChange({ minutes: field.valueAsNumber })
              }
            />
          </label>
          <label>
            {t("settings.increment")}
            <input
              type="number"
              required
              min={limits.increment.min}
              max={limits.increment.max}
              defaultValue={increment}
              onInput={({ currentTarget: field }) =>
                field.validity.valid && onChange({ increment: field.valueAsNumber })
              }
            />
          </label>
        </div>
      )}
    </>
  );
}

export function GameFields({ form, onChange }: Props) {
  const { preset, rule, opening, fouls, size, rated } = form;
  const { presets, openings } = catalog();
  const sizes = rated ? catalog().rated.sizes : sizesOf(catalog(), opening);
  const foulModes = foulModesOf(catalog(), rule);
  return (
    <>
      <RadioGroup
        label={t("settings.game")}
        options={[...presets.map(({ id }) => id), "custom"].map((value) => ({
          value,
          label: t(`preset.${value}` as Key),
        }))}
        value={preset}
        onChange={(preset) => onChange({ preset })}
      />
      {preset === "custom" && (
        <>
          <RadioGroup
            label={t("settings.rule")}
            options={ruleIds().map((value) => ({ value, label: t(`rule.${value}`) }))}
            value={rule}
            onChange={(rule) => onChange({ rule })}
          />
          <div class="fields">
            <label>
              {t("settings.opening")}
              <select
                value={opening}
                onChange={(event) => onChange({ opening: event.currentTarget.value as Opening })}
              >
                {openings.map(({ id: value }) => (
                  <option key={value} value={value}>
                    {t(`opening.${value}`)}
                  </option>
                ))}
              </select>
            </label>
            {foulModes.length > 1 && (
              <label>
                {t("settings.fouls")}
                <select
                  value={fouls}
                  onChange={(event) => onChange({ fouls: event.currentTarget.value as FoulMode })}
                >
                  {foulModes.map((value) => (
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
                disabled={sizes.length === 1}
                onChange={(event) => onChange({ size: Number(event.currentTarget.value) })}
              >
                {sizes.map((lines) => (
                  <option key={lines} value={lines}>{`${lines}×${lines}`}</option>
                ))}
              </select>
            </label>
          </div>
        </>
      )}
      <p class="hint">
        {t(`ruleHint.${rule}`)}{" "}
        {opening !== "free" && `${t(`opening.${opening}`)}: ${t(`openingHint.${opening}`)}`}{" "}
        {(opening !== "free" || foulModes.length > 1) && (
          <a href={opening === "free" ? "/learn/fouls" : `/learn/openings#${opening}`}>
            {t("settings.explained")}
          </a>
        )}
      </p>
    </>
  );
}
