import { call, rest, TWICE, withBody } from "../net/rest";
import type {
  AttemptResult,
  DailyPuzzle,
  LessonPuzzles,
  MistakePage,
  PuzzleHint,
  PuzzleRecord,
  PuzzleSolution,
  PuzzleView,
} from "../protocol.generated";

const at = (id: string) => `/puzzles/${encodeURIComponent(id)}`;

// The server counts a line once, however often it is sent.
const send = <T>(path: string, moves: string[]) => withBody("POST")<T>(path, { moves }, TWICE);

export const api = {
  next: (query: string) => call<PuzzleView>(`/puzzles/next?${query}`),
  puzzle: (id: string) => call<PuzzleView>(at(id)),
  daily: () => call<DailyPuzzle>("/puzzles/daily"),
  lessons: () => call<LessonPuzzles>("/puzzles/lessons"),
  record: () => call<PuzzleRecord>("/puzzles/record"),
  mistakes: (cursor: string) => call<MistakePage>(`/puzzles/mistakes?${new URLSearchParams({ cursor })}`),
  attempt: (id: string, moves: string[]) => send<AttemptResult>(`${at(id)}/attempts`, moves),
  hint: (id: string, moves: string[]) => send<PuzzleHint>(`${at(id)}/hint`, moves),
  solution: (id: string, moves: string[]) => send<PuzzleSolution>(`${at(id)}/solution`, moves),
  position: rest.position,
};
