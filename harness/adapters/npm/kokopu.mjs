// arbiter check --library kokopu
import { Rejected, each, fromHex, open, rejecting, serve, statuses, toHex } from './serve.mjs';

const { Game, Position, exception, pgnRead, pgnWrite } = open('kokopu');

let game = new Position();
/** A Position keeps no moves, so those for `writepgn` are kept here. */
let record = { start: new Position(), number: 1, moves: [] };

/** @type {(error: unknown) => boolean} */
const isRefusal = (error) =>
  ['InvalidFEN', 'InvalidNotation', 'InvalidPGN'].some((name) => error instanceof exception[name]);

/** @type {(position: object, number: number) => void} */
function begin(position, number) {
  game = position;
  record = { start: new Position(position), number, moves: [] };
}

/** @type {(variant: string) => (fen: string) => void} */
const loader = (variant) => (fen) => {
  const position = new Position(variant, 'empty');
  const { fullMoveNumber } = rejecting(() => position.fen(fen), isRefusal);
  if (!position.isLegal()) throw new Rejected('illegal position');
  begin(position, fullMoveNumber);
};

/** @type {(read: () => object) => void} */
function play(read) {
  const move = rejecting(read, isRefusal);
  game.play(move);
  record.moves.push(move);
}

/** @type {(text: string) => void} */
const playCoordinates = (text) => play(() => game.uci(text));

/** @type {(square: string, piece: string) => void} */
function edit(square, piece) {
  game.square(square, piece);
  begin(game, 1);
}

/** @type {(hex: string) => void} */
function readpgn(hex) {
  const read = rejecting(() => pgnRead(fromHex(hex), 0), isRefusal);
  begin(read.initialPosition(), read.mainVariation().initialFullMoveNumber());
  for (const node of read.mainVariation().nodes()) play(() => game.notation(node.notation()));
}

/** @type {() => string} */
function writepgn() {
  const written = new Game();
  written.initialPosition(record.start, record.number);
  const position = new Position(record.start);
  let node = written.mainVariation();
  for (const move of record.moves) {
    node = node.play(position.notation(move));
    position.play(move);
  }
  return toHex(pgnWrite(written));
}

serve('kokopu', {
  load: loader('regular'),
  load960: loader('chess960'),
  play: each(playCoordinates),
  moves: () => game.moves().map((move) => game.uci(move)),
  captures: () => game.moves().flatMap((move) => (move.isCapture() ? game.uci(move) : [])),
  // A Position keeps no counters.
  fen: () => game.fen().split(' ').slice(0, 4),
  san: () => game.moves().map((move) => `${game.notation(move)}:${game.uci(move)}`),
  status: () =>
    statuses({
      check: game.isCheck(),
      checkmate: game.isCheckmate(),
      stalemate: game.isStalemate(),
      insufficient_material: game.isDead?.(),
      history: false,
    }),
  try: playCoordinates,
  trysan: (san) => play(() => game.notation(san)),
  tryfen: loader('regular'),
  verify() {
    const fen = game.fen();
    if (game.isLegal() && Position.isEqual?.(game, new Position(game.variant(), fen)) === false)
      throw new Error(`it is not equal to its own FEN, ${fen}`);
  },
  copy() {
    const original = game;
    game = new Position(original);
    original.clear(); // shows what the two still share
  },
  put: (text) => edit(text.slice(2), (text[0] < 'a' ? 'w' : 'b') + text[0].toLowerCase()),
  remove: (square) => edit(square, '-'),
  readpgn,
  writepgn: pgnWrite && writepgn,
});
