import { signal } from "@preact/signals";

/** Runs a game's clocks and countdowns on from the server's last word, for as long as the server can be heard. */
export class GameTime {
  // Instants are by `performance.now()`.
  private readonly last = signal<{ heardAt: number; stoppedAt?: number }>({ heardAt: 0 });

  /** The server has just sent the times. */
  start(): void {
    this.last.value = { heardAt: performance.now() };
  }

  /** The connection is lost. If the server is down it will give this time back, so none is counted. */
  stop(): void {
    this.last.value = { stoppedAt: performance.now(), ...this.last.peek() };
  }

  get isStopped(): boolean {
    return this.last.value.stoppedAt !== undefined;
  }

  /** What the running clock and the countdowns have lost since the server sent them. */
  get elapsed(): number {
    const { heardAt, stoppedAt = performance.now() } = this.last.value;
    return stoppedAt - heardAt;
  }
}
