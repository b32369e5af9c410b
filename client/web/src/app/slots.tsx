// What features show on every screen. These render only once the catalog has arrived.

import { useLocation } from "preact-iso/router";
import { Challenges } from "../lobby/Challenges";
import { GameBars } from "../lobby/GameBars";
import { ownNotices } from "../moderation/state";
import { TournamentBars } from "../tournaments/TournamentBars";
import { Announcement } from "./Announcement";
import { onDemand } from "./onDemand";

const NoticeCard = onDemand(
  async () => (await import("../moderation/NoticeCard")).NoticeCard,
  () => null,
);

/** Bars stay at the top of the window, under the header. Each renders a `.bar`, or nothing. */
export function Bars() {
  return (
    <>
      <GameBars />
      <TournamentBars />
    </>
  );
}

/** Cards float in a corner, in a live region. Each renders `.card`s, or nothing. */
export function Cards() {
  const isInInbox = useLocation().path === "/inbox";
  return (
    <>
      {ownNotices.value.length > 0 && !isInInbox && <NoticeCard />}
      <Announcement />
      <Challenges />
    </>
  );
}
