import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { GameTime } from "./gameTime";

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

test("time stands still from the moment that the connection is first lost", () => {
  const time = new GameTime();
  time.start(0);
  vi.advanceTimersByTime(3000);
  for (let attempt = 0; attempt < 2; attempt++) {
    time.stop();
    vi.advanceTimersByTime(60_000);
  }
  expect([time.isStopped, time.spent, time.elapsed]).toEqual([true, 3000, 3000]);
  time.start(0);
  vi.advanceTimersByTime(500);
  expect([time.isStopped, time.spent]).toEqual([false, 500]);
});

test("a held clock starts when the hold ends, while countdowns run throughout", () => {
  const time = new GameTime();
  time.start(5000);
  vi.advanceTimersByTime(4000);
  expect([time.isHeld, time.spent, time.elapsed]).toEqual([true, 0, 4000]);
  vi.advanceTimersByTime(3000);
  expect([time.isHeld, time.spent, time.elapsed]).toEqual([false, 2000, 7000]);
});
