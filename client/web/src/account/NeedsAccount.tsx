import { useLocation } from "preact-iso/router";
import { t } from "../i18n";
import { catalog } from "../state/catalog";

/** Stands in for a screen that a guest cannot use. Either way to an account leads back to it. */
export function NeedsAccount({ title, why }: { title: string; why: string }) {
  const back = new URLSearchParams({ next: useLocation().url });
  return (
    <section class="card narrow">
      <h1>{title}</h1>
      <p>{why}</p>
      <div class="buttons">
        {catalog().site.registration && (
          <a class="button primary" href={`/register?${back}`}>
            {t("account.register")}
          </a>
        )}
        <a class="button" href={`/signin?${back}`}>
          {t("account.signIn")}
        </a>
      </div>
    </section>
  );
}
