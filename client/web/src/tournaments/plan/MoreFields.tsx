import { catalog } from "../../state/catalog";
import { me } from "../../state/session";
import { RadioGroup } from "../../ui/RadioGroup";
import { t, wordFor } from "../texts";
import { type FieldsProps, isSlowDraft } from "./draft";
import { OpeningsField } from "./OpeningsField";
import { SecondsSelect } from "./SecondsSelect";

type Switch = "guests" | "late_entry" | "computer" | "over_the_board" | "undo" | "chat";

export function MoreFields(props: FieldsProps) {
  const { draft, events, view, onChange } = props;
  const hasStarted = !!view?.round;
  const isSlow = isSlowDraft(draft);
  const toggle = (name: Switch, disabled = false) => (
    <label class="checkbox">
      <input
        type="checkbox"
        checked={draft[name]}
        disabled={disabled}
        onChange={() => onChange({ [name]: !draft[name] })}
      />
      {t(`plan.switch.${name}`)}
    </label>
  );
  return (
    <>
      <label>
        {t("plan.field.description")}
        <textarea
          rows={3}
          maxLength={events.description_length.max}
          value={draft.description}
          onInput={(event) => onChange({ description: event.currentTarget.value })}
        />
      </label>
      <div class="fields">
        <RadioGroup
          label={t("plan.field.players")}
          options={(["both", "people", "bots"] as const).map((value) => ({
            value,
            label: t(`plan.players.${value}`),
            disabled: hasStarted,
          }))}
          value={draft.players}
          onChange={(players) => onChange({ players })}
        />
        {!isSlow && (
          <SecondsSelect
            label={t("plan.field.wait")}
            value={draft.wait}
            range={events.wait}
            onChange={(wait) => wait && onChange({ wait })}
          />
        )}
      </div>
      {catalog().site.guests && !draft.club && toggle("guests", hasStarted || draft.game.rated)}
      {!isSlow && toggle("late_entry")}
      {toggle("undo")}
      {catalog().site.chat && toggle("chat")}
      {!isSlow && toggle("over_the_board", hasStarted && draft.game.rated)}
      {!isSlow && events.computer_levels.length > 0 && toggle("computer", draft.over_the_board)}
      {draft.computer && (
        <label>
          {t("plan.field.computer_level")}
          <select
            value={draft.computer_level ?? ""}
            onChange={(event) => onChange({ computer_level: Number(event.currentTarget.value) || null })}
          >
            <option value="">{t("plan.fittingLevel")}</option>
            {events.computer_levels.map((level) => (
              <option key={level} value={level}>
                {t("computer.level", { level })}
              </option>
            ))}
          </select>
        </label>
      )}
      {(!view || view.director.id === me.value?.id) && (
        <label>
          {t("plan.helpersHint", { count: events.helpers.max })}
          <input
            autoComplete="off"
            value={draft.helpers}
            onInput={(event) => onChange({ helpers: event.currentTarget.value })}
          />
        </label>
      )}
      <OpeningsField {...props} />
      {!hasStarted && <TiebreaksField {...props} />}
    </>
  );
}

/** One list for each place in the order, and an empty one to add another. */
function TiebreaksField({ draft: { tiebreaks }, events, onChange }: FieldsProps) {
  function choose(index: number, name: string): void {
    const order = [...tiebreaks];
    // One that is in the order already changes places with the one that was here.
    if (order.includes(name)) order[order.indexOf(name)] = order[index] ?? "";
    order[index] = name;
    onChange({ tiebreaks: order.filter(Boolean) });
  }
  return (
    <fieldset class="group">
      <legend>{t("plan.tiebreaksHint")}</legend>
      {[...[...tiebreaks, ""].slice(0, events.tiebreaks.length).entries()].map(([index, chosen]) => (
        <div key={index} class="tiebreak-choice">
          <select
            aria-label={t("plan.tiebreakNumber", { number: index + 1 })}
            value={chosen}
            onChange={(event) => choose(index, event.currentTarget.value)}
          >
            <option value="">{t("plan.noTiebreak")}</option>
            {events.tiebreaks.map((name) => (
              <option key={name} value={name}>
                {wordFor("tiebreak", name)}
              </option>
            ))}
          </select>
          {chosen && <p class="detail">{wordFor("tiebreakHint", chosen)}</p>}
        </div>
      ))}
    </fieldset>
  );
}
