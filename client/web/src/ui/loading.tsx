import { t } from "../i18n";
import { errorText, isPassing } from "../net/failure";
import type { Pages } from "./hooks";

/** What a screen shows instead of its content: that it is loading, or why it cannot. */
export function Placeholder({ error }: { error?: unknown }) {
  if (!error) return <p class="empty loading">{t("app.loading")}</p>;
  return (
    <section class="card narrow">
      <div role="alert">
        <h1>{errorText(error)}</h1>
      </div>
      {isPassing(error) && <p class="waiting">{t("app.retrying")}</p>}
      <a href="/">{t("app.home")}</a>
    </section>
  );
}

/** The end of a paged list. */
export function ListEnd({ pages, empty }: { pages: Pages<unknown>; empty: string }) {
  if (pages.error) {
    return (
      <p class="empty" role="alert">
        {errorText(pages.error)} {isPassing(pages.error) && t("app.retrying")}
      </p>
    );
  }
  if (!pages.items) return <Placeholder />;
  if (pages.items.length === 0) return <p class="empty">{empty}</p>;
  return pages.more ? (
    <button type="button" class="more" onClick={pages.more}>
      {t("app.more")}
    </button>
  ) : null;
}
