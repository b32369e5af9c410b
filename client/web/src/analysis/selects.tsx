import { t } from "../i18n";
import type { ReadOptions } from "../net/rest";
import type { Rule } from "../protocol.generated";
import { catalog, ruleIds } from "../state/catalog";

export function RuleSelect({ rule, onChange }: { rule?: Rule; onChange(rule: Rule): void }) {
  return (
    <select
      aria-label={t("settings.rule")}
      value={rule ?? ""}
      onChange={(event) => onChange(event.currentTarget.value as Rule)}
    >
      {!rule && <option value="">{t("open.anyRule")}</option>}
      {ruleIds().map((value) => (
        <option key={value} value={value}>
          {t(`rule.${value}`)}
        </option>
      ))}
    </select>
  );
}

const ENCODINGS = [
  "utf-8",
  "gb18030",
  "big5hkscs",
  "cp932",
  "euc_jp",
  "cp949",
  "cp1252",
  "cp1250",
  "iso8859-2",
  "cp1257",
  "cp1253",
  "cp1254",
  "cp1251",
  "koi8-r",
] as const;

/** Without an `encoding`, or with an empty one, the server goes by the file. */
export function EncodingSelect({
  encoding = "",
  onChange,
}: {
  encoding?: string;
  onChange(name: string): void;
}) {
  return (
    <select
      aria-label={t("open.encoding")}
      value={encoding}
      onChange={({ currentTarget: field }) => {
        const picked = field.value;
        field.value = encoding; // the change may be called off
        onChange(picked);
      }}
    >
      <option value="">{t("open.anyEncoding")}</option>
      {ENCODINGS.map((name) => (
        <option key={name} value={name}>
          {t(`encoding.${name}`)}
        </option>
      ))}
    </select>
  );
}

/** Without a `size` it offers to leave the size to the file. */
export function SizeSelect({ size, onChange }: { size?: number; onChange(size: number): void }) {
  return (
    <select
      aria-label={t("settings.size")}
      value={size ?? ""}
      onChange={({ currentTarget: field }) => {
        const picked = Number(field.value);
        // The change may be called off, and then nothing would render the old size again.
        field.value = String(size ?? "");
        onChange(picked);
      }}
    >
      {!size && <option value="">{t("open.anySize")}</option>}
      {catalog().sizes.map((lines) => (
        <option key={lines} value={lines}>{`${lines}×${lines}`}</option>
      ))}
    </select>
  );
}

/** What the user may say about a file that does not say it itself. */
export function ReadOptionFields({
  options,
  onChange,
}: {
  options: ReadOptions;
  onChange(options: ReadOptions): void;
}) {
  return (
    <>
      <SizeSelect size={options.size} onChange={(size) => onChange({ ...options, size })} />
      <RuleSelect rule={options.rule} onChange={(rule) => onChange({ ...options, rule })} />
      <EncodingSelect
        encoding={options.encoding}
        onChange={(encoding) => onChange({ ...options, encoding })}
      />
      <label class="checkbox">
        <input
          type="checkbox"
          checked={options.rows_from_top}
          onChange={() => onChange({ ...options, rows_from_top: !options.rows_from_top })}
        />
        {t("open.rowsFromTop")}
      </label>
    </>
  );
}
