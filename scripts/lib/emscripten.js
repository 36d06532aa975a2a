// Finds Emscripten or installs it.
import { delimiter, dirname, join } from 'node:path';
import { installSystemPackages, provideCondaEnvironment } from './installers.js';
import { Failure, findProgram } from './process.js';

/**
 * @typedef {object} Emscripten
 * @property {string} emcmake
 * @property {NodeJS.ProcessEnv} env What its programs need in their environment.
 * @property {string[]} cmakeOptions
 */

const ADVICE = `Emscripten is needed to build the WebAssembly module. There is no emcc on PATH, and it could
not be installed with conda or the system's package manager. Get it with emsdk:

  git clone https://github.com/emscripten-core/emsdk
  emsdk/emsdk install latest && emsdk/emsdk activate latest
  source emsdk/emsdk_env.sh

Then run this again in the same shell.`;

/** @returns {Promise<Emscripten>} */
export async function provideEmscripten() {
  const found = fromPath() ?? (await fromConda()) ?? (await fromSystem());
  if (found) return found;
  throw new Failure(ADVICE);
}

/** @returns {Emscripten | undefined} */
function fromPath() {
  // Arch keeps it off PATH until the next login.
  const emcc = findProgram('emcc', '/usr/lib/emscripten/emcc');
  if (!emcc) return undefined;
  return { emcmake: join(dirname(emcc), 'emcmake'), env: {}, cmakeOptions: [] };
}

/** @returns {Promise<Emscripten | undefined>} */
async function fromConda() {
  const emscripten = await provideCondaEnvironment('emscripten', ['emscripten=4.0.9', 'nodejs=22']);
  // That package pins Binaryen 117, which lacks an option that emcc passes when it optimizes.
  const binaryen = emscripten && (await provideCondaEnvironment('binaryen', ['binaryen=121']));
  if (!emscripten || !binaryen) return undefined;
  const bin = join(emscripten, 'bin');
  return {
    emcmake: join(bin, 'emcmake'),
    env: { PATH: bin + delimiter + process.env.PATH, EM_BINARYEN_ROOT: binaryen },
    cmakeOptions: ['-DCMAKE_C_FLAGS=-Wno-version-check'],
  };
}

async function fromSystem() {
  const names = ['emscripten'];
  await installSystemPackages({ 'apt-get': names, pacman: names, brew: names });
  return fromPath();
}
