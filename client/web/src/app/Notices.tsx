import { useLocation } from "preact-iso/router";
import { t } from "../i18n";
import { SeekDetails } from "../lobby/SeekList";
import { myChallenges } from "../lobby/state";
import { errorText } from "../net/failure";
import { hasCatalog } from "../state/catalog";
import { notices, send } from "../state/notices";
import { connectionError, socket } from "../state/session";
import { Announcement } from "./Announcement";

/** What may need attention on any screen: the connection, challenges, and passing messages. */
export function Notices() {
  const { path } = useLocation();
  // A game's own screen shows its rematch offer.
  const elsewhere = myChallenges.value.filter((seek) => path !== `/game/${seek.rematch_of}`);
  return (
    <>
      <div class="challenges" role="status">
        <Announcement />
        {elsewhere.map((seek) => (
          <div key={seek.id} class="card">
            <strong>
              {t(seek.rematch_of ? "lobby.rematchBy" : "lobby.challengedBy", { name: seek.user.name })}
            </strong>
            {hasCatalog() && <SeekDetails seek={seek} />}
            <div class="buttons">
              <button type="button" class="primary" onClick={() => send({ type: "accept", seek: seek.id })}>
                {t("offer.accept")}
              </button>
              <button type="button" onClick={() => send({ type: "decline", seek: seek.id })}>
                {t("offer.decline")}
              </button>
            </div>
          </div>
        ))}
      </div>
      <div class="notices" role="status">
        {!socket.connected.value && (
          <div class="notice offline">
            {connectionError.value ? errorText(connectionError.value) : t("app.connecting")}
          </div>
        )}
        {notices.value.map(({ text, href }) => (
          <div key={text} class="notice">
            {href ? <a href={href}>{text}</a> : text}
          </div>
        ))}
      </div>
    </>
  );
}
