// The CMake builds, each in its own folder under build/.
import { rmSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { provideEmscripten } from './emscripten.js';
import { readIfPresent, withLock } from './files.js';
import { ROOT, run } from './process.js';
import { provide } from './tools.js';

const NATIVE_OPTIONS = {
  // With no build type's flags, so that assertions stay in.
  sanitized: [
    '-DCMAKE_BUILD_TYPE=None',
    '-DCMAKE_C_FLAGS=-O1',
    '-DCAIRN_SANITIZE=ON',
    '-DCAIRN_TESTS=ON',
  ],
  races: [
    '-DCMAKE_BUILD_TYPE=None',
    '-DCMAKE_C_FLAGS=-O1',
    '-DCAIRN_SANITIZE_THREADS=ON',
    '-DCAIRN_TESTS=ON',
  ],
  native: ['-DCMAKE_BUILD_TYPE=Release'],
  plain: ['-DCMAKE_BUILD_TYPE=Release', '-DCAIRN_SIMD=OFF'],
};

/**
 * @typedef {object} Build
 * @property {string} folder
 * @property {string[]} command What configures it.
 * @property {NodeJS.ProcessEnv} [env]
 */

/**
 * @param {keyof typeof NATIVE_OPTIONS} name
 * @returns {Promise<Build>}
 */
export async function nativeBuild(name) {
  if (NATIVE_OPTIONS[name].includes('-DCAIRN_TESTS=ON')) await provide('cmocka');
  // One build more would cost a minute, so this one also stands for the second compiler.
  const compiler = `-DCMAKE_C_COMPILER=${await provide(name === 'plain' ? 'clang' : 'cc')}`;
  const command = [...(await cmakeCommand()), compiler, ...NATIVE_OPTIONS[name]];
  return { folder: join(ROOT, 'build', name), command };
}

/** @returns {Promise<Build>} */
export async function wasmBuild() {
  const cmake = await cmakeCommand();
  const { emcmake, env, cmakeOptions } = await provideEmscripten();
  const command = [emcmake, ...cmake, '-DCMAKE_BUILD_TYPE=Release', ...cmakeOptions];
  return { folder: join(ROOT, 'build/wasm'), command, env };
}

async function cmakeCommand() {
  await provide('make');
  return [await provide('cmake'), '-G', 'Unix Makefiles', '-S', ROOT];
}

/**
 * Brings a build's makefiles and its list of compile commands up to date.
 * @param {Build} build
 */
export function configure(build) {
  return withLock(build.folder, () => generate(build));
}

/**
 * Builds one target, or all of them.
 * @param {Build} build
 * @param {string} [target]
 */
export function compile(build, target = 'all') {
  return withLock(build.folder, async () => {
    await generate(build);
    const options = ['--target', target, '--parallel', String(availableParallelism())];
    await run(await provide('cmake'), ['--build', build.folder, ...options, '--', '-s'], build);
  });
}

/** @param {Build} build */
async function generate({ folder, command, env }) {
  // CMake cannot change the compiler or the source folder of a build, so that starts afresh.
  const stamp = join(folder, 'cairn-command.txt');
  if (readIfPresent(stamp) !== command.join('\n')) rmSync(folder, { recursive: true, force: true });
  await run(command[0], [...command.slice(1), '-B', folder], { env, quiet: true });
  writeFileSync(stamp, command.join('\n'));
}
