import { useState } from "preact/hooks";
import { Openings } from "../Openings";
import { t } from "../texts";
import { describeOpening } from "../words";
import { type FieldsProps, readOpening } from "./draft";

export function OpeningsField({ draft: { openings, game }, events, onChange }: FieldsProps) {
  const [typed, setTyped] = useState("");
  const [isWrong, setWrong] = useState(false);
  const read = (text: string) => readOpening(events, text, game.size);

  function addTyped(): void {
    setWrong(!read(typed));
    if (!read(typed)) return;
    onChange({ openings: [...openings, typed.trim()] });
    setTyped("");
  }

  // Enter would otherwise make the tournament.
  function addOnEnter(event: KeyboardEvent): void {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    addTyped();
  }

  return (
    <fieldset class="group">
      <legend>{t("plan.openingsHint")}</legend>
      <Openings
        openings={openings.map((text) => read(text) ?? { name: text, moves: [] })}
        size={game.size}
        onRemove={(removed) => onChange({ openings: openings.filter((_, index) => index !== removed) })}
      />
      <div class="fields">
        <select
          aria-label={t("plan.namedOpening")}
          value=""
          onChange={({ currentTarget: list }) => {
            onChange({ openings: [...openings, list.value] });
            list.value = "";
          }}
        >
          <option value="">{t("plan.namedOpening")}</option>
          {events.openings.map((opening) => (
            <option key={opening.name} value={opening.name ?? ""}>
              {describeOpening(opening)}
            </option>
          ))}
        </select>
        <div class="with-button">
          <input
            aria-label={t("plan.typedOpening")}
            placeholder={t("plan.typedOpening")}
            autoComplete="off"
            autoCapitalize="none"
            maxLength={200}
            value={typed}
            onInput={(event) => setTyped(event.currentTarget.value)}
            onKeyDown={addOnEnter}
            ref={(field) => field?.setCustomValidity(typed.trim() ? t("plan.addOpeningFirst") : "")}
          />
          <button type="button" disabled={!typed.trim()} onClick={addTyped}>
            {t("plan.addOpening")}
          </button>
        </div>
      </div>
      {isWrong && (
        <p class="loss" role="alert">
          {t("error.invalid_opening")}
        </p>
      )}
    </fieldset>
  );
}
