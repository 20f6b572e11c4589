// kokopu 4: arbiter check --adapter 'node kokopu.mjs'
import { Rejected, each, rejecting, require, serve, statuses } from './serve.mjs';

const { Position, exception } = require('kokopu');

let game = new Position();

/** @type {(error: unknown) => boolean} */
const isRefusal = (error) =>
  error instanceof exception.InvalidFEN || error instanceof exception.InvalidNotation;

/** @type {(variant: string) => (fen: string) => void} */
const loader = (variant) => (fen) => {
  const position = rejecting(() => new Position(variant, fen), isRefusal);
  if (!position.isLegal()) throw new Rejected('illegal position');
  game = position;
};

/** @type {(move: string) => void} */
const play = (move) => void game.play(rejecting(() => game.uci(move), isRefusal));

serve('kokopu', {
  load: loader('regular'),
  load960: loader('chess960'),
  play: each(play),
  moves: () => game.moves().map((move) => game.uci(move)),
  // A Position keeps no counters.
  fen: () => game.fen().split(' ').slice(0, 4),
  san: () => game.moves().map((move) => `${game.notation(move)}:${game.uci(move)}`),
  status: () =>
    statuses({
      check: game.isCheck(),
      checkmate: game.isCheckmate(),
      stalemate: game.isStalemate(),
      insufficient_material: game.isDead(),
    }),
  try: play,
  trysan: (san) => void game.play(rejecting(() => game.notation(san), isRefusal)),
  tryfen: loader('regular'),
});
