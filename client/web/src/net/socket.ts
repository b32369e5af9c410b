import { batch, signal } from "@preact/signals";
import type {
  ChatOk,
  ClientMessage,
  HintOk,
  LobbyOk,
  Ok,
  RematchOk,
  SeekOk,
  ServerMessage,
  WatchOk,
} from "../protocol.generated";
import { patience, retryDelay } from "./backoff";
import { Failure, isRefusedForNow } from "./failure";

type WithoutId<T> = T extends unknown ? Omit<T, "id"> : never;
export type Request = WithoutId<ClientMessage>;
export type Push = Exclude<ServerMessage, { type: "ok" | "error" }>;
type Replies = {
  seek: SeekOk;
  watch: WatchOk;
  watch_lobby: LobbyOk;
  hint: HintOk;
  watch_chat: ChatOk;
  watch_rematch: RematchOk;
};
type ReplyTo<T> = T extends keyof Replies ? Replies[T] : Ok;

const PING_EVERY = 5000;
const REPLY_TIMEOUT = 5000;
const ATTEND_AGAIN_AFTER = 1000;
// The server answers in order, so nothing is heard while the engine looks for a hint.
const HINT_TIMEOUT = 15_000;

interface Waiting {
  timeout: number;
  resolve(reply: Ok): void;
  reject(failure: Failure): void;
}

/**
 * One WebSocket that reconnects by itself. `prepare` runs with each attempt. It is told how long it may hear
 * nothing, and its signal is aborted when that attempt is given up.
 */
export class Socket {
  readonly connected = signal(false);
  private current?: WebSocket;
  private attempt = new AbortController();
  private failures = 0;
  private lastId = 0;
  private timer?: number;
  private attended: string | null = null;
  private readonly waiting = new Map<unknown, Waiting>();
  private readonly listeners = new Set<(push: Push) => void>();

  constructor(private readonly prepare: (signal: AbortSignal, wait: number) => Promise<void>) {}

  /**
   * After a silence the socket does not wait for `prepare`. Its requests could be given to the browser's idle
   * connections, which may all be dead, while a socket always gets a new one.
   */
  async connect(afterSilence = false): Promise<void> {
    this.close();
    const { signal } = this.attempt;
    const wait = patience(this.failures);
    const prepare = () =>
      this.prepare(signal, wait).then(
        () => true,
        () => false,
      );
    const isPrepared = afterSilence || (await prepare());
    if (signal.aborted) return;
    if (!isPrepared) return this.retry();

    const socket = new WebSocket(`${location.origin.replace("http", "ws")}/api/v1/ws?attend=true`);
    this.current = socket;
    this.after(wait, () => this.retry(true));
    socket.onopen = () => {
      this.failures = 0;
      this.watch();
      // A batch, so that this is sent before whatever waits for the connection.
      batch(() => {
        this.connected.value = true;
        if (this.attended) this.attend(this.attended);
      });
      if (afterSilence) prepare();
    };
    socket.onclose = () => this.retry();
    socket.onmessage = ({ data }) => this.receive(JSON.parse(data));
  }

  /** Check the connection at once. Timers may have been paused while the page was hidden or offline. */
  wake(): void {
    if (this.connected.peek()) this.ping();
    else if (!this.current) this.connect();
  }

  /** Name the game whose screen is open, or none. The user counts as present in that game only. */
  attend(game: string | null): void {
    this.attended = game;
    this.request({ type: "attend", game }).catch((error) => {
      // Otherwise the player would count as away. A new connection sends it anyway.
      if (isRefusedForNow(error)) setTimeout(() => this.attend(this.attended), ATTEND_AGAIN_AFTER);
    });
  }

  /** Close, and stay closed until `connect`. */
  close(): void {
    clearTimeout(this.timer);
    if (this.current) {
      this.current.onclose = this.current.onmessage = this.current.onopen = null;
      this.current.close();
      this.current = undefined;
    }
    this.connected.value = false;
    for (const { reject } of this.waiting.values()) reject(new Failure("offline"));
    this.waiting.clear();
    this.attempt.abort();
    this.attempt = new AbortController();
  }

  request<R extends Request>(request: R): Promise<ReplyTo<R["type"]>> {
    return new Promise((resolve, reject) => {
      if (!this.current || !this.connected.peek()) return reject(new Failure("offline"));
      const id = ++this.lastId;
      const timeout = request.type === "hint" ? HINT_TIMEOUT : REPLY_TIMEOUT;
      this.waiting.set(id, { timeout, resolve: resolve as (reply: Ok) => void, reject });
      if (this.waiting.size === 1) this.watch();
      this.current.send(JSON.stringify({ ...request, id }));
    });
  }

  /** Returns the function that stops listening. */
  listen(listener: (push: Push) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  private receive(message: ServerMessage): void {
    if (message.type !== "ok" && message.type !== "error") {
      for (const listener of this.listeners) listener(message);
      return;
    }
    const request = this.waiting.get(message.id);
    this.waiting.delete(message.id);
    this.watch();
    if (message.type === "ok") request?.resolve(message);
    else request?.reject(new Failure(message.code, message.message, [], message));
  }

  /**
   * Give the oldest request its time, or ping if there is none for a while. A browser can take minutes to
   * notice a dead connection, while the player's clock runs.
   */
  private watch(): void {
    const [oldest] = this.waiting.values();
    if (oldest) this.after(oldest.timeout, () => this.retry(true));
    else this.after(PING_EVERY, () => this.ping());
  }

  private ping(): void {
    this.request({ type: "ping" }).catch(() => {});
  }

  private retry(afterSilence = false): void {
    this.close();
    this.after(retryDelay(this.failures++), () => this.connect(afterSilence));
  }

  private after(delay: number, action: () => void): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(action, delay);
  }
}
