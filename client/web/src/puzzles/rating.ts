import { signal } from "@preact/signals";
import { useCallback } from "preact/hooks";
import type { PuzzleRating } from "../protocol.generated";
import { useLoaded } from "../ui/hooks";
import { api } from "./api";

/** The puzzle rating in the server's latest answer, and whose it is. */
export const latestRating = signal<{ user: number; rating: PuzzleRating } | undefined>(undefined);

/** A question mark says that it rests on few puzzles, as with the ratings of games. */
export const ratingText = ({ rating, provisional }: PuzzleRating) => `${rating}${provisional ? "?" : ""}`;

export function useOwnRating(user: number): PuzzleRating | undefined {
  useLoaded(
    useCallback(async () => {
      const before = latestRating.peek();
      const rating = await api.record();
      // An attempt that was answered meanwhile knows better.
      if (latestRating.peek() === before) latestRating.value = { user, rating };
    }, [user]),
  );
  return latestRating.value?.user === user ? latestRating.value.rating : undefined;
}
