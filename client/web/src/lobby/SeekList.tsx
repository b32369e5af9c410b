import { describeSettings } from "../game/describe";
import { t } from "../i18n";
import type { SeekView } from "../protocol.generated";
import { hasSwaps } from "../state/catalog";
import { send } from "../state/notices";
import { UserLink } from "../ui/users";
import { isMine, seeks } from "./state";

export function SeekDetails({ seek }: { seek: SeekView }) {
  const color = t(seek.seat === 0 ? "color.black" : "color.white");
  const role = hasSwaps(seek.settings.opening) ? (seek.seat === 0 ? "opens" : "answers") : "plays";
  return (
    <span class="detail">
      {describeSettings(seek.settings)}
      {seek.seat !== null && ` · ${t(`lobby.${role}`, { name: seek.user.name, color })}`}
    </span>
  );
}

export function SeekList() {
  const mine = seeks.value.filter(isMine);
  const open = seeks.value.filter((seek) => seek.kind === "anyone" && !isMine(seek));
  return (
    <section class="card seeks">
      <h2>{t("lobby.seeks")}</h2>
      <ul class="rows">
        {mine.map((seek) => (
          <li key={seek.id} class="mine">
            <div>
              <OwnSeekTitle seek={seek} />
              <SeekDetails seek={seek} />
              {seek.computer_fallback && <span class="detail">{t("computer.fallbackSoon")}</span>}
            </div>
            <button type="button" onClick={() => send({ type: "cancel", seek: seek.id })}>
              {t("lobby.cancel")}
            </button>
          </li>
        ))}
        {open.map((seek) => (
          <li key={seek.id}>
            <div>
              <span>
                <UserLink user={seek.user} /> <span class="detail">{seek.rating}</span>
              </span>
              <SeekDetails seek={seek} />
            </div>
            <button type="button" class="primary" onClick={() => send({ type: "accept", seek: seek.id })}>
              {t("lobby.join")}
            </button>
          </li>
        ))}
      </ul>
      {mine.length + open.length === 0 && <p class="empty">{t("lobby.noSeeks")}</p>}
    </section>
  );
}

function OwnSeekTitle({ seek }: { seek: SeekView }) {
  if (seek.kind === "link") return <a href={`/invite/${seek.id}`}>{t("lobby.linkOpen")}</a>;
  return (
    <span class="waiting">
      {seek.opponent ? t("lobby.waitingFor", { name: seek.opponent }) : t("lobby.searching")}
    </span>
  );
}
