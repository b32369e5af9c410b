// The user's own unfinished tournaments, kept current on every screen.

import { computed, effect, signal } from "@preact/signals";
import { t } from "../i18n";
import { keepTrying } from "../net/backoff";
import { failedWith, isPassing } from "../net/failure";
import type { OwnTournament, TournamentSummary } from "../protocol.generated";
import { noteServerTime } from "../state/serverTime";
import { me, socket } from "../state/session";
import { readStored, writeStored } from "../state/storage";
import { confirm } from "../ui/confirm";
import { api } from "./api";
import { forgetCall, tellOfCall } from "./calls";
import { isSlow } from "./slow";

export const ownTournaments = signal<OwnTournament[]>([]);
/** The names of tournaments that this page has heard of, by id. A game says only its tournament's id. */
export const knownNames = new Map<string, string>();

// The last round of each tournament whose start the user has been told of.
const ROUNDS_KEY = "rounds";
type Rounds = Record<string, number>;

const userId = computed(() => me.value?.id);
const ownOf = (id: string) => ownTournaments.peek().find(({ tournament }) => tournament.id === id);

/** What is left out stays as it is. News older than what is known changes nothing. */
export function noteOwn(tournament: TournamentSummary, change: Partial<OwnTournament>): void {
  knownNames.set(tournament.id, tournament.name);
  const old = ownOf(tournament.id);
  if (old && old.tournament.version > tournament.version) return;
  const own = { status: null, directs: false, ...old, ...change, tournament };
  const isInvolved = own.directs || ["invited", "active", "paused"].includes(own.status ?? "");
  const others = ownTournaments.peek().filter((other) => other !== old);
  ownTournaments.value = isInvolved && tournament.status !== "finished" ? [own, ...others] : others;
}

async function refreshOwn(): Promise<void> {
  const [user, before] = [userId.peek(), ownTournaments.peek()];
  const { items, at } = await api.own();
  if (user !== userId.peek()) return;
  noteServerTime(at);
  const heardMeanwhile = ownTournaments.peek().filter((own) => !before.includes(own));
  for (const { tournament } of items) knownNames.set(tournament.id, tournament.name);
  ownTournaments.value = items;
  for (const own of heardMeanwhile) noteOwn(own.tournament, own);
  const heard = readStored<Rounds>(ROUNDS_KEY) ?? {};
  const running = items.filter(({ status, tournament }) => status === "active" && tournament.round > 0);
  for (const { tournament } of running)
    if (!isSlow(tournament) && tournament.round > (heard[tournament.id] ?? 0))
      await tellOfMissedRound(tournament);
  writeStored(ROUNDS_KEY, Object.fromEntries(running.map(({ tournament: { id, round } }) => [id, round])));
}

/** A game that started meanwhile is in the lobby. A round without one is known only from its boards. */
async function tellOfMissedRound(tournament: TournamentSummary): Promise<void> {
  const user = userId.peek() ?? 0;
  const { items } = await api.round(tournament.id, tournament.round);
  const board = items.find(({ player_ids }) => player_ids.includes(user));
  if (board?.over_the_board && !board.scores) tellOfCall({ reason: "over_the_board", tournament });
  else if (board?.outcome === "bye") tellOfCall({ reason: "bye", tournament });
}

function noteRound(id: string, round: number): void {
  writeStored(ROUNDS_KEY, { ...readStored<Rounds>(ROUNDS_KEY), [id]: round });
}

/** Only players are told of a tournament's course, and nobody of what they did in another tab. */
export function recheckOwn(): void {
  if (!document.hidden && ownTournaments.peek().length > 0) refreshOwn().catch(() => {});
}

/** Enter, or come back. Having done so already, in another tab, is no error. */
export async function join(id: string, code?: string): Promise<void> {
  try {
    noteOwn(await api.join(id, code), { status: "active" });
  } catch (error) {
    refreshOwn().catch(() => {});
    if (!failedWith(error, "already_joined")) throw error;
  }
}

export async function withdraw(tournament: TournamentSummary): Promise<void> {
  const { id, name, round } = tournament;
  const detail = t(isSlow(tournament) && round ? "call.withdrawSlowMeans" : "call.withdrawMeans");
  const question = t("call.withdrawSure", { name });
  if (!(await confirm({ question, detail, action: t("call.withdraw") }))) return;
  noteOwn(await api.withdraw(id), { status: "withdrawn" });
  forgetCall(id);
}

userId.subscribe(() => {
  ownTournaments.value = [];
});

effect(() => {
  if (!socket.connected.value || userId.value === undefined) return;
  const unwanted = new AbortController();
  keepTrying(refreshOwn, isPassing, unwanted.signal).catch(() => {});
  return () => unwanted.abort();
});

document.addEventListener("visibilitychange", recheckOwn);

const STATUS_AFTER: Record<string, string> = { invited: "invited", no_show: "paused", removed: "removed" };

socket.listen((push) => {
  if (push.type === "tournament_call") {
    noteServerTime(push.at);
    noteOwn(push.tournament, { status: STATUS_AFTER[push.reason] ?? "active" });
    noteRound(push.tournament.id, push.tournament.round);
    tellOfCall(push);
  } else if (push.type === "game_started" && push.game.tournament && !isSlow(push.game)) {
    const { id, round } = push.game.tournament;
    const known = ownOf(id)?.tournament;
    noteRound(id, round);
    forgetCall(id);
    // A whole field hears this at once, so nobody asks the server again.
    if (known && known.round < round) {
      const started = { status: "running", round, playing: 1, next_round_at: null, paused: false } as const;
      noteOwn({ ...known, ...started }, { status: "active" });
    }
  }
});
