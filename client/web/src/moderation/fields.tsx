import { language } from "../i18n";
import { RadioGroup } from "../ui/RadioGroup";
import { t } from "./texts";

// The server's limit on a note or a reason.
const LONGEST_NOTE = 500;
export const [HOUR, DAY] = [60, 24 * 60];

interface NoteProps {
  label: string;
  value: string;
  required?: boolean;
  onChange(value: string): void;
}

export function NoteField({ label, value, required, onChange }: NoteProps) {
  return (
    <label>
      {label}
      <textarea
        rows={2}
        dir="auto"
        required={required}
        maxLength={LONGEST_NOTE}
        value={value}
        onInput={(event) => onChange(event.currentTarget.value)}
      />
    </label>
  );
}

function describeMinutes(minutes: number | null): string {
  if (minutes === null) return t("act.untilLifted");
  const [unit, length] = minutes >= DAY ? ["day", DAY] : minutes >= HOUR ? ["hour", HOUR] : ["minute", 1];
  return (minutes / length).toLocaleString(language.value, { style: "unit", unit, unitDisplay: "long" });
}

/** In minutes. Null is for as long as nobody lifts it. */
export function DurationField<T extends number | null>(props: {
  choices: T[];
  value: T;
  onChange(minutes: T): void;
}) {
  const options = props.choices.map((value) => ({ value, label: describeMinutes(value) }));
  return (
    <RadioGroup label={t("act.howLong")} options={options} value={props.value} onChange={props.onChange} />
  );
}

/** Asks for a user's name. */
export function NameForm({ action, onName }: { action: string; onName(name: string): void }) {
  function onSubmit(event: SubmitEvent): void {
    event.preventDefault();
    const name = String(new FormData(event.currentTarget as HTMLFormElement).get("name")).trim();
    if (name) onName(name);
  }
  return (
    <form class="with-button" onSubmit={onSubmit}>
      <input
        name="name"
        required
        aria-label={t("queue.name")}
        placeholder={t("queue.name")}
        autoComplete="off"
        autoCapitalize="none"
      />
      <button type="submit">{action}</button>
    </form>
  );
}
