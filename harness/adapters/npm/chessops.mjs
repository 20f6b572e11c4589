// arbiter check --library chessops
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Rejected, each, folderOf, fromHex, serve, statuses, toHex } from './serve.mjs';

/**
 * Its CommonJS build does not load, so the ES module is taken; old versions have only one build.
 * @type {(name: string) => Promise<any>}
 */
async function part(name) {
  const paths = ['dist/esm', '.'].map((build) => join(folderOf('chessops'), build, `${name}.js`));
  const path = paths.find((candidate) => existsSync(candidate));
  return path && import(pathToFileURL(path));
}

const { Chess } = await part('chess');
const { makeUci, parseSquare, parseUci, squareRank } = await part('util');
const { perft } = await part('debug');
const { makeFen, parseFen, parsePiece } = await part('fen');
const { makeSan, makeSanAndPlay, parseSan } = await part('san');
const pgn = await part('pgn');

/** @typedef {{from: number, to: number, promotion?: string}} Move */

const PROMOTIONS = ['queen', 'rook', 'bishop', 'knight'];
let game = Chess.default();
/** A position keeps no moves, so those for `writepgn` are kept here. */
let record = { start: game.clone(), moves: [] };

/** @type {(result: {isErr: boolean, value?: any, error?: Error}) => any} */
function accepted(result) {
  if (result.isErr) throw new Rejected(result.error.message);
  return result.value;
}

/** @type {(position: object) => void} */
function begin(position) {
  game = position;
  record = { start: game.clone(), moves: [] };
}

/** @type {(fen: string) => void} */
const load = (fen) => begin(accepted(Chess.fromSetup(accepted(parseFen(fen)))));

/** @type {() => Move[]} */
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

/** @type {(move: Move) => void} */
function play(move) {
  game.play(move);
  record.moves.push(move);
}

/**
 * `play` takes any move on trust, so the library is asked first.
 * @type {(move: Move | undefined) => void}
 */
function playIfLegal(move) {
  if (!move || !game.isLegal(move)) throw new Rejected();
  play(move);
}

/**
 * A position is edited as a set-up, which must be valid to become a position again.
 * @type {(change: (board: object) => unknown) => void}
 */
function edit(change) {
  const setup = game.toSetup();
  change(setup.board);
  begin(accepted(Chess.fromSetup(setup)));
}

/** @type {(hex: string) => void} */
function readpgn(hex) {
  const [read] = pgn.parsePgn(fromHex(hex));
  if (!read) throw new Rejected('no game');
  begin(accepted(pgn.startingPosition(read.headers)));
  for (const { san } of read.moves.mainline()) playIfLegal(parseSan(game, san));
}

/** @type {() => string} */
function writepgn() {
  const [written, position] = [pgn.defaultGame(), record.start.clone()];
  pgn.setStartingPosition(written.headers, position);
  let node = written.moves;
  for (const move of record.moves) {
    node.children.push(new pgn.ChildNode({ san: makeSanAndPlay(position, move) }));
    [node] = node.children;
  }
  return toHex(pgn.makePgn(written));
}

serve('chessops', {
  load,
  load960: load,
  play: each((move) => play(parseUci(move))),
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
      // By design it ends a game neither by repetition nor by the clock.
      game_over: game.halfmoves < 150 ? game.isEnd() : undefined,
      history: false,
    }),
  try: (move) => playIfLegal(parseUci(move)),
  trysan: (san) => playIfLegal(parseSan(game, san)),
  tryfen: load,
  copy() {
    const original = game;
    game = original.clone();
    original.board.clear(); // shows what the two still share
  },
  put: (text) => edit((board) => board.set(parseSquare(text.slice(2)), parsePiece(text[0]))),
  remove: (square) => edit((board) => board.take(parseSquare(square))),
  readpgn: pgn && readpgn,
  writepgn: pgn && writepgn,
});
