// chess.js 1.4: arbiter check --adapter 'node chess.js.mjs'
import { Rejected, each, rejecting, require, serve, statuses } from './serve.mjs';

const { Chess } = require('chess.js');

const game = new Chess();

/** @type {(error: Error) => boolean} */
const isRefusal = (error) => error.message.startsWith('Invalid');

/** @type {(square: number) => string} */
const nameOf = (square) => 'abcdefgh'[square & 7] + (8 - (square >> 4));

/**
 * In the order of `moves()`. The verbose list is built from `_moves` with two FENs a move, which
 * makes it a hundred times slower.
 * @type {() => string[]}
 */
const coordinates = game._moves
  ? () => game._moves().map((move) => nameOf(move.from) + nameOf(move.to) + (move.promotion ?? ''))
  : () => game.moves({ verbose: true }).map((move) => move.lan);

/** @type {(text: string) => void} */
function play(text) {
  const move = { from: text.slice(0, 2), to: text.slice(2, 4), promotion: text[4] };
  const played = rejecting(() => game.move(move), isRefusal);
  // By design it ignores `promotion` on any other move.
  if (move.promotion && !played.promotion) throw new Rejected(`${game.undo().lan} does not promote`);
}

/** @type {(fen: string) => void} */
const load = (fen) => rejecting(() => game.load(fen), isRefusal);

serve('chess.js', {
  load,
  play: each(play),
  undo: () => void game.undo(),
  moves: coordinates,
  perft: (depth) => game.perft(Number(depth)),
  fen: () => game.fen(),
  san() {
    const moves = coordinates();
    return game.moves().map((san, index) => `${san}:${moves[index]}`);
  },
  status: () =>
    statuses({
      check: game.isCheck(),
      checkmate: game.isCheckmate(),
      stalemate: game.isStalemate(),
      insufficient_material: game.isInsufficientMaterial(),
      threefold_repetition: game.isThreefoldRepetition(),
      fifty_moves: game.isDrawByFiftyMoves(),
      draw: game.isDraw(),
      game_over: game.isGameOver(),
    }),
  try: play,
  trysan: (san) => void rejecting(() => game.move(san), isRefusal),
  tryfen: load,
});
