import { signal } from "@preact/signals";
import { explain } from "../net/failure";
import type { Request } from "../net/socket";
import { socket } from "./session";

export interface Notice {
  text: string;
  href?: string;
}

const SHOWN_FOR = 5000;

export const notices = signal<Notice[]>([]);

export function notify(text: string, href?: string): void {
  const notice = { text, href };
  notices.value = [...notices.value.filter((old) => old.text !== text), notice];
  setTimeout(() => {
    notices.value = notices.value.filter((old) => old !== notice);
  }, SHOWN_FOR);
}

export function complain(error: unknown): void {
  notify(explain(error));
}

/** Send a request whose success shows by itself, and whose failure the user should hear of. */
export function send(request: Request): Promise<unknown> {
  return socket.request(request).catch(complain);
}
