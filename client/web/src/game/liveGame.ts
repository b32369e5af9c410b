import { batch, computed, effect, signal } from "@preact/signals";
import { t } from "../i18n";
import { watchForBar } from "../lobby/runningGames";
import { failedWith, isRefusedForNow } from "../net/failure";
import { rest } from "../net/rest";
import type { Push } from "../net/socket";
import type { Choice, GameEvent, GameView, HintOk, Next } from "../protocol.generated";
import { attention } from "../state/attention";
import { hasSwaps } from "../state/catalog";
import { notify, send, showError } from "../state/notices";
import { socket } from "../state/session";
import { joinTabs } from "../state/tabs";
import { applyEvent } from "./applyEvent";
import { choicesIn } from "./choices";
import { openingOf } from "./describe";
import { type Draft, NO_DRAFT, restoreDraft, storeDraft, toggleMark, whyNotFree } from "./draft";
import { type News, newsOf, outdatesNews, soundEvent, speakEvent } from "./eventFeedback";
import { GameTime } from "./gameTime";
import { describeHint } from "./hints";
import { mySeats } from "./seats";
import { sendMove, settleMove, unconfirmedIn } from "./unconfirmed";

// The server repeats `game_paused` each second.
const PAUSE_LASTS = 3000;

/** One game, kept current through reconnections. */
export class LiveGame {
  readonly game = signal<GameView | undefined>(undefined);
  readonly failure = signal<unknown>(undefined);
  /** Our move, shown at once and kept until the server has it. */
  readonly unconfirmed = computed(() => unconfirmedIn(this.id));
  readonly hint = signal<HintOk | undefined>(undefined);
  /** The computer cannot answer yet. It is cleared by the next event. */
  readonly engineIsStarting = signal(false);
  /** The server cannot store moves, and charges no clock. */
  readonly isPaused = signal(false);
  /** What the player has picked during this turn of an opening, but has not sent yet. */
  readonly draft = signal<Draft>(NO_DRAFT);
  /** How many moves are on the board while the user looks back. It is undefined at the current position. */
  readonly shownMoves = signal<number | undefined>(undefined);
  readonly spoken = signal("");
  /** It stays until the player next acts. */
  readonly news = signal<News[]>([]);
  /** What was decided after each move of the opening. */
  readonly choices = signal<Choice[][]>([]);
  readonly time = new GameTime();
  /** The events seen so far, each at its place in the game's log. */
  private readonly log: GameEvent["event"][] = [];
  private retry?: number;

  constructor(private readonly id: string) {}

  /** Returns the function that stops watching. */
  open(): () => void {
    const stopListening = socket.listen((push) => this.receive(push));
    const stopWatching = effect(() => {
      if (socket.connected.value) this.watch();
      else this.stopTime();
    });
    const leaveTabs = joinTabs(this.id);
    socket.attend(this.id);
    // `performance.now()` may stop while the device sleeps, so fetch the clocks again when the tab is shown.
    const refresh = () => document.hidden || this.watch();
    document.addEventListener("visibilitychange", refresh);
    return () => {
      document.removeEventListener("visibilitychange", refresh);
      clearTimeout(this.retry);
      stopListening();
      stopWatching();
      leaveTabs();
      socket.attend(null);
      socket.request({ type: "unwatch", game: this.id }).catch(() => {});
      watchForBar(this.id);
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
    const problem = this.game.value && whyNotFree(this.game.value, point);
    if (!this.awaitsPoint) notify(t(this.myAction ? "error.wrong_action" : "error.not_your_turn"));
    else if (problem && this.myAction !== "propose") notify(problem);
    else this.pick(point);
  }

  setDraft(draft: Draft): void {
    this.draft.value = draft;
    if (this.game.value) storeDraft(this.game.value, draft);
  }

  /** A point was clicked or typed. */
  pick(point: string): void {
    const game = this.game.value;
    if (!game?.next) return;
    this.shownMoves.value = undefined;
    if (this.myAction === "select") {
      send({ type: "select", game: game.id, version: game.version, point });
    } else if (this.myAction === "propose") {
      this.setDraft(toggleMark(game, this.draft.value, point));
    } else {
      sendMove({ game: game.id, point, version: game.version });
    }
  }

  async askForHint(): Promise<void> {
    const action = this.myAction;
    if (!action || action === "pass" || action === "claim_foul") return;
    try {
      const hint = await socket.request({ type: "hint", game: this.id, action });
      if (hint.version !== this.game.value?.version) return;
      this.hint.value = hint;
      this.shownMoves.value = undefined;
      notify(describeHint(hint, action));
    } catch (error) {
      showError(error);
    }
  }

  /** Fetch the game. The server first pushes the events that were missed, so they make their usual sounds. */
  async watch(): Promise<void> {
    clearTimeout(this.retry);
    try {
      const { game } = await socket.request({ type: "watch", game: this.id, after: this.game.peek()?.seq });
      this.show(game);
      this.failure.value = undefined;
      this.watchRematch(game);
      // Without the log the move list only lacks the swaps, until the next `watch` fetches it.
      this.fetchLog(game).catch(() => {});
    } catch (error) {
      if (!failedWith(error, "offline")) this.failure.value = error;
      if (isRefusedForNow(error)) this.retry = setTimeout(() => this.watch(), 1000);
    }
  }

  // Players hear of their rematch as of any new game. If this fails, the next `watch` tries again.
  private watchRematch(game: GameView): void {
    if (!game.result || game.rematch || mySeats(game).length > 0) return;
    socket.request({ type: "watch_rematch", game: this.id }).then(
      ({ rematch }) => rematch && this.showRematch(rematch),
      () => {},
    );
  }

  private showRematch(rematch: string): void {
    if (this.game.value) this.game.value = { ...this.game.value, rematch };
    attention({ topic: this.id, silent: true });
  }

  private async fetchLog(game: GameView): Promise<void> {
    if (!hasSwaps(openingOf(game.settings)) || this.hasLog(game)) return;
    Object.assign(this.log, (await rest.gameEvents(this.id)).items);
    this.showChoices(game);
  }

  private hasLog({ seq }: GameView): boolean {
    return this.log.filter(Boolean).length >= seq;
  }

  private showChoices(game: GameView): void {
    if (this.hasLog(game)) this.choices.value = choicesIn(this.log, game.settings.setup?.moves.length ?? 0);
  }

  private receive(push: Push): void {
    const game = this.game.value;
    // A void is no event of the game's, so its players learn of it by their notice.
    if (
      push.type === "notices" &&
      push.items.some(({ kind, place }) => kind === "void" && place?.id === this.id)
    )
      this.watch();
    if (!game || !("game" in push) || push.game !== this.id) return;
    if (push.type === "event") this.advance(game, push);
    else if (push.type === "rematch_started") this.showRematch(push.rematch);
    else if (push.type === "game_paused") this.pause();
    else if (push.type === "engine_starting")
      this.engineIsStarting.value = push.version === game.version && !game.result;
  }

  private stopTime(): void {
    this.time.stop();
    this.news.value = [];
  }

  private pause(): void {
    this.stopTime();
    this.isPaused.value = true;
    clearTimeout(this.retry);
    this.retry = setTimeout(() => this.watch(), PAUSE_LASTS);
  }

  private advance(game: GameView, push: GameEvent): void {
    if (push.seq <= game.seq) return;
    if (push.seq > game.seq + 1) {
      this.watch();
      return;
    }
    const after = applyEvent(game, push);
    this.log[push.seq - 1] = push.event;
    this.show(after);
    this.showChoices(after);
    this.watchRematch(after);
    soundEvent(game, push);
    this.spoken.value = speakEvent(game, push) ?? this.spoken.value;
    const news = newsOf(game, push);
    if (news.length > 0 || outdatesNews(game, push)) this.news.value = news;
  }

  private show(game: GameView): void {
    batch(() => {
      this.time.start();
      this.isPaused.value = false;
      if (this.game.value?.seq !== game.seq) this.engineIsStarting.value = false;
      if (this.game.value?.version !== game.version) {
        this.draft.value = restoreDraft(game);
        if (mySeats(game).length > 0 || game.moves.length <= (this.shownMoves.value ?? 0))
          this.shownMoves.value = undefined;
      }
      this.game.value = game;
      settleMove(game.id, game.version);
    });
  }
}
