// What features show on every screen. These render only once the catalog has arrived.

import { Announcement } from "./Announcement";
import { Challenges } from "./Challenges";

/** Bars stay at the top of the window, under the header. Each renders a `.bar`, or nothing. */
export function Bars() {
  return null;
}

/** Cards float in a corner, in a live region. Each renders `.card`s, or nothing. */
export function Cards() {
  return (
    <>
      <Announcement />
      <Challenges />
    </>
  );
}
