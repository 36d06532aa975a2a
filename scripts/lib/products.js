// What can be built.
import { copyFileSync, mkdirSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { compile, nativeBuild, wasmBuild } from './cmake.js';
import { provideNodeModules } from './installers.js';
import { ROOT, runNodeTool } from './process.js';

/** The importable package, in wasm/dist. */
export const buildPackage = once(async () => {
  await provideNodeModules();
  const build = await wasmBuild();
  console.log('Building the WebAssembly module (the first time takes a minute or two)');
  await compile(build, 'cairn_wasm');

  // Renamed into place, so that a running viewer never reads half a module.
  const copy = join(ROOT, `wasm/dist/cairn.wasm.${process.pid}`);
  mkdirSync(join(ROOT, 'wasm/dist'), { recursive: true });
  copyFileSync(join(build.folder, 'wasm/cairn.wasm'), copy);
  renameSync(copy, join(ROOT, 'wasm/dist/cairn.wasm'));
  await runNodeTool('tsc', ['-p', 'wasm']);
});

/** The static viewer, in web/dist. */
export async function buildViewer() {
  await buildPackage();
  await runNodeTool('vite', ['build', 'web']);
}

/** The programs that replay a scene natively, with SIMD and without. */
export async function buildReplayers() {
  await compile(await nativeBuild('native'), 'cairn_replay');
  await compile(await nativeBuild('plain'), 'cairn_replay');
}

/** @param {() => Promise<void>} task */
function once(task) {
  /** @type {Promise<void> | undefined} */
  let result;
  return () => (result ??= task());
}
