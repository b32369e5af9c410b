// Applying the server's pushes. What has not changed keeps its identity, so that it is not drawn again.

import type { BoardView, TournamentChanged, TournamentView, Wall, WallBoard } from "../protocol.generated";

/** The latest round's boards, or in a slow tournament every round's. */
export const currentBoards = (view: TournamentView): BoardView[] => [...view.earlier_boards, ...view.boards];

export function applyChange(view: TournamentView, change: TournamentChanged): TournamentView {
  const { tournament, entrants, gone, ranks, invited, message } = change;
  const rows = new Map(view.standings.map((row) => [row.id, row]));
  for (const id of gone) rows.delete(id);
  for (const entrant of entrants) {
    rows.set(entrant.id, {
      rank: rows.size + 1,
      score: 0,
      tiebreaks: {},
      ...rows.get(entrant.id),
      ...entrant,
    });
  }
  for (const [id, rank, score, values] of ranks) {
    const row = rows.get(id);
    const tiebreaks = Object.fromEntries(
      tournament.tiebreaks.map((name, index) => [name, values[index] ?? 0]),
    );
    if (row) rows.set(id, { ...row, rank, score, tiebreaks });
  }
  const kept = view.round === tournament.round ? view.boards : [];
  const boards = new Map([...kept, ...change.boards].map((board) => [board.board, board]));
  const earlier = new Map(
    [...view.earlier_boards, ...change.earlier_boards].map((board) => [
      `${board.round}.${board.board}`,
      board,
    ]),
  );
  return {
    ...tournament,
    earlier_boards: [...earlier.values()],
    standings: [...rows.values()].sort((a, b) => a.rank - b.rank || a.seed - b.seed),
    boards: [...boards.values()].sort((a, b) => a.board - b.board),
    invited: invited ?? view.invited,
    message,
  };
}

/** A game on the wall, with all its moves. Its clocks are as of `heardAt`, by `performance.now()`. */
export type WallGame = WallBoard & { heardAt: number };

/** The games by their ids. */
export function applyWall(games: Map<string, WallGame>, wall: Wall, heardAt: number): Map<string, WallGame> {
  const next = new Map(wall.whole ? [] : games);
  for (const board of [...wall.earlier_boards, ...wall.boards]) {
    const kept = games.get(board.game)?.moves.slice(0, board.keep) ?? [];
    next.set(board.game, { ...board, moves: [...kept, ...board.moves], heardAt });
  }
  return next;
}
