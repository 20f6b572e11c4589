// The protocol loop that the adapters in this folder share (docs/adapter.md).
import { createRequire } from 'node:module';
import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';

/** The project that has the package installed, or the package's own checkout. */
const home = resolve(process.argv[2] ?? '.');

/** Loads a package as installed for that project, not for this file. */
export const require = createRequire(join(home, 'adapter.js'));

/** @type {(folder: string) => {name?: string, version?: string, main?: string}} */
function manifestOf(folder) {
  const path = join(folder, 'package.json');
  return existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : {};
}

/** @type {(library: string) => string} */
export function folderOf(library) {
  if (manifestOf(home).name === library) return home;
  const folders = require.resolve.paths(library).map((path) => join(path, library));
  const installed = folders.find((folder) => existsSync(join(folder, 'package.json')));
  if (installed) return installed;
  console.error(`${library} is not installed for ${home}; run 'npm install ${library}' there`);
  process.exit(127);
}

/** @type {(library: string) => any} */
export const open = (library) => require(folderOf(library));

/** @type {(hex: string) => string} */
export const fromHex = (hex) => Buffer.from(hex, 'hex').toString();

/** @type {(text: string) => string} */
export const toHex = (text) => Buffer.from(text).toString('hex');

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
 * Answers requests until the input ends. A handler gets the text after the request's name, and
 * returns its answer, a list of words, or nothing. A falsy handler is one that this version of the
 * library cannot have.
 * @param {string} library
 * @param {Record<string, (text: string) => string | number | string[] | void>} handlers
 * @returns {void}
 */
export function serve(library, handlers) {
  const requests = Object.keys(handlers).filter((name) => handlers[name]);
  const { version } = manifestOf(folderOf(library));
  const hello = () => `1 ${requests.join(' ')} name ${library} ${version}`;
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
