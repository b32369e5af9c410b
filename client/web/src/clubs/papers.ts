// What a leader is in the middle of: a list being typed, and slips whose passwords the server will not give
// again. It outlasts Back and a reload. It goes with the tab, or when somebody else uses the browser.

import { effect, signal } from "@preact/signals";
import { t } from "../i18n";
import type { Slip } from "../protocol.generated";
import { isShutOut, me, signedOut } from "../state/session";
import { readStored, writeStored } from "../state/storage";
import { confirm } from "../ui/confirm";

export interface Papers {
  text: string;
  slips: Slip[];
  /** Whether these slips have been to the print dialog. */
  isPrinted: boolean;
  /** The names on those that had been to it before the latest were made. They need not be printed again. */
  earlier: string[];
  /** From sending a list until its answer: the ids of the pupils that there were before. */
  before?: number[];
}

interface Kept {
  user?: number;
  clubs: Record<string, Papers>;
}

const BLANK: Papers = { text: "", slips: [], isPrinted: false, earlier: [] };
const kept = signal(readStored<Kept>("papers", "sessionStorage") ?? { clubs: {} });

function keep(next: Kept): void {
  kept.value = next;
  writeStored("papers", next, "sessionStorage");
}

export const papersOf = (club: string): Papers => kept.value.clubs[club] ?? BLANK;

export function changePapers(club: string, change: Partial<Papers>): void {
  keep({ ...kept.peek(), clubs: { ...kept.peek().clubs, [club]: { ...papersOf(club), ...change } } });
}

/** A new slip replaces that pupil's old one. */
export function addSlips(club: string, slips: Slip[]): void {
  const { slips: old, isPrinted, earlier } = papersOf(club);
  const others = old.filter((other) => !slips.some(({ name }) => name === other.name));
  changePapers(club, {
    slips: [...others, ...slips],
    isPrinted: false,
    earlier: others.map(({ name }) => name).filter((name) => isPrinted || earlier.includes(name)),
  });
}

export const dropPapers = (club: string) => changePapers(club, { ...BLANK, before: undefined });

const hasUnprintedSlips = () =>
  Object.values(kept.peek().clubs).some(({ slips, isPrinted }) => slips.length > 0 && !isPrinted);

/** Ask before signing out would lose passwords. */
export async function mayDropSlips(): Promise<boolean> {
  const question = { question: t("account.dropSlips"), action: t("account.signOut") };
  return !hasUnprintedSlips() || confirm(question);
}

effect(() => {
  // A leader whose sign-in has run out will want the slips when they have signed in again.
  const user = (me.value ?? signedOut.value)?.id;
  const isKnown = user !== undefined || isShutOut.value;
  if (isKnown && user !== kept.peek().user) keep({ user, clubs: {} });
});

addEventListener("beforeunload", (event) => hasUnprintedSlips() && event.preventDefault());
