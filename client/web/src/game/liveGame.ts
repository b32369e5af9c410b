import { batch, effect, signal } from "@preact/signals";
import { t } from "../i18n";
import { failedWith } from "../net/failure";
import type { Push } from "../net/socket";
import type { GameView, Next } from "../protocol.generated";
import { notify, send, showError } from "../state/notices";
import { socket } from "../state/session";
import { applyEvent } from "./applyEvent";
import { giveFeedback } from "./eventFeedback";
import { mySeats } from "./seats";

interface Draft {
  /** The player will add two stones (Swap2) or propose ten (Taraguchi-10) instead of choosing a color. */
  skipsColorChoice: boolean;
  /** The fifth moves marked so far. */
  marked: string[];
}
const NO_DRAFT: Draft = { skipsColorChoice: false, marked: [] };

/** One game, kept current through reconnections. */
export class LiveGame {
  readonly game = signal<GameView | undefined>(undefined);
  readonly failure = signal<unknown>(undefined);
  /** Our move, shown at once and kept until the server has it. */
  readonly unconfirmed = signal<{ point: string; version: number } | undefined>(undefined);
  readonly hint = signal<{ point: string | null; version: number } | undefined>(undefined);
  /** What the player has picked during this turn of an opening, but has not sent yet. */
  readonly draft = signal<Draft>(NO_DRAFT);
  /** How many moves are on the board while the user looks back. It is undefined at the current position. */
  readonly shownMoves = signal<number | undefined>(undefined);
  readonly spoken = signal("");
  /** When the clocks and countdowns in `game` were true, by `performance.now()`. */
  receivedAt = 0;
  private retry?: number;

  constructor(private readonly id: string) {}

  /** Returns the function that stops watching. */
  open(): () => void {
    const stopListening = socket.listen((push) => this.receive(push));
    const stopWatching = effect(() => {
      if (socket.connected.value) this.watch();
    });
    // `performance.now()` may stop while the device sleeps, so fetch the clocks again when the tab is shown.
    const refresh = () => document.hidden || this.watch();
    document.addEventListener("visibilitychange", refresh);
    return () => {
      document.removeEventListener("visibilitychange", refresh);
      clearTimeout(this.retry);
      stopListening();
      stopWatching();
      socket.request({ type: "unwatch", game: this.id }).catch(() => {});
    };
  }

  /** What the player is doing now, if it is their turn. */
  get myAction(): Next["actions"][number] | undefined {
    const game = this.game.value;
    if (!game?.next || !mySeats(game).includes(game.next.seat)) return undefined;
    return game.next.actions[this.draft.value.skipsColorChoice ? 1 : 0];
  }

  get awaitsPoint(): boolean {
    const { myAction } = this;
    return (
      (myAction === "move" || myAction === "propose" || myAction === "select") && !this.unconfirmed.value
    );
  }

  showMoves(moves: number): void {
    this.shownMoves.value = moves < (this.game.value?.moves.length ?? 0) ? Math.max(0, moves) : undefined;
  }

  pickTyped(point: string): void {
    if (this.awaitsPoint) this.pick(point);
    else notify(t(this.myAction ? "error.wrong_action" : "error.not_your_turn"));
  }

  /** A point was clicked or typed. */
  pick(point: string): void {
    const game = this.game.value;
    if (!game?.next) return;
    const { marked } = this.draft.value;
    this.shownMoves.value = undefined;
    if (this.myAction === "select") {
      send({ type: "select", game: game.id, version: game.version, point });
    } else if (this.myAction === "propose") {
      const changed = marked.includes(point) ? marked.filter((old) => old !== point) : [...marked, point];
      this.draft.value = { ...this.draft.value, marked: changed.slice(-(game.next.count ?? 1)) };
    } else {
      this.unconfirmed.value = { point, version: game.version };
      this.sendUnconfirmed();
    }
  }

  async askForHint(): Promise<void> {
    try {
      this.hint.value = await socket.request({ type: "hint", game: this.id });
      notify(t("computer.hintIs", { point: this.hint.value.point ?? t("game.pass") }));
    } catch (error) {
      showError(error);
    }
  }

  /** Fetch the game. The server first pushes the events that were missed, so they make their usual sounds. */
  async watch(): Promise<void> {
    clearTimeout(this.retry);
    try {
      this.show((await socket.request({ type: "watch", game: this.id, after: this.game.peek()?.seq })).game);
      this.failure.value = undefined;
      this.sendUnconfirmed();
    } catch (error) {
      if (!failedWith(error, "offline")) this.failure.value = error;
      if (failedWith(error, "unavailable")) this.retry = setTimeout(() => this.watch(), 1000);
    }
  }

  // Sending a move twice is harmless, so it is sent again after every reconnection.
  private async sendUnconfirmed(): Promise<void> {
    const move = this.unconfirmed.value;
    if (!move) return;
    try {
      await socket.request({ type: "move", game: this.id, ...move });
    } catch (error) {
      if (failedWith(error, "offline")) return;
      if (failedWith(error, "unavailable")) {
        setTimeout(() => this.unconfirmed.peek() === move && this.sendUnconfirmed(), 1000);
        return;
      }
      this.unconfirmed.value = undefined;
      showError(error);
    }
  }

  private receive(push: Push): void {
    const game = this.game.value;
    if (push.type !== "event" || push.game !== this.id || !game || push.seq <= game.seq) return;
    if (push.seq > game.seq + 1) {
      this.watch();
      return;
    }
    this.show(applyEvent(game, push));
    this.spoken.value = giveFeedback(game, push) ?? this.spoken.value;
  }

  private show(game: GameView): void {
    this.receivedAt = performance.now();
    batch(() => {
      if (this.game.value?.version !== game.version) {
        this.draft.value = NO_DRAFT;
        if (mySeats(game).length > 0 || game.moves.length <= (this.shownMoves.value ?? 0))
          this.shownMoves.value = undefined;
      }
      this.game.value = game;
      if (this.unconfirmed.value?.version !== game.version) this.unconfirmed.value = undefined;
    });
  }
}
