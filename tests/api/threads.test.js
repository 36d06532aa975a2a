import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { test } from 'node:test';
import { promisify } from 'node:util';
import { createWorld, createWorldSync, loadCairn, loadThreads } from 'cairn-physics';
import { assertRefused, box, floor, poseIn, run, sceneFiles, sphere } from './support.js';

const SCENES = new Map(sceneFiles());
const DROP = { bodies: [floor(), { shape: box(), position: [0, 1, 0] }] };

async function open(context, scene, options) {
  const world = await createWorld(scene, options);
  context.after(() => world.dispose());
  return world;
}

/** Runs in a process of its own, which must exit by itself, and gives what it prints. */
async function runAlone(script) {
  const source = `const { createWorld } = await import('${import.meta.resolve('cairn-physics')}');`;
  const options = ['--input-type=module', '--eval', source + script];
  return (await promisify(execFile)(process.execPath, options, { timeout: 120_000 })).stdout.trim();
}

test('without the threaded module a world runs on one thread, and says why', async () => {
  await loadCairn();
  const readReason = () => createWorldSync(DROP, { threads: 2 }).threadsReason.code;
  assert.equal(readReason(), 'not-loaded');
  assert.equal(await loadThreads(new Uint8Array(8)), false);
  assert.equal(readReason(), 'load-failed');
});

for (const name of ['avalanche', 'chain', 'dominoes', 'hulls', 'terrain']) {
  test(`${name} gives one hash on any number of threads, with either broad phase`, async (t) => {
    const hashes = new Set();
    const choices = [1, 2, 3, 5].map((threads) => ({ threads }));
    for (const options of [...choices, { threads: 2, broadPhase: 'sweep' }]) {
      const world = await open(t, SCENES.get(`${name}.json`), options);
      assert.deepEqual([world.threads, world.threadsReason], [options.threads, null]);
      hashes.add(run(world, 70).hash());
    }
    assert.equal(hashes.size, 1);
  });
}

test('a scene or configure() chooses the broad phase', async (t) => {
  const scene = SCENES.get('hulls.json');
  const tree = await open(t, { ...scene, broadPhase: 'tree' });
  const mixed = run(await open(t, { ...scene, broadPhase: 'sweep' }), 40);
  assert.equal(mixed.toScene().broadPhase, 'sweep');
  mixed.configure({ broadPhase: 'tree' });
  assert.equal(run(mixed, 40).hash(), run(tree, 80).hash());
  assertRefused(() => tree.configure({ broadPhase: 'grid' }), 'bad-value', 'broadPhase');
});

test('views stay right when shared memory grows', async (t) => {
  const world = await open(t, DROP, { threads: 3 });
  const [{ memoryBytes }, crate] = [world.stats, world.bodies[1]];
  for (let i = 0; world.stats.memoryBytes === memoryBytes; i++) {
    const row = 2 * (i + 1);
    let last;
    for (let x = 0; x < 2000; x++) last = world.addBody({ shape: sphere(), position: [x, 2, row] });
    world.step();
    for (const body of [crate, last]) {
      assert.equal(poseIn(world.transforms, body)[1], Math.fround(body.getPosition().y));
    }
  }
});

test('dispose() gives memory back, also while workers are starting', async () => {
  const sizes = [];
  for (let round = 0; round < 12; round++) {
    const world = await (round % 2 ? createWorldSync : createWorld)(DROP, { threads: 3 });
    sizes.push(run(world, 2).stats.memoryBytes);
    world.dispose();
    assertRefused(() => world.threads, 'disposed');
  }
  assert.equal(sizes[11], sizes[1]);
});

test('Node exits with a world that was never disposed', async () => {
  const script =
    'const w = await createWorld({}, { threads: 3 }); w.step(); console.log(w.threads)';
  assert.equal(await runAlone(script), '3');
});

test('a worker that cannot start is reported, and the world runs', async () => {
  const script = `
    const threads = process.getBuiltinModule('node:worker_threads');
    threads.Worker = class extends threads.Worker {
      constructor(script, options) { super(new URL('missing.js', script), options); }
    };
    const world = await createWorld(${JSON.stringify(DROP)}, { threads: 2 });
    world.step();
    console.log(world.threads, world.threadsReason.code);`;
  assert.equal(await runAlone(script), '1 worker-failed');
});

test('a step is timed when the stats were read since the last', async (t) => {
  const world = run(await open(t, SCENES.get('hulls.json')), 5);
  assert.equal(world.stats.timedStep, 1);
  const { timedStep, times } = run(world, 3).stats;
  assert.equal(timedStep, 6);
  assert.ok(times.solver > 0 && Object.values(times).every((time) => time >= 0));
});
