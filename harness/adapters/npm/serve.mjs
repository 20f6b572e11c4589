// The protocol loop that the adapters in this folder share (docs/adapter.md).
import { createRequire } from 'node:module';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';

/** Loads a package as installed for the current folder, not for this file. */
export const require = createRequire(join(process.cwd(), 'adapter.js'));

/** Thrown by a handler when the library refuses its input. */
export class Rejected extends Error {}

/**
 * Runs `action`, and turns the errors that `isRefusal` picks into rejections.
 * @template T
 * @param {() => T} action
 * @param {(error: any) => boolean} isRefusal
 * @returns {T}
 */
export function rejecting(action, isRefusal) {
  try {
    return action();
  } catch (error) {
    throw isRefusal(error) ? new Rejected(error.message) : error;
  }
}

/**
 * A handler that plays each of its moves in turn.
 * @param {(move: string) => unknown} play
 * @returns {(moves: string) => void}
 */
export const each = (play) => (moves) => moves.split(' ').forEach((move) => play(move));

/**
 * @param {Record<string, boolean | undefined>} flags
 * @returns {string[]}
 */
export const statuses = (flags) =>
  Object.entries(flags).flatMap(([name, holds]) => (holds === undefined ? [] : `${name}:${holds}`));

/**
 * @param {string} library
 * @returns {string}
 */
function versionOf(library) {
  const manifests = require.resolve.paths(library).map((path) => join(path, library, 'package.json'));
  const manifest = manifests.find((path) => existsSync(path));
  return manifest ? JSON.parse(readFileSync(manifest, 'utf8')).version : '';
}

/**
 * Answers requests until the input ends. A handler gets the text after the request's name, and
 * returns its answer, a list of words, or nothing.
 * @param {string} library
 * @param {Record<string, (text: string) => string | number | string[] | void>} handlers
 * @returns {void}
 */
export function serve(library, handlers) {
  const hello = () => `1 ${Object.keys(handlers).join(' ')} name ${library} ${versionOf(library)}`;
  const known = new Map(Object.entries({ ...handlers, hello }));
  createInterface({ input: process.stdin }).on('line', (line) => {
    const [name] = line.split(' ', 1);
    let reply = '@unsupported';
    try {
      const handler = known.get(name);
      if (handler) reply = `@ok ${[handler(line.slice(name.length + 1)) ?? ''].flat().join(' ')}`;
    } catch (error) {
      const mark = error instanceof Rejected ? '@rejected' : '@threw';
      reply = `${mark} ${String(error?.message ?? error).replace(/\s+/g, ' ')}`;
    }
    process.stdout.write(`${reply}\n`);
  });
}
