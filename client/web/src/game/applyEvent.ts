import type { GameEvent, GameView, PlayerView } from "../protocol.generated";

/** The game after an event. The server sends every derived field, so no rules are applied here. */
export function applyEvent(game: GameView, message: GameEvent): GameView {
  const { type: _type, game: _id, event, rating_changes, ...state } = message;
  const players = game.players.map(
    (player, seat): PlayerView => ({
      ...player,
      color: seat === state.black_seat ? "black" : "white",
      rating_change: rating_changes?.[seat] ?? null,
    }),
  );
  const next = { ...game, ...state, players };
  switch (event.kind) {
    case "moved":
    case "selected":
      return {
        ...next,
        moves: [...game.moves, event.point ?? "pass"],
        stones: event.point ? [...game.stones, { point: event.point, color: event.color }] : game.stones,
      };
    case "undone":
      return {
        ...next,
        moves: game.moves.slice(0, -event.moves),
        stones: game.stones.filter((stone) => !event.removed.includes(stone.point)),
      };
    case "ended":
      return {
        ...next,
        result: event.result,
        winning_line: event.line,
        ended_at: event.at,
      };
    default:
      return next;
  }
}
