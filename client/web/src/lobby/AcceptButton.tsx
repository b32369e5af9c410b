import { useEffect, useState } from "preact/hooks";
import { t } from "../i18n";
import { failedWith } from "../net/failure";
import type { SeekView } from "../protocol.generated";
import { notify, showError } from "../state/notices";
import { socket } from "../state/session";
import { nameOf } from "../ui/users";
import { runningGames } from "./runningGames";
import { askForGame } from "./start";

const RETRY_EVERY = 2000;
const WAIT_AT_MOST = 5 * 60_000;

/**
 * A timed game starts only while both players are online, and whoever invites is often in another app, telling
 * their friend. So if they are away, this keeps accepting until they are back.
 */
export function AcceptButton({ seek, label, big }: { seek: SeekView; label: string; big?: boolean }) {
  // While it waits, the games that the user has agreed to play beside this one.
  const [alongside, setAlongside] = useState<string[]>();

  function accept(): void {
    askForGame({ type: "accept", seek: seek.id }).catch((error) => {
      if (failedWith(error, "opponent_offline")) setAlongside(runningGames.peek().map(({ id }) => id));
      // A busy lobby's list is a little behind, so its searches may be gone by the time they are pressed.
      else if (seek.kind === "anyone" && failedWith(error, "seek_not_found"))
        notify(t("lobby.gone", { name: nameOf(seek.user) }));
      else showError(error);
    });
  }

  useEffect(() => {
    if (!alongside) return;
    const givesUpAt = Date.now() + WAIT_AT_MOST;
    let isWaiting = true;
    (async () => {
      while (isWaiting) {
        await new Promise((resolve) => setTimeout(resolve, RETRY_EVERY));
        try {
          if (isWaiting) await socket.request({ type: "accept", seek: seek.id, alongside });
          return;
        } catch (error) {
          if (failedWith(error, "opponent_offline", "offline") && Date.now() < givesUpAt) continue;
          showError(error);
          setAlongside(undefined);
          return;
        }
      }
    })();
    return () => {
      isWaiting = false;
    };
  }, [alongside, seek.id]);

  return (
    <>
      {alongside && (
        <p class="waiting awaits-return" role="status">
          {t("lobby.awaitsReturn", { name: nameOf(seek.user) })}
        </p>
      )}
      <button
        type="button"
        class={alongside ? undefined : big ? "primary big" : "primary"}
        disabled={!alongside && !socket.connected.value}
        onClick={alongside ? () => setAlongside(undefined) : accept}
      >
        {alongside ? t("lobby.stopWaiting") : label}
      </button>
    </>
  );
}
