// js-chess-engine 1.0: arbiter check --adapter 'node js-chess-engine.mjs'
import { Rejected, each, rejecting, require, serve, statuses } from './serve.mjs';

const { Game } = require('js-chess-engine');

let game = new Game();

/** @type {(square: string) => string | undefined} */
const pieceOn = (square) => game.board.configuration.pieces[square];

/** @type {(from: string, to: string) => boolean} */
const promotes = (from, to) => pieceOn(from)?.toLowerCase() === 'p' && '18'.includes(to[1]);

/**
 * It promotes to a queen, which its user then changes.
 * @type {(text: string, mover: {move: (from: string, to: string) => unknown}) => void}
 */
function play(text, mover) {
  const [from, to] = [text.slice(0, 2).toUpperCase(), text.slice(2, 4).toUpperCase()];
  const choice = text.slice(4);
  if (!(promotes(from, to) ? /^[qrbn]$/ : /^$/).test(choice)) throw new Rejected('wrong promotion');
  rejecting(
    () => mover.move(from, to),
    (error) => error.message.startsWith('Invalid move'),
  );
  if (choice) game.setPiece(to, to[1] === '8' ? choice.toUpperCase() : choice);
}

/** @type {(from: string, to: string) => string[]} */
const spell = (from, to) =>
  (promotes(from, to) ? [...'qrbn'] : ['']).map((choice) => (from + to).toLowerCase() + choice);

serve('js-chess-engine', {
  load: (fen) => void (game = new Game(fen)),
  // The board's `move` is the game's without the search for legal moves, which takes all the time.
  play: each((move) => play(move, game.board)),
  moves: () =>
    Object.entries(game.moves()).flatMap(([from, all]) => all.flatMap((to) => spell(from, to))),
  fen: () => game.exportFEN(),
  status() {
    const { check, checkMate, isFinished } = game.exportJson();
    return statuses({ check, checkmate: checkMate, stalemate: isFinished && !checkMate });
  },
  try: (move) => play(move, game),
});
