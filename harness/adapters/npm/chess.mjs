// arbiter check --library chess
// There is no `load`, since the library takes only the board and the turn from a FEN.
import { each, open, rejecting, serve, statuses } from './serve.mjs';

const chess = open('chess');

let game = chess.create({ PGN: true });
/** @type {{undo: () => void, repeatedBefore: boolean}[]} */
let history = [];

/** @type {(san: string) => void} */
function play(san) {
  const repeatedBefore = game.getStatus().isRepetition;
  const { undo } = rejecting(
    () => game.move(san),
    (error) => /invalid/i.test(error.message),
  );
  history.push({ undo, repeatedBefore });
}

/** @type {(entry: [string, {src: any, dest: any}]) => string} */
const withCoordinates = ([san, { src, dest }]) =>
  `${san}:${src.file}${src.rank}${dest.file}${dest.rank}${san.match(/[QRBN]?$/)[0].toLowerCase()}`;

serve('chess', {
  start() {
    game = chess.create({ PGN: true });
    history = [];
  },
  playsan: each(play),
  undo: () => void history.pop().undo(),
  fen: () => game.getFen(),
  san: () => Object.entries(game.getStatus().notatedMoves).map(withCoordinates),
  status() {
    const { isCheck, isCheckmate, isStalemate, isRepetition } = game.getStatus();
    return statuses({
      check: isCheck || isCheckmate,
      checkmate: isCheckmate,
      stalemate: isStalemate,
      // It means "has occurred", so once set it says nothing of the present position.
      threefold_repetition: history.at(-1)?.repeatedBefore ? undefined : isRepetition,
    });
  },
  trysan: play,
  verify() {
    const [kept, afresh] = [false, true].map((force) => Object.keys(game.getStatus(force).notatedMoves).join());
    if (kept !== afresh) throw new Error('getStatus() has other moves than getStatus(true)');
  },
});
