import { signal } from "@preact/signals";
import type {
  ChatOk,
  ClientMessage,
  HintOk,
  LobbyOk,
  Ok,
  SeekOk,
  ServerMessage,
  WatchOk,
} from "../protocol.generated";
import { retryDelay } from "./backoff";
import { Failure } from "./failure";

type WithoutId<T> = T extends unknown ? Omit<T, "id"> : never;
export type Request = WithoutId<ClientMessage>;
export type Push = Exclude<ServerMessage, { type: "ok" | "error" }>;
type Replies = { seek: SeekOk; watch: WatchOk; watch_lobby: LobbyOk; hint: HintOk; watch_chat: ChatOk };
type ReplyTo<T> = T extends keyof Replies ? Replies[T] : Ok;

const PING_EVERY = 5000;
const PING_TIMEOUT = 9000;

/**
 * One WebSocket that reconnects by itself. `prepare` runs before each attempt, and its signal is aborted
 * when that attempt is given up.
 */
export class Socket {
  readonly connected = signal(false);
  private current?: WebSocket;
  private attempt = new AbortController();
  private failures = 0;
  private lastId = 0;
  private timer?: number;
  private attended: string | null = null;
  private readonly waiting = new Map<unknown, { resolve(reply: Ok): void; reject(failure: Failure): void }>();
  private readonly listeners = new Set<(push: Push) => void>();

  constructor(private readonly prepare: (signal: AbortSignal) => Promise<void>) {}

  async connect(): Promise<void> {
    this.close();
    const { signal } = this.attempt;
    const prepared = await this.prepare(signal).then(
      () => true,
      () => false,
    );
    if (signal.aborted) return;
    if (!prepared) return this.retry();

    const socket = new WebSocket(`${location.origin.replace("http", "ws")}/api/v1/ws?attend=true`);
    this.current = socket;
    this.after(PING_TIMEOUT, () => this.retry());
    socket.onopen = () => {
      this.failures = 0;
      if (this.attended) socket.send(JSON.stringify({ type: "attend", game: this.attended }));
      this.connected.value = true;
      this.after(PING_EVERY, () => this.ping());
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
    if (this.connected.peek()) this.current?.send(JSON.stringify({ type: "attend", game }));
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
      this.waiting.set(id, { resolve: resolve as (reply: Ok) => void, reject });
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
    if (message.type === "ok") request?.resolve(message);
    else request?.reject(new Failure(message.code, message.message));
  }

  // A browser can take minutes to notice a dead connection, while the player's clock runs.
  private async ping(): Promise<void> {
    const { signal } = this.attempt;
    this.after(PING_TIMEOUT, () => this.retry());
    await this.request({ type: "ping" }).catch(() => {});
    if (!signal.aborted) this.after(PING_EVERY, () => this.ping());
  }

  private retry(): void {
    this.close();
    this.after(retryDelay(this.failures++), () => this.connect());
  }

  private after(delay: number, action: () => void): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(action, delay);
  }
}
