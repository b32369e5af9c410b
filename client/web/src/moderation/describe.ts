import { formatDate } from "../i18n";
import type { UserNotice } from "../protocol.generated";
import { wordingOf } from "./notices";
import { myStatus } from "./state";
import { hasText, t } from "./texts";

export function describeNotice(notice: UserNotice): string {
  const { until, detail, place } = notice;
  const key = `notice.${wordingOf(notice, myStatus.value?.chat_bans ?? [])}`;
  const values = { date: until ? formatDate(until, true) : "", name: detail ?? "", place: place?.name ?? "" };
  return t(hasText(key) ? key : "notice.other", values);
}
