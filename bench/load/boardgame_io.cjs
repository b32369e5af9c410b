// Freestyle Gomoku on boardgame.io, in memory. Usage: NODE_PATH=DIR/node_modules node boardgame_io.cjs PORT
const { INVALID_MOVE } = require("boardgame.io/core");
const { Origins, Server } = require("boardgame.io/server");

const SIZE = 15;

function makesFive(cells, x, y) {
  const owner = (x, y) => (x >= 0 && x < SIZE && y >= 0 && y < SIZE ? cells[y * SIZE + x] : null);
  const run = (across, up) => {
    let length = 0;
    while (owner(x + across * (length + 1), y + up * (length + 1)) === owner(x, y)) length++;
    return length;
  };
  return [[1, 0], [0, 1], [1, 1], [1, -1]].some(([across, up]) => run(across, up) + run(-across, -up) >= 4);
}

const gomoku = {
  name: "gomoku",
  setup: () => ({ cells: Array(SIZE * SIZE).fill(null) }),
  turn: { minMoves: 1, maxMoves: 1 },
  moves: {
    place({ G, playerID, events }, x, y) {
      if (G.cells[y * SIZE + x] !== null) return INVALID_MOVE;
      G.cells[y * SIZE + x] = playerID;
      if (makesFive(G.cells, x, y)) events.endGame({ winner: playerID });
    },
  },
};

// It hands `port` to Node.js as it is, which is the only way to keep it on loopback.
const port = { port: Number(process.argv[2]), host: "127.0.0.1" };
Server({ games: [gomoku], origins: [Origins.LOCALHOST] }).run({ port });
