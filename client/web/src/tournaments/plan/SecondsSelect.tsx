import { language } from "../../i18n";
import type { Range } from "../../protocol.generated";
import { formatSeconds } from "../words";

const OFFERED = [10, 30, 60, 120, 300, 600, 1800, 3600, 86_400, 604_800];

interface Props {
  label: string;
  value: number | null;
  range: Range;
  /** The words for null, if that may be chosen. */
  never?: string;
  onChange(seconds: number | null): void;
}

export function SecondsSelect({ label, value, range, never, onChange }: Props) {
  const offered = new Set([
    ...OFFERED.filter((one) => one >= range.min && one <= range.max),
    ...(value === null ? [] : [value]),
  ]);
  return (
    <label>
      {label}
      <select
        value={value ?? ""}
        onChange={({ currentTarget: { value } }) => onChange(value ? Number(value) : null)}
      >
        {never && <option value="">{never}</option>}
        {[...offered]
          .sort((a, b) => a - b)
          .map((seconds) => (
            <option key={seconds} value={seconds}>
              {formatSeconds(seconds, language.value)}
            </option>
          ))}
      </select>
    </label>
  );
}
