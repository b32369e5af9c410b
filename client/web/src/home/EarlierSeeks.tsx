import { t } from "../i18n";
import { OwnSeeks } from "../lobby/SeekList";
import { isFresh, isMine, seeks } from "../lobby/state";
import type { SeekView } from "../protocol.generated";

export const isEarlier = (seek: SeekView) =>
  isMine(seek) && seek.kind !== "anyone" && !!seek.expires_at && !isFresh(seek);

/** Challenges and links from an earlier visit. They can wait for weeks, so they come after the user's games. */
export function EarlierSeeks() {
  if (!seeks.value.some(isEarlier)) return null;
  return (
    <section class="card earlier-seeks">
      <h2>{t("lobby.yourSeeks")}</h2>
      <OwnSeeks where={isEarlier} />
    </section>
  );
}
