// Which changes to the inbox are worth an interruption.

import type { InboxItem } from "../protocol.generated";

const QUIET_AFTER_A_CHALLENGE = 10 * 60_000;

/** A notification replaces an earlier one with the same tag. */
export const tagOf = ({ id, challenge, game }: InboxItem) =>
  challenge ? `challenger-${challenge.user.id}` : game ? `game-${game.id}` : id;

// A game's next turn has the same id, and a later `at`.
const isSame = (one: InboxItem, other: InboxItem) => one.id === other.id && one.at === other.at;

export class Arrivals {
  private challengedAt = new Map<string, number>();

  /**
   * The items that are new. Challenging and withdrawing again and again interrupts once, and so do all
   * guests together, since anybody can be many of them.
   */
  between(before: InboxItem[], after: InboxItem[], now: number): InboxItem[] {
    return after.filter((item) => {
      if (before.some((old) => isSame(old, item))) return false;
      if (!item.challenge) return true;
      const who = item.challenge.user.guest ? "guests" : tagOf(item);
      if (now < (this.challengedAt.get(who) ?? -Infinity) + QUIET_AFTER_A_CHALLENGE) return false;
      this.challengedAt.set(who, now);
      return true;
    });
  }
}
