import { useId } from "preact/hooks";

interface Props<T> {
  label: string;
  options: { value: T; label: string; disabled?: boolean }[];
  value: T;
  onChange(value: T): void;
}

/** A row of radio buttons that looks like one control. */
export function RadioGroup<T>({ label, options, value, onChange }: Props<T>) {
  const group = useId();
  return (
    <fieldset class="choice">
      <legend>{label}</legend>
      {options.map((option) => (
        <label key={option.label}>
          <input
            type="radio"
            name={group}
            checked={option.value === value}
            disabled={option.disabled}
            onChange={() => onChange(option.value)}
          />
          {option.label}
        </label>
      ))}
    </fieldset>
  );
}
