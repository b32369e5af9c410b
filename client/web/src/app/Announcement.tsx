import { useState } from "preact/hooks";
import { t } from "../i18n";
import { announcement } from "../lobby/state";

/** The operator's announcement. It floats, so that it never moves a board under the pointer. */
export function Announcement() {
  const [dismissed, setDismissed] = useState<string>();
  const text = announcement.value;
  if (!text || text === dismissed) return null;
  return (
    <div class="card announcement">
      <p dir="auto">{text}</p>
      <button type="button" onClick={() => setDismissed(text)}>
        {t("app.close")}
      </button>
    </div>
  );
}
