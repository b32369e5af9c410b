interface Props {
  label: string;
  value: string;
  onChange(value: string): void;
}

/** For the code that lets somebody into a tournament or a club. */
export function CodeField({ label, value, onChange }: Props) {
  return (
    <input
      required
      aria-label={label}
      placeholder={label}
      maxLength={20}
      autoComplete="off"
      autoCapitalize="characters"
      value={value}
      onInput={(event) => onChange(event.currentTarget.value)}
    />
  );
}
