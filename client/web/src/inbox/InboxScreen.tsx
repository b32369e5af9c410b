import { call } from "../net/rest";
import { showError } from "../state/notices";
import { useAttempt } from "../ui/attempt";
import { useTitle } from "../ui/hooks";
import { Placeholder } from "../ui/loading";
import { InboxRow } from "./InboxRow";
import { NotificationSwitch } from "./NotificationSwitch";
import { inbox, inboxError } from "./state";
import { t } from "./texts";
import "./inbox.css";

export function InboxScreen() {
  useTitle(t("nav.inbox"));
  const { attempt } = useAttempt();
  if (!inbox.value) return <Placeholder error={inboxError.value} />;

  const { items, more_challenges, at } = inbox.value;
  const news = items.filter(({ kind }) => kind === "result" || kind === "seek_closed");
  const clear = () => call(`/me/inbox?until=${at}`, { method: "DELETE" }).catch(showError);
  return (
    <div class="page stack inbox">
      <section class="card">
        <div class="heading">
          <h1>{t("nav.inbox")}</h1>
          {news.length > 1 && (
            <button type="button" onClick={() => attempt(clear)}>
              {t("inbox.clear")}
            </button>
          )}
        </div>
        {items.length === 0 ? (
          <p class="empty">{t("inbox.empty")}</p>
        ) : (
          <ul class="rows">
            {items.map((item) => (
              <InboxRow key={item.id} item={item} />
            ))}
          </ul>
        )}
        {more_challenges > 0 && <p class="detail">{t("inbox.more", { count: more_challenges })}</p>}
      </section>
      <NotificationSwitch />
    </div>
  );
}
