import type { ClubSummary } from "../protocol.generated";
import { t } from "./texts";

export const describeClub = ({ entry, member_count: count }: ClubSummary) =>
  `${t("club.memberCount", { count })} · ${t(entry === "open" ? "club.entry.open" : "club.entry.code")}`;
