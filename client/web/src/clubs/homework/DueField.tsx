import { t } from "./texts";

/** `value` is as a `datetime-local` field has it. */
export function DueField({ value, onChange }: { value: string; onChange(value: string): void }) {
  return (
    <label>
      {t("homework.dueField")}
      <input
        type="datetime-local"
        required
        value={value}
        onInput={(event) => onChange(event.currentTarget.value)}
      />
    </label>
  );
}
