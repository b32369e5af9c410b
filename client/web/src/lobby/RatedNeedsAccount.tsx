import { t } from "../i18n";
import { catalog } from "../state/catalog";

/** Leads a guest to an account, in whichever way the site allows. `query` says where to go on to. */
export function RatedNeedsAccount({ query = "" }: { query?: string }) {
  return catalog().site.registration ? (
    <a href={`/register${query}`}>{t("settings.ratedNeedsAccount")}</a>
  ) : (
    <a href={`/signin${query}`}>{t("settings.ratedNeedsSignIn")}</a>
  );
}
