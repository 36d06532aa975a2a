// Finding and running programs. Scripts import only Node's own modules, because they also run
// before anything is installed.
import { spawn } from 'node:child_process';
import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';

export const ROOT = resolve(import.meta.dirname, '../..');

/** A failure whose message is all that the user needs, so it is shown without a stack. */
export class Failure extends Error {}

/**
 * The full path of the first of these programs that is on PATH.
 * @param {...string} names
 */
export function findProgram(...names) {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  return names.flatMap((name) => folders.map((folder) => resolve(folder, name))).find(isProgram);
}

/** @param {string} path */
function isProgram(path) {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/**
 * @typedef {object} RunOptions
 * @property {NodeJS.ProcessEnv} [env] Added to this process's environment.
 * @property {boolean} [quiet] Show the output only if the program fails.
 */

/**
 * Runs a program in the project's root, and rejects with a Failure unless it exits with 0.
 * @param {string} program
 * @param {string[]} args
 * @param {RunOptions} [options]
 * @returns {Promise<void>}
 */
export function run(program, args, { env, quiet } = {}) {
  return new Promise((succeed, fail) => {
    const child = spawn(program, args, {
      cwd: ROOT,
      env: { ...process.env, ...env },
      stdio: quiet ? ['ignore', 'pipe', 'pipe'] : 'inherit',
    });
    /** @type {Buffer[]} */
    const output = [];
    child.stdout?.on('data', (chunk) => output.push(chunk));
    child.stderr?.on('data', (chunk) => output.push(chunk));
    child.on('error', (error) => fail(new Failure(`Cannot run ${program}: ${error.message}`)));
    child.on('close', (code, signal) => {
      if (code === 0) return succeed();
      process.stderr.write(Buffer.concat(output));
      const command = [program, ...args.slice(0, 4), ...(args.length > 4 ? ['…'] : [])].join(' ');
      return fail(new Failure(`\`${command}\` ended with ${signal ?? `exit code ${code}`}.`));
    });
  });
}

/**
 * Runs a program that npm installed.
 * @param {string} name
 * @param {string[]} args
 * @param {RunOptions} [options]
 */
export function runNodeTool(name, args, options) {
  return run(join(ROOT, 'node_modules/.bin', name), args, options);
}

/**
 * Whether the task ends without a Failure. A Failure is printed; any other error is a bug and
 * passes through.
 * @param {() => Promise<unknown>} task
 */
export async function succeeds(task) {
  try {
    await task();
    return true;
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    console.error(error.message);
    return false;
  }
}

/**
 * Runs the body of a script and sets the exit code.
 * @param {() => Promise<unknown>} task
 */
export async function main(task) {
  if (!(await succeeds(task))) process.exitCode = 1;
}

/**
 * The entries that the command line names, in its order, or all of them if it names none.
 * @template T
 * @param {Record<string, T>} choices
 * @returns {[string, T][]}
 */
export function chosen(choices) {
  const names = process.argv.slice(2);
  const unknown = names.find((name) => !Object.hasOwn(choices, name));
  if (unknown !== undefined) {
    throw new Failure(`There is no "${unknown}". Choose from: ${Object.keys(choices).join(', ')}.`);
  }
  return names.length > 0 ? names.map((name) => [name, choices[name]]) : Object.entries(choices);
}
