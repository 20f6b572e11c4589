// A starter adapter in JavaScript (docs/adapter.md). Game asks `arbiter serve uci`, so that it runs
// as it stands: make it call your library instead.
//
//     arbiter check --adapter 'node adapter.mjs'
import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';

/** Game refuses a FEN or a move by throwing this. */
class Rejected extends Error {}

class Game {
  oracle = spawn('arbiter', ['serve', 'uci']);
  replies = createInterface({ input: this.oracle.stdout })[Symbol.asyncIterator]();
  position = 'startpos moves';

  /** @param {string} fen */
  load(fen) {
    this.position = `fen ${fen} moves`;
  }

  /** @param {string} move */
  play(move) {
    this.position += ` ${move}`;
  }

  /** @returns {Promise<string[]>} */
  async moves() {
    this.oracle.stdin.write(`position ${this.position}\nperft 1\nisready\n`);
    const moves = [];
    for (let line; (line = (await this.replies.next()).value) !== 'readyok'; )
      moves.push(...(line.match(/^\w+(?=: 1$)/) ?? []));
    return moves;
  }
}

/** @type {(game: Game, request: string, words: string[]) => Promise<string>} */
async function reply(game, request, words) {
  if (request === 'hello') return '@ok 1 load play moves name JavaScript starter';
  if (request === 'moves') return `@ok ${(await game.moves()).join(' ')}`;
  if (request === 'load') game.load(words.join(' '));
  else if (request === 'play') words.forEach((move) => game.play(move));
  else return '@unsupported';
  return '@ok';
}

const game = new Game();
for await (const line of createInterface({ input: process.stdin })) {
  const [request, ...words] = line.split(' ');
  try {
    console.log(await reply(game, request, words));
  } catch (error) {
    console.log(`${error instanceof Rejected ? '@rejected' : '@threw'} ${error}`);
  }
}
process.exit();
