import { useEffect, useState } from "preact/hooks";
import { t } from "../i18n";
import { rest } from "../net/rest";
import type { Activity } from "../protocol.generated";
import { socket } from "../state/session";
import { UserLink } from "../ui/users";

const REFRESH_EVERY = 5000;

/** Games to watch, and who is online. */
export function useActivity(): Activity | undefined {
  const [latest, setLatest] = useState<Activity>();
  const connected = socket.connected.value;
  useEffect(() => {
    if (!connected) return;
    const refresh = () => document.hidden || rest.activity().then(setLatest, () => {});
    refresh();
    const timer = setInterval(refresh, REFRESH_EVERY);
    return () => clearInterval(timer);
  }, [connected]);
  return latest;
}

export function Online({ activity }: { activity?: Activity }) {
  if (!activity) return null;
  return (
    <section class="card people">
      <h2>{t("lobby.online", { count: Math.max(1, activity.online) })}</h2>
      <p class="online">
        {activity.users.map((user) => (
          <UserLink key={user.id} user={user} />
        ))}
      </p>
    </section>
  );
}
