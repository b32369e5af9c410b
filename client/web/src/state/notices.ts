import { signal } from "@preact/signals";
import { errorText, failedWith } from "../net/failure";
import type { Request } from "../net/socket";
import { attention } from "./attention";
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

export interface LastingNotice {
  /** A notice replaces an earlier one with the same key. */
  key: string;
  /** Called on each render, so that it follows the language. */
  text(): string;
  /** Using one dismisses the notice. So does arriving at `href` in any other way. */
  actions?: { label(): string; href?: string; run?(): unknown }[];
  /** Makes no sound. */
  silent?: boolean;
}

export const lastingNotices = signal<LastingNotice[]>([]);
const otherTabs = new BroadcastChannel("wuzi.notices");

/** Show a notice on every screen until the user deals with it or `dismiss` withdraws it. */
export function keepNotice(notice: LastingNotice): void {
  const isNew = !lastingNotices.peek().some(({ key }) => key === notice.key);
  lastingNotices.value = [...lastingNotices.peek().filter(({ key }) => key !== notice.key), notice];
  if (isNew) attention({ silent: notice.silent });
}

/** Take a lasting notice away, in every tab. */
export function dismiss(key: string): void {
  remove(key);
  otherTabs.postMessage(key);
}

function remove(key: string): void {
  lastingNotices.value = lastingNotices.peek().filter((notice) => notice.key !== key);
}

otherTabs.onmessage = ({ data }) => remove(data);

export function showError(error: unknown): void {
  // The socket of a sign-in that has run out stays open, so this may be the first sign of it.
  if (failedWith(error, "not_signed_in")) socket.connect();
  notify(errorText(error));
}

/** Send a request, and show a notice if it fails. Success needs none, because its pushes update the page. */
export function send(request: Request): Promise<unknown> {
  return socket.request(request).catch(showError);
}
