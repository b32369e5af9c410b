import { signal } from "@preact/signals";

/** Runs a game's clocks and countdowns on from the server's last word, for as long as the server can be heard. */
export class GameTime {
  // Instants are by `performance.now()`.
  private readonly last = signal<{ heardAt: number; heldFor: number; stoppedAt?: number }>({
    heardAt: 0,
    heldFor: 0,
  });

  /** The server has just sent the times. The running clock stands still for the first `heldFor` ms. */
  start(heldFor: number): void {
    this.last.value = { heardAt: performance.now(), heldFor };
  }

  /** The connection is lost. If the server is down it will give this time back, so none is counted. */
  stop(): void {
    this.last.value = { stoppedAt: performance.now(), ...this.last.peek() };
  }

  get isStopped(): boolean {
    return this.last.value.stoppedAt !== undefined;
  }

  get isHeld(): boolean {
    return this.elapsed < this.last.value.heldFor;
  }

  /** What a countdown has lost since the server sent it. */
  get elapsed(): number {
    const { heardAt, stoppedAt = performance.now() } = this.last.value;
    return stoppedAt - heardAt;
  }

  /** What the running clock has lost since the server sent it. */
  get spent(): number {
    return Math.max(0, this.elapsed - this.last.value.heldFor);
  }
}
