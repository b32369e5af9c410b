import { useState } from "preact/hooks";
import { formatDate, t } from "../i18n";
import { confirm } from "../ui/confirm";
import { type Entry, entries, hasWork, MAX_UNSAVED } from "./shelf";
import { discard, openEarlier } from "./sources";

const changed = () =>
  entries().filter((entry) => hasWork(entry) || Object.keys(entry.edits ?? {}).length > 0);

/** The boards that the user has changed, as this browser has kept them. */
export function EarlierWork({ onOpened }: { onOpened(): void }) {
  const [listed, setListed] = useState(changed);

  async function drop(entry: Entry): Promise<void> {
    if (!(await confirm({ question: t("earlier.discardSure"), action: t("earlier.discard") }))) return;
    await discard(entry);
    setListed(changed());
  }

  if (listed.length === 0) return null;
  return (
    <section class="earlier" aria-label={t("earlier.title")}>
      <h3>{t("earlier.title")}</h3>
      <p class="detail">{t("earlier.explain", { count: MAX_UNSAVED })}</p>
      {listed.map((entry) => (
        <div key={entry.id} class="with-button">
          <button type="button" class="reopen" onClick={async () => (await openEarlier(entry)) && onOpened()}>
            <span dir="auto">{entry.title || t("analysis.title")}</span>
            <span class="detail">{formatDate(entry.usedAt ?? 0, true)}</span>
          </button>
          <button type="button" onClick={() => drop(entry)}>
            {t("earlier.discard")}
          </button>
        </div>
      ))}
    </section>
  );
}
