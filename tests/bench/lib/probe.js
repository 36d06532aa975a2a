// Builds and loads the benchmark's own WebAssembly module.
import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { provideEmscripten } from '../../../scripts/lib/emscripten.js';
import { ROOT, run } from '../../../scripts/lib/process.js';

const PROBE = join(ROOT, 'build/bench/probe.wasm');
const COMMANDS = join(ROOT, 'wasm/c/commands');

// The core is the very library that the package was linked from.
const ARGUMENTS = `tests/bench/probe_memory.c tests/bench/probe_support.c
  build/wasm/core/libcairn.a -Icore/include -Icore/src -Iwasm/c -std=c17 -O3 -flto -msimd128
  -ffp-contract=off -Wno-version-check --no-entry -sSTANDALONE_WASM=1 -sALLOW_MEMORY_GROWTH=1
  -sTOTAL_STACK=1MB -sFILESYSTEM=0 -sDEFAULT_TO_CXX=0`.split(/\s+/);

export async function buildProbe() {
  const { emcmake, env } = await provideEmscripten();
  const commands = readdirSync(COMMANDS)
    .filter((name) => name.endsWith('.c'))
    .map((name) => join(COMMANDS, name));
  mkdirSync(dirname(PROBE), { recursive: true });
  await run(join(dirname(emcmake), 'emcc'), [...commands, ...ARGUMENTS, '-o', PROBE], {
    env,
    quiet: true,
  });
}

export async function loadProbe() {
  const module = await WebAssembly.compile(readFileSync(PROBE));
  const imports = {};
  for (const { module: group, name } of WebAssembly.Module.imports(module)) {
    (imports[group] ??= {})[name] = () => 0;
  }
  const { exports } = await WebAssembly.instantiate(module, imports);
  exports['_initialize']?.();
  return exports;
}
