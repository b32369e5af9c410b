import { Attention } from "../app/Attention";
import { formatDate } from "../i18n";
import type { UserNotice } from "../protocol.generated";
import { showError } from "../state/notices";
import { useAttempt } from "../ui/attempt";
import { api, placePath } from "./api";
import { ownNotices, refreshStatus } from "./state";
import { hasText, t } from "./texts";
import "./notices.css";

const GOOD_NEWS = ["unmute", "unban", "unsilence"];

/** What was done to the user, and why. Each stays until they acknowledge it, on whichever device. */
export function NoticeCards() {
  return ownNotices.value.map((notice) => <NoticeCard key={notice.id} notice={notice} />);
}

function describe({ kind, until, detail, place }: UserNotice): string {
  const key = `notice.${kind}${kind === "mute" && until === null ? ".open" : ""}`;
  const values = { date: until ? formatDate(until, true) : "", name: detail ?? "", place: place?.name ?? "" };
  return t(hasText(key) ? key : "notice.other", values);
}

function NoticeCard({ notice }: { notice: UserNotice }) {
  const { attempt } = useAttempt();
  const acknowledge = () => api.acknowledge(notice.id).then(() => refreshStatus(), showError);
  return (
    <div class={GOOD_NEWS.includes(notice.kind) ? "card own-notice" : "card own-notice sanction"}>
      <Attention />
      <p>
        <strong>{describe(notice)}</strong>{" "}
        {notice.place?.kind === "game" && <a href={placePath(notice.place)}>{t("app.goToGame")}</a>}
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
