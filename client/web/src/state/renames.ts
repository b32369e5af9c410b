// What the page has loaded keeps the names of that moment. Names are shown through `renamed`, so that a
// change reaches every screen at once.

import { signal } from "@preact/signals";
import type { UserChanged, UserView } from "../protocol.generated";

/** By former name: whose name it was, and who they are now. */
const changes = signal(new Map<string, { id: number; user: UserView }>());

export function noteChange({ former, user }: UserChanged): void {
  const next = new Map(changes.peek());
  for (const [name, change] of next) if (change.user.id === former.id) next.set(name, { ...change, user });
  next.set(former.name, { id: former.id, user }).delete(user.name);
  changes.value = next;
}

/** For a new socket. A change may have been missed, and what is shown is loaded again anyway. */
export function forgetChanges(): void {
  if (changes.peek().size > 0) changes.value = new Map();
}

/** The user as they are called now. A name that is given up may go to somebody else, whose id tells so. */
export function renamed<T extends { name: string; id?: number; user_id?: number }>(user: T): T {
  const change = changes.value.get(user.name);
  return change && (user.user_id ?? user.id ?? change.id) === change.id
    ? { ...user, name: change.user.name }
    : user;
}
