import { signal } from "@preact/signals";
import type { PuzzleRating } from "../protocol.generated";

/** The puzzle rating in the server's latest answer, and whose it is. */
export const latestRating = signal<{ user: number; rating: PuzzleRating } | undefined>(undefined);
