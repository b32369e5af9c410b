import type { BoardView, TournamentCatalog, TournamentStanding, TournamentView } from "../protocol.generated";

const IDS: Record<string, number> = { ada: 1, ben: 2, cy: 3, di: 4 };
const person = { guest: false, computer_level: null, engine: null, bot: false };

export function standing(id: number, name: string): TournamentStanding {
  return { ...person, id, name, rating: null, seed: id, status: "active", rank: 1, score: 0, tiebreaks: {} };
}

export function board(
  board: number,
  first: string,
  second: string | null,
  rest: Partial<BoardView> = {},
): BoardView {
  return {
    board,
    players: [first, second],
    player_ids: [IDS[first] ?? 99, second ? (IDS[second] ?? 99) : null],
    game: null,
    scores: null,
    outcome: null,
    computer: null,
    over_the_board: false,
    corrected: false,
    fixed: false,
    round: 1,
    ...rest,
  };
}

/** A Swiss in its first round. */
export function tournament(rest: Partial<TournamentView> = {}): TournamentView {
  return {
    id: "spring",
    version: 1,
    name: "Spring Open",
    description: "",
    format: "swiss",
    status: "running",
    settings: {
      rule: "freestyle",
      size: 15,
      opening: "free",
      fouls: "refuse",
      clock: { initial: 450, increment: 7 },
      rated: false,
      setup: null,
    },
    director: { ...person, id: 9, name: "teacher" },
    helpers: [],
    earlier_boards: [],
    round: 1,
    rounds: 3,
    cycles: 1,
    playing: 0,
    player_count: 0,
    entry: "open",
    players: "both",
    guests: true,
    paused: false,
    obstacle: null,
    club: null,
    starts_at: null,
    next_round_at: null,
    created_at: 0,
    started_at: null,
    ended_at: null,
    pause: null,
    wait: 60,
    late_entry: true,
    takes_entries: true,
    openings: [],
    tiebreaks: ["buchholz", "wins"],
    undo: false,
    computer: false,
    computer_level: null,
    over_the_board: false,
    chat: true,
    standings: [],
    invited: [],
    boards: [],
    message: null,
    ...rest,
  };
}

export const EVENTS = {
  formats: [{ id: "swiss", tiebreaks: ["buchholz"] }],
  openings: [{ name: "D4", moves: ["h8", "h9", "i9"] }],
} as TournamentCatalog;
