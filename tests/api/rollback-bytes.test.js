// Snapshots that are refused, their memory, and worlds with threads.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { createWorld } from 'cairn-physics';
import { portraitOf, reopen, trace } from './rollback.js';
import { assertRefused, box, floor, open, run, sceneFiles } from './support.js';

const DROP = { bodies: [floor(), { shape: box(), position: [0, 1, 0] }] };
const hills = (seed) => ({
  type: 'static',
  shape: { type: 'hills', size: [50, 2, 50], cells: 100, seed },
});
const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), 'utf8');

test('bytes that are cut off, extended or changed anywhere are refused', async (t) => {
  const world = run(await open(t, DROP), 30);
  const bytes = world.snapshot().toBytes();
  const before = portraitOf(run(world, 5));
  const refuse = (given) => assertRefused(() => world.restore(given), 'bad-snapshot', 'toBytes');
  for (let at = 0; at < bytes.length; at++) {
    refuse(bytes.subarray(0, at));
    refuse(bytes.with(at, bytes[at] ^ (1 << (at % 8))));
  }
  refuse(Uint8Array.of(...bytes, 0, 0, 0, 0));
  for (const given of [undefined, null, 'text', {}, [...bytes]]) {
    assertRefused(() => world.restore(given), 'bad-value', 'snapshot');
  }
  assert.equal(portraitOf(world), before);
  for (const given of [bytes.buffer, Buffer.concat([Buffer.of(1), bytes]).subarray(1)]) {
    run(world, 1).restore(given);
    assert.equal(world.stepCount, 30);
  }
});

test('bytes name the release, and another release refuses them', async (t) => {
  const { version } = JSON.parse(read('package.json'));
  assert.ok(read('core/include/cairn/types.h').includes(`CAIRN_VERSION "${version}"`));
  const world = await open(t, DROP);
  const bytes = Buffer.from(world.snapshot().toBytes().buffer);
  assert.equal(bytes.indexOf(`${version}+`), 12);
  bytes.write('9', 12);
  // The checksum of docs/rollback.md.
  const words = new Int32Array(bytes.buffer);
  words[0] = words.subarray(1).reduce((sum, word) => {
    const mixed = Math.imul(sum ^ word, 0x9e3779b1);
    return mixed ^ (mixed >>> 15);
  }, words.length - 1);
  const names = [`"9${version.slice(1)}+`, `"${version}+`];
  assertRefused(() => world.restore(bytes), 'unsupported-version', ...names, 'toScene');
});

test('a snapshot ends with release() or with its world, and its bytes outlive both', async (t) => {
  const [world, other] = [run(await open(t, DROP), 9), await open(t)];
  const [released, kept, hash] = [world.snapshot(), world.snapshot(), world.hash()];
  released.release();
  released.release();
  assertRefused(() => world.restore(released), 'stale-handle', 'released');
  run(world, 9).snapshot();
  const bytes = kept.toBytes();
  world.dispose();
  assertRefused(() => other.restore(kept), 'disposed', 'toBytes');
  assertRefused(() => world.snapshot(), 'disposed');
  kept.release();
  assert.equal((await reopen(t, bytes)).hash(), hash);
});

// The core's memory never shrinks, so the sizes below show any leak.

test('snapshots share a mesh, keep it after its removal, and take no memory of the core', async (t) => {
  const world = await open(t, { bodies: [hills(1)] });
  const ray = { origin: [1, 9, 1], direction: [0, -1, 0], maxDistance: 20 };
  const [snapshot, { distance }, { memoryBytes }] = [
    world.snapshot(),
    world.raycast(ray),
    world.stats,
  ];
  assert.ok(snapshot.byteLength < 10_000 && snapshot.toBytes().length > 20_000 * 24);
  for (let i = 0; i < 20_000; i++) world.snapshot();
  assert.equal(world.stats.memoryBytes, memoryBytes);
  world.bodies[0].setShape(hills(2).shape);
  world.restore(snapshot);
  assert.equal(world.raycast(ray).distance, distance);
});

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc');

const ENDINGS = {
  released: (world, snapshot) => snapshot.release(),
  disposed: (world) => world.dispose(),
  async dropped() {
    await setTimeout();
    collectGarbage();
    await setTimeout(); // For the finalizers.
  },
};

for (const [name, end] of Object.entries(ENDINGS)) {
  test(`a mesh that only a ${name} snapshot had is freed`, async (t) => {
    let world;
    const sizes = [];
    for (let round = 0; round < 24; round++) {
      if (!world || name === 'disposed') world = await open(t);
      const body = world.addBody(hills(1));
      const snapshot = world.snapshot();
      world.restore(snapshot.toBytes());
      body.remove();
      sizes.push(world.stats.memoryBytes);
      await end(world, snapshot);
    }
    // A leak would be 1 MB or more a round. A finalizer may always run a round late.
    assert.ok(sizes.at(-1) - sizes[8] <= (name === 'dropped' ? 3e6 : 0), String(sizes));
  });
}

test('bytes go between worlds of any number of threads', async (t) => {
  const world = run(await open(t, new Map(sceneFiles()).get('hulls')), 60);
  const threaded = await createWorld({}, { threads: 2 });
  t.after(() => threaded.dispose());
  assert.equal(threaded.threads, 2);
  threaded.restore(world.snapshot().toBytes());
  const [snapshot, truth] = [threaded.snapshot(), trace(world, 20)];
  assert.deepEqual(trace(threaded, 20), truth);
  threaded.restore(snapshot);
  assert.deepEqual(trace(threaded, 10), truth.slice(0, 10));
  assert.deepEqual(trace(await reopen(t, threaded.snapshot().toBytes()), 10), truth.slice(10));
});
