import { useRef } from "preact/hooks";
import { Attention } from "../app/Attention";
import { formatDate } from "../i18n";
import { showError } from "../state/notices";
import { useAttempt } from "../ui/attempt";
import { api, placePath } from "./api";
import { describeNotice } from "./describe";
import { ownNotices, refreshStatus } from "./state";
import { t } from "./texts";
import "./notices.css";

const GOOD_NEWS = ["unmute", "unban", "unsilence", "homework", "homework_changed", "homework_withdrawn"];

/**
 * What was done to the user, and why. Each notice stays until they acknowledge it, on whichever device.
 * Beside a game there is room for one card, so it shows the newest, and then the one before.
 */
export function NoticeCard() {
  const { attempt } = useAttempt();
  const notices = ownNotices.value;
  const notice = notices.at(-1);
  // Only a notice that arrives sounds, not one that was waiting behind another.
  const newest = useRef(0);
  if (!notice) return null;
  newest.current = Math.max(newest.current, notice.at);
  const acknowledge = () => api.acknowledge(notice.id).then(() => refreshStatus(), showError);
  return (
    <div class={GOOD_NEWS.includes(notice.kind) ? "card own-notice" : "card own-notice sanction"}>
      <Attention key={newest.current} />
      <p>
        <strong>{describeNotice(notice)}</strong>{" "}
        {notice.place?.kind === "game" && <a href={placePath(notice.place)}>{t("app.goToGame")}</a>}{" "}
        {notice.place?.kind === "homework" && notice.kind !== "homework_withdrawn" && (
          <a href={`/homework/${notice.place.id}`} onClick={() => attempt(acknowledge)}>
            {t("notice.openHomework")}
          </a>
        )}{" "}
        {notices.length > 1 && <span class="more">{t("notice.more", { count: notices.length - 1 })}</span>}
      </p>
      {notice.reason && <blockquote dir="auto">{notice.reason}</blockquote>}
      <div class="heading">
        <span class="detail">{formatDate(notice.at, true)}</span>
        <button type="button" onClick={() => attempt(acknowledge)}>
          {t("notice.acknowledge")}
        </button>
      </div>
    </div>
  );
}
