import { batch, effect, signal } from "@preact/signals";
import { t } from "../i18n";
import { failedWith } from "../net/failure";
import type { Push } from "../net/socket";
import type { GameEvent, GameView, Next } from "../protocol.generated";
import { complain, notify, send } from "../state/notices";
import { me, socket } from "../state/session";
import { advance } from "./advance";

export type Seat = 0 | 1;
export const other = (seat: Seat): Seat => (seat === 0 ? 1 : 0);

export function mySeats(game: Pick<GameView, "players">): Seat[] {
  return ([0, 1] as const).filter((seat) => game.players[seat]?.name === me.value?.name);
}

interface Draft {
  declined: boolean;
  marked: string[];
}
const NO_DRAFT: Draft = { declined: false, marked: [] };

/** One game, kept current through reconnections. */
export class Table {
  readonly game = signal<GameView | undefined>(undefined);
  readonly failure = signal<unknown>(undefined);
  /** Our move, shown at once and kept until the server has it. */
  readonly unconfirmed = signal<{ point: string; version: number } | undefined>(undefined);
  readonly hint = signal<{ point: string | null; version: number } | undefined>(undefined);
  /** The second way on from a choice of color, once picked, and the fifth moves marked so far. */
  readonly draft = signal<Draft>(NO_DRAFT);
  /** When the clocks and countdowns in `game` were true, by `performance.now()`. */
  receivedAt = 0;

  constructor(private readonly id: string) {}

  /** Returns the function that stops watching. */
  open(): () => void {
    const stopListening = socket.listen((push) => this.receive(push));
    const stopWatching = effect(() => {
      if (socket.connected.value) this.watch();
    });
    return () => {
      stopListening();
      stopWatching();
      socket.request({ type: "unwatch", game: this.id }).catch(() => {});
    };
  }

  /** What the player is doing now, if it is their turn. */
  get task(): Next["actions"][number] | undefined {
    const game = this.game.value;
    if (!game?.next || !mySeats(game).includes(game.next.seat)) return undefined;
    return game.next.actions[this.draft.value.declined ? 1 : 0];
  }

  /** A click on an empty point. */
  pick(point: string): void {
    const game = this.game.value;
    if (!game?.next) return;
    const { marked } = this.draft.value;
    if (this.task === "select") {
      send({ type: "select", game: game.id, version: game.version, point });
    } else if (this.task === "propose") {
      const changed = marked.includes(point) ? marked.filter((old) => old !== point) : [...marked, point];
      this.draft.value = { ...this.draft.value, marked: changed.slice(-(game.next.count ?? 1)) };
    } else {
      this.unconfirmed.value = { point, version: game.version };
      this.deliver();
    }
  }

  async askForHint(): Promise<void> {
    try {
      this.hint.value = await socket.request({ type: "hint", game: this.id });
      notify(t("computer.hintIs", { point: this.hint.value.point ?? t("game.pass") }));
    } catch (error) {
      complain(error);
    }
  }

  async watch(): Promise<void> {
    try {
      this.show((await socket.request({ type: "watch", game: this.id })).game);
      this.failure.value = undefined;
      this.deliver();
    } catch (error) {
      if (!failedWith(error, "offline")) this.failure.value = error;
    }
  }

  // Sending a move twice is harmless, so it is sent again after every reconnection.
  private async deliver(): Promise<void> {
    const move = this.unconfirmed.value;
    if (!move) return;
    try {
      await socket.request({ type: "move", game: this.id, ...move });
    } catch (error) {
      if (failedWith(error, "offline")) return;
      this.unconfirmed.value = undefined;
      complain(error);
    }
  }

  private receive(push: Push): void {
    const game = this.game.value;
    if (push.type !== "event" || push.game !== this.id || !game || push.seq <= game.seq) return;
    if (push.seq > game.seq + 1) {
      this.watch();
      return;
    }
    this.show(advance(game, push));
    announce(game, push);
  }

  private show(game: GameView): void {
    this.receivedAt = performance.now();
    batch(() => {
      if (this.game.value?.version !== game.version) this.draft.value = NO_DRAFT;
      this.game.value = game;
      if (this.unconfirmed.value?.version !== game.version) this.unconfirmed.value = undefined;
    });
  }
}

function announce(game: GameView, { event }: GameEvent): void {
  if (event.kind === "claim_failed") notify(t("game.claimFailed"));
  if (event.kind === "declined" && mySeats(game).includes(other(event.seat))) {
    notify(t(`offer.declined.${event.offer}`));
  }
}
