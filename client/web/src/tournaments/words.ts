import type {
  BoardView,
  LogEntry,
  PrescribedOpening,
  TournamentSummary,
  TournamentView,
} from "../protocol.generated";
import { nameOf } from "../ui/users";
import { currentBoards } from "./changes";
import { isSlow } from "./slow";
import { hasText, t, wordFor } from "./texts";

export const formatPoints = (score: number) => (score === 0.5 ? "½" : String(score));
export const formatScores = (scores: [number, number]) => scores.map(formatPoints).join("–");

/** A point a round, less the byes of a round robin, which score nothing. */
export function highestScore(event: Pick<TournamentSummary, "format" | "round" | "player_count">): number {
  const { format, round, player_count: players } = event;
  return format === "round_robin" && players % 2 === 1 ? round - Math.floor(round / players) : round;
}

/** A board's result as in a printed table, and the words that go with it. */
export function describeResult({ scores, outcome, over_the_board, corrected }: BoardView): {
  score: string;
  note: string;
} {
  const notes = [
    outcome && outcome !== "played" && outcome !== "bye" && wordFor("tournament.outcome", outcome),
    over_the_board ? t("tournament.realBoard") : corrected && t("tournament.corrected"),
  ];
  const score = !scores ? "" : outcome === "bye" ? formatPoints(scores[0]) : formatScores(scores);
  return { score, note: notes.filter(Boolean).join(" · ") };
}

const UNITS = [
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
  ["second", 1],
] as const;

/** In the largest unit that gives a whole number. */
export function formatSeconds(seconds: number, language: string): string {
  const [unit, length] = UNITS.find(([, length]) => seconds >= length && seconds % length === 0) ?? UNITS[3];
  return (seconds / length).toLocaleString(language, { style: "unit", unit, unitDisplay: "long" });
}

export const describeOpening = ({ name, moves }: PrescribedOpening) =>
  name ? wordFor("openingName", name) : moves.join(" ");

export function describeLogEntry({
  kind,
  by,
  round,
  board,
  players,
  scores,
  previous,
  text,
}: LogEntry): string {
  const variant =
    kind === "result_set" && previous
      ? "result_changed"
      : kind === "pairing_changed" && !players.length
        ? "pairing_undone"
        : kind;
  const details: Record<string, (text: string) => string> = {
    edited: (fields) =>
      fields
        .split(" ")
        .map((field) => wordFor("plan.field", field))
        .join(t("tournament.comma")),
    stalled: (obstacle) => wordFor("tournament.obstacle", obstacle),
  };
  return wordFor("log", variant, {
    by: by ? nameOf({ name: by }) : t("log.server"),
    round: round ?? "",
    board: board ?? "",
    players: players.map((name) => nameOf({ name })).join(" – "),
    scores: scores ? formatScores(scores) : "",
    previous: previous ? formatScores(previous) : "",
    text: details[kind]?.(text ?? "") ?? text ?? "",
  });
}

/** What the user should know of their own part in the tournament just now. */
export function describeOwnPart(
  view: TournamentView,
  user: number | undefined,
  status: string | null,
): string {
  const row = view.standings.find(({ id }) => id === user);
  if (view.status === "finished") {
    return row && view.standings.some(({ score }) => score > 0)
      ? t("tournament.you.finished", { rank: row.rank, count: view.standings.length, score: row.score })
      : "";
  }
  if (status === "paused") return t("call.missed");
  if (status !== "active")
    return status && hasText(`tournament.you.${status}`) ? wordFor("tournament.you", status) : "";
  const index = (board: BoardView) => board.player_ids.indexOf(user ?? 0);
  if (isSlow(view)) {
    const own = currentBoards(view).filter((board) => board.game && index(board) >= 0);
    const count = own.filter(({ scores }) => !scores).length;
    return view.round
      ? t("tournament.you.slowGames", { count, total: own.length })
      : `${t("tournament.you.entered")} ${t("tournament.you.slowReady")}`;
  }
  const board = view.boards.find((board) => index(board) >= 0);
  const ready = t(view.over_the_board ? "tournament.you.readyAtTheBoard" : "tournament.you.ready");
  if (!board)
    return view.round ? `${t("tournament.you.late")} ${ready}` : `${t("tournament.you.entered")} ${ready}`;
  const seat = index(board);
  const score = board.scores?.[seat];
  const values = {
    round: view.round,
    board: board.board,
    name: nameOf({ name: board.players[1 - seat] ?? "" }),
    score: score ?? 0,
  };
  if (score === undefined) {
    return t(
      !board.over_the_board
        ? "tournament.you.playing"
        : seat
          ? "tournament.you.sitSecond"
          : "tournament.you.sitFirst",
      values,
    );
  }
  const past =
    board.outcome === "bye" ? "bye" : board.outcome === "forfeit" && score ? "forfeitWin" : "scored";
  const said = t(`tournament.you.${past}`, values);
  return view.round === view.rounds ? said : `${said} ${ready}`;
}
