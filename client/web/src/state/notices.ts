import { signal } from "@preact/signals";
import { errorText } from "../net/failure";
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

export function showError(error: unknown): void {
  notify(errorText(error));
}

/** Send a request, and show a notice if it fails. Success needs none, because its pushes update the page. */
export function send(request: Request): Promise<unknown> {
  return socket.request(request).catch(showError);
}
