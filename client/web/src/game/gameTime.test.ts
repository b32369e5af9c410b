import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { GameTime } from "./gameTime";

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

test("time stands still from the moment that the connection is first lost", () => {
  const time = new GameTime();
  time.start();
  vi.advanceTimersByTime(3000);
  for (let attempt = 0; attempt < 2; attempt++) {
    time.stop();
    vi.advanceTimersByTime(60_000);
  }
  expect([time.isStopped, time.elapsed]).toEqual([true, 3000]);
  time.start();
  vi.advanceTimersByTime(500);
  expect([time.isStopped, time.elapsed]).toEqual([false, 500]);
});
