// arbiter check --library js-chess-engine
import { Rejected, each, open, rejecting, serve, statuses } from './serve.mjs';

const { Game } = open('js-chess-engine');

let game = new Game();

/** Version 1 keeps a board that can move by itself; version 2 validates a FEN. */
const isVersion1 = Boolean(game.board.configuration);

/** @type {(square: string) => string | undefined} */
const pieceOn = (square) =>
  (isVersion1 ? game.board.configuration : game.exportJson()).pieces[square];

/** @type {(error: Error) => boolean} */
const isRefusal = (error) => /^Invalid|^There is no piece/.test(error.message);

/** @type {(fen: string) => void} */
const load = (fen) => void (game = rejecting(() => new Game(fen), isRefusal));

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
  rejecting(() => mover.move(from, to), isRefusal);
  if (choice) game.setPiece(to, to[1] === '8' ? choice.toUpperCase() : choice);
}

/** @type {(from: string, to: string) => string[]} */
const spell = (from, to) =>
  (promotes(from, to) ? [...'qrbn'] : ['']).map((choice) => (from + to).toLowerCase() + choice);

/**
 * Version 2 lists the target of a promotion once for each piece.
 * @type {(from: string, targets: string[]) => string[]}
 */
const spellAll = (from, targets) =>
  (promotes(from, targets[0] ?? '') ? [...new Set(targets)] : targets).flatMap((to) => spell(from, to));

serve('js-chess-engine', {
  load,
  // The board's `move` is the game's without the search for legal moves, which takes all the time.
  play: each((move) => play(move, isVersion1 ? game.board : game)),
  moves: () => Object.entries(game.moves()).flatMap(([from, targets]) => spellAll(from, targets)),
  fen: () => game.exportFEN(),
  status() {
    const { check, checkMate, staleMate, isFinished } = game.exportJson();
    const stalemate = staleMate ?? (isFinished && !checkMate);
    return statuses({ check, checkmate: checkMate, stalemate });
  },
  try: (move) => play(move, game),
  tryfen: !isVersion1 && load,
  copy: () => void (game = new Game(structuredClone(game.exportJson()))),
  put: (text) => void game.setPiece(text.slice(2).toUpperCase(), text[0]),
  remove: (square) => void game.removePiece(square.toUpperCase()),
});
