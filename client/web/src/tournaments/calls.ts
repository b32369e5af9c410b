// What a tournament tells its players stays on every screen until they deal with it, also across a reload.

import { effect, untracked } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import { hasText, t } from "../i18n";
import type { TournamentCall } from "../protocol.generated";
import { dismiss, keepNotice, type LastingNotice, lastingNotices } from "../state/notices";
import { me } from "../state/session";
import { readStored, writeStored } from "../state/storage";
import { isLeadTab } from "../state/tabs";
import { tournamentPath } from "./api";

const STORAGE_KEY = "calls";
const KEPT_FOR = 24 * 60 * 60_000;

interface Call {
  user?: number;
  heardAt: number;
  reason: string;
  id: string;
  name: string;
  round: number;
  text?: string | null;
}

type News = Pick<TournamentCall, "reason" | "tournament"> & Pick<Call, "text">;

const keyOf = ({ id, reason, round }: Call) => `tournament.${id}.${round}.${reason}`;
const stored = () =>
  (readStored<Call[]>(STORAGE_KEY) ?? []).filter(({ heardAt }) => heardAt > Date.now() - KEPT_FOR);
let shown: Call[] = [];

/** A countdown and a missed game have bars instead. A bye's notice stays beside the next countdown. */
export function tellOfCall({ reason, text, tournament: { id, name, round } }: News): void {
  const call = {
    user: me.peek()?.id,
    heardAt: Date.now(),
    reason: reason === "finished" && !round ? "called_off" : reason,
    id,
    name,
    round,
    text,
  };
  const isOutdated = (old: Call) =>
    old.id === id &&
    (reason === "message" ? old.reason === "message" : keyOf(old) !== keyOf(call)) &&
    (reason !== "round_soon" || old.reason === "round_put_off");
  for (const old of shown.filter(isOutdated)) dismiss(keyOf(old));
  if (!hasText(`call.reason.${call.reason}`)) return;
  writeStored(STORAGE_KEY, [...stored().filter((old) => old.id !== id), call]);
  show(call, false);
}

export function forgetCall(id: string): void {
  for (const call of shown) if (call.id === id) dismiss(keyOf(call));
}

/** While `isWanted`, a screen says a tournament's notices itself, and no card covers it. Gives the latest. */
export function useCallsInPlace(id: string, isWanted: boolean): string | undefined {
  const [taken, setTaken] = useState<LastingNotice>();
  const isOfThis = (notice?: LastingNotice) => !!notice?.key.startsWith(`tournament.${id}.`);
  const notice = lastingNotices.value.findLast(isOfThis);
  useEffect(() => {
    if (!notice || !isWanted || !isLeadTab()) return;
    setTaken(notice);
    forgetCall(id);
  }, [notice, isWanted, id]);
  return isWanted && isOfThis(taken) ? taken?.text() : undefined;
}

function show(call: Call, silent: boolean): void {
  const text = `call.reason.${call.reason}`;
  if (!hasText(text)) return;
  keepNotice({
    key: keyOf(call),
    text: () => t(text, { name: call.name, round: call.round, text: call.text ?? "" }),
    // Not the page's plain path, or a forgotten tab that shows it would dismiss the notice in all tabs.
    actions: [{ label: () => t("call.see"), href: `${tournamentPath(call.id)}?round=${call.round}` }],
    silent,
  });
  shown = [...shown.filter((old) => keyOf(old) !== keyOf(call)), call];
}

lastingNotices.subscribe((notices) => {
  const dealtWith = shown.map(keyOf).filter((key) => !notices.some((notice) => notice.key === key));
  if (dealtWith.length === 0) return;
  shown = shown.filter((call) => !dealtWith.includes(keyOf(call)));
  writeStored(
    STORAGE_KEY,
    stored().filter((call) => !dealtWith.includes(keyOf(call))),
  );
});

effect(() => {
  const user = me.value?.id;
  untracked(() => {
    for (const call of shown) if (call.user !== user) dismiss(keyOf(call));
    for (const call of stored()) if (call.user === user) show(call, true);
  });
});
