import { onDemand } from "../app/onDemand";
import { t } from "../i18n";
import { errorText } from "../net/failure";

/** What was played in a position. Its code is downloaded when it is first shown. */
export const ExplorerPanel = onDemand(
  async () => (await import("./Explorer")).Explorer,
  ({ error }) => <p class="empty loading">{error ? errorText(error) : t("app.loading")}</p>,
);
