export interface SelectProps<T> {
  label: string;
  values: readonly T[];
  value: T | null;
  /** What to call choosing none of them, if that is allowed. */
  none?: string;
  nameOf(value: T): string;
  onChange(value: T | null): void;
}

export function SelectField<T extends string>({
  label,
  values,
  value,
  none,
  nameOf,
  onChange,
}: SelectProps<T>) {
  return (
    <label>
      {label}
      <select
        value={value ?? ""}
        onChange={(event) => onChange((event.currentTarget.value || null) as T | null)}
      >
        {none && <option value="">{none}</option>}
        {values.map((each) => (
          <option key={each} value={each}>
            {nameOf(each)}
          </option>
        ))}
      </select>
    </label>
  );
}

interface TextProps {
  label: string;
  value: string;
  longest?: number;
  required?: boolean;
  /** With this it may have several lines. */
  rows?: number;
  onChange(value: string): void;
}

export function TextField({ label, longest, rows, onChange, ...rest }: TextProps) {
  const Field = rows ? "textarea" : "input";
  const onInput = (event: Event) => onChange((event.currentTarget as HTMLInputElement).value);
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: `Field` is one
    <label>
      {label}
      <Field dir="auto" maxLength={longest} rows={rows} onInput={onInput} {...rest} />
    </label>
  );
}
