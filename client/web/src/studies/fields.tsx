import { RuleSelect, SizeSelect } from "../analysis/selects";
import { sizesOf } from "../lobby/form";
import type { ChapterSummary } from "../protocol.generated";
import { catalog } from "../state/catalog";
import { SelectField, TextField } from "../ui/fields";
import { useLimits } from "./api";
import { t, wordFor } from "./texts";

export type Terms = Pick<ChapterSummary, "rule" | "size" | "opening">;

/** Whoever prepares openings most likely plays Renju. */
export const USUAL_TERMS: Terms = { rule: "renju", size: 15, opening: "free" };

export const newChapterOf = ({ rule, size, opening }: Terms) => ({ position: { rule, size }, opening });

interface NameProps {
  label: string;
  value: string;
  onChange(name: string): void;
}

export function NameField(props: NameProps) {
  return <TextField required longest={useLimits()?.name_length.max} {...props} />;
}

interface TermsProps {
  terms: Terms;
  isSizeFixed?: boolean;
  onChange(terms: Terms): void;
}

export function TermsFields({ terms, isSizeFixed, onChange }: TermsProps) {
  const fits = (opening: Terms["opening"], size: number) => sizesOf(catalog(), opening).includes(size);
  const openings = catalog().openings.map(({ id }) => id);
  return (
    <>
      <div class="with-button">
        <RuleSelect rule={terms.rule} onChange={(rule) => onChange({ ...terms, rule })} />
        {!isSizeFixed && (
          <SizeSelect
            size={terms.size}
            onChange={(size) =>
              onChange({ ...terms, size, opening: fits(terms.opening, size) ? terms.opening : "free" })
            }
          />
        )}
      </div>
      <SelectField
        label={t("chapter.opening")}
        values={openings.filter((opening) => opening === terms.opening || fits(opening, terms.size))}
        nameOf={(opening) => wordFor("opening", opening)}
        value={terms.opening}
        onChange={(opening) => onChange({ ...terms, opening: opening ?? "free" })}
      />
    </>
  );
}
