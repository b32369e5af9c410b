import { describeSettings } from "../game/describe";
import { formatDate, t } from "../i18n";
import type { SeekView } from "../protocol.generated";
import { hasSwaps } from "../state/catalog";
import { nameOf, UserLink } from "../ui/users";
import { AcceptButton } from "./AcceptButton";
import { hasLobby, isMine, seeks, sentToOffline } from "./state";
import { isWithdrawn, withdraw, withdrawalText } from "./withdraw";

export function SeekDetails({ seek }: { seek: SeekView }) {
  const color = t(seek.seat === 0 ? "color.black" : "color.white");
  const role = hasSwaps(seek.settings.opening) ? (seek.seat === 0 ? "opens" : "answers") : "plays";
  return (
    <span class="detail">
      {describeSettings(seek.settings)}
      {seek.seat !== null && ` · ${t(`lobby.${role}`, { name: nameOf(seek.user), color })}`}
      {seek.expires_at &&
        !isMine(seek) &&
        ` · ${t("lobby.openUntil", { date: formatDate(seek.expires_at) })}`}
    </span>
  );
}

/** Other people's public seeks. */
export function SeekList() {
  const open = seeks.value.filter((seek) => seek.kind === "anyone" && !isMine(seek));
  return (
    <section class="card seeks">
      <h2>{t("lobby.seeks")}</h2>
      <ul class="rows">
        {open.map((seek) => (
          <li key={seek.id}>
            <div>
              <span>
                <UserLink user={seek.user} /> <span class="detail">{seek.rating}</span>
              </span>
              <SeekDetails seek={seek} />
            </div>
            <AcceptButton seek={seek} label={t("lobby.join")} />
          </li>
        ))}
      </ul>
      {open.length === 0 && <p class="detail">{t(hasLobby.value ? "lobby.noSeeks" : "app.loading")}</p>}
    </section>
  );
}

/** Those of the user's searches, challenges and links for which `where` holds. */
export function OwnSeeks({ where }: { where(seek: SeekView): boolean }) {
  return (
    <ul class="rows own-seeks">
      {seeks.value
        .filter((seek) => isMine(seek) && where(seek))
        .map((seek) => (
          <li key={seek.id} class="mine">
            <div>
              <OwnSeekTitle seek={seek} />
              <SeekDetails seek={seek} />
              {!isWithdrawn(seek) && <OwnSeekTerms seek={seek} />}
            </div>
            <button type="button" disabled={isWithdrawn(seek)} onClick={() => withdraw("cancel", seek)}>
              {t("lobby.cancel")}
            </button>
          </li>
        ))}
    </ul>
  );
}

function OwnSeekTerms({ seek }: { seek: SeekView }) {
  return (
    <>
      {sentToOffline.value.includes(seek.id) && (
        <strong role="alert">
          {t(seek.expires_at ? "lobby.sentToOffline" : "lobby.liveToOffline", { name: seek.opponent ?? "" })}
        </strong>
      )}
      {seek.expires_at ? (
        <span class="detail">{t("lobby.waitsUntil", { date: formatDate(seek.expires_at, true) })}</span>
      ) : (
        seek.kind === "user" && <span class="detail">{t("lobby.challengeLasts")}</span>
      )}
    </>
  );
}

function OwnSeekTitle({ seek }: { seek: SeekView }) {
  if (isWithdrawn(seek)) return <span role="status">{withdrawalText()}</span>;
  if (seek.kind === "link") return <a href={`/invite/${seek.id}`}>{t("lobby.linkOpen")}</a>;
  return (
    <span class={seek.expires_at ? undefined : "waiting"}>
      {seek.opponent ? t("lobby.waitingFor", { name: seek.opponent }) : t("lobby.searching")}
    </span>
  );
}
