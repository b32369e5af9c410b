import { ownClubs } from "../../clubs/own";
import type { Form } from "../../lobby/form";
import { ClockFields, GameFields } from "../../lobby/SettingsFields";
import { RadioGroup } from "../../ui/RadioGroup";
import { t } from "../texts";
import { defaultTiebreaks, type FieldsProps, isSlowDraft, localTime } from "./draft";
import { SecondsSelect } from "./SecondsSelect";

const HOUR = 60 * 60_000;

export function MainFields({ draft, events, view, onChange }: FieldsProps) {
  const { format, game, starts_at, entry } = draft;
  const hasStarted = !!view?.round;
  const isSlow = isSlowDraft(draft);
  function changeGame(change: Partial<Form>): void {
    onChange({ game: { ...game, ...change } });
    if (change.clock === "days" && format === "swiss")
      onChange({ format: "round_robin", tiebreaks: defaultTiebreaks(events, "round_robin") });
  }
  const rounds = events.formats.find(({ id }) => id === format)?.rounds;
  return (
    <>
      <label>
        {t("plan.field.name")}
        <input
          required
          maxLength={events.name_length.max}
          placeholder={t("plan.nameExample")}
          value={draft.name}
          onInput={(event) => onChange({ name: event.currentTarget.value })}
        />
      </label>
      {!view && <ClubField club={draft.club} onChange={onChange} />}
      <div class="fields">
        <RadioGroup
          label={t("plan.field.format")}
          options={(["swiss", "round_robin"] as const).map((value) => ({
            value,
            label: t(`system.${value}`),
            disabled: hasStarted || (isSlow && value === "swiss"),
          }))}
          value={format}
          onChange={(format) => onChange({ format, tiebreaks: defaultTiebreaks(events, format) })}
        />
        {rounds ? (
          <label class="rounds">
            {t("plan.field.rounds")}
            <input
              type="number"
              required
              min={Math.max(rounds.min, view?.round ?? 0)}
              max={rounds.max}
              defaultValue={draft.rounds}
              onInput={({ currentTarget: field }) =>
                field.validity.valid && onChange({ rounds: field.valueAsNumber })
              }
            />
          </label>
        ) : (
          <RadioGroup
            label={t("plan.field.cycles")}
            options={([1, 2] as const).map((value) => ({
              value,
              label: t(`plan.cycles.${value}`),
              disabled: hasStarted,
            }))}
            value={draft.cycles}
            onChange={(cycles) => onChange({ cycles })}
          />
        )}
      </div>
      <p class="hint">
        {t(`plan.formatHint.${format}`)} {rounds && t("plan.roundsHint")}
      </p>
      {!hasStarted && (
        <>
          <GameFields form={game} onChange={changeGame} />
          <ClockFields form={game} onChange={changeGame} offersDays />
          {isSlow && (
            <p class="hint">{t("plan.slowHint", { count: events.slow_players?.[draft.cycles - 1] ?? "" })}</p>
          )}
          <div class="fields">
            <RadioGroup
              label={t("settings.mode")}
              options={[
                { value: false, label: t("settings.casual") },
                { value: true, label: t("settings.rated"), disabled: draft.over_the_board },
              ]}
              value={game.rated}
              onChange={(rated) => changeGame({ rated })}
            />
            <RadioGroup
              label={t("plan.field.starts_at")}
              options={[
                { value: false, label: t("plan.byHand") },
                { value: true, label: t("plan.atATime") },
              ]}
              value={starts_at !== null}
              onChange={(isTimed) =>
                onChange({
                  starts_at: isTimed ? localTime(Math.ceil(Date.now() / HOUR + 0.25) * HOUR) : null,
                })
              }
            />
          </div>
          {game.rated && <p class="hint">{t("plan.ratedHint")}</p>}
          {starts_at !== null && (
            <label>
              {t("plan.startTime")}
              <input
                type="datetime-local"
                required
                value={starts_at}
                onInput={(event) => onChange({ starts_at: event.currentTarget.value })}
              />
            </label>
          )}
        </>
      )}
      <div class="fields">
        <RadioGroup
          label={t("plan.field.entry")}
          options={(["open", "code", "list"] as const).map((value) => ({
            value,
            label: t(`plan.entry.${value === "open" && draft.club ? "members" : value}`),
          }))}
          value={entry}
          onChange={(entry) => onChange({ entry })}
        />
        {!isSlow && (
          <SecondsSelect
            label={t("plan.field.pause")}
            value={draft.pause}
            range={events.pause}
            never={t("plan.eachByHand")}
            onChange={(pause) => onChange({ pause })}
          />
        )}
      </div>
      {entry === "code" && <p class="hint">{t("plan.codeHint")}</p>}
      {entry === "list" && (
        <label>
          {t("plan.invitedHint")}
          <textarea
            rows={4}
            value={draft.invited}
            onInput={(event) => onChange({ invited: event.currentTarget.value })}
          />
        </label>
      )}
    </>
  );
}

/** Only a club's leader has the choice. It cannot be changed later. */
function ClubField({ club, onChange }: { club: string | null } & Pick<FieldsProps, "onChange">) {
  const led = ownClubs.value?.filter(({ role }) => role === "leader") ?? [];
  if (led.length === 0) return null;
  return (
    <>
      <label>
        {t("plan.field.club")}
        <select
          value={club ?? ""}
          onChange={(event) => onChange({ club: event.currentTarget.value || null })}
        >
          <option value="">{t("plan.noClub")}</option>
          {led.map(({ club: { id, name } }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </select>
      </label>
      {club && <p class="hint">{t("plan.clubHint")}</p>}
    </>
  );
}
