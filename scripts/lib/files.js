// Small notes on disk: stamps that say what a folder holds, and locks.
import { mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Failure } from './process.js';

/**
 * The text of a file, or undefined if there is none.
 * @param {string} path
 */
export function readIfPresent(path) {
  try {
    return readFileSync(path, 'utf8');
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return undefined;
    throw error;
  }
}

/**
 * Runs a task while no other script works on the same folder, as `npm start` and `npm test` in two
 * terminals otherwise would.
 * @param {string} folder
 * @param {() => Promise<void>} task
 */
export async function withLock(folder, task) {
  const lock = `${folder}.lock`;
  for (let tries = 0; !tryLock(lock); tries++) {
    if (tries === 10) console.log(`Waiting for the process named in ${lock}`);
    await sleep(200);
  }
  try {
    await task();
  } finally {
    rmSync(lock, { force: true });
  }
}

/** @param {string} lock */
function tryLock(lock) {
  try {
    mkdirSync(dirname(lock), { recursive: true });
    writeFileSync(lock, String(process.pid), { flag: 'wx' });
    return true;
  } catch (error) {
    if (codeOf(error) !== 'EEXIST') throw new Failure(`Cannot write ${lock} (${codeOf(error)}).`);
    if (isAbandoned(lock)) rmSync(lock, { force: true });
    return false;
  }
}

/** @param {string} lock */
function isAbandoned(lock) {
  const owner = Number(readIfPresent(lock));
  if (!owner) {
    // Its owner may be just about to write in it.
    const written = statSync(lock, { throwIfNoEntry: false })?.mtimeMs ?? Infinity;
    return Date.now() - written > 5000;
  }
  try {
    process.kill(owner, 0); // Signal 0 only asks whether the process exists.
    return owner === process.pid;
  } catch (error) {
    return codeOf(error) === 'ESRCH';
  }
}

/** @param {unknown} error */
function codeOf(error) {
  return /** @type {NodeJS.ErrnoException} */ (error).code;
}
