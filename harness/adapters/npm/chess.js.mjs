// arbiter check --library chess.js
import { Rejected, each, fromHex, open, rejecting, serve, statuses, toHex } from './serve.mjs';

const { Chess } = open('chess.js');

const game = new Chess();

/**
 * Calls the first of these methods that this version has; before 1.0 they had other names.
 * @type {(...names: string[]) => boolean | undefined}
 */
const ask = (...names) => game[names.find((name) => game[name])]?.();

/**
 * From 1.0 a refusal is an Error, or its PGN parser's; before, it was null or false.
 * @template T
 * @param {() => T} action
 * @returns {T}
 */
function accepted(action) {
  const result = rejecting(action, (error) => ['Error', 'SyntaxError'].includes(error.name));
  if (result === null || result === false) throw new Rejected();
  return result;
}

/** @type {(square: number) => string} */
const nameOf = (square) => 'abcdefgh'[square & 7] + (8 - (square >> 4));

/**
 * In the order of `moves()`. The verbose list is built from `_moves` with two FENs a move, which
 * makes it a hundred times slower.
 * @type {() => {from: string, to: string, promotion?: string, captured?: string}[]}
 */
const legalMoves = game._moves
  ? () => game._moves().map((move) => ({ ...move, from: nameOf(move.from), to: nameOf(move.to) }))
  : () => game.moves({ verbose: true });

/** @type {(move: {from: string, to: string, promotion?: string}) => string} */
const coordinates = ({ from, to, promotion }) => from + to + (promotion ?? '');

/** @type {(text: string) => void} */
function play(text) {
  const move = { from: text.slice(0, 2), to: text.slice(2, 4), promotion: text.slice(4) };
  const played = accepted(() => game.move(move));
  // By design it ignores `promotion` on any other move.
  if (move.promotion && !played.promotion) throw new Rejected(`${game.undo().san} does not promote`);
}

/** @type {(fen: string) => void} */
const load = (fen) => void accepted(() => game.load(fen));

serve('chess.js', {
  load,
  play: each(play),
  undo: () => void game.undo(),
  moves: () => legalMoves().map(coordinates),
  captures: () => legalMoves().flatMap((move) => (move.captured ? coordinates(move) : [])),
  perft: (depth) => game.perft(Number(depth)),
  fen: () => game.fen(),
  san() {
    const moves = legalMoves();
    return game.moves().map((san, index) => `${san}:${coordinates(moves[index])}`);
  },
  status: () =>
    statuses({
      check: ask('isCheck', 'in_check'),
      checkmate: ask('isCheckmate', 'in_checkmate'),
      stalemate: ask('isStalemate', 'in_stalemate'),
      insufficient_material: ask('isInsufficientMaterial', 'insufficient_material'),
      threefold_repetition: ask('isThreefoldRepetition', 'in_threefold_repetition'),
      fifty_moves: ask('isDrawByFiftyMoves'),
      draw: ask('isDraw', 'in_draw'),
      game_over: ask('isGameOver', 'game_over'),
    }),
  try: play,
  trysan: (san) => void accepted(() => game.move(san)),
  tryfen: load,
  key: game.hash && (() => game.hash()),
  put([letter, , ...square]) {
    const piece = { type: letter.toLowerCase(), color: letter < 'a' ? 'w' : 'b' };
    accepted(() => game.put(piece, square.join('')));
  },
  remove: (square) => void game.remove(square),
  readpgn: (hex) => void accepted(() => (game.loadPgn ?? game.load_pgn).call(game, fromHex(hex))),
  writepgn: () => toHex(game.pgn()),
});
