// Compares every scene's hash in WebKit's JavaScriptCore with Node's. Build the package first.
import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Failure, main, ROOT } from './lib/process.js';
import { provide } from './lib/tools.js';

const STEPS = 600;
const MODULE = join(ROOT, 'wasm/dist/cairn.wasm');
const FOLDER = join(ROOT, 'build/webkit');

/** @param {string[][]} scenes The name and the text of each. */
const script = (scenes) => `
  import { createWorldSync, loadCairn, parseScene } from './cairn.js';
  const { process, readFile, print = console.log } = globalThis;
  const path = ${JSON.stringify(MODULE)};
  await loadCairn(process ? path : new WebAssembly.Module(readFile(path, 'binary')));
  for (const [name, text] of ${JSON.stringify(scenes)}) {
    const world = createWorldSync(parseScene(text));
    for (let i = 0; i < ${STEPS}; i++) world.step();
    print(world.hash() + ' ' + name);
    world.dispose();
  }`;

/** The shell resolves no package names, so it gets the package as one file. */
async function bundle() {
  const { build } = await import('vite');
  await build({
    logLevel: 'error',
    build: {
      outDir: FOLDER,
      lib: { entry: join(ROOT, 'wasm/dist/index.js'), formats: ['es'], fileName: 'cairn' },
    },
  });
}

await main(async () => {
  if (!existsSync(MODULE)) throw new Failure('Run `npm run build:package` first.');
  const jsc = await provide('jsc');
  await bundle();
  const scenes = readdirSync(join(ROOT, 'scenes'))
    .filter((name) => name.endsWith('.json'))
    .map((name) => [name, readFileSync(join(ROOT, 'scenes', name), 'utf8')]);
  const file = join(FOLDER, 'hashes.mjs');
  writeFileSync(file, script(scenes));

  const [inNode, inWebKit] = [process.execPath, jsc].map((program) =>
    execFileSync(program, [file], { encoding: 'utf8' }).split('\n'),
  );
  scenes.forEach((_, i) => {
    const isSame = inNode[i] === inWebKit[i];
    console.log(isSame ? `same     ${inNode[i]}` : `DIFFERS  ${inNode[i]}: ${inWebKit[i]}`);
    if (!isSame) process.exitCode = 1;
  });
});
