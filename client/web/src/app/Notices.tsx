import { useLayoutEffect } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { t } from "../i18n";
import { errorText } from "../net/failure";
import { markTitle, spoken } from "../state/attention";
import { hasCatalog } from "../state/catalog";
import { dismiss, type LastingNotice, lastingNotices, notices } from "../state/notices";
import { connectionError, isShutOut, socket } from "../state/session";
import { shareHeightAs } from "./shareHeight";
import { Cards } from "./slots";

const shareHeight = shareHeightAs("--cards");

/** What may need attention on any screen: what waits for an answer, the connection, and passing messages. */
export function Notices() {
  return (
    <>
      <div class="challenges" ref={shareHeight} role="status" aria-atomic="false">
        {hasCatalog() && !isShutOut.value && <Cards />}
        {lastingNotices.value.map((notice) => (
          <Lasting key={notice.key} notice={notice} />
        ))}
      </div>
      <div class="notices" role="status" aria-atomic="false">
        {!socket.connected.value && !isShutOut.value && (
          <div class="notice offline">
            {connectionError.value ? errorText(connectionError.value) : t("app.connecting")}
          </div>
        )}
        {notices.value.map(({ text, href }) => (
          <div key={text} class="notice">
            {href ? <a href={href}>{text}</a> : text}
          </div>
        ))}
        {spoken.value && (
          <p key={spoken.value} class="unseen">
            {spoken.value.text}
          </p>
        )}
      </div>
    </>
  );
}

function Lasting({ notice: { key, text, actions = [] } }: { notice: LastingNotice }) {
  const { url, route } = useLocation();
  const hasArrived = actions.some(({ href }) => href === url);
  useLayoutEffect(() => (hasArrived ? dismiss(key) : markTitle()), [hasArrived, key]);
  return (
    <div class="card">
      <p>{text()}</p>
      <div class="buttons">
        {actions.map(({ label, href, run }, index) => (
          <button
            key={label()}
            type="button"
            class={index === 0 ? "primary" : undefined}
            onClick={() => {
              dismiss(key);
              run?.();
              if (href) route(href);
            }}
          >
            {label()}
          </button>
        ))}
        <button type="button" onClick={() => dismiss(key)}>
          {t("app.close")}
        </button>
      </div>
    </div>
  );
}
