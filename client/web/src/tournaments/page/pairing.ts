// A director's changes to the next round, as the boards that the server must keep.

import type { BoardView, FixedBoard, TournamentStanding } from "../../protocol.generated";

/** A board's place in the round's list, and a seat at it. */
export type Place = readonly [index: number, seat: 0 | 1];

/** The rounds that this many players can play without meeting twice. */
export const mostRounds = (players: number) => (players % 2 ? players : players - 1);

/** The computer's board is asked for like a bye. */
function asFixed({ players, computer, over_the_board }: BoardView, names = players): FixedBoard {
  const person = computer === null ? undefined : names[1 - computer];
  return { players: person ? [person, null] : names, over_the_board };
}

export function withExchange(boards: BoardView[], one: Place, other: Place): FixedBoard[] {
  const nameAt = ([index, seat]: Place) => boards[index]?.players[seat] ?? "";
  return boards.flatMap((board, index) => {
    const names: BoardView["players"] = [...board.players];
    if (index === one[0]) names[one[1]] = nameAt(other);
    if (index === other[0]) names[other[1]] = nameAt(one);
    return board.fixed || index === one[0] || index === other[0] ? [asFixed(board, names)] : [];
  });
}

export function withRealBoard(
  boards: BoardView[],
  changed: BoardView,
  over_the_board: boolean,
): FixedBoard[] {
  return boards
    .filter((board) => board.fixed || board === changed)
    .map((board) => asFixed(board === changed ? { ...board, over_the_board } : board));
}

/** Neighbors in the standings meet, repeat or not. It gives a director something to change. */
export function byStandings(standings: TournamentStanding[]): FixedBoard[] {
  const names = standings.filter(({ status }) => status === "active").map(({ name }) => name);
  return names.flatMap((name, index) =>
    index % 2 ? [] : { players: [name, names[index + 1] ?? null], over_the_board: false },
  );
}
