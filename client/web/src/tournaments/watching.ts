import { effect, signal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import type { Push } from "../net/socket";
import type { ChatLine, TournamentView, Wall } from "../protocol.generated";
import { me, socket } from "../state/session";
import { keepWatching } from "../state/watch";
import { withLine } from "../ui/ChatRoom";
import { api } from "./api";
import { applyChange, applyWall, type WallGame } from "./changes";
import { knownNames, noteOwn, ownTournaments } from "./own";

const POLL_EVERY = 3000;

export const directs = ({ director, helpers }: TournamentView) =>
  [director, ...helpers].some(({ id }) => id === me.value?.id);

/** The user's place in the tournament, or null if they have none. */
export function statusIn({ standings, invited }: TournamentView): string | null {
  const user = me.value;
  return (
    standings.find(({ id }) => id === user?.id)?.status ??
    (user && invited.includes(user.name) ? "invited" : null)
  );
}

interface Source {
  receive(push: Push): void;
  /** Fetch the whole, for as long as there is no socket: a projector need not be signed in. */
  poll(): Promise<void>;
  fail?(error: unknown): void;
}

/** Watch through reconnections. Returns the function that stops. */
function follow(
  subject: "tournament" | "wall",
  tournament: string,
  { receive, poll, fail }: Source,
): () => void {
  const stopListening = socket.listen(receive);
  const stopWatching = keepWatching({ type: `watch_${subject}`, tournament }, fail);
  const stopPolling = effect(() => {
    if (socket.connected.value) return;
    const timer = setInterval(() => poll().catch(fail ?? (() => {})), POLL_EVERY);
    return () => clearInterval(timer);
  });
  return () => {
    stopListening();
    stopWatching();
    stopPolling();
    socket.request({ type: `unwatch_${subject}`, tournament }).catch(() => {});
  };
}

/** A tournament and its chat, kept current. */
export function useTournament(id: string) {
  const live = useMemo(
    () => ({
      id,
      view: signal<TournamentView | undefined>(undefined),
      lines: signal<ChatLine[]>([]),
      failure: signal<unknown>(undefined),
    }),
    [id],
  );
  useEffect(() => {
    const { id, view, lines, failure } = live;
    function show(latest: TournamentView): void {
      view.value = latest;
      knownNames.set(id, latest.name);
      const own = { status: statusIn(latest), directs: directs(latest) };
      if (own.status || own.directs || ownTournaments.peek().length > 0) noteOwn(latest, own);
    }
    return follow("tournament", id, {
      receive(push) {
        if (push.type === "tournament" && push.tournament.id === id) show(push.tournament);
        else if (push.type === "tournament_changed" && push.tournament.id === id && view.value)
          show(applyChange(view.value, push));
        else if (push.type === "tournament_chat_lines" && push.tournament === id) lines.value = push.lines;
        else if (push.type === "tournament_chat" && push.tournament === id)
          lines.value = withLine(lines.value, push.line);
      },
      async poll() {
        const latest = await api.view(id);
        if (!socket.connected.peek()) show(latest);
      },
      fail(error) {
        failure.value = error;
      },
    });
  }, [live]);
  return live;
}

/** The games of the tournament's round, by their ids, kept current. */
export function useWall(id: string): Map<string, WallGame> {
  const wall = useMemo(() => ({ id, games: signal(new Map<string, WallGame>()) }), [id]);
  useEffect(() => {
    const { id, games } = wall;
    function show(frame: Wall): void {
      games.value = applyWall(games.peek(), frame, performance.now());
    }
    return follow("wall", id, {
      receive: (push) => push.type === "wall" && push.tournament === id && show(push),
      async poll() {
        const frame = await api.wall(id);
        if (!socket.connected.peek()) show(frame);
      },
    });
  }, [wall]);
  return wall.games.value;
}
