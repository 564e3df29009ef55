// The peer: boardgame.io, with a trivial game whose state is 3 KB. Arguments: a port and a data folder.

const { Server, FlatFile } = require("boardgame.io/server");

const [port, dir] = process.argv.slice(2);
const game = {
  name: "count",
  setup: () => ({ count: 0, ballast: "x".repeat(3000) }),
  moves: { add: ({ G }) => void (G.count += 1) },
  turn: { minMoves: 1, maxMoves: 1 },
  disableUndo: true,
};
const server = Server({ games: [game], db: new FlatFile({ dir }), origins: true });
// boardgame.io has no setting for the address to listen on.
const listen = server.app.listen.bind(server.app);
server.app.listen = (number, done) => listen(number, "127.0.0.1", 1024, done);
server.run(Number(port), () => console.log("ready"));
