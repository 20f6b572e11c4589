// chessops 0.15: arbiter check --adapter 'node chessops.mjs'
import { pathToFileURL } from 'node:url';
import { Rejected, each, require, serve, statuses } from './serve.mjs';

// Its CommonJS build does not load, so the ES module beside it is taken.
const root = pathToFileURL(require.resolve('chessops'));
const { Chess, makeUci, parseUci, squareRank } = await import(new URL('../esm/index.js', root));
const { perft } = await import(new URL('../esm/debug.js', root));
const { makeFen, parseFen } = await import(new URL('../esm/fen.js', root));
const { makeSan, parseSan } = await import(new URL('../esm/san.js', root));

const PROMOTIONS = ['queen', 'rook', 'bishop', 'knight'];
let game = Chess.default();

/** @type {(fen: string) => void} */
function load(fen) {
  const result = parseFen(fen).chain((setup) => Chess.fromSetup(setup));
  if (result.isErr) throw new Rejected(result.error.message);
  game = result.value;
}

/** @type {() => {from: number, to: number, promotion?: string}[]} */
function legalMoves() {
  const moves = [];
  for (const [from, targets] of game.allDests()) {
    for (const to of targets) {
      if (!game.board.pawn.has(from) || squareRank(to) % 7) moves.push({ from, to });
      else for (const promotion of PROMOTIONS) moves.push({ from, to, promotion });
    }
  }
  return moves;
}

/**
 * `play` takes any move on trust, so the library is asked first.
 * @type {(move: object | undefined) => void}
 */
function playIfLegal(move) {
  if (!move || !game.isLegal(move)) throw new Rejected();
  game.play(move);
}

serve('chessops', {
  load,
  load960: load,
  play: each((move) => game.play(parseUci(move))),
  moves: () => legalMoves().map(makeUci),
  perft: (depth) => perft(game, Number(depth)),
  fen: () => makeFen(game.toSetup()),
  san: () => legalMoves().map((move) => `${makeSan(game, move)}:${makeUci(move)}`),
  status: () =>
    statuses({
      check: game.isCheck(),
      checkmate: game.isCheckmate(),
      stalemate: game.isStalemate(),
      insufficient_material: game.isInsufficientMaterial(),
    }),
  try: (move) => playIfLegal(parseUci(move)),
  trysan: (san) => playIfLegal(parseSan(game, san)),
  tryfen: load,
});
