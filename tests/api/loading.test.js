import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { Worker } from 'node:worker_threads';
import { createWorld, createWorldSync, loadCairn } from 'cairn-physics';
import { assertNear, assertRefused, G, run, sphere } from './support.js';

const ENTRY = import.meta.resolve('cairn-physics');
const MODULE = new URL('cairn.wasm', ENTRY);
const DROP = { bodies: [{ shape: sphere() }] };

/** Each Worker loads the package afresh. */
async function dropInWorker(source) {
  const script = `
    const { parentPort, workerData: { entry, source, scene } } = require('node:worker_threads');
    import(entry).then(async ({ loadCairn, createWorldSync }) => {
      await loadCairn(source);
      const world = createWorldSync(scene);
      for (let i = 0; i < 60; i++) world.step();
      parentPort.postMessage(world.hash());
    });`;
  const workerData = { entry: ENTRY, source, scene: DROP };
  const [hash] = await once(new Worker(script, { eval: true, workerData }), 'message');
  return hash;
}

async function serveModule(context) {
  const server = createServer((request, response) => {
    const isFound = request.url === '/cairn.wasm';
    response.writeHead(isFound ? 200 : 404).end(isFound ? readFileSync(MODULE) : '');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  context.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

test('a load that fails says why, and can be tried again', async (t) => {
  assertRefused(() => createWorldSync(), 'not-loaded', 'loadCairn');
  const missing = `${await serveModule(t)}/missing.wasm`;
  await assert.rejects(loadCairn(missing), { code: 'load-failed', message: /missing.wasm.*404/ });
  await assert.rejects(loadCairn(new Uint8Array(8)), { code: 'load-failed' });
  await loadCairn(new Response(readFileSync(MODULE)));
  createWorldSync().dispose();
});

test('the module loads from any source, with the same result', async (t) => {
  const world = run(await createWorld(DROP), 60);
  assertNear(world.bodies[0].getPosition().y, -G / 2, 0.1);
  assert.match(world.hash(), /^[0-9a-f]{16}$/);
  const bytes = readFileSync(MODULE);
  const url = `${await serveModule(t)}/cairn.wasm`;
  const sources = [undefined, fileURLToPath(MODULE), url, bytes, new WebAssembly.Module(bytes)];
  for (const source of sources) assert.equal(await dropInWorker(source), world.hash());
});

test('a misspelt option is refused', async () => {
  await assert.rejects(createWorld({}, { thread: 2 }), { code: 'unknown-key' });
});
