import { useEffect, useState } from "preact/hooks";
import { Diagram } from "../board/Drawing";
import { stonesOf } from "../board/stones";
import { describeSettings } from "../game/describe";
import { mySeats } from "../game/seats";
import { t } from "../i18n";
import { rest } from "../net/rest";
import type { Activity as Latest } from "../protocol.generated";
import { socket } from "../state/session";
import { nameOf, UserLink } from "../ui/users";

const REFRESH_EVERY = 5000;

/** Games to watch, and who is online. */
export function Activity() {
  const [latest, setLatest] = useState<Latest>();
  const connected = socket.connected.value;
  useEffect(() => {
    if (!connected) return;
    const refresh = () => document.hidden || rest.activity().then(setLatest, () => {});
    refresh();
    const timer = setInterval(refresh, REFRESH_EVERY);
    return () => clearInterval(timer);
  }, [connected]);
  if (!latest) return null;

  const games = latest.games.filter((game) => mySeats(game).length === 0);
  return (
    <>
      {games.length > 0 && (
        <section class="card">
          <h2>{t("lobby.watch")}</h2>
          <div class="watchable">
            {games.map(({ id, moves, settings, players }) => (
              <a key={id} href={`/game/${id}`}>
                <Diagram size={settings.size} stones={stonesOf(moves, settings.setup)} />
                <span class="name">{players.map(nameOf).join(" – ")}</span>
                <span class="detail">{describeSettings(settings)}</span>
              </a>
            ))}
          </div>
        </section>
      )}
      <section class="card">
        <h2>{t("lobby.online", { count: Math.max(1, latest.online) })}</h2>
        <p class="online">
          {latest.users.map((user) => (
            <UserLink key={user.id} user={user} />
          ))}
        </p>
      </section>
    </>
  );
}
